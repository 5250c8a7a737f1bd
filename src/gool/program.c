#include "gool/program.h"

#include "base/text.h"

/* Only a script that passes a limit has more expansions than this. */
enum { MOST_NOTES = 24 };

Symbol *program_symbol(Program *program, const char *name) {
    size_t count = program->symbols.count;
    size_t number = map_keep_first(&program->index, name, strlen(name), count);
    if (number == count) {
        Symbol *symbol = ARENA_NEW(program->arena, Symbol, 1);
        symbol->name = name;
        symbol->kind = gool_numbered_name(name, &symbol->number);
        *ARRAY_PUSH(program->arena, &program->symbols) = symbol;
    }
    return program->symbols.items[number];
}

PRINTF_LIKE(5, 0)
static void report(Program *program, Severity severity, CheckId check, Span span,
                   const char *format, va_list arguments) {
    program->is_reporting = !program->is_quiet && !program->has_stopped;
    if (!program->is_reporting) {
        return;
    }
    const char *text = arena_vprintf(program->arena, format, arguments);
    diag_report_as(program->diag, severity, check, span, "%s", text);
    program->is_reporting = program->diag->latest != NULL;
    size_t count = 0;
    for (const Expansion *at = program->expansion; at && program->is_reporting; at = at->outer) {
        if (++count < MOST_NOTES || !at->outer) {
            diag_note(program->diag, at->name.span,
                      at->is_macro ? "in the macro '%s', used here"
                                   : "in the inline sub '%s', called here",
                      at->name.text);
        }
    }
}

Value *program_report(Program *program, CheckId check, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(program, check_info(check)->severity, check, span, format, arguments);
    va_end(arguments);
    return program->error;
}

void program_warn(Program *program, CheckId check, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(program, SEVERITY_WARNING, check, span, format, arguments);
    va_end(arguments);
}

void program_cure(Program *program, const char *format, ...) {
    if (program->is_reporting) {
        va_list arguments;
        va_start(arguments, format);
        diag_cure(program->diag, "%s", arena_vprintf(program->arena, format, arguments));
        va_end(arguments);
    }
}

void program_note(Program *program, Span span, const char *text) {
    if (program->is_reporting) {
        diag_note(program->diag, span, "%s", text);
    }
}

static bool serves_as(const Symbol *symbol, Wanted wanted) {
    bool is_function = symbol->builtin && symbol->builtin->is_function;
    bool is_declared = false;
    for (size_t i = 0; i < MEANINGS; i++) {
        is_declared |= symbol->meanings[i] != NULL;
    }
    switch (wanted) {
    case WANT_VALUE:
        return is_declared || symbol->kind || symbol->state || symbol->sub;
    case WANT_MEMBER:
        return symbol->kind == NAME_FIELD || symbol->kind == NAME_COLOUR ||
               symbol->meanings[AS_VARIABLE];
    case WANT_STATE:
        return symbol->state;
    case WANT_SUB:
        return symbol->sub;
    case WANT_EVENT:
        return symbol->kind == NAME_EVENT;
    case WANT_FUNCTION:
        return is_function;
    default:
        return symbol->sub || symbol->inline_sub || (symbol->builtin && !is_function);
    }
}

static bool is_of_another_game(const Program *program, const char *text) {
    for (size_t i = 0; i < gool_name_count; i++) {
        if (strcmp(gool_names[i].text, text) == 0) {
            return gool_name_number(&gool_names[i], program->game) < 0;
        }
    }
    return false;
}

Value *program_report_unknown(Program *program, Wanted wanted, CodeName name,
                              const StringList *locals) {
    static const struct {
        const char *noun, *cure;
    } texts[] = {
        [WANT_VALUE] = {"name", "declare it with `var` or `expr` before this line"},
        [WANT_MEMBER] = {"field", "name a field, a colour or a variable of this program"},
        [WANT_STATE] = {"state", "define it with `state`"},
        [WANT_SUB] = {"sub", "define it with `sub`; an inline sub has no address"},
        [WANT_EVENT] = {"event", "an event without a name is written by its number, as Event07"},
        [WANT_FUNCTION] = {"function", "only built-in functions give a value; a sub has no result"},
        [WANT_STATEMENT] = {"sub or statement", "define it with `sub`"},
    };
    program_report(program, CHECK_UNKNOWN_NAME, name.span, "unknown %s '%s'", texts[wanted].noun,
                   name.text);
    if (!program->is_reporting) {
        return program->error;
    }
    Suggestion suggestion = {.word = name.text};
    for (size_t i = 0; locals && i < locals->count; i++) {
        suggestion_offer(&suggestion, locals->items[i]);
    }
    for (size_t i = 0; i < program->symbols.count; i++) {
        const Symbol *symbol = program->symbols.items[i];
        if (serves_as(symbol, wanted) && strcmp(symbol->name, name.text) != 0) {
            suggestion_offer(&suggestion, symbol->name);
        }
    }
    if (is_of_another_game(program, name.text)) {
        program_cure(program, "%s does not have it; choose the game with -g or #game",
                     game_info(program->game)->name);
    } else if (suggestion.best) {
        program_cure(program, "did you mean '%s'?", suggestion.best);
    } else {
        program_cure(program, "%s", texts[wanted].cure);
    }
    return program->error;
}

bool program_step(Program *program, Span span) {
    if (++program->steps > LIMIT_CODE_STEPS && !program->has_stopped) {
        program->is_quiet = false;
        program_report(program, CHECK_LIMIT, span,
                       "the code grows to more than %d terms and statements", LIMIT_CODE_STEPS);
        program_cure(program, "make an inline sub that is called often an ordinary sub");
        program->has_stopped = true;
    }
    return !program->has_stopped;
}

Value *program_report_nesting(Program *program, Span span) {
    program_report(program, CHECK_LIMIT, span, "the code is nested more than %d deep",
                   LIMIT_CODE_NESTING);
    program_cure(program, "move a part of it into a variable or a sub");
    program->has_stopped |= !program->is_quiet;
    return program->error;
}

bool program_enter(Program *program, Span span) {
    if (program->nesting == LIMIT_CODE_NESTING) {
        program_report_nesting(program, span);
        return false;
    }
    bool may_go_on = program_step(program, span);
    program->nesting += may_go_on;
    return may_go_on;
}
