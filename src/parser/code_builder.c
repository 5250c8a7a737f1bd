#include "parser/code_builder.h"

#include "base/text.h"
#include "lexer/faults.h"
#include "lexer/literal.h"

static CodeAt at_span(const Parser *parser, Span span) {
    return (CodeAt){parser->diag->arena, span};
}

static bool spells(Span span, const char *text) {
    return strlen(text) == span.length &&
           memcmp(span.source->text + span.offset, text, span.length) == 0;
}

CodeExpr *build_number(Parser *parser, Span span) {
    Arena *arena = parser->diag->arena;
    const char *text = arena_copy(arena, span.source->text + span.offset, span.length);
    int32_t value;
    if (!literal_value(text, region_is_pal(parser->input.includes.settings->region), &value)) {
        diag_report(parser->diag, CHECK_RANGE, span, "'%s' does not fit in 32 bits",
                    span_text(arena, span));
        diag_cure(parser->diag, "a number is at most 4294967295, once its unit is applied");
    }
    return code_number(at_span(parser, span), value);
}

static bool is_bare_sum(const CodeExpr *expr) {
    return expr->kind == EXPR_BINARY && !expr->is_bracketed &&
           (expr->op == CODE_ADD || expr->op == CODE_SUBTRACT);
}

CodeExpr *build_binary(Parser *parser, CodeOperator op, const CodeExpr *left,
                       const CodeExpr *right) {
    Span span = span_through(left->span, right->span);
    if (op == CODE_SUBTRACT && is_bare_sum(right)) {
        const char *sign = code_operator_text(right->op);
        diag_report(parser->diag, CHECK_GROUPING, span,
                    "'a - b %s c' means 'a - (b %s c)': + and - group from the right", sign, sign);
        diag_cure(parser->diag, "add brackets: 'a - (b %s c)' to keep that, or '(a - b) %s c'",
                  sign, sign);
    }
    return code_binary(at_span(parser, span), op, left, right);
}

CodeExpr *build_choice(Parser *parser, const CodeExpr *condition, const CodeExpr *chosen,
                       const CodeExpr *other) {
    Span span = span_through(condition->span, other->span);
    if (condition->kind == EXPR_CHOICE && !condition->is_bracketed) {
        diag_report(parser->diag, CHECK_GROUPING, span,
                    "'a ? b : c ? d : e' means '(a ? b : c) ? d : e': ?: groups from the left");
        diag_cure(parser->diag, "add brackets; C's meaning is 'a ? b : (c ? d : e)'");
    }
    return code_expr(at_span(parser, span), EXPR_CHOICE, CODE_EXPRS(condition, chosen, other));
}

CodeExprs *build_list(Arena *arena, const CodeExpr *first) {
    CodeExprs *list = ARENA_NEW(arena, CodeExprs, 1);
    *ARRAY_PUSH(arena, list) = first;
    return list;
}

CodeOperator update_operator(Span span) {
    CodeOperator op = 0;
    span.length--;
    while (op < CODE_COPY && !spells(span, code_operator_text(op))) {
        op++;
    }
    return op;
}

CodeStmt *build_control(CodeStmt *test, CodeStmtKind kind, Span keyword, bool is_negated,
                        const CodeStmt *body) {
    test->kind = kind;
    test->span = keyword;
    test->test.is_negated = is_negated;
    test->body = body;
    return test;
}

CodeStmt *build_do(Parser *parser, CodeStmt *test, Span keyword, bool is_negated,
                   const CodeStmt *header, const CodeStmt *body) {
    const CodeStmt *step = test->test.header;
    if (step && step->kind == STMT_VAR) {
        diag_report(parser->diag, CHECK_SYNTAX, step->span, "'var' cannot stand after the loop");
        diag_cure(parser->diag, "declare it at the start, as in `do (var i = 0)`");
    }
    test->statements = header ? header->statements : (CodeStmts){0};
    return build_control(test, STMT_DO, keyword, is_negated, body);
}

CodeStmt *build_answer(CodeAt keyword, const CodeExpr *condition, const CodeStmt *body,
                       const CodeStmt *otherwise) {
    CodeStmt *stmt = code_stmt(keyword, STMT_ANSWER);
    stmt->name = span_text(keyword.arena, keyword.span);
    stmt->value = condition;
    stmt->body = body;
    stmt->otherwise = otherwise;
    return stmt;
}

CodeBlock *build_block(CodeAt at, bool is_mips, const CodeNames *parameters, const CodeStmt *body) {
    CodeBlock *block = ARENA_NEW(at.arena, CodeBlock, 1);
    *block = (CodeBlock){.kind = BLOCK_OWN,
                         .parameters = parameters ? *parameters : (CodeNames){0},
                         .is_mips = is_mips,
                         .body = body,
                         .span = at.span};
    return block;
}

CodeBlock *build_lender(CodeAt at, CodeBlockKind kind, const char *name) {
    CodeBlock *block = build_block(at, false, NULL, NULL);
    block->kind = kind;
    block->lender = (CodeName){name, at.span};
    return block;
}

void build_arguments(Parser *parser, CodeBlock *block, Span keyword, const CodeNames *arguments) {
    if (!block->is_trans || block->arguments.count) {
        diag_report(parser->diag, CHECK_SYNTAX, keyword, "'__args' cannot stand here");
        diag_cure(parser->diag, "write it once, after __trans");
    }
    block->arguments = *arguments;
}

void build_variables(Parser *parser, const CodeNames *names) {
    for (size_t i = 0; i < names->count; i++) {
        code_declare(at_span(parser, names->items[i].span), &parser->tree.code, DECL_VAR,
                     names->items[i].text);
    }
}

void build_keyword(Parser *parser, Span word, const char *keyword) {
    if (!spells(word, keyword)) {
        parser_fail(parser, word,
                    arena_printf(parser->diag->arena, "expected an entry's name or '%s', not '%s'",
                                 keyword, span_text(parser->diag->arena, word)));
    }
}

/* A state's part `kind`, or `other`, if the word is one of them. */
static CodePart *add_named_part(Parser *parser, CodeDecl *state, Span word, CodePartKind kind,
                                CodePartKind other) {
    Diag *diag = parser->diag;
    kind = spells(word, code_part_text(other)) ? other : kind;
    if (!spells(word, code_part_text(kind))) {
        Suggestion suggestion = {.word = span_text(diag->arena, word)};
        for (CodePartKind part = 0; part <= PART_TRANSARGS; part++) {
            suggestion_offer(&suggestion, code_part_text(part));
        }
        diag_report(diag, CHECK_SYNTAX, word, "a state cannot hold this '%s'", suggestion.word);
        if (suggestion.best && strcmp(suggestion.best, suggestion.word) != 0) {
            diag_cure(diag, "did you mean '%s'?", suggestion.best);
        } else {
            diag_cure(diag, "it holds code () { }, trans { }, event (e, args) { }, stateflag N and "
                            "statusc N");
        }
    }
    return code_add_part(at_span(parser, word), state, kind, NULL);
}

void build_trans(Parser *parser, CodeDecl *state, Span word, const CodeBlock *block) {
    add_named_part(parser, state, word, PART_TRANS, PART_TRANS)->block = *block;
}

void build_flags(Parser *parser, CodeDecl *state, Span word, const CodeExpr *value) {
    add_named_part(parser, state, word, PART_STATEFLAG, PART_STATUSC)->value =
        (uint32_t)value->value;
}
