#include "model/game.h"

#include "base/path.h"

const GameInfo game_table[] = {
    [GAME_UNKNOWN] = {"an unknown game", 8, true, false, false, 128},
    [GAME_CRASH1] = {"Crash 1", 8, true, false, false, 64},
    [GAME_CRASH2] = {"Crash 2", 16, false, true, false, 64},
    [GAME_CRASH3] = {"Crash 3", 16, false, true, true, 128},
};

bool game_choose(Diag *diag, GameChoice *choice, Game game, const char *reason, Span span) {
    if (choice->game == GAME_UNKNOWN) {
        *choice = (GameChoice){game, reason};
    }
    if (game == GAME_UNKNOWN || choice->game == game) {
        return true;
    }
    diag_report(diag, CHECK_GAME, span, "%s is for %s, but %s is for %s", reason,
                game_table[game].name, choice->reason, game_table[choice->game].name);
    diag_cure(diag, "one run works on one game: change or drop one of the two");
    return false;
}

const char *dialect_name(Dialect dialect) {
    return dialect == DIALECT_GOOC ? "gooc" : "spr";
}

Dialect dialect_of_path(const char *path) {
    if (path_has_extension(path, ".gooc") || path_has_extension(path, ".gooh")) {
        return DIALECT_GOOC;
    }
    return path_has_extension(path, ".spr") ? DIALECT_SPR : DIALECT_UNKNOWN;
}
