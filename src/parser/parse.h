/* From text to a tree. */
#ifndef CRASHSPR_PARSER_PARSE_H
#define CRASHSPR_PARSER_PARSE_H

#include "io/run.h"
#include "lexer/settings.h"
#include "parser/tree.h"

/* Parses a file and all that it includes, reporting every syntax error. #game is recorded in
 * `settings`. With `text`, which a NUL must follow, `path` only names it and anchors includes. */
Tree parse_file(Run *run, ScriptSettings *settings, const char *path, const Bytes *text,
                Language language);

#endif
