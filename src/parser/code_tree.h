/* Object code as it is written: no name is looked up and nothing is folded. The grammar builds it
 * from text; animators and behaviours build it with the same constructors. Nothing changes a
 * finished node, so one may stand in several places. */
#ifndef CRASHSPR_PARSER_CODE_TREE_H
#define CRASHSPR_PARSER_CODE_TREE_H

#include "diag/source.h"
#include "model/eid.h"

enum {
    LIMIT_CODE_TOKENS = 1000000,
    /* Levels of expressions, statements, macros and inline subs inside each other. */
    LIMIT_CODE_NESTING = 256,
};

typedef struct {
    const char *text;
    Span span;
} CodeName;

typedef ARRAY_OF(CodeName) CodeNames;

typedef enum {
    CODE_ADD,
    CODE_SUBTRACT,
    CODE_MULTIPLY,
    CODE_DIVIDE,
    CODE_REMAINDER,
    CODE_EQUAL,
    CODE_UNEQUAL,
    CODE_LESS,
    CODE_AT_MOST,
    CODE_GREATER,
    CODE_AT_LEAST,
    CODE_AND,
    CODE_OR,
    CODE_BIT_AND,
    CODE_BIT_OR,
    CODE_BIT_XOR,
    /* a \ b */
    CODE_HAS_BITS,
    CODE_SHIFT_LEFT,
    CODE_SHIFT_RIGHT,
    CODE_NEGATE,
    CODE_PLUS,
    CODE_NOT,
    CODE_COMPLEMENT,
    CODE_ADDRESS,
    /* The operator of a plain assignment. */
    CODE_COPY,
} CodeOperator;

typedef enum {
    EXPR_NUMBER,
    EXPR_EID,
    EXPR_NIL,
    EXPR_NAME,
    /* operands[0]->operands[1], both names */
    EXPR_MEMBER,
    /* operands[0][operands[1]] */
    EXPR_INDEX,
    EXPR_UNARY,
    EXPR_BINARY,
    /* operands[0] ? operands[1] : operands[2] */
    EXPR_CHOICE,
    /* name(operands...) */
    EXPR_CALL,
} CodeExprKind;

typedef struct CodeExpr {
    CodeExprKind kind;
    CodeOperator op;
    /* A number as the engine holds it (1.0 is 256), or an EID. */
    int32_t value;
    /* Written in round brackets. A built tree groups as it is built, and needs none. */
    bool is_bracketed;
    /* Of a name or a call. A built number may have its spelling here, for printing. */
    const char *name;
    const struct CodeExpr *const *operands;
    size_t count;
    Span span;
} CodeExpr;

typedef ARRAY_OF(const CodeExpr *) CodeExprs;
typedef ARRAY_OF(const struct CodeStmt *) CodeStmts;

/* What stands in the brackets of if, unless, while and until. */
typedef struct {
    /* `unless` or `until`. */
    bool is_negated;
    /* What precedes the `;`, or NULL: a STMT_VAR or a block. After `do` it is the step. */
    const struct CodeStmt *header;
    CodeExprs conditions;
} CodeTest;

typedef enum {
    /* { statements } */
    STMT_BLOCK,
    /* var name = value; `value` may be NULL */
    STMT_LOCAL,
    /* One `var` with all its names: `statements` are of the kind above. */
    STMT_VAR,
    /* place op= value */
    STMT_ASSIGN,
    /* `value` is an EXPR_CALL. */
    STMT_CALL,
    /* if (test) body else otherwise */
    STMT_IF,
    /* while (test) body */
    STMT_WHILE,
    /* do (statements) body while (test) */
    STMT_DO,
    STMT_BREAK,
    STMT_CONTINUE,
    STMT_RETURN,
    STMT_RETURN_SUP,
    /* once body, nofirst body, mips body */
    STMT_ONCE,
    STMT_NOFIRST,
    STMT_MIPS,
    /* save (test.conditions) body */
    STMT_SAVE,
    /* accevif (value) body else otherwise; `name` is accevif or rejevif */
    STMT_ANSWER,
    /* goto name, and name: */
    STMT_GOTO,
    STMT_LABEL,
} CodeStmtKind;

typedef struct CodeStmt {
    CodeStmtKind kind;
    CodeOperator op;
    const char *name;
    const CodeExpr *place, *value;
    CodeTest test;
    CodeStmts statements;
    const struct CodeStmt *body, *otherwise;
    /* Of a compound statement, only its keyword. */
    Span span;
} CodeStmt;

typedef enum { BLOCK_ABSENT, BLOCK_OWN, BLOCK_OF_SUB, BLOCK_OF_STATE } CodeBlockKind;

/* A sub, a block of a state or an event's handler: a body, or `=> sub NAME` or `=> state NAME`. */
typedef struct {
    CodeBlockKind kind;
    CodeName lender;
    CodeNames parameters;
    /* The __args of a __trans sub. */
    CodeNames arguments;
    bool is_trans, is_mips;
    /* A STMT_BLOCK. */
    const CodeStmt *body;
    Span span;
} CodeBlock;

typedef enum {
    PART_CODE,
    PART_TRANS,
    PART_EVENT,
    PART_STATEFLAG,
    PART_STATUSC,
    PART_TRANSARGS,
} CodePartKind;

/* One thing inside a state's braces. */
typedef struct {
    CodePartKind kind;
    CodeBlock block;
    uint32_t value;
    Span span;
} CodePart;

typedef enum {
    /* var name, one for each name */
    DECL_VAR,
    /* expr name = value */
    DECL_MACRO,
    /* array name = { elements }, which are numbers */
    DECL_ARRAY,
    /* sub name block, inline sub name block */
    DECL_SUB,
    DECL_INLINE,
    /* state name { parts } */
    DECL_STATE,
    /* event name block */
    DECL_EVENT,
    /* #spawn name target */
    DECL_SPAWN,
    /* #module value, an EID; NULL for `default` */
    DECL_MODULE,
    /* #purge name, the characters of levels */
    DECL_PURGE,
    /* #interruptcount value, a number */
    DECL_EVENT_COUNT,
} CodeDeclKind;

typedef struct {
    CodeDeclKind kind;
    CodeName name, target;
    const CodeExpr *value;
    CodeExprs elements;
    CodeBlock block;
    ARRAY_OF(CodePart) parts;
} CodeDecl;

/* A script's declarations in order. Zeroed, it is empty. */
typedef struct CodeTree {
    ARRAY_OF(const CodeDecl *) declarations;
} CodeTree;

/* Where new nodes live, and the place that messages about them will name. */
typedef struct {
    Arena *arena;
    Span span;
} CodeAt;

/* A list for a constructor, which copies it: CODE_EXPRS(a, b). For none, (CodeExprs){0}. */
#define CODE_LIST(List, Type, ...)                                                                 \
    ((List){.items = (Type[]){__VA_ARGS__}, .count = sizeof((Type[]){__VA_ARGS__}) / sizeof(Type)})
#define CODE_EXPRS(...) CODE_LIST(CodeExprs, const CodeExpr *, __VA_ARGS__)
#define CODE_STMTS(...) CODE_LIST(CodeStmts, const CodeStmt *, __VA_ARGS__)

/* A node of any kind; the constructors after it are short forms. */
CodeExpr *code_expr(CodeAt at, CodeExprKind kind, CodeExprs operands);
CodeExpr *code_number(CodeAt at, int32_t value);
CodeExpr *code_eid(CodeAt at, Eid eid);
CodeExpr *code_name(CodeAt at, const char *name);
CodeExpr *code_unary(CodeAt at, CodeOperator op, const CodeExpr *operand);
CodeExpr *code_binary(CodeAt at, CodeOperator op, const CodeExpr *left, const CodeExpr *right);
CodeExpr *code_function(CodeAt at, const char *name, CodeExprs arguments);

CodeStmt *code_stmt(CodeAt at, CodeStmtKind kind);
CodeStmt *code_block(CodeAt at, CodeStmts statements);
/* `var name = value`, as a STMT_VAR. */
CodeStmt *code_var(CodeAt at, const char *name, const CodeExpr *value);
CodeStmt *code_assign(CodeAt at, const CodeExpr *place, CodeOperator op, const CodeExpr *value);
CodeStmt *code_call(CodeAt at, const char *name, CodeExprs arguments);
/* `otherwise` may be NULL. */
CodeStmt *code_if(CodeAt at, CodeExprs conditions, const CodeStmt *body, const CodeStmt *otherwise);
/* `kind` is STMT_WHILE or STMT_DO. */
CodeStmt *code_loop(CodeAt at, CodeStmtKind kind, CodeExprs conditions, const CodeStmt *body);

/* Adds a declaration to the tree, for the caller to fill in. */
CodeDecl *code_declare(CodeAt at, CodeTree *tree, CodeDeclKind kind, const char *name);
/* Adds a part to a state. With a body, the part's block is BLOCK_OWN. The address holds until the
 * next part is added. */
CodePart *code_add_part(CodeAt at, CodeDecl *state, CodePartKind kind, const CodeStmt *body);
void code_add_parameter(CodeAt at, CodeBlock *block, const char *name);

/* "+", "&&"; "" for CODE_COPY. */
const char *code_operator_text(CodeOperator op);
/* The word that begins the part. */
const char *code_part_text(CodePartKind kind);

#endif
