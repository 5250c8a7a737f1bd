#include "support/tree_runner.h"

#include "support/support.h"

#include <stdlib.h>

enum { UNCLEARED = 65535 };

int32_t *runner_place(TreeRunner *runner, const char *name) {
    size_t number = map_keep_first(&runner->places, name, strlen(name), runner->values.count);
    if (number == runner->values.count) {
        *ARRAY_PUSH(run->arena, &runner->values) = UNCLEARED;
    }
    return &runner->values.items[number];
}

static int32_t operate(CodeOperator op, int32_t a, int32_t b) {
    const int64_t results[] = {[CODE_ADD] = (int64_t)a + b,
                               [CODE_SUBTRACT] = (int64_t)a - b,
                               [CODE_DIVIDE] = b ? (int64_t)a / b : 0,
                               [CODE_REMAINDER] = b ? (int64_t)a % b : 0,
                               [CODE_EQUAL] = a == b,
                               [CODE_UNEQUAL] = a != b,
                               [CODE_LESS] = a<b, [CODE_AT_MOST] = a <= b, [CODE_GREATER] = a> b,
                               [CODE_AT_LEAST] = a >= b,
                               [CODE_AND] = a && b,
                               [CODE_OR] = a || b,
                               [CODE_SHIFT_LEFT] = (int64_t)a * (INT64_C(1) << (b & 31)),
                               [CODE_COPY] = b};
    return (int32_t)results[op];
}

static int32_t value_of(TreeRunner *runner, const CodeExpr *expr) {
    if (expr->kind == EXPR_NUMBER || expr->kind == EXPR_NAME) {
        return expr->kind == EXPR_NUMBER ? expr->value : *runner_place(runner, expr->name);
    }
    int32_t first = value_of(runner, expr->operands[0]);
    if (expr->kind == EXPR_CALL) {
        return strcmp(expr->name, "abs") == 0 ? abs(first) : first + 1;
    }
    return operate(expr->op, first, value_of(runner, expr->operands[1]));
}

static const CodeDecl *find(const TreeRunner *runner, CodeDeclKind kind, const char *name) {
    for (size_t i = 0; i < runner->tree->declarations.count; i++) {
        const CodeDecl *decl = runner->tree->declarations.items[i];
        if (decl->kind == kind && strcmp(decl->name.text, name) == 0) {
            return decl;
        }
    }
    return NULL;
}

static void play_frame(TreeRunner *runner, const CodeExpr *call) {
    int32_t x = *runner_place(runner, "scalex");
    int32_t y = *runner_place(runner, "scaley");
    if (x != runner->logged_scales[0] || y != runner->logged_scales[1]) {
        buffer_printf(&runner->log, "%d:%d ", (int)x, (int)y);
        runner->logged_scales[0] = x;
        runner->logged_scales[1] = y;
    }
    int32_t frame =
        call->count ? value_of(runner, call->operands[0]) : *runner_place(runner, "animframe");
    int32_t ticks = call->count ? value_of(runner, call->operands[1]) : 1;
    buffer_printf(&runner->log, "%d*%d%s ", (int)frame / 256, (int)ticks,
                  *runner_place(runner, "statusb") == 0x10 ? "!" : "");
    runner->frames_left--;
}

static bool execute(TreeRunner *runner, const CodeStmt *stmt);

static void call_sub(TreeRunner *runner, const CodeExpr *call) {
    const CodeDecl *sub = find(runner, DECL_SUB, call->name);
    int32_t arguments[3] = {0};
    for (size_t i = 0; i < call->count; i++) {
        arguments[i] = value_of(runner, call->operands[i]);
    }
    if (sub) {
        for (size_t i = 0; i < MIN(sub->block.parameters.count, COUNT_OF(arguments)); i++) {
            *runner_place(runner, sub->block.parameters.items[i].text) = arguments[i];
        }
        execute(runner, sub->block.body);
    } else if (strcmp(call->name, "playframe") == 0) {
        play_frame(runner, call);
    } else {
        buffer_printf(&runner->log, "%s(%d,%d,%d) ", call->name, (int)arguments[0],
                      (int)arguments[1], (int)arguments[2]);
    }
}

static bool holds(TreeRunner *runner, const CodeTest *test) {
    bool all = true;
    for (size_t i = 0; i < test->conditions.count; i++) {
        all = all && value_of(runner, test->conditions.items[i]);
    }
    return all;
}

static void assign(TreeRunner *runner, const char *name, CodeOperator op, const CodeExpr *value) {
    int32_t operand = value_of(runner, value);
    int32_t *place = runner_place(runner, name);
    *place = operate(op, *place, operand);
}

/* Returns whether the next statement is to run. */
static bool execute(TreeRunner *runner, const CodeStmt *stmt) {
    bool goes_on = true;
    switch (stmt->kind) {
    case STMT_BLOCK:
    case STMT_VAR:
        for (size_t i = 0; goes_on && i < stmt->statements.count; i++) {
            goes_on = execute(runner, stmt->statements.items[i]);
        }
        return goes_on;
    case STMT_LOCAL:
        assign(runner, stmt->name, CODE_COPY, stmt->value);
        return true;
    case STMT_ASSIGN:
        assign(runner, stmt->place->name, stmt->op, stmt->value);
        return true;
    case STMT_CALL:
        call_sub(runner, stmt->value);
        return runner->frames_left > 0;
    case STMT_IF:
        return !holds(runner, &stmt->test) || execute(runner, stmt->body);
    case STMT_DO:
        do {
            goes_on = execute(runner, stmt->body);
        } while (goes_on && holds(runner, &stmt->test));
        return goes_on;
    default:
        ck_assert_int_eq(stmt->kind, STMT_RETURN);
        return false;
    }
}

TreeRunner runner_new(const CodeTree *tree) {
    TreeRunner runner = {.tree = tree, .places.arena = run->arena, .frames_left = SIZE_MAX};
    for (size_t i = 0; i < tree->declarations.count; i++) {
        const CodeDecl *decl = tree->declarations.items[i];
        if (decl->kind == DECL_MACRO) {
            assign(&runner, decl->name.text, CODE_COPY, decl->value);
        }
    }
    return runner;
}

void runner_call(TreeRunner *runner, const char *sub, int32_t argument) {
    CodeAt at = {.arena = run->arena};
    call_sub(runner, code_function(at, sub, CODE_EXPRS(code_number(at, argument))));
}

const char *runner_play(TreeRunner *runner, const char *state, CodePartKind part, size_t frames) {
    const CodeDecl *decl = find(runner, DECL_STATE, state);
    ck_assert_ptr_nonnull(decl);
    runner->log = (Buffer){.arena = run->arena};
    runner->frames_left = frames;
    for (size_t i = 0; i < decl->parts.count; i++) {
        if (decl->parts.items[i].kind == part) {
            execute(runner, decl->parts.items[i].block.body);
        }
    }
    return buffer_text(&runner->log);
}
