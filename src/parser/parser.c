#include "parser/parser.h"

#include "lexer/code_words.h"
#include "lexer/faults.h"

void parser_begin(Parser *parser, Directive directive) {
    Arena *arena = parser->diag->arena;
    /* Most statements are frames, so they do without the room that larger nodes need. */
    size_t size = directive_is_frame(directive) ? offsetof(Statement, frame) + sizeof(FrameNode)
                                                : sizeof(Statement);
    Statement *statement = parser->statement = arena_alloc(arena, size, 1);
    statement->directive = directive;
    statement->language = parser->language;
    statement->word = statement->span = parser->token.span;
    *ARRAY_PUSH(arena, &parser->tree.statements) = statement;
    parser->operand_count = 0;
    if (parser->tree.statements.count == LIMIT_DIRECTIVES + 1) {
        includes_stop(&parser->input.includes, statement->word, "statements", LIMIT_DIRECTIVES);
    }
}

void parser_limit_operands(Parser *parser) {
    if (parser->operand_count > LIMIT_OPERANDS && !parser->input.includes.has_stopped) {
        includes_stop(&parser->input.includes, parser->statement->word, "operands", LIMIT_OPERANDS);
    }
}

void parser_count_code(Parser *parser) {
    parser->open_braces += parser->token.number == WORD_OPEN_BRACE;
    parser->open_braces -= parser->token.number == WORD_CLOSE_BRACE && parser->open_braces > 0;
    if (++parser->code_tokens == LIMIT_CODE_TOKENS + 1) {
        includes_stop(&parser->input.includes, parser->token.span, "words and signs of code",
                      LIMIT_CODE_TOKENS);
    }
}

/* A directive's node begins only once the grammar is past it, since up to then it is the
 * lookahead of the statement before. */
void parser_pass_mark(Parser *parser) {
    if (parser->token.kind == TOKEN_DIRECTIVE) {
        parser_begin(parser, (Directive)parser->token.number);
    } else if (parser->token.kind == TOKEN_BOUNDARY || parser->token.kind == TOKEN_NEWLINE) {
        parser->statement = NULL;
        parser->language = parser->input.includes.file.language;
    }
}

static bool is_code_keyword(const Parser *parser) {
    if (parser->token.kind == TOKEN_CODE) {
        return code_starts_declaration(&parser->token, parser->open_braces);
    }
    return parser->token.kind == TOKEN_NAME && parser->language == LANGUAGE_GOOC &&
           word_starts_code(parser->token.text);
}

static bool ends_statement(const Parser *parser) {
    return token_ends_statement(&parser->token) || is_code_keyword(parser);
}

void parser_recover(Parser *parser) {
    parser->is_recovering = true;
    parser->repeats_token = ends_statement(parser);
    if (parser->statement) {
        parser->statement->is_broken = true;
    }
}

static void fold_sign(Parser *parser) {
    Token sign = parser->token;
    Span before = parser->previous;
    parser_read(parser);
    Token *number = &parser->token;
    if (number->kind != TOKEN_NUMBER) {
        report_bad_token(parser->diag, token_is_bad(number) ? number : &sign);
        parser_recover(parser);
        return;
    }
    if (parser->statement && (before.offset + before.length == sign.span.offset ||
                              sign.span.offset + 1 < number->span.offset)) {
        parser->statement->sum_offset = sign.span.offset;
    }
    parser->previous = before;
    number->number *= sign.number;
    number->span = span_join(sign.span, number->span);
}

void parser_settle(Parser *parser) {
    if (parser->token.kind == TOKEN_SIGN) {
        fold_sign(parser);
    } else if (parser->token.kind >= TOKEN_REFUSED) {
        if (token_is_bad(&parser->token)) {
            (parser->input.mode == SCAN_CODE ? report_bad_code_token
                                             : report_bad_token)(parser->diag, &parser->token);
        }
        parser_recover(parser);
    }
}

void parser_fail(Parser *parser, Span span, const char *text) {
    if (!parser->is_recovering && !parser->input.includes.has_stopped) {
        diag_report(parser->diag, CHECK_SYNTAX, span, "%s", text);
        cure_with_usage(parser->diag, parser->statement->directive, parser->statement->language);
    }
    parser_recover(parser);
}

void parser_miss(Parser *parser, TokenKind kind, const char *what) {
    static const char *const forms[] = {[TOKEN_NUMBER] = " as a number",
                                        [TOKEN_NAME] = "",
                                        [TOKEN_EID] = " as five characters in brackets",
                                        [TOKEN_STRING] = " in double quotes"};
    Arena *arena = parser->diag->arena;
    Span last = parser->previous;
    if (parser->is_recovering) {
        parser->statement->is_broken = true;
        return;
    }
    if (ends_statement(parser)) {
        parser_fail(parser, (Span){last.source, last.offset + last.length, 0},
                    arena_printf(arena, "%s is missing", what));
        return;
    }
    const char *text = span_text(arena, parser->token.span);
    parser_fail(parser, parser->token.span,
                arena_printf(arena, "expected %s%s, not '%s'", what, forms[kind], text));
    if (kind == TOKEN_NUMBER && parser->token.kind == TOKEN_NAME) {
        cure_if_colour(parser->diag, text);
    } else if (kind == TOKEN_STRING && parser->token.kind == TOKEN_NAME) {
        diag_cure(parser->diag, "put the whole of it in double quotes");
    }
}

void parser_refuse_repeat(Parser *parser, Span keyword) {
    if (!parser->is_recovering) {
        diag_report(parser->diag, CHECK_SYNTAX, keyword, "'%s' is given twice",
                    span_text(parser->diag->arena, keyword));
        diag_cure(parser->diag, "keep one%s",
                  parser->statement->directive == DIRECTIVE_IMAGE
                      ? "; for more frames, add another #image line"
                      : "");
        parser->statement->is_broken = true;
    }
}

static bool lacks_hash(const Parser *parser) {
    return directive_info(directive_find(parser->token.text))->languages & parser->language;
}

/* Whether the latest token is a word that would begin a statement, were it written properly. */
static bool is_misplaced_start(const Parser *parser) {
    return parser->token.kind == TOKEN_NAME && parser->language != LANGUAGE_EVENTS &&
           (lacks_hash(parser) || word_starts_code(parser->token.text));
}

static void refuse_misplaced_start(Parser *parser) {
    Diag *diag = parser->diag;
    const char *word = parser->token.text;
    if (lacks_hash(parser)) {
        diag_report(diag, CHECK_SYNTAX, parser->token.span, "'%s' is no directive as it stands",
                    word);
        diag_cure(diag, "write #%s%s", word,
                  word_starts_code(word) ? " for an animator; object code belongs in a .gooc file"
                                         : "");
    } else {
        diag_report(diag, CHECK_SYNTAX, parser->token.span,
                    "'%s' starts object code, which only .gooc has", word);
        diag_cure(diag, "keep code in a .gooc file, or pass --dialect gooc");
    }
    parser_begin(parser, DIRECTIVE_UNKNOWN);
    parser->input.mode = SCAN_DIRECTIVES;
}

static void report_surplus(Parser *parser, const Token *token) {
    Diag *diag = parser->diag;
    Directive directive = parser->statement->directive;
    const DirectiveInfo *info = directive_info(directive);
    const char *text = span_text(diag->arena, token->span);
    bool is_word = token->kind == TOKEN_NAME;
    const char *meant = is_word ? keyword_suggest(text, directive) : NULL;
    if (is_word && !meant && keyword_find(text) == KEYWORD_WHEN && *info->name) {
        diag_report(diag, CHECK_SYNTAX, token->span, "#%s takes no 'when'", info->name);
        diag_cure(diag, "conditions go on #variant, #swap, #clear and #layer");
    } else if (parser->statement->sum_offset && token->kind == TOKEN_NUMBER) {
        report_arithmetic(diag, sum_span(parser->statement));
    } else if (meant ? keyword_find(text) != KEYWORD_NONE : token->kind > TOKEN_STRING) {
        parser_fail(parser, token->span, arena_printf(diag->arena, "'%s' cannot stand here", text));
    } else if (is_word && *info->name && (meant || strstr(info->operands, "any of"))) {
        parser_fail(parser, token->span,
                    arena_printf(diag->arena, "#%s has no option '%s'", info->name, text));
        if (meant) {
            diag_cure(diag, "did you mean '%s'?", meant);
        }
    } else {
        parser_fail(parser, token->span,
                    arena_printf(diag->arena, "'%s' is one operand too many", text));
    }
}

void parser_refuse(Parser *parser) {
    if (parser->is_recovering) {
        return;
    }
    if (is_misplaced_start(parser)) {
        refuse_misplaced_start(parser);
    } else if (parser->statement) {
        report_surplus(parser, &parser->token);
    } else {
        diag_report(parser->diag, CHECK_SYNTAX, parser->token.span, "'%s' belongs to no directive",
                    span_text(parser->diag->arena, parser->token.span));
        diag_cure(parser->diag, "start the line with a directive, or with // if it is a comment");
    }
    parser_recover(parser);
}

static bool is_on_later_line(Span span, Span earlier) {
    return span.source != earlier.source ||
           memchr(span.source->text + earlier.offset, '\n', span.offset - earlier.offset);
}

static bool follows_on_line(const Parser *parser) {
    return parser->statement && !is_on_later_line(parser->token.span, parser->previous);
}

/* Code that is skipped need not parse, so any word may start it. But on a directive's own line, a
 * word that is no keyword of code is a slip among the operands. */
void parser_enter_code(Parser *parser) {
    if (lacks_hash(parser) || (follows_on_line(parser) && !is_code_keyword(parser))) {
        parser_refuse(parser);
        return;
    }
    parser_begin(parser, DIRECTIVE_CODE);
    parser->input.mode = parser_reads_code(parser) ? SCAN_CODE : SCAN_DIRECTIVES;
    if (parser_reads_code(parser)) {
        scanner_go_back(parser->input.includes.file.scanner);
    }
}

/* The rest of the faulty line is dropped unread. Later lines may have faults of their own. In
 * object code the rest of the declaration is dropped. */
void parser_resume(Parser *parser) {
    for (bool is_past_line = false; !parser->repeats_token;) {
        parser_read(parser);
        const Token *token = &parser->token;
        parser->repeats_token = ends_statement(parser) || token->kind == TOKEN_OPEN_COMMENT;
        if (!parser->repeats_token && parser->input.mode != SCAN_CODE &&
            (is_past_line |= is_on_later_line(token->span, parser->previous))) {
            parser->repeats_token =
                token_is_bad(token) || is_misplaced_start(parser) ||
                (token->kind == TOKEN_NAME && parser->language == LANGUAGE_GOOC);
        }
    }
    parser->is_recovering = false;
    parser->open_braces = 0;
}
