/* Builds values, and computes at compile time exactly what gooc computes: which rewrites are made,
 * and when, decides the bytes. */
#ifndef CRASHSPR_GOOL_FOLD_H
#define CRASHSPR_GOOL_FOLD_H

#include "gool/program.h"

Value *value_leaf(Program *program, ValueKind kind, int32_t number, Span span);
/* A value like `model`, with these operands. Nothing is folded. */
Value *value_node(Program *program, const Value *model, Value *const *operands, size_t count);

/* One visit: the operands first, then at most one rewrite of the value itself. It does not enter a
 * `?:`. What it has rewritten is looked at again only by the next visit. */
Value *fold(Program *program, Value *value);
/* Builds an operator's value and visits it. `right` is NULL for one of one operand. */
Value *fold_operator(Program *program, Opcode opcode, Value *left, Value *right, Span span);
/* Puts an inline call's arguments in place of the parameters, and visits the result. */
Value *fold_with_arguments(Program *program, Value *value, Value *const *arguments);

#endif
