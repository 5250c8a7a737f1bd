#include "parser/parse.h"

#include "io/file.h"
#include "parser/grammar.h"

enum { STACK_IS_FULL = 2 };

Tree parse_file(Run *run, ScriptSettings *settings, const char *path, const Bytes *text,
                Language language) {
    Parser parser = {.diag = run->diag, .token.kind = TOKEN_NEWLINE};
    Tree *tree = &parser.tree;
    Source *whole = ARENA_NEW(run->arena, Source, 1);
    *whole = (Source){.path = path, .chunk = NO_CHUNK};
    Bytes content = text ? *text : (Bytes){0};
    if ((text || file_read_script(run, path, (Span){0}, &content)) &&
        preprocessor_open(&parser.input, run, settings, path, content, language)) {
        /* Any other result says nothing after a recovery; the count of errors decides. */
        if (grammar_parse(&parser) == STACK_IS_FULL) {
            includes_stop(&parser.input.includes, parser.token.span, "levels of nesting",
                          LIMIT_CODE_NESTING);
        }
        preprocessor_close(&parser.input);
    }
    /* What was read before a limit would only draw follow-up errors. */
    if (parser.input.includes.has_stopped) {
        *tree = (Tree){0};
    }
    const CheckSet *waivers = parser.input.includes.waivers;
    whole->waivers = waivers ? waivers : ARENA_NEW(run->arena, CheckSet, 1);
    tree->span.source = whole;
    tree->is_conditional = parser.input.has_conditional;
    tree->skipped_for_level = parser.input.skipped_for_level;
    return *tree;
}
