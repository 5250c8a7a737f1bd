/* A comment or a line break between any two tokens of a sound file changes nothing. */
#include "animator/events.h"
#include "base/path.h"
#include "base/text.h"
#include "compile/compile.h"
#include "emit/print.h"
#include "io/file.h"
#include "recipe/recipe.h"
#include "support/scripts.h"

#include <ctype.h>

/* The first two are no line break, so they may also stand in an #allow or an event. */
static const char *const gaps[] = {"/* c */", "/* \" // #tex\n# */", "// #endif \" /*\n", "\n"};
enum { GAPS_WITHIN_A_LINE = 2, EVERY_PLACE = -1 };

static size_t word_length(const char *at) {
    size_t length = 0;
    while (isalnum((unsigned char)at[length]) || (at[length] && strchr("_.'", at[length]))) {
        length++;
    }
    return length;
}

/* This knows the tokens apart from the scanner, so that it cannot share its faults. */
static size_t token_length(const char *at, bool is_allow) {
    size_t length = 1;
    if (*at == '"') {
        while (at[length] != '"') {
            length += at[length] == '\\' ? 2 : 1;
        }
        return length + 1;
    }
    if (*at == '[' && strcspn(at, "]") == 6) {
        return 7;
    }
    if (is_allow) {
        return strcspn(at, " \t\r\n");
    }
    if (*at == '#' || word_length(at)) {
        return 1 + word_length(at + 1);
    }
    return strchr("=<>&|", at[1]) ? strspn(at + 1, "=<>&|") + 1 : 1;
}

static size_t comment_length(const char *at, bool is_events) {
    if (strncmp(at, "/*", 2) == 0) {
        return (size_t)(strstr(at + 2, "*/") - at) + 2;
    }
    return strncmp(at, "//", 2) == 0 || (is_events && *at == '#') ? strcspn(at, "\n") : 0;
}

/* Puts the gap before one token or all, in place of spaces. Gives NULL past the last token. */
static const char *with_gap(const char *at, size_t gap, int place, bool is_events) {
    Buffer out = {.arena = run->arena};
    bool is_allow = false;
    int count = 0;
    while (*at) {
        size_t spaces = strspn(at, " \t");
        const char *token = at + spaces;
        size_t length = *token == '\n' || *token == '\r' ? 1 : comment_length(token, is_events);
        bool is_token = *token && !length;
        bool fits = gap < GAPS_WITHIN_A_LINE || !(is_allow || is_events);
        if (is_token && (place == count++ || place == EVERY_PLACE) && fits) {
            buffer_printf(&out, "%s%s", out.size && at[-1] == '/' ? " " : "", gaps[gap]);
            at = token;
        }
        length = is_token ? token_length(token, is_allow) : length;
        is_allow = *token != '\n' && (is_allow || text_starts_with_ignoring_case(token, "#allow"));
        buffer_append(&out, at, (size_t)(token + length - at));
        at = token + length;
    }
    return place < count ? buffer_text(&out) : NULL;
}

typedef const char *Meaning(Run *in, const char *path, const char *text);

static const char *meaning_of_script(Run *in, const char *path, const char *text) {
    const char *flag = strstr(text, "flags: -");
    Bytes bytes = {(const uint8_t *)text, strlen(text)};
    Game game = flag ? (Game)(flag[strlen("flags: -c ")] - '0') : GAME_UNKNOWN;
    CompileOptions options = {.settings.game = {game, "-g"}, .text = &bytes};
    Compilation result;
    compile_scripts(in, &options, &(StringList){&path, 1, 1}, &result);
    Buffer out = {.arena = in->arena};
    buffer_puts(&out, hex_of(result.scripts.items->item));
    script_print(in->diag, result.scripts.items, DIALECT_SPR, &out);
    return buffer_text(&out);
}

static const char *meaning_of_recipe(Run *in, const char *path, const char *text) {
    Recipe recipe =
        recipe_read(in, &(ScriptSettings){.level = '9'}, scratch_text(path_name(path), text));
    Buffer out = {.arena = in->arena};
    for (size_t i = 0; i < recipe.steps.count; i++) {
        const RecipeStep *step = &recipe.steps.items[i];
        buffer_printf(&out, "%d %s %u %zu %zu\n", (int)step->directive,
                      step->path ? step->path : "", (unsigned)step->eid, step->zones.count,
                      step->reskin.number);
    }
    return buffer_text(&out);
}

static const char *meaning_of_events(Run *in, const char *path, const char *text) {
    Script script = compile_text(in, GAME_CRASH1, DIALECT_SPR,
                                 "#animator H #input talk rise #body B #state S hidden "
                                 "#action 0 idle S #action 5 climb S #action 17 resume keep");
    EventList events;
    events_read(in, script.animators->items, scratch_text(path_name(path), text), &events);
    Buffer out = {.arena = in->arena};
    for (size_t i = 0; i < events.count; i++) {
        const Event *event = &events.items[i];
        buffer_printf(&out, "%u %d %zu %d\n", (unsigned)event->tick, (int)event->kind,
                      event->target, (int)event->value);
    }
    return buffer_text(&out);
}

static const struct {
    const char *folder, *suffix;
    Meaning *meaning;
    /* Where art makes a compilation slow, all places get their gap at once. */
    bool tries_each_place;
} sets[] = {
    {"tests/golden/good", ".spr", meaning_of_script, true},
    {"tests/golden/good", ".gooc", meaning_of_script, true},
    {"examples", ".spr", meaning_of_script, false},
    {"examples/animators", ".spr", meaning_of_script, false},
    {"examples", ".level", meaning_of_recipe, true},
    {"tests/fuzz/inputs/recipe", "good-every-line", meaning_of_recipe, true},
    {"tests/fuzz/inputs/events", "good-every-line", meaning_of_events, true},
};

static const char *meaning_in_new_run(Meaning *meaning, const char *path, const char *text) {
    Run *trial = run_new(NULL);
    const char *result = meaning(trial, path, text);
    ASSERT_NO_ERRORS(trial);
    result = arena_printf(run->arena, "%zu warnings: %s", trial->diag->warning_count, result);
    run_free(trial);
    return result;
}

START_TEST(gaps_change_nothing) {
    Meaning *meaning = sets[_i].meaning;
    const char *folder = source_path(sets[_i].folder);
    StringList names = {0};
    ck_assert(file_list_folder(run, folder, sets[_i].suffix, &names) && names.count);
    for (size_t i = 0; i < names.count; i++) {
        const char *path = path_join(run->arena, folder, names.items[i]);
        Bytes file;
        ck_assert(file_read_script(run, path, (Span){0}, &file));
        const char *expected = meaning_in_new_run(meaning, path, (const char *)file.data);
        for (size_t gap = 0; gap < COUNT_OF(gaps); gap++) {
            for (int place = EVERY_PLACE; place == EVERY_PLACE || sets[_i].tries_each_place;
                 place++) {
                const char *text =
                    with_gap((const char *)file.data, gap, place, meaning == meaning_of_events);
                if (!text) {
                    break;
                }
                ck_assert_msg(strcmp(meaning_in_new_run(meaning, path, text), expected) == 0,
                              "%s changes with gap %zu before token %d", path, gap, place);
            }
        }
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, gaps_change_nothing, 0, COUNT_OF(sets));
}
