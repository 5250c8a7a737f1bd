/* Shared by the files that write one animator's gooc source. */
#ifndef CRASHSPR_ANIMATOR_GOOC_WRITER_H
#define CRASHSPR_ANIMATOR_GOOC_WRITER_H

#include "animator/gooc.h"

/* gooc has one name space, so every identifier is the animator's name, _ and a word. */
typedef struct {
    const char **inputs, **actions, **bodies, **states;
    /* Variables. */
    const char *action, *state, *body, *shown, *step, *elapsed, *layer;
    /* Constants. */
    const char *none, *loop, *hold;
    /* Subroutines. */
    const char *init, *start, *set, *tick, *enter, *show, *advance, *choose_body, *choose_state,
        *choose_layer;
} GoocNames;

typedef struct {
    Buffer *out;
    const Script *script;
    const Animator *animator;
    /* Every identifier of the file so far. */
    Map *taken;
    GoocNames names;
} GoocWriter;

/* The identifiers that the script's animations and #gool take. Reports an animation that an
 * animator plays and that gooc would take for something else. */
Map gooc_names_of_script(Diag *diag, const Script *script);
/* Fills writer->names. */
void gooc_choose_names(GoocWriter *writer);
/* A new identifier, ANIMATOR_prefixword, with a number after it if that one is taken. */
const char *gooc_name(GoocWriter *writer, const char *prefix, const char *word);

/* Writes the subroutines that show and advance the body's states, and names the one to call. */
const char *gooc_write_body(GoocWriter *writer, const Body *body);

/* Reports code that may not fit in one entry beside the script's animations. */
void gooc_check_size(Diag *diag, const Script *script, const char *code);

#endif
