#include "archive/level_set.h"

#include "base/path.h"
#include "io/file.h"

#include <errno.h>
#include <stdlib.h>

static const char source_cure[] = "name a disc's cue sheet, or the folder that it was extracted to";

/* The folders that lead to the current one, so that a link back up is not followed. */
typedef struct Trail {
    FileInfo info;
    const struct Trail *parent;
} Trail;

static bool is_on(const Trail *trail, FileInfo info) {
    while (trail && !same_file(trail->info, info)) {
        trail = trail->parent;
    }
    return trail != NULL;
}

/* An NSD that cannot be read tells nothing here; opening the level reports it. */
static void note_index(Arena *arena, SetLevel *member, Bytes bytes) {
    Nsd nsd;
    bytes.data = arena_copy(arena, bytes.data, bytes.size);
    member->is_prototype = nsd_is_prototype(bytes);
    if (member->is_prototype || nsd_parse(bytes, &nsd)) {
        return;
    }
    member->nsd = nsd;
    for (Game game = GAME_CRASH1; game <= GAME_CRASH3; game++) {
        if (nsd_fits_game(&nsd, game) && nsd_level_id(&nsd, game) < 64) {
            member->character = eid_character(nsd_level_id(&nsd, game));
        }
    }
}

bool set_level_is_crash1(const SetLevel *member) {
    return nsd_fits_game(&member->nsd, GAME_CRASH1) && !nsd_fits_game(&member->nsd, GAME_CRASH2);
}

bool set_level_has(const SetLevel *member, Eid eid) {
    size_t i = 0;
    while (i < member->nsd.record_count && nsd_record(&member->nsd, i).eid != eid) {
        i++;
    }
    return i < member->nsd.record_count;
}

static void add_file(Run *run, LevelSet *set, const char *name, const char *path) {
    SetLevel *member = ARRAY_PUSH(run->arena, &set->levels);
    *member = (SetLevel){.name = name, .path = path, .size = os_file_info(path).size};
    Run *quiet = run_new(NULL);
    Bytes nsd;
    if (file_read(quiet, level_nsd_path(quiet->arena, path), LIMIT_NSD_BYTES, (Span){0}, &nsd)) {
        note_index(run->arena, member, nsd);
    }
    run_free(quiet);
}

static void search(Run *run, LevelSet *set, const char *relative, const Trail *trail) {
    const char *folder = *relative ? path_join(run->arena, set->path, relative) : set->path;
    StringList names = {0};
    if (!os_list_folder(run->arena, folder, &names)) {
        int error = errno;
        diag_report(run->diag, CHECK_FILE, span_of_file(run->arena, folder),
                    "cannot read this folder: %s", strerror(error));
        diag_cure(run->diag, "%s", source_cure);
    }
    for (size_t i = 0; i < names.count; i++) {
        const char *name = path_join(run->arena, relative, names.items[i]);
        const char *path = path_join(run->arena, set->path, name);
        Trail below = {os_file_info(path), trail};
        if (below.info.is_folder && !is_on(trail, below.info)) {
            search(run, set, name, &below);
        } else if (!below.info.is_folder && path_has_extension(name, ".nsf")) {
            add_file(run, set, name, path);
        }
    }
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const SetLevel *)a)->name, ((const SetLevel *)b)->name);
}

LevelSet *level_set_open(Run *run, const char *path) {
    size_t errors = run->diag->error_count;
    LevelSet *set = ARENA_NEW(run->arena, LevelSet, 1);
    FileInfo info = os_file_info(path);
    set->path = path;
    if (!info.is_folder && (path_has_extension(path, ".nsf") || path_has_extension(path, ".nsd"))) {
        set->kind = SET_LEVEL;
        add_file(run, set, path_name(path), path);
    } else {
        set->kind = SET_FOLDER;
        search(run, set, "", &(Trail){info, NULL});
    }
    if (!set->levels.count && run->diag->error_count == errors) {
        diag_report(run->diag, CHECK_FILE, span_of_file(run->arena, path),
                    "there is no .NSF file under this folder");
        diag_cure(run->diag, "%s", source_cure);
    }
    if (run->diag->error_count > errors) {
        level_set_close(set);
        return NULL;
    }
    qsort(set->levels.items, set->levels.count, sizeof *set->levels.items, by_name);
    return set;
}

void level_set_close(LevelSet *set) {
    (void)set;
}

static const char *list_characters(Arena *arena, const LevelSet *set) {
    Buffer list = {.arena = arena};
    for (size_t i = 0; i < set->levels.count; i++) {
        char character = set->levels.items[i].character;
        if (character && !strchr(buffer_text(&list), character)) {
            buffer_printf(&list, " %c", character);
        }
    }
    return list.size ? buffer_text(&list) : " none that can be read";
}

bool level_set_keep(Run *run, LevelSet *set, char character) {
    Span span = span_of_file(run->arena, set->path);
    const SetLevel *found = NULL;
    for (size_t i = 0; i < set->levels.count; i++) {
        const SetLevel *member = &set->levels.items[i];
        if (member->character == character && found) {
            diag_report(run->diag, CHECK_LEVEL_CHOICE, span, "both %s and %s are level '%c'",
                        found->name, member->name, character);
            diag_cure(run->diag, "name the level's own file");
            return false;
        }
        found = member->character == character ? member : found;
    }
    if (!found) {
        diag_report(run->diag, CHECK_LEVEL_CHOICE, span, "there is no level '%c' here", character);
        diag_cure(run->diag, "its levels are:%s", list_characters(run->arena, set));
        return false;
    }
    set->levels.items[0] = *found;
    set->levels.count = 1;
    return true;
}

bool level_set_read_files(Run *run, const LevelSet *set, const SetLevel *member,
                          LevelFiles *files) {
    (void)set;
    const char *nsd_path = level_nsd_path(run->arena, member->path);
    files->nsd_name = path_with_extension(run->arena, member->name, path_extension(nsd_path));
    return file_read(run, member->path, LIMIT_ARCHIVE_BYTES, (Span){0}, &files->nsf) &&
           file_read(run, nsd_path, LIMIT_NSD_BYTES, (Span){0}, &files->nsd);
}

Level *level_set_read(Run *run, const LevelSet *set, const SetLevel *member, GameChoice *game) {
    (void)set;
    return level_open(run, member->path, game);
}

void level_set_walk(Run *run, const LevelSet *set, GameChoice game, LevelVisitor *visit,
                    void *context) {
    for (size_t i = 0; i < set->levels.count; i++) {
        const SetLevel *member = &set->levels.items[i];
        Run *own = run_new(run);
        GameChoice choice = game;
        /* A prototype that was asked for by name is an error, which opening it reports. */
        bool is_skipped = member->is_prototype && set->kind != SET_LEVEL;
        Level *level = is_skipped ? NULL : level_set_read(own, set, member, &choice);
        visit(context, own, member, level);
        level_close(level);
        run_absorb(run, own);
    }
}

Level *level_pick(Run *run, const char *path, char character, GameChoice *game) {
    LevelSet *set = level_set_open(run, path);
    Level *level = NULL;
    if (set && set->kind != SET_LEVEL && !character) {
        diag_report(run->diag, CHECK_LEVEL_CHOICE, span_of_file(run->arena, path),
                    "this command takes one level, and this is a %s",
                    set->kind == SET_DISC ? "disc" : "folder");
        diag_cure(run->diag, "pick one with -l; its levels are:%s",
                  list_characters(run->arena, set));
    } else if (set && (set->kind == SET_LEVEL || level_set_keep(run, set, character))) {
        level = level_set_read(run, set, &set->levels.items[0], game);
    }
    level_set_close(set);
    return level;
}
