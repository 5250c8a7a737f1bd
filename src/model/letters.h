/* Where the game puts the letters of a string, after its escapes and its sprintf. */
#ifndef CRASHSPR_MODEL_LETTERS_H
#define CRASHSPR_MODEL_LETTERS_H

#include "model/animation.h"

enum { FIRST_GLYPH = ' ' };

typedef struct {
    uint8_t byte;
    /* NULL if the font does not reach that far. */
    const Frame *glyph;
    /* The pen, with y up, and the size of the glyph's quad. */
    int64_t x, y, width, height;
} Letter;

typedef ARRAY_OF(Letter) LetterList;

/* Every argument of the format is taken to be 0. */
LetterList letters_of(Arena *arena, const Animation *font, Game game, const char *string);

#endif
