/* What the command line tells the reader of a script. */
#ifndef CRASHSPR_LEXER_SETTINGS_H
#define CRASHSPR_LEXER_SETTINGS_H

#include "base/bytes.h"
#include "io/run.h"
#include "model/game.h"

/* Zeroed fields mean the defaults: Crash 1 unless #game says otherwise, "ntsc-u", level '0', and
 * the dialect of the extension. */
typedef struct ScriptSettings {
    GameChoice game;
    /* The game to take, in place of Crash 1, if nothing chooses one. */
    Game assumed_game;
    const char *region;
    char level;
    Dialect dialect;
    StringList include_folders;
    /* Object code is parsed, and not skipped. */
    bool reads_code;
    /* Makes the text of a missing header from the script at `path`. Without it, a missing header
     * is passed over. */
    Bytes (*make_header)(Run *run, const struct ScriptSettings *settings, const char *path);
} ScriptSettings;

static inline Game settings_game(const ScriptSettings *settings) {
    Game assumed = settings->assumed_game ? settings->assumed_game : GAME_CRASH1;
    return settings->game.game ? settings->game.game : assumed;
}

#endif
