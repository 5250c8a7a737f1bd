/* The actions of the grammar's rules for object code that take more than a line. */
#ifndef CRASHSPR_PARSER_CODE_BUILDER_H
#define CRASHSPR_PARSER_CODE_BUILDER_H

#include "parser/parser.h"

CodeExpr *build_number(Parser *parser, Span span);
/* These two warn where the grouping is not C's. */
CodeExpr *build_binary(Parser *parser, CodeOperator op, const CodeExpr *left,
                       const CodeExpr *right);
CodeExpr *build_choice(Parser *parser, const CodeExpr *condition, const CodeExpr *chosen,
                       const CodeExpr *other);
CodeExprs *build_list(Arena *arena, const CodeExpr *first);
/* The operator of `+=` and its like. */
CodeOperator update_operator(Span span);

/* `test` is a statement that so far has only its test. */
CodeStmt *build_control(CodeStmt *test, CodeStmtKind kind, Span keyword, bool is_negated,
                        const CodeStmt *body);
/* `header` may be NULL. */
CodeStmt *build_do(Parser *parser, CodeStmt *test, Span keyword, bool is_negated,
                   const CodeStmt *header, const CodeStmt *body);
CodeStmt *build_answer(CodeAt keyword, const CodeExpr *condition, const CodeStmt *body,
                       const CodeStmt *otherwise);

/* `parameters` may be NULL. */
CodeBlock *build_block(CodeAt at, bool is_mips, const CodeNames *parameters, const CodeStmt *body);
CodeBlock *build_lender(CodeAt at, CodeBlockKind kind, const char *name);
void build_arguments(Parser *parser, CodeBlock *block, Span keyword, const CodeNames *arguments);
void build_variables(Parser *parser, const CodeNames *names);
/* These report a name at `word` that is not the keyword which fits there. */
void build_keyword(Parser *parser, Span word, const char *keyword);
void build_trans(Parser *parser, CodeDecl *state, Span word, const CodeBlock *block);
void build_flags(Parser *parser, CodeDecl *state, Span word, const CodeExpr *value);

#endif
