#include "animator/code_print.h"

static void print_expr(Buffer *out, const CodeExpr *expr, bool is_operand);

static void print_list(Buffer *out, const CodeExpr *const *items, size_t count) {
    for (size_t i = 0; i < count; i++) {
        buffer_puts(out, i ? ", " : "");
        print_expr(out, items[i], false);
    }
}

/* Every operation inside another is bracketed, since gooc groups + and - from the right. */
static void print_expr(Buffer *out, const CodeExpr *expr, bool is_operand) {
    if (expr->kind == EXPR_BINARY) {
        buffer_puts(out, is_operand ? "(" : "");
        print_expr(out, expr->operands[0], true);
        buffer_printf(out, " %s ", code_operator_text(expr->op));
        print_expr(out, expr->operands[1], true);
        buffer_puts(out, is_operand ? ")" : "");
    } else if (expr->kind == EXPR_CALL) {
        buffer_printf(out, "%s(", expr->name);
        print_list(out, expr->operands, expr->count);
        buffer_u8(out, ')');
    } else if (expr->name) {
        buffer_puts(out, expr->name);
    } else {
        buffer_printf(out, "%ld", (long)expr->value);
    }
}

static void start_line(Buffer *out, size_t depth) {
    buffer_u8(out, '\n');
    for (size_t i = 0; i < depth; i++) {
        buffer_u8(out, '\t');
    }
}

static void print_test(Buffer *out, const char *keyword, const CodeTest *test) {
    buffer_printf(out, "%s (", keyword);
    print_list(out, test->conditions.items, test->conditions.count);
    buffer_u8(out, ')');
}

static void print_stmt(Buffer *out, const CodeStmt *stmt, size_t depth);

static void print_block(Buffer *out, const CodeStmt *block, size_t depth, bool is_one_line) {
    buffer_u8(out, '{');
    for (size_t i = 0; i < block->statements.count; i++) {
        if (is_one_line) {
            buffer_puts(out, i ? "; " : " ");
        } else {
            start_line(out, depth + 1);
        }
        print_stmt(out, block->statements.items[i], depth + 1);
    }
    if (is_one_line) {
        buffer_u8(out, ' ');
    } else {
        start_line(out, depth);
    }
    buffer_u8(out, '}');
}

static void print_stmt(Buffer *out, const CodeStmt *stmt, size_t depth) {
    switch (stmt->kind) {
    case STMT_BLOCK:
        print_block(out, stmt, depth, false);
        break;
    case STMT_VAR:
        buffer_printf(out, "var %s = ", stmt->statements.items[0]->name);
        print_expr(out, stmt->statements.items[0]->value, false);
        break;
    case STMT_ASSIGN:
        print_expr(out, stmt->place, false);
        buffer_printf(out, " %s= ", code_operator_text(stmt->op));
        print_expr(out, stmt->value, false);
        break;
    case STMT_CALL:
        print_expr(out, stmt->value, false);
        break;
    case STMT_IF:
        print_test(out, "if", &stmt->test);
        buffer_u8(out, ' ');
        print_block(out, stmt->body, depth, true);
        break;
    case STMT_DO:
        buffer_puts(out, "do ");
        print_block(out, stmt->body, depth, false);
        print_test(out, " while", &stmt->test);
        break;
    default:
        buffer_puts(out, "return");
    }
}

static void print_sub(Buffer *out, const CodeDecl *sub) {
    buffer_printf(out, "sub %s(", sub->name.text);
    for (size_t i = 0; i < sub->block.parameters.count; i++) {
        buffer_printf(out, "%s%s", i ? ", " : "", sub->block.parameters.items[i].text);
    }
    buffer_puts(out, ") ");
    print_block(out, sub->block.body, 0, false);
}

static void print_state(Buffer *out, const CodeDecl *state) {
    buffer_printf(out, "state %s {", state->name.text);
    for (size_t i = 0; i < state->parts.count; i++) {
        const CodePart *part = &state->parts.items[i];
        buffer_puts(out, part->kind == PART_CODE ? "\n\tcode () " : "\n\ttrans ");
        print_block(out, part->block.body, 1, false);
    }
    buffer_puts(out, "\n}");
}

static void print_declaration(Buffer *out, const CodeDecl *decl) {
    switch (decl->kind) {
    case DECL_VAR:
        buffer_printf(out, "var %s", decl->name.text);
        break;
    case DECL_MACRO:
        buffer_printf(out, "expr %s = ", decl->name.text);
        print_expr(out, decl->value, false);
        break;
    case DECL_ARRAY:
        buffer_printf(out, "array %s = { ", decl->name.text);
        print_list(out, decl->elements.items, decl->elements.count);
        buffer_puts(out, " }");
        break;
    case DECL_SPAWN:
        buffer_printf(out, "#spawn %s %s", decl->name.text, decl->target.text);
        break;
    case DECL_SUB:
        print_sub(out, decl);
        break;
    default:
        print_state(out, decl);
    }
}

void code_print(Buffer *out, const CodeTree *tree) {
    for (size_t i = 0; i < tree->declarations.count; i++) {
        const CodeDecl *decl = tree->declarations.items[i];
        bool continues_list = i && decl->kind == tree->declarations.items[i - 1]->kind &&
                              (decl->kind == DECL_VAR || decl->kind == DECL_MACRO);
        buffer_puts(out, continues_list ? "" : "\n");
        print_declaration(out, decl);
        buffer_u8(out, '\n');
    }
}
