/* Animators and behaviours as object code. */
#ifndef CRASHSPR_ANIMATOR_CODE_H
#define CRASHSPR_ANIMATOR_CODE_H

#include "archive/entry.h"
#include "base/buffer.h"
#include "model/script.h"
#include "parser/code_tree.h"

/* Whether it has an animator or a behaviour. Its entry is then always replaced whole. */
static inline bool script_makes_code(const Script *script) {
    return script->animators || script->behaviours.count;
}

/* Appends the code of a script that compiled without errors. */
void make_code(Arena *arena, const Script *script, CodeTree *tree);
/* Appends that code as gooc source. Reports what gooc would compile wrongly. */
void print_made_code(Diag *diag, const Script *script, Buffer *out);
bool made_by_behaviours(const Entry *entry);
/* Warns if `existing` has code that was not made as this script's is. */
void warn_of_foreign_code(Diag *diag, const Script *script, const Entry *existing);

#endif
