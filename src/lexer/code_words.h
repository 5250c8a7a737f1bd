/* The keywords and signs of object code. */
#ifndef CRASHSPR_LEXER_CODE_WORDS_H
#define CRASHSPR_LEXER_CODE_WORDS_H

/* The first four have many spellings; the text is then what messages call them. */
/* clang-format off */
#define CODE_WORDS(WORD)                                                                           \
    WORD(PLAIN, "a number") WORD(AMOUNT, "a number") WORD(UPDATE, "+=") WORD(NAME, "a name")       \
    WORD(SUB, "sub") WORD(INLINE, "inline") WORD(VAR, "var") WORD(EXPR, "expr")                    \
    WORD(ARRAY, "array") WORD(STATE, "state") WORD(CODE, "code") WORD(EVENT, "event")              \
    WORD(RETURN, "return") WORD(RETURN_SUP, "return_sup") WORD(IF, "if") WORD(UNLESS, "unless")    \
    WORD(ELSE, "else") WORD(DO, "do") WORD(WHILE, "while") WORD(UNTIL, "until")                    \
    WORD(BREAK, "break") WORD(CONTINUE, "continue") WORD(SAVE, "save") WORD(GOTO, "goto")          \
    WORD(MIPS, "mips") WORD(ONCE, "once") WORD(NOFIRST, "nofirst") WORD(NIL, "nil")                \
    WORD(MARK_MIPS, "__mips") WORD(MARK_TRANS, "__trans") WORD(MARK_ARGS, "__args")                \
    WORD(MARK_TRANSARGS, "__transargs") WORD(ACCEVIF, "accevif") WORD(OPEN, "(") WORD(CLOSE, ")")  \
    WORD(OPEN_BRACE, "{") WORD(CLOSE_BRACE, "}") WORD(OPEN_INDEX, "[") WORD(CLOSE_INDEX, "]")      \
    WORD(COMMA, ",") WORD(SEMICOLON, ";") WORD(QUESTION, "?") WORD(COLON, ":") WORD(ARROW, "->")   \
    WORD(GIVES, "=>") WORD(ASSIGN, "=") WORD(PLUS, "+") WORD(MINUS, "-") WORD(TIMES, "*")          \
    WORD(DIVIDE, "/") WORD(REMAINDER, "%") WORD(EQUAL, "==") WORD(UNEQUAL, "!=") WORD(LESS, "<")   \
    WORD(AT_MOST, "<=") WORD(GREATER, ">") WORD(AT_LEAST, ">=") WORD(AND, "&&") WORD(OR, "||")     \
    WORD(BIT_AND, "&") WORD(BIT_OR, "|") WORD(BIT_XOR, "^") WORD(HAS_BITS, "\\") WORD(LEFT, "<<")  \
    WORD(RIGHT, ">>") WORD(NOT, "!") WORD(COMPLEMENT, "~")
/* clang-format on */

#define WORD(id, text) WORD_##id,
typedef enum { CODE_WORDS(WORD) } CodeWord;
#undef WORD

#endif
