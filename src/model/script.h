/* A script, or the animations of an entry, once read. */
#ifndef CRASHSPR_MODEL_SCRIPT_H
#define CRASHSPR_MODEL_SCRIPT_H

#include "model/animation.h"
#include "model/art_options.h"
#include "model/behaviour.h"

/* An #image line. It stands for frames that placement has yet to make. */
typedef struct {
    const char *path;
    Span span, path_span;
    /* Its frames go into this animation, before the hand-written frame of this number. */
    size_t animation;
    size_t position;
    ArtOptions art;
    bool has_depth;
    Depth depth;
    Blend blend;
    uint8_t red, green, blue;
    bool dither;
} ImageLine;

/* A #free line, in 16-bit words by rows. */
typedef struct {
    Eid page;
    unsigned x, y, width, height;
    Span span;
    /* Without one, the area is the whole page. */
    bool has_rectangle;
} FreeLine;

typedef struct {
    /* The file as a whole. */
    Span span;
    Dialect dialect;
    Game game;
    /* From #allow and the command line. */
    CheckSet allowed;

    /* Another region, game or level may give other animations. */
    bool is_conditional;

    /* From #gool. */
    bool has_name;
    Eid eid;
    uint32_t id, category;
    Span name_span;

    /* Where the first object code stands; zeroed if there is none. */
    Span code_span;
    /* That code, if it was read and not skipped; else NULL. */
    const struct CodeTree *code;
    /* If code was asked for: the whole entry, and its modules. */
    const struct GoolProgram *program;
    /* How it was read, and its text if that was no file's: skipped code may be needed after all. */
    const struct ScriptSettings *settings;
    const Bytes *text;
    /* The first line of an animator; zeroed if there is none. */
    Span animator_span;
    BehaviourList behaviours;

    AnimationList animations;
    ARRAY_OF(ImageLine) images;
    ARRAY_OF(FreeLine) free_areas;
    /* Those that are safe to run; NULL if the script has no line of an animator. */
    const struct AnimatorList *animators;

    /* The animation item, once encoded. */
    Bytes item;
} Script;

#endif
