%top{
/* What flex generates is not written for our warnings. */
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wsign-conversion"
#pragma GCC diagnostic ignored "-Wsign-compare"
#pragma GCC diagnostic ignored "-Wunused-parameter"
#pragma GCC diagnostic ignored "-Wunused-function"
}

%option reentrant full 8bit batch never-interactive nodefault
%option noyywrap noinput nounput nounistd
%option prefix="script_" outfile="lex.yy.c"

%{
#include "lexer/scanner.h"

#include "base/text.h"
#include "lexer/directive.h"
#include "model/eid.h"

struct Scanner {
    void *state;
    Arena *arena;
    /* A copy of the source, since flex writes into what it scans. */
    char *text;
    size_t size;
    YY_BUFFER_STATE buffer;
};

#define YY_DECL static TokenKind scan(Scanner *scanner, ScanMode mode, Token *token, void *yyscanner)
#define YY_FATAL_ERROR(message) out_of_memory()
/* All text comes from memory. */
#define YY_INPUT(buffer, result, size) ((result) = 0)
#define FOUND(kind) return found(scanner, token, yytext, (size_t)yyleng, kind)

static inline TokenKind found(const Scanner *scanner, Token *token, const char *text, size_t length,
                              TokenKind kind) {
    token->offset = (uint32_t)(text - scanner->text);
    token->length = (uint16_t)MIN(length, UINT16_MAX);
    return kind;
}

static inline int64_t number_of(const char *digits, int base) {
    int64_t value = 0;
    for (; *digits && value < NUMBER_TOO_LARGE; digits++) {
        value = value * base + hex_digit(*digits);
    }
    return MIN(value, NUMBER_TOO_LARGE);
}

/* Any other backslash stays, so that a Windows path can be typed as it is. */
static const char *string_of(Arena *arena, const char *quoted, size_t length) {
    char *text = arena_alloc(arena, length, 1);
    for (size_t from = 1, to = 0; from + 1 < length; from++) {
        from += quoted[from] == '\\' && (quoted[from + 1] == '\\' || quoted[from + 1] == '"');
        text[to++] = quoted[from];
    }
    return text;
}
%}

%x SKIPPING WORD WORD_ON_LINE REST_OF_LINE

/* No-break, typographic, zero-width and ideographic spaces come from pasting. */
PASTED_SPACE  \xC2?\xA0|\xE2\x80[\x80-\x8B\xAF]|\xE3\x80\x80|\xEF\xBB\xBF
BLANK         [ \t\f\v]|{PASTED_SPACE}
STRING_START  \"([^"\\\n]|\\[^\n])*
COMMENT_START "/*"([^*]|"*"+[^*/])*
EID_LETTER    [0-9a-zA-Z_!]

%%

%{
    static const int conditions[] = {[SCAN_TOKENS] = INITIAL,
                                     [SCAN_DIRECTIVES] = SKIPPING,
                                     [SCAN_WORD] = WORD,
                                     [SCAN_WORD_ON_LINE] = WORD_ON_LINE,
                                     [SCAN_REST_OF_LINE] = REST_OF_LINE};
    BEGIN(conditions[mode]);
%}

<INITIAL,WORD>({BLANK}|\n)+ ;
<WORD_ON_LINE>{BLANK}+      ;

<INITIAL,SKIPPING,WORD,REST_OF_LINE>{
"//".*                  ;
{COMMENT_START}"*"+"/"  ;
{COMMENT_START}"*"*     { return found(scanner, token, yytext, 2, TOKEN_OPEN_COMMENT); }
}

<INITIAL,SKIPPING>"#"[a-zA-Z]+ {
    token->number = directive_find(yytext + 1);
    FOUND(TOKEN_DIRECTIVE);
}

[0-9]+                  { token->number = number_of(yytext, 10); FOUND(TOKEN_NUMBER); }
0[xX][0-9a-fA-F]+       { token->number = number_of(yytext + 2, 16); FOUND(TOKEN_NUMBER); }
0[bB][01]+              { token->number = number_of(yytext + 2, 2); FOUND(TOKEN_NUMBER); }
[0-9][0-9a-zA-Z_.]*     { FOUND(TOKEN_BAD_NUMBER); }

[a-zA-Z_][0-9a-zA-Z_]* |
<WORD,WORD_ON_LINE>({EID_LETTER}|-)+ {
    token->text = arena_string(scanner->arena, yytext);
    FOUND(TOKEN_NAME);
}

"["{EID_LETTER}{5}"]" {
    Eid eid = 0;
    eid_parse(yytext + 1, EID_LENGTH, &eid);
    token->number = eid;
    FOUND(TOKEN_EID);
}
"["[^\]\n]*"]"|"["{EID_LETTER}* { FOUND(TOKEN_BAD_EID); }

{STRING_START}\" {
    token->text = string_of(scanner->arena, yytext, (size_t)yyleng);
    FOUND(TOKEN_STRING);
}
{STRING_START}          { FOUND(TOKEN_OPEN_STRING); }

[=<>]"="?|"!=" {
    token->text = arena_string(scanner->arena, yytext);
    FOUND(TOKEN_COMPARISON);
}
"!"                     { FOUND(TOKEN_BANG); }
"{"                     { FOUND(TOKEN_OPEN_BRACE); }
"}"                     { FOUND(TOKEN_CLOSE_BRACE); }
"-"                     { FOUND(TOKEN_MINUS); }
"+"                     { FOUND(TOKEN_PLUS); }
[\xC2-\xF4][\x80-\xBF]{1,3}|. { FOUND(TOKEN_BAD_CHARACTER); }

<SKIPPING,REST_OF_LINE>{STRING_START}\"? ;
<SKIPPING>[^#/"]+|.         ;
<REST_OF_LINE>[^/"\n]+|.    ;

<REST_OF_LINE>\n |
<WORD,WORD_ON_LINE>.|\n { yyless(0); FOUND(TOKEN_NOTHING); }

<<EOF>>                 { return TOKEN_END_OF_FILE; }

%%

Scanner *scanner_open(Arena *arena, const Source *source) {
    Scanner *scanner = ARENA_NEW(arena, Scanner, 1);
    scanner->arena = arena;
    scanner->text = memcpy(arena_alloc(arena, source->size + 2, 1), source->text, source->size);
    if (yylex_init(&scanner->state) != 0) {
        out_of_memory();
    }
    scanner->size = source->size + 2;
    scanner_seek(scanner, 0);
    return scanner;
}

void scanner_seek(Scanner *scanner, uint32_t offset) {
    YY_BUFFER_STATE old = scanner->buffer;
    scanner->buffer = yy_scan_buffer(scanner->text + offset, scanner->size - offset, scanner->state);
    yy_delete_buffer(old, scanner->state);
}

void scanner_next(Scanner *scanner, ScanMode mode, Token *token) {
    /* flex would turn to standard input if it were asked again after the end. */
    token->kind = scanner->state ? scan(scanner, mode, token, scanner->state) : TOKEN_END_OF_FILE;
    if (token->kind == TOKEN_END_OF_FILE) {
        scanner_close(scanner);
    }
}

void scanner_close(Scanner *scanner) {
    if (scanner->state) {
        yylex_destroy(scanner->state);
        scanner->state = NULL;
    }
}
