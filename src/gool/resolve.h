/* Turns written expressions into values: finds what each name means. */
#ifndef CRASHSPR_GOOL_RESOLVE_H
#define CRASHSPR_GOOL_RESOLVE_H

#include "gool/program.h"

/* A local or a parameter. */
typedef struct Binding {
    const struct Binding *earlier;
    const Symbol *symbol;
    Value *value;
    bool is_local;
} Binding;

/* What can be named in one place of the script. */
typedef struct Scope {
    Program *program;
    /* Declarations from this position on are not yet known. */
    size_t position;
    const Binding *bindings;
    /* In an inline sub: the scope of the call, and the arguments as they were resolved there. */
    const struct Scope *caller;
    Value *const *arguments;
} Scope;

/* Resolves each macro where it is defined. One that fails is reported where it is first used. */
void resolve_macros(Program *program);
/* Reports a name that is taken, and binds it all the same. */
void scope_bind(Scope *scope, CodeName name, Value *value, bool is_local);

/* The value as it is written: the parameters of an inline sub stay in it. */
Value *resolve_written(const Scope *scope, const CodeExpr *expr);
/* Such a value with the arguments of every inline call on the way put in. */
Value *resolve_arguments(const Scope *scope, Value *written);
Value *resolve(const Scope *scope, const CodeExpr *expr);
/* Something that can be assigned to. */
Value *resolve_place(const Scope *scope, const CodeExpr *expr);
Value *resolve_operator(Program *program, CodeOperator op, Value *left, Value *right, Span span);

/* Argument `number` of a call of a built-in, as it is written. */
Value *resolve_argument(const Scope *scope, const Builtin *builtin, const CodeExpr *call,
                        size_t number);

#endif
