#include "parser/code_tree.h"

static void *copy_of_list(Arena *arena, const void *items, size_t count) {
    return count ? arena_copy(arena, items, count * sizeof(void *)) : NULL;
}

CodeExpr *code_expr(CodeAt at, CodeExprKind kind, CodeExprs operands) {
    CodeExpr *expr = ARENA_NEW(at.arena, CodeExpr, 1);
    expr->kind = kind;
    expr->operands = copy_of_list(at.arena, operands.items, operands.count);
    expr->count = operands.count;
    expr->span = at.span;
    return expr;
}

CodeExpr *code_number(CodeAt at, int32_t value) {
    CodeExpr *expr = code_expr(at, EXPR_NUMBER, (CodeExprs){0});
    expr->value = value;
    return expr;
}

CodeExpr *code_eid(CodeAt at, Eid eid) {
    CodeExpr *expr = code_number(at, (int32_t)eid);
    expr->kind = EXPR_EID;
    return expr;
}

CodeExpr *code_name(CodeAt at, const char *name) {
    CodeExpr *expr = code_expr(at, EXPR_NAME, (CodeExprs){0});
    expr->name = name;
    return expr;
}

CodeExpr *code_unary(CodeAt at, CodeOperator op, const CodeExpr *operand) {
    CodeExpr *expr = code_expr(at, EXPR_UNARY, CODE_EXPRS(operand));
    expr->op = op;
    return expr;
}

CodeExpr *code_binary(CodeAt at, CodeOperator op, const CodeExpr *left, const CodeExpr *right) {
    CodeExpr *expr = code_expr(at, EXPR_BINARY, CODE_EXPRS(left, right));
    expr->op = op;
    return expr;
}

CodeExpr *code_function(CodeAt at, const char *name, CodeExprs arguments) {
    CodeExpr *expr = code_expr(at, EXPR_CALL, arguments);
    expr->name = name;
    return expr;
}

CodeStmt *code_stmt(CodeAt at, CodeStmtKind kind) {
    CodeStmt *stmt = ARENA_NEW(at.arena, CodeStmt, 1);
    stmt->kind = kind;
    stmt->span = at.span;
    return stmt;
}

CodeStmt *code_block(CodeAt at, CodeStmts statements) {
    CodeStmt *stmt = code_stmt(at, STMT_BLOCK);
    stmt->statements = (CodeStmts){copy_of_list(at.arena, statements.items, statements.count),
                                   statements.count, statements.count};
    return stmt;
}

CodeStmt *code_var(CodeAt at, const char *name, const CodeExpr *value) {
    CodeStmt *local = code_stmt(at, STMT_LOCAL);
    local->name = name;
    local->value = value;
    CodeStmt *stmt = code_block(at, CODE_STMTS(local));
    stmt->kind = STMT_VAR;
    return stmt;
}

CodeStmt *code_assign(CodeAt at, const CodeExpr *place, CodeOperator op, const CodeExpr *value) {
    CodeStmt *stmt = code_stmt(at, STMT_ASSIGN);
    stmt->place = place;
    stmt->op = op;
    stmt->value = value;
    return stmt;
}

CodeStmt *code_call(CodeAt at, const char *name, CodeExprs arguments) {
    CodeStmt *stmt = code_stmt(at, STMT_CALL);
    stmt->value = code_function(at, name, arguments);
    return stmt;
}

CodeStmt *code_loop(CodeAt at, CodeStmtKind kind, CodeExprs conditions, const CodeStmt *body) {
    CodeStmt *stmt = code_stmt(at, kind);
    stmt->test.conditions = (CodeExprs){copy_of_list(at.arena, conditions.items, conditions.count),
                                        conditions.count, conditions.count};
    stmt->body = body;
    return stmt;
}

CodeStmt *code_if(CodeAt at, CodeExprs conditions, const CodeStmt *body,
                  const CodeStmt *otherwise) {
    CodeStmt *stmt = code_loop(at, STMT_IF, conditions, body);
    stmt->otherwise = otherwise;
    return stmt;
}

CodeDecl *code_declare(CodeAt at, CodeTree *tree, CodeDeclKind kind, const char *name) {
    CodeDecl *decl = ARENA_NEW(at.arena, CodeDecl, 1);
    decl->kind = kind;
    decl->name = (CodeName){name, at.span};
    decl->block.span = at.span;
    *ARRAY_PUSH(at.arena, &tree->declarations) = decl;
    return decl;
}

CodePart *code_add_part(CodeAt at, CodeDecl *state, CodePartKind kind, const CodeStmt *body) {
    CodePart *part = ARRAY_PUSH(at.arena, &state->parts);
    *part = (CodePart){
        .kind = kind,
        .block = {.kind = body ? BLOCK_OWN : BLOCK_ABSENT, .body = body, .span = at.span},
        .span = at.span};
    return part;
}

void code_add_parameter(CodeAt at, CodeBlock *block, const char *name) {
    *ARRAY_PUSH(at.arena, &block->parameters) = (CodeName){name, at.span};
}

const char *code_operator_text(CodeOperator op) {
    static const char *const texts[] = {
        [CODE_ADD] = "+",          [CODE_SUBTRACT] = "-",   [CODE_MULTIPLY] = "*",
        [CODE_DIVIDE] = "/",       [CODE_REMAINDER] = "%",  [CODE_EQUAL] = "==",
        [CODE_UNEQUAL] = "!=",     [CODE_LESS] = "<",       [CODE_AT_MOST] = "<=",
        [CODE_GREATER] = ">",      [CODE_AT_LEAST] = ">=",  [CODE_AND] = "&&",
        [CODE_OR] = "||",          [CODE_BIT_AND] = "&",    [CODE_BIT_OR] = "|",
        [CODE_BIT_XOR] = "^",      [CODE_HAS_BITS] = "\\",  [CODE_SHIFT_LEFT] = "<<",
        [CODE_SHIFT_RIGHT] = ">>", [CODE_NEGATE] = "-",     [CODE_PLUS] = "+",
        [CODE_NOT] = "!",          [CODE_COMPLEMENT] = "~", [CODE_ADDRESS] = "&",
        [CODE_COPY] = ""};
    return texts[op];
}

const char *code_part_text(CodePartKind kind) {
    static const char *const texts[] = {"code",      "trans",   "event",
                                        "stateflag", "statusc", "__transargs"};
    return texts[kind];
}
