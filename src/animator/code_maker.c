#include "animator/code_maker.h"

#include "gool/builtins.h"

static bool is_taken(const Maker *maker, const char *name) {
    size_t unused;
    return map_find(maker->taken, name, strlen(name), &unused) || gool_name_is_reserved(name);
}

const char *new_name(const Maker *maker, const char *kind, const char *word) {
    const char *wanted = arena_printf(maker->at.arena, "%s_%s%s", maker->prefix, kind, word);
    const char *name = wanted;
    for (unsigned suffix = 2; is_taken(maker, name); suffix++) {
        name = arena_printf(maker->at.arena, "%s_%u", wanted, suffix);
    }
    map_keep_first(maker->taken, name, strlen(name), 0);
    return name;
}

CodeStmts *add_sub(const Maker *maker, const char *name, const char *const *parameters) {
    CodeBlock *block = &code_declare(maker->at, maker->tree, DECL_SUB, name)->block;
    CodeStmt *body = code_stmt(maker->at, STMT_BLOCK);
    block->kind = BLOCK_OWN;
    block->body = body;
    for (; parameters && *parameters; parameters++) {
        code_add_parameter(maker->at, block, *parameters);
    }
    return &body->statements;
}

void add_statement(const Maker *maker, CodeStmts *list, const CodeStmt *statement) {
    *ARRAY_PUSH(maker->at.arena, list) = statement;
}

void add_constant(const Maker *maker, const char *name, int32_t value) {
    code_declare(maker->at, maker->tree, DECL_MACRO, name)->value = code_number(maker->at, value);
}

CodeDecl *add_object(const Maker *maker, CodeStmts code) {
    const char *name = new_name(maker, "", "Run");
    code_declare(maker->at, maker->tree, DECL_SPAWN, new_name(maker, "", "SPAWN"))->target =
        (CodeName){name, maker->at.span};
    CodeDecl *state = code_declare(maker->at, maker->tree, DECL_STATE, name);
    code_add_part(maker->at, state, PART_CODE, code_block(maker->at, code));
    return state;
}

const CodeStmt *set_to(const Maker *maker, const char *name, const CodeExpr *value) {
    return code_assign(maker->at, code_name(maker->at, name), CODE_COPY, value);
}

const CodeExpr *name_with(const Maker *maker, const char *name, CodeOperator op,
                          const CodeExpr *value) {
    return code_binary(maker->at, op, code_name(maker->at, name), value);
}

const CodeExpr *names_with(const Maker *maker, const char *name, CodeOperator op,
                           const char *other) {
    return name_with(maker, name, op, code_name(maker->at, other));
}

const CodeStmt *when(const Maker *maker, CodeExprs tests, const CodeStmt *statement, bool returns) {
    CodeStmt *body = code_stmt(maker->at, STMT_BLOCK);
    if (statement) {
        add_statement(maker, &body->statements, statement);
    }
    if (returns) {
        add_statement(maker, &body->statements, code_stmt(maker->at, STMT_RETURN));
    }
    return code_if(maker->at, tests, body, NULL);
}

const CodeStmt *forever(const Maker *maker, CodeStmts statements) {
    return code_loop(maker->at, STMT_DO, CODE_EXPRS(code_number(maker->at, 1)),
                     code_block(maker->at, statements));
}

const CodeExpr *whole(const Maker *maker, size_t count) {
    CodeExpr *number = code_number(maker->at, (int32_t)(count * 256));
    number->name = arena_printf(maker->at.arena, "%zu.0", count);
    return number;
}

/* By its value, 256 times its offset in words, so that a name such as HEALTH does no harm. */
const CodeExpr *animation_address(const Maker *maker, const Animation *animation) {
    CodeExpr *number = code_number(maker->at, (int32_t)(animation->offset / 4 * 256));
    number->name = animation->name;
    return code_function(maker->at, "getanim", CODE_EXPRS(number));
}
