/* Applies built-in statements and functions to their arguments. */
#ifndef CRASHSPR_GOOL_FUNCTIONS_H
#define CRASHSPR_GOOL_FUNCTIONS_H

#include "gool/program.h"

/* Of the rows from `first` on, the one that fits the game and the number of arguments. If none
 * does, reports why and returns NULL. */
const Builtin *builtin_choose(Program *program, const Builtin *first, size_t count, Span span);
/* Whether the game has the built-in at all. */
bool builtin_exists(const Builtin *first, Game game);
/* The operation that a built-in makes of its arguments, unfolded and without the extra ones. */
Value *builtin_apply(Program *program, const Builtin *builtin, Value *const *arguments,
                     size_t count, Span span);

/* A function's value, folded. */
Value *function_apply(Program *program, const Builtin *builtin, Value *const *arguments,
                      size_t count, Span span);
/* operands[0][operands[1]] */
Value *function_index(Program *program, Value *const *operands, Span span);

#endif
