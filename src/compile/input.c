#include "compile/input.h"

#include "archive/gool.h"
#include "archive/level_set.h"
#include "base/text.h"
#include "compile/entries.h"
#include "io/file.h"

static bool add_page_file(Run *run, const char *path, PageList *pages) {
    Page page;
    bool is_sound = read_page_file(run, path, (Span){0}, &page);
    if (is_sound) {
        *ARRAY_PUSH(run->arena, pages) = page;
    }
    return is_sound;
}

static void append_pages(Arena *arena, PageList *pages, const PageList *more) {
    for (size_t i = 0; more && i < more->count; i++) {
        *ARRAY_PUSH(arena, pages) = more->items[i];
    }
}

static bool read_level_pages(Run *run, const char *path, ScriptSettings *settings, PageList *pages,
                             EntryList *entries) {
    Level *level = level_pick(run, path, settings);
    for (size_t i = 0; level && i < level->pages.count; i++) {
        Page page = level->pages.items[i];
        page.bytes = arena_copy(run->arena, page.bytes, PAGE_BYTES);
        *ARRAY_PUSH(run->arena, pages) = page;
    }
    for (size_t i = 0; level && i < level->entries.count; i++) {
        Entry entry = level->entries.items[i].entry;
        entry.bytes.data = arena_copy(run->arena, entry.bytes.data, entry.bytes.size);
        *ARRAY_PUSH(run->arena, entries) = entry;
    }
    if (level && !settings->level) {
        settings->level = level->character;
    }
    level_close(level);
    return level != NULL;
}

bool read_existing_pages(Run *run, const StringList *paths, CompileOptions *options) {
    PageList *pages = ARENA_NEW(run->arena, PageList, 1);
    EntryList *entries = ARENA_NEW(run->arena, EntryList, 1);
    bool is_sound = true;
    for (size_t i = 0; i < paths->count; i++) {
        const char *path = paths->items[i];
        is_sound &= kind_holds_levels(file_kind_of(run, path))
                        ? read_level_pages(run, path, &options->settings, pages, entries)
                        : add_page_file(run, path, pages);
        options->existing_pages = pages;
        options->existing_entries = entries->count ? entries : NULL;
    }
    return is_sound;
}

static bool open_script(Run *run, const CompileOptions *options, const char *path, Input *input) {
    Compilation compilation;
    bool is_sound = compile_scripts(run, options, &(StringList){&path, 1, 1}, &compilation);
    *ARRAY_PUSH(run->arena, &input->scripts) = compilation.scripts.items[0];
    input->game = compilation.scripts.items[0].game;
    input->pages = compilation.pages;
    return is_sound;
}

static bool open_entry(Run *run, GameChoice game, const char *path, Input *input) {
    const Entry *entry = &input->entry;
    bool is_bare = input->kind == FILE_ITEM;
    Span where =
        span_of_binary(run->arena, path, NO_CHUNK, is_bare ? NULL : eid_name(entry->eid).text);
    input->game = game.game ? game.game : entry_game(entry);
    if (entry->type != ENTRY_TYPE_GOOL) {
        return true;
    }
    if (game.game && !entry_suits_game(run, entry, game, where)) {
        return false;
    }
    if (!input->game && entry_item(entry, GOOL_ITEM_ANIMATIONS).size) {
        diag_report(run->diag, CHECK_GAME, where,
                    "the animations do not show which game they are for");
        diag_cure(run->diag, "say so with -g 1, 2 or 3");
        return false;
    }
    Script script =
        script_from_entry(run->arena, entry, input->game ? input->game : GAME_CRASH1, where);
    script.has_name &= !is_bare;
    *ARRAY_PUSH(run->arena, &input->scripts) = script;
    return true;
}

static bool read_item_file(Run *run, const char *path, Entry *entry) {
    Bytes item;
    if (!file_read(run, path, ENTRY_LARGEST - GOOL_BARE_SIZE, (Span){0}, &item)) {
        return false;
    }
    if (item.size % 4) {
        diag_report(run->diag, CHECK_ARCHIVE, span_of_file(run->arena, path),
                    "this is not an animation item: its size is no multiple of 4");
        diag_cure(run->diag, "check that it is the right file, and whole");
        return false;
    }
    *entry = gool_build(run->arena, EID_NONE, 0, 0, item);
    return true;
}

void report_no_entry(Run *run, const Level *level, const char *name, Span span) {
    Suggestion suggestion = {.word = name};
    for (size_t i = 0; i < level->entries.count; i++) {
        const Entry *entry = &level->entries.items[i].entry;
        if (entry->type == ENTRY_TYPE_GOOL) {
            suggestion_offer(&suggestion, arena_string(run->arena, eid_name(entry->eid).text));
        }
    }
    diag_report(run->diag, CHECK_UNKNOWN_NAME, span, "the level has no GOOL entry '%s'", name);
    if (suggestion.best) {
        diag_cure(run->diag, "did you mean '%s'?", suggestion.best);
    } else {
        diag_cure(run->diag, "'crashspr list' shows its entries");
    }
}

void input_take_level(Run *run, const Level *level, const char *only_entry, Input *input) {
    input->kind = FILE_LEVEL;
    input->game = level->game;
    append_pages(run->arena, &input->pages, &level->pages);
    for (size_t i = 0; i < level->entries.count; i++) {
        const LevelEntry *held = &level->entries.items[i];
        EidName name = eid_name(held->entry.eid);
        if (held->entry.type == ENTRY_TYPE_GOOL &&
            (!only_entry || strcmp(only_entry, name.text) == 0)) {
            Span where = span_of_binary(run->arena, level->path, held->chunk, name.text);
            *ARRAY_PUSH(run->arena, &input->scripts) =
                script_from_entry(run->arena, &held->entry, level->game, where);
        }
    }
}

static bool open_level(Run *run, ScriptSettings settings, const char *path, const char *only_entry,
                       Input *input) {
    Level *level = input->level = level_pick(run, path, &settings);
    if (!level) {
        return false;
    }
    input_take_level(run, level, only_entry, input);
    if (only_entry && input->scripts.count == 0) {
        report_no_entry(run, level, only_entry, span_of_file(run->arena, path));
        return false;
    }
    return true;
}

static bool open_by_kind(Run *run, const CompileOptions *options, const char *path,
                         const char *only_entry, Input *input) {
    GameChoice game = options->settings.game;
    switch (input->kind) {
    case FILE_SCRIPT:
        return open_script(run, options, path, input);
    case FILE_ENTRY:
        return read_entry_file(run, path, (Span){0}, &input->entry) &&
               open_entry(run, game, path, input);
    case FILE_ITEM:
        return read_item_file(run, path, &input->entry) && open_entry(run, game, path, input);
    case FILE_PAGE:
        return add_page_file(run, path, &input->pages);
    case FILE_LEVEL:
        return open_level(run, options->settings, path, only_entry, input);
    case FILE_RECIPE:
        diag_report(run->diag, CHECK_FILE, span_of_file(run->arena, path),
                    "a recipe only means something with levels to apply it to");
        diag_cure(run->diag, "try it with 'crashspr build %s --from DIR --dry-run'", path);
        return false;
    default:
        return file_refuse_kind(run, path, (Span){0}, "a script");
    }
}

bool input_open(Run *run, const CompileOptions *options, const char *path, const char *only_entry,
                Input *input) {
    FileKind kind = file_kind_of(run, path);
    *input = (Input){.kind = kind_holds_levels(kind) ? FILE_LEVEL : kind};
    if (only_entry && input->kind != FILE_LEVEL) {
        diag_report(run->diag, CHECK_FILE, span_of_file(run->arena, path),
                    "--entry picks from a level, and this is none");
        diag_cure(run->diag, "leave --entry out");
        return false;
    }
    bool is_sound = open_by_kind(run, options, path, only_entry, input);
    append_pages(run->arena, &input->pages, options->existing_pages);
    return is_sound;
}

void input_close(Input *input) {
    level_close(input->level);
    input->level = NULL;
}
