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
    Run *quiet = run_new(run);
    Bytes nsd;
    if (file_read(quiet, level_nsd_path(quiet->arena, path), LIMIT_NSD_BYTES, (Span){0}, &nsd)) {
        note_index(run->arena, member, nsd);
    }
    run_free(quiet);
}

/* macOS puts a file's attributes in "._NAME" on other systems' drives and in archives. */
static bool is_nsf(const char *name) {
    return path_has_extension(name, ".nsf") && strncmp(name, "._", 2) != 0;
}

static void search(Run *run, LevelSet *set, const char *relative, const Trail *trail) {
    const char *folder = *relative ? path_join(run->arena, set->path, relative) : set->path;
    StringList names = {0};
    if (!file_list_folder(run, folder, "", &names)) {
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
        } else if (!below.info.is_folder && is_nsf(names.items[i])) {
            add_file(run, set, name, path);
        }
    }
}

static void add_disc_level(Run *run, LevelSet *set, const DiscFile *file) {
    SetLevel *member = ARRAY_PUSH(run->arena, &set->levels);
    *member =
        (SetLevel){.name = file->path,
                   .path = arena_printf(run->arena, "%s/%s", set->path, file->path),
                   .size = file->size,
                   .nsf_file = file,
                   .nsd_file = volume_find(&set->disc->volume,
                                           path_with_extension(run->arena, file->path, ".NSD"))};
    Run *quiet = run_new(run);
    Bytes nsd;
    if (member->nsd_file &&
        disc_read_file(quiet, set->disc, member->nsd_file, LIMIT_NSD_BYTES, &nsd)) {
        note_index(run->arena, member, nsd);
    }
    run_free(quiet);
}

/* Levels that overlap could make a small image as costly to read as thousands of discs. */
static void search_disc(Run *run, LevelSet *set) {
    const Volume *volume = &set->disc->volume;
    uint64_t sectors = 0;
    for (size_t i = 0; i < volume->files.count; i++) {
        const DiscFile *file = &volume->files.items[i];
        sectors += is_level_file(file->path) ? sectors_for(file->size) : 0;
    }
    if (sectors > 2 * (uint64_t)set->disc->data_sectors) {
        diag_report(run->diag, CHECK_DISC, span_of_file(run->arena, set->path),
                    "this image is damaged: its levels claim the same sectors many times over");
        diag_cure(run->diag, "dump the disc again as BIN/CUE");
        return;
    }
    for (size_t i = 0; i < volume->files.count; i++) {
        if (path_has_extension(volume->files.items[i].path, ".nsf")) {
            add_disc_level(run, set, &volume->files.items[i]);
        }
    }
    set->region = set->disc->region;
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const SetLevel *)a)->name, ((const SetLevel *)b)->name);
}

static void find_levels(Run *run, LevelSet *set) {
    const char *path = set->path;
    FileKind kind = file_kind_of(run, path);
    if (kind == FILE_FOLDER) {
        set->kind = SET_FOLDER;
        search(run, set, "", &(Trail){os_file_info(path), NULL});
    } else if (kind == FILE_LEVEL) {
        add_file(run, set, path_name(path), path);
    } else if (kind_is_disc(kind) || kind == FILE_ITEM) {
        /* A .bin that does not start as an image is one that is damaged, if it is named here. */
        set->kind = SET_DISC;
        set->disc = disc_open(run, path);
        if (set->disc) {
            search_disc(run, set);
        }
    } else {
        file_refuse_kind(run, path, (Span){0}, "a level, a folder or a disc");
    }
}

bool is_level_file(const char *path) {
    return path_has_extension(path, ".nsf") || path_has_extension(path, ".nsd");
}

LevelSet *level_set_open(Run *run, const char *path) {
    size_t errors = run->diag->error_count;
    LevelSet *set = ARENA_NEW(run->arena, LevelSet, 1);
    set->path = path;
    find_levels(run, set);
    if (!set->levels.count && run->diag->error_count == errors) {
        diag_report(run->diag, CHECK_FILE, span_of_file(run->arena, path),
                    "there is no .NSF file %s", set->disc ? "on this disc" : "under this folder");
        diag_cure(run->diag, "%s",
                  set->disc ? "check that it is Crash Bandicoot 1, 2 or 3" : source_cure);
    }
    if (run->diag->error_count > errors) {
        level_set_close(set);
        return NULL;
    }
    qsort(set->levels.items, set->levels.count, sizeof *set->levels.items, by_name);
    return set;
}

void level_set_close(LevelSet *set) {
    disc_close(set ? set->disc : NULL);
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

Level *level_set_read(Run *run, const LevelSet *set, const SetLevel *member, GameChoice *game) {
    if (!set->disc) {
        return level_open(run, member->path, game);
    }
    if (!member->nsd_file) {
        diag_report(run->diag, CHECK_ARCHIVE, span_of_file(run->arena, member->path),
                    "the level's NSD is missing");
        diag_cure(run->diag, "a level is two files; start from an unchanged disc");
        return NULL;
    }
    Bytes nsf;
    Bytes nsd;
    const char *nsd_path = path_with_extension(run->arena, member->path, ".NSD");
    return disc_read_file(run, set->disc, member->nsf_file, LIMIT_ARCHIVE_BYTES, &nsf) &&
                   disc_read_file(run, set->disc, member->nsd_file, LIMIT_NSD_BYTES, &nsd)
               ? level_read(run, member->path, nsf, nsd_path, nsd, game)
               : NULL;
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

Level *level_pick(Run *run, const char *path, ScriptSettings *settings) {
    char character = settings->level;
    GameChoice *game = &settings->game;
    FileKind kind = file_kind_of(run, path);
    if (kind != FILE_FOLDER && !kind_is_disc(kind)) {
        return level_open(run, path, game);
    }
    LevelSet *set = level_set_open(run, path);
    Level *level = NULL;
    if (set && !character) {
        diag_report(run->diag, CHECK_LEVEL_CHOICE, span_of_file(run->arena, path),
                    "this command takes one level, and this is a %s",
                    set->kind == SET_DISC ? "disc" : "folder");
        diag_cure(run->diag, "pick one with -l; its levels are:%s",
                  list_characters(run->arena, set));
    } else if (set && level_set_keep(run, set, character)) {
        settings->region = settings->region ? settings->region : set->region;
        level = level_set_read(run, set, &set->levels.items[0], game);
    }
    level_set_close(set);
    return level;
}
