/* The last part of grammar.y: the parser's tokens as the grammar's symbols. */

%%

static int word_symbol(const Parser *parser, const char *word) {
#define WORD(id, name) T_K_##id,
    static const int symbols[] = {KEYWORDS(WORD) T_NAME};
    return parser->language == LANGUAGE_GOOC ? T_GOOC_WORD
           : strcmp(word, "when") == 0       ? T_RESERVED_WHEN
                                             : symbols[keyword_find(word)];
}

#undef WORD
#define WORD(id, text) T_C_##id,
static const int code_symbols[] = {CODE_WORDS(WORD)};

/* Only errors in object code are worded here. */
static int yyreport_syntax_error(const yypcontext_t *context, Parser *parser) {
    yysymbol_kind_t symbols[YYNTOKENS];
    int count = parser_is_in_code(parser) ? yypcontext_expected_tokens(context, symbols, YYNTOKENS) : 0;
    bool is_expected[COUNT_OF(code_symbols)] = {0};
    for (int i = 0; i < count; i++) {
        for (size_t k = 0; k < COUNT_OF(code_symbols); k++) {
            is_expected[k] |= code_symbols[k] == (int)symbols[i];
        }
    }
    if (count > 0) {
        refuse_in_code(parser, is_expected);
    }
    return 0;
}

static int grammar_lex(GRAMMAR_STYPE *value, Span *span, Parser *parser) {
#define ROW(id, name, languages, mode, operands) T_D_##id,
    static const int directives[] = {GRAMMAR_DIRECTIVES(ROW)[DIRECTIVE_UNKNOWN] = T_UNKNOWN_DIRECTIVE};
    static const int symbols[] = {
        [TOKEN_EID] = T_EID,
        [TOKEN_STRING] = T_STRING,         [TOKEN_BANG] = T_BANG,
        [TOKEN_OPEN_BRACE] = T_OPEN,       [TOKEN_CLOSE_BRACE] = T_CLOSE,
        [TOKEN_EQUALS] = T_EQUALS,         [TOKEN_COMPARISON] = T_COMPARISON,
        [TOKEN_NEWLINE] = T_NEWLINE,       [TOKEN_END_OF_FILE] = T_YYEOF,
        [TOKEN_BOUNDARY] = T_BOUNDARY};
    if (!parser->has_started) {
        Language language = parser->input.includes.file.language;
        parser->has_started = true;
        return language == LANGUAGE_RECIPE   ? T_START_RECIPE
               : language == LANGUAGE_EVENTS ? T_START_EVENTS
                                             : T_START_SCRIPT;
    }
    if (!parser_advance(parser)) {
        return T_REFUSED;
    }
    const Token *token = &parser->token;
    *span = token->span;
    /* The same bytes hold a number or a text. */
    value->operand = (Operand){{token->number}, token->span.offset, token->span.length};
    if (token->kind == TOKEN_NUMBER) {
        return T_NUMBER;
    }
    switch (token->kind) {
    case TOKEN_NAME:
        return word_symbol(parser, token->text);
    case TOKEN_CODE:
        return code_symbols[token->number];
    case TOKEN_DIRECTIVE:
        return directive_is_code((Directive)token->number) && !parser_reads_code(parser)
                   ? T_BOUNDARY
                   : directives[token->number];
    default:
        return symbols[token->kind];
    }
}
