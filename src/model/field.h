/* The fields of a #tex, #char or #frag line, as messages speak of them. */
#ifndef CRASHSPR_MODEL_FIELD_H
#define CRASHSPR_MODEL_FIELD_H

#include "model/game.h"

/* In the order of a .spr script. */
typedef enum {
    FIELD_RGB,
    FIELD_DEPTH,
    FIELD_BLEND,
    FIELD_X,
    FIELD_Y,
    FIELD_CLUT_X,
    FIELD_CLUT_Y,
    FIELD_WIDTH,
    FIELD_HEIGHT,
    FIELD_FLIP,
    FIELD_WIND,
    FIELD_COUNT,
} Field;

#define FIELD_BIT(field) (1U << (field))

/* How a frame was written. */
typedef struct {
    Dialect dialect;
    /* One bit for each field that has drawn an error. A check that needs such a field stays quiet,
     * so that one fault gives one message. */
    unsigned faulty_fields;
    /* A note for the frame's first error, if it would be sound in the other dialect; else NULL. */
    const char *dialect_note;
    /* In the source of the frame's span. Flip and wind may be absent, with no length. */
    struct {
        uint32_t offset, length;
    } places[FIELD_COUNT];
} WrittenFrame;

/* The field at that place of a line. gooc's order is a set of swaps, so this also gives a field's
 * place. */
static inline Field field_at(bool is_gooc, size_t place) {
    static const uint8_t gooc_order[] = {0, 1, 2, 5, 6, 3, 4, 7, 8, 10, 9};
    return (Field)(is_gooc ? gooc_order[place] : place);
}

static inline const char *field_name(Field field) {
    static const char *const names[] = {"rgb",   "color-mode", "blend-mode", "tex-x",
                                        "tex-y", "clut-x",     "clut-y",     "tex-w",
                                        "tex-h", "flip",       "wind"};
    return names[field];
}

#endif
