%top{
/* What flex generates is not written for our warnings. */
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wsign-conversion"
#pragma GCC diagnostic ignored "-Wsign-compare"
#pragma GCC diagnostic ignored "-Wunused-parameter"
#pragma GCC diagnostic ignored "-Wunused-function"
}

%option reentrant fast 8bit batch never-interactive nodefault
%option noyywrap noinput nounput nounistd
%option prefix="script_" outfile="lex.yy.c"

%{
#include "lexer/scanner.h"

#include "base/text.h"
#include "lexer/code_words.h"
#include "lexer/directive.h"
#include "model/eid.h"

#define YY_DECL void scanner_match(Scanner *scanner, ScanMode mode, Token *token, void *yyscanner)
#define YY_FATAL_ERROR(message) out_of_memory()
/* All text comes from memory. */
#define YY_INPUT(buffer, result, size) ((result) = 0)

#define FOUND_PART(its_kind, length)                                                               \
    token->kind = (its_kind);                                                                      \
    token->span = (Span){scanner->source, (uint32_t)(yytext - scanner->text), (uint32_t)(length)}; \
    return
#define FOUND(kind) FOUND_PART(kind, yyleng)
#define FOUND_NUMBER(kind, value) token->number = (value); FOUND(kind)
#define FOUND_WORD(id) FOUND_NUMBER(TOKEN_CODE, WORD_##id)
#define FOUND_TEXT(kind) token->text = arena_copy(scanner->arena, yytext, yyleng); FOUND(kind)

static inline int64_t number_of(const char *digits, int base) {
    int64_t value = 0;
    for (; *digits > ' ' && value < NUMBER_TOO_LARGE; digits++) {
        value = value * base + (base > 10 ? hex_digit(*digits) : *digits - '0');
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

%s WORDS WORDS_ON_LINE EVENTS
%x SKIPPING CODE

/* No-break, typographic, zero-width and ideographic spaces come from pasting. */
PASTED_SPACE  \xC2?\xA0|\xE2\x80[\x80-\x8B\xAF]|\xE3\x80\x80|\xEF\xBB\xBF
BLANK         [ \t\f\v]|{PASTED_SPACE}
STRING_START  \"([^"\\\n]|\\[^\n])*
COMMENT_START "/*"([^*]|"*"+[^*/])*
NAME          [a-zA-Z_][0-9a-zA-Z_]*
EID_LETTER    [0-9a-zA-Z_!]
HEXADECIMAL   0[xX][0-9a-fA-F]+
UNIT          [mMsSvV]|[hH]z|deg

%%

%{
    static const int conditions[] = {[SCAN_TOKENS] = INITIAL,
                                     [SCAN_WORD] = WORDS,
                                     [SCAN_WORDS] = WORDS,
                                     [SCAN_WORDS_ON_LINE] = WORDS_ON_LINE,
                                     [SCAN_EVENTS] = EVENTS,
                                     [SCAN_DIRECTIVES] = SKIPPING,
                                     [SCAN_CODE] = CODE};
    BEGIN(conditions[mode]);
%}

<INITIAL,WORDS,CODE>({BLANK}|\n)+ ;
<WORDS_ON_LINE,EVENTS>{BLANK}+  ;
<WORDS_ON_LINE,EVENTS>\n        { FOUND(TOKEN_NEWLINE); }
<EVENTS>"#".*                   ;
<*>"//".*                       ;
<*>{COMMENT_START}"*"+"/"       ;
<*>{COMMENT_START}"*"*          { FOUND_PART(TOKEN_OPEN_COMMENT, 2); }

"#"[0-9a-fA-F]{6}               { FOUND(TOKEN_BAD_COLOUR); }
<*>"#"[a-zA-Z]+                 { FOUND_NUMBER(TOKEN_DIRECTIVE, directive_find(yytext + 1)); }

<WORDS,WORDS_ON_LINE>({EID_LETTER}|-)+ |
{NAME}                          { FOUND_TEXT(TOKEN_NAME); }
{NAME}(-[0-9a-zA-Z_]+)+         { FOUND(TOKEN_BAD_NAME); }

    /* Most of a large script is this, and taking the space along saves a match. */
<INITIAL>[0-9]+[ \n]            { token->number = number_of(yytext, 10); FOUND_PART(TOKEN_NUMBER, yyleng - 1); }
<INITIAL>{HEXADECIMAL}[ \n]     { token->number = number_of(yytext + 2, 16); FOUND_PART(TOKEN_NUMBER, yyleng - 1); }
[0-9]+                          { FOUND_NUMBER(TOKEN_NUMBER, number_of(yytext, 10)); }
{HEXADECIMAL}                   { FOUND_NUMBER(TOKEN_NUMBER, number_of(yytext + 2, 16)); }
0[bB][01]+                      { FOUND_NUMBER(TOKEN_NUMBER, number_of(yytext + 2, 2)); }
[0-9][0-9a-zA-Z_.]*             { FOUND(TOKEN_BAD_NUMBER); }

<CODE>"["{EID_LETTER}{5}"]" |
"["{EID_LETTER}{5}"]" {
    Eid eid = 0;
    eid_parse(yytext + 1, EID_LENGTH, &eid);
    FOUND_NUMBER(TOKEN_EID, eid);
}
"["[^\]\n]*"]"|"["{EID_LETTER}* { FOUND(TOKEN_BAD_EID); }

{STRING_START}\" {
    token->text = string_of(scanner->arena, yytext, (size_t)yyleng);
    FOUND(TOKEN_STRING);
}
{STRING_START}                  { FOUND(TOKEN_OPEN_STRING); }

"="                             { FOUND_TEXT(TOKEN_EQUALS); }
[<>]|[=!<>]"="                  { FOUND_TEXT(TOKEN_COMPARISON); }
"!"                             { FOUND(TOKEN_BANG); }
"{"                             { FOUND(TOKEN_OPEN_BRACE); }
"}"                             { FOUND(TOKEN_CLOSE_BRACE); }
[-+]                            { FOUND_NUMBER(TOKEN_SIGN, *yytext == '-' ? -1 : 1); }
[\xC2-\xF4][\x80-\xBF]{1,3}|.   { FOUND(TOKEN_BAD_CHARACTER); }

<CODE>{
[0-9]+|[gGS]?{HEXADECIMAL}|0[bB][01]+|[lL]'{EID_LETTER}'  { FOUND_WORD(PLAIN); }
([0-9]+"."[0-9]*|"."[0-9]+){UNIT}?|[0-9]+({UNIT}|[gG])    |
true|false                                                { FOUND_WORD(AMOUNT); }
"."?[0-9][0-9a-zA-Z_.]*                                   { FOUND(TOKEN_BAD_NUMBER); }
([-+*/%^|&\\]|"<<"|">>")"="                               { FOUND_WORD(UPDATE); }
sub             { FOUND_WORD(SUB); }
inline          { FOUND_WORD(INLINE); }
var             { FOUND_WORD(VAR); }
expr            { FOUND_WORD(EXPR); }
array           { FOUND_WORD(ARRAY); }
state           { FOUND_WORD(STATE); }
code            { FOUND_WORD(CODE); }
event           { FOUND_WORD(EVENT); }
return          { FOUND_WORD(RETURN); }
return_sup      { FOUND_WORD(RETURN_SUP); }
if              { FOUND_WORD(IF); }
unless          { FOUND_WORD(UNLESS); }
else            { FOUND_WORD(ELSE); }
do              { FOUND_WORD(DO); }
while           { FOUND_WORD(WHILE); }
until           { FOUND_WORD(UNTIL); }
break           { FOUND_WORD(BREAK); }
continue        { FOUND_WORD(CONTINUE); }
save            { FOUND_WORD(SAVE); }
goto            { FOUND_WORD(GOTO); }
mips            { FOUND_WORD(MIPS); }
once            { FOUND_WORD(ONCE); }
nofirst         { FOUND_WORD(NOFIRST); }
nil|null        { FOUND_WORD(NIL); }
__mips          { FOUND_WORD(MARK_MIPS); }
__trans         { FOUND_WORD(MARK_TRANS); }
__args          { FOUND_WORD(MARK_ARGS); }
__transargs     { FOUND_WORD(MARK_TRANSARGS); }
(accev|rejev|acceptevent|rejectevent)if { FOUND_WORD(ACCEVIF); }
"("             { FOUND_WORD(OPEN); }
")"             { FOUND_WORD(CLOSE); }
"{"             { FOUND_WORD(OPEN_BRACE); }
"}"             { FOUND_WORD(CLOSE_BRACE); }
"["             { FOUND_WORD(OPEN_INDEX); }
"]"             { FOUND_WORD(CLOSE_INDEX); }
","             { FOUND_WORD(COMMA); }
";"             { FOUND_WORD(SEMICOLON); }
"?"             { FOUND_WORD(QUESTION); }
":"             { FOUND_WORD(COLON); }
"->"            { FOUND_WORD(ARROW); }
"=>"            { FOUND_WORD(GIVES); }
"="             { FOUND_WORD(ASSIGN); }
"+"             { FOUND_WORD(PLUS); }
"-"             { FOUND_WORD(MINUS); }
"*"             { FOUND_WORD(TIMES); }
"/"             { FOUND_WORD(DIVIDE); }
"%"             { FOUND_WORD(REMAINDER); }
"=="            { FOUND_WORD(EQUAL); }
"!="            { FOUND_WORD(UNEQUAL); }
"<"             { FOUND_WORD(LESS); }
"<="            { FOUND_WORD(AT_MOST); }
">"             { FOUND_WORD(GREATER); }
">="            { FOUND_WORD(AT_LEAST); }
"&&"            { FOUND_WORD(AND); }
"||"            { FOUND_WORD(OR); }
"&"             { FOUND_WORD(BIT_AND); }
"|"             { FOUND_WORD(BIT_OR); }
"^"             { FOUND_WORD(BIT_XOR); }
"\\"            { FOUND_WORD(HAS_BITS); }
"<<"            { FOUND_WORD(LEFT); }
">>"            { FOUND_WORD(RIGHT); }
"!"             { FOUND_WORD(NOT); }
"~"             { FOUND_WORD(COMPLEMENT); }
{NAME}          { FOUND_WORD(NAME); }
{STRING_START}\"?|[\xC2-\xF4][\x80-\xBF]{1,3}|.           { FOUND(TOKEN_BAD_CHARACTER); }
}

<SKIPPING>{STRING_START}\"?|[^#/"]+|. ;

<<EOF>>                         { scanner_close(scanner); token->kind = TOKEN_END_OF_FILE; return; }

%%

Scanner *scanner_open(Arena *arena, const Source *source) {
    Scanner *scanner = ARENA_NEW(arena, Scanner, 1);
    char *text = memcpy(arena_alloc(arena, source->size + 2, 1), source->text, source->size);
    *scanner = (Scanner){NULL, arena, source, text};
    if (yylex_init(&scanner->state) != 0) {
        out_of_memory();
    }
    yy_scan_buffer(text, source->size + 2, scanner->state);
    return scanner;
}

void scanner_go_back(Scanner *scanner) {
    struct yyguts_t *yyg = scanner->state;
    yyless(0);
}

void scanner_close(Scanner *scanner) {
    if (scanner->state) {
        yylex_destroy(scanner->state);
        scanner->state = NULL;
    }
}
