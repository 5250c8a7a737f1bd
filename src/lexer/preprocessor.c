#include "lexer/preprocessor.h"

#include "base/path.h"
#include "lexer/faults.h"

bool preprocessor_open(Preprocessor *input, Run *run, ScriptSettings *settings, const char *path,
                       Bytes content, Language language) {
    *input =
        (Preprocessor){.includes = {run, settings, .waivers = ARENA_NEW(run->arena, CheckSet, 1)},
                       .conditionals = {.diag = run->diag, .settings = settings},
                       .mode = language == LANGUAGE_EVENTS ? SCAN_EVENTS : SCAN_TOKENS};
    return includes_begin(&input->includes, path, content, language);
}

void preprocessor_close(Preprocessor *input) {
    while (includes_leave(&input->includes)) {
    }
    conditionals_end_script(&input->conditionals);
}

static void hold(Preprocessor *input, const Token *token) {
    input->held_token = *token;
    input->has_held_token = true;
}

/* Reads the one operand whose form the table gives. Returns false after reporting anything else. */
static bool take_operand(Preprocessor *input, const Token *directive, Token *operand) {
    Diag *diag = input->conditionals.diag;
    const DirectiveInfo *info = directive_info((Directive)directive->number);
    bool is_quoted = strchr(info->operands, '"') != NULL;
    TokenKind kind = info->mode == SCAN_WORD ? TOKEN_NAME : is_quoted ? TOKEN_STRING : TOKEN_NUMBER;
    scanner_next(input->includes.file.scanner, info->mode, operand);
    if (token_is_bad(operand)) {
        report_bad_token(diag, operand);
    } else if (operand->kind != kind) {
        diag_report(diag, CHECK_SYNTAX, (token_ends_statement(operand) ? directive : operand)->span,
                    "#%s needs %s", info->name,
                    is_quoted              ? "a string in double quotes"
                    : kind == TOKEN_NUMBER ? "a number"
                                           : "a word without quotes");
        cure_with_usage(diag, (Directive)directive->number, input->includes.file.language);
    }
    if (operand->kind != kind) {
        hold(input,
             token_ends_statement(operand) ? operand : &(Token){TOKEN_REFUSED, {0}, operand->span});
    }
    return operand->kind == kind;
}

static void obey_conditional(Preprocessor *input, const Token *directive) {
    Token operand;
    bool has_operand =
        directive->number < DIRECTIVE_ELSE && take_operand(input, directive, &operand);
    input->has_conditional = true;
    if (!conditionals_obey(&input->conditionals, directive, has_operand ? &operand : NULL,
                           input->includes.file.outer_conditionals)) {
        includes_stop(&input->includes, directive->span, "conditionals inside one another",
                      LIMIT_CONDITIONAL_DEPTH);
    }
}

static void obey_game(Preprocessor *input, const Token *number) {
    Diag *diag = input->conditionals.diag;
    ScriptSettings *settings = input->includes.settings;
    Span span = number->span;
    Span assumed_at = input->conditionals.game_assumed_at;
    if (number->number < GAME_CRASH1 || number->number > GAME_CRASH3) {
        diag_report(diag, CHECK_RANGE, span, "there is no such game");
        diag_cure(diag, "write #game 1, 2 or 3");
    } else if (settings->game.game == GAME_UNKNOWN && assumed_at.source &&
               number->number != settings_game(settings)) {
        diag_report(diag, CHECK_GAME, span, "#game comes after #ifver has assumed another game");
        diag_cure(diag, "move #game to the top of the script");
        diag_note(diag, assumed_at, "the game is tested here");
    } else {
        const char *reason = arena_printf(diag->arena, "#game in %s", path_name(span.source->path));
        game_choose(diag, &settings->game, (Game)number->number, reason, span);
    }
}

static void allow_check(Diag *diag, const Token *name, CheckSet *waivers) {
    CheckId check;
    if (!check_find(name->text, &check)) {
        diag_report(diag, CHECK_SYNTAX, name->span, "there is no check named '%s'", name->text);
        const char *meant = diag->latest ? check_suggest(name->text) : NULL;
        if (meant) {
            diag_cure(diag, "did you mean '%s'?", meant);
        } else {
            diag_cure(diag, "a check's name stands in brackets at the end of its message");
        }
    } else if (check_info(check)->waiver == WAIVE_NEVER) {
        diag_report(diag, CHECK_SYNTAX, name->span, "'%s' cannot be waived", name->text);
        diag_cure(diag, "only warnings can, and the errors that the manual marks as waivable");
    } else {
        check_set_add(waivers, check);
    }
}

static void obey_setting(Preprocessor *input, const Token *directive) {
    Token operand;
    if (!take_operand(input, directive, &operand)) {
        return;
    }
    if (directive->number == DIRECTIVE_INCLUDE) {
        includes_enter(&input->includes, &operand, input->conditionals.depth);
    } else if (directive->number == DIRECTIVE_GAME) {
        obey_game(input, &operand);
    } else {
        while (operand.kind == TOKEN_NAME) {
            allow_check(input->conditionals.diag, &operand, input->includes.waivers);
            scanner_next(input->includes.file.scanner, SCAN_WORDS_ON_LINE, &operand);
        }
        hold(input, &operand);
        input->has_held_token = operand.kind != TOKEN_NEWLINE;
    }
}

/* A misspelt #endif in a skipped block would swallow the rest of the file. */
static bool looks_conditional(Arena *arena, const Token *token) {
    return token->number == DIRECTIVE_UNKNOWN &&
           directive_is_conditional(
               directive_suggest(span_text(arena, token->span) + 1, LANGUAGE_SPR));
}

static bool take_directive(Preprocessor *input, Token *token) {
    const Conditional *branch = &input->conditionals.open[input->conditionals.depth];
    Diag *diag = input->conditionals.diag;
    Directive directive = (Directive)token->number;
    const DirectiveInfo *info = directive_info(directive);
    if (directive_is_conditional(directive)) {
        obey_conditional(input, token);
        return false;
    }
    if (branch->is_skipped && !looks_conditional(diag->arena, token)) {
        if (info->languages == LANGUAGE_RECIPE && !branch->is_ruled_out) {
            *ARRAY_PUSH(diag->arena, &input->skipped_for_level) = token->span;
        }
        return false;
    }
    bool is_skipped_code = directive_is_code(directive) && !input->includes.settings->reads_code;
    input->mode = is_skipped_code ? SCAN_DIRECTIVES : info->mode;
    if (!(info->languages & input->includes.file.language)) {
        report_foreign_directive(diag, directive, input->includes.file.language, token->span);
        token->number = DIRECTIVE_UNKNOWN;
        input->mode = SCAN_DIRECTIVES;
    } else if (directive >= DIRECTIVE_INCLUDE) {
        obey_setting(input, token);
        token->kind = TOKEN_BOUNDARY;
        input->mode = SCAN_TOKENS;
    }
    return true;
}

static void end_file(Preprocessor *input, Token *token) {
    const OpenFile *file = &input->includes.file;
    if (!input->includes.has_stopped) {
        conditionals_end_file(&input->conditionals, file->outer_conditionals,
                              file->language == LANGUAGE_GOOC);
    }
    if (includes_leave(&input->includes)) {
        token->kind = TOKEN_BOUNDARY;
        input->mode = SCAN_TOKENS;
    }
}

bool preprocessor_obey(Preprocessor *input, Token *token) {
    if (token->kind == TOKEN_DIRECTIVE) {
        return take_directive(input, token);
    }
    if (token->kind == TOKEN_END_OF_FILE) {
        end_file(input, token);
    } else if (input->mode == SCAN_WORD) {
        input->mode = SCAN_TOKENS;
    }
    return true;
}
