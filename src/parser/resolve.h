/* Gives the statements of a script their meaning. */
#ifndef CRASHSPR_PARSER_RESOLVE_H
#define CRASHSPR_PARSER_RESOLVE_H

#include "model/script.h"
#include "parser/syntax.h"

/* Fills `script`, whose game is set. Faulty parts are reported and, where they can be, kept. */
void resolve_script(Diag *diag, const Syntax *syntax, Script *script);

#endif
