#include "preview/typeset.h"

#include "model/letters.h"

void typeset(Arena *arena, const Animation *font, Game game, const char *string, QuadList *quads) {
    LetterList letters = letters_of(arena, font, game, string);
    for (size_t i = 0; i < letters.count; i++) {
        const Letter *letter = &letters.items[i];
        if (letter->glyph) {
            *ARRAY_PUSH(arena, quads) =
                (Quad){letter->glyph, letter->x, -(letter->y + letter->glyph->rise), letter->width,
                       letter->height};
        }
    }
}
