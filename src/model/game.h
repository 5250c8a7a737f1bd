/* The three games and the two dialects. */
#ifndef CRASHSPR_MODEL_GAME_H
#define CRASHSPR_MODEL_GAME_H

#include "diag/diag.h"

typedef enum { GAME_UNKNOWN, GAME_CRASH1, GAME_CRASH2, GAME_CRASH3 } Game;
typedef enum { DIALECT_UNKNOWN, DIALECT_SPR, DIALECT_GOOC } Dialect;

typedef struct {
    const char *name;
    size_t texture_size;
    /* Textures lie on a grid and take their size and orientation from a table; otherwise a
     * record holds four free corners. */
    bool has_cells;
    bool vertex_interpolates;
    bool vertex_names_model;
    unsigned program_count;
} GameInfo;

extern const GameInfo game_table[];

static inline const GameInfo *game_info(Game game) {
    return &game_table[game];
}

/* The game of a run, and what decided it: "-g", "#game", a file's name. */
typedef struct {
    Game game;
    const char *reason;
} GameChoice;

/* Takes `game` if none is chosen yet. Reports at `span` and returns false if another one is. */
bool game_choose(Diag *diag, GameChoice *choice, Game game, const char *reason, Span span);

const char *dialect_name(Dialect dialect);
/* What the extension says, or DIALECT_UNKNOWN. */
Dialect dialect_of_path(const char *path);

#endif
