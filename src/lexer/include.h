/* The files being read: a script, and those that it includes. */
#ifndef CRASHSPR_LEXER_INCLUDE_H
#define CRASHSPR_LEXER_INCLUDE_H

#include "base/bytes.h"
#include "base/limits.h"
#include "io/run.h"
#include "lexer/directive.h"
#include "lexer/scanner.h"
#include "lexer/settings.h"

typedef struct {
    FileInfo info;
    Scanner *scanner;
    Language language;
    /* How many conditionals were open when the file began. */
    size_t outer_conditionals;
} OpenFile;

typedef struct {
    Run *run;
    /* #game writes its choice here. */
    ScriptSettings *settings;
    /* What #allow has named. Every source of the script points here. */
    CheckSet *waivers;
    OpenFile open[LIMIT_INCLUDE_DEPTH];
    /* The script itself is `file` while `depth` is 0; `open` holds the includers. */
    OpenFile file;
    size_t depth, include_count, total_bytes;
    /* Past a limit nothing more is read. */
    bool has_stopped;
} Includes;

/* Goes on in that text, which a NUL must follow. Returns false after an error. */
bool includes_begin(Includes *includes, const char *path, Bytes content, Language language);
/* Obeys an #include. */
void includes_enter(Includes *includes, const Token *name, size_t open_conditionals);
/* Goes back to the includer. Returns false if there is none. */
bool includes_leave(Includes *includes);
/* Reports `limit` and ends the reading. */
void includes_stop(Includes *includes, Span span, const char *what, size_t limit);

#endif
