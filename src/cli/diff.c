#include "level/diff.h"
#include "archive/level_set.h"
#include "base/json.h"
#include "base/path.h"
#include "base/text.h"
#include "cli/common.h"

typedef struct {
    Cli *cli;
    LevelSet *before, *after;
    /* NULL unless --json is given. */
    json_t *json;
    size_t count;
} Differ;

static json_t *names_json(const WordList *names) {
    json_t *list = json_array();
    for (size_t i = 0; i < names->count; i++) {
        json_array_append_new(list, json_string(eid_name(names->items[i]).text));
    }
    return list;
}

static json_t *add_json(Differ *differ, const char *level, const char *kind, Change change) {
    json_t *item = json_pack("{s:o, s:s, s:s}", "level", json_text(differ->cli->run->arena, level),
                             "kind", kind, "change", change_name(change));
    json_array_append_new(differ->json, item);
    return item;
}

static void describe_in_json(json_t *item, const Difference *difference) {
    DifferenceKind kind = difference->kind;
    if (difference->eid) {
        bool is_of_zone = kind == DIFFERENCE_OBJECT || kind == DIFFERENCE_LOAD_LIST;
        json_object_set_new(item, is_of_zone ? "zone" : "name",
                            json_string(eid_name(difference->eid).text));
    }
    if (kind == DIFFERENCE_ANIMATION || kind == DIFFERENCE_OBJECT || kind == DIFFERENCE_PROGRAM) {
        json_object_set_new(item, kind == DIFFERENCE_ANIMATION ? "number" : "id",
                            json_integer(difference->number));
    }
    if (kind == DIFFERENCE_LOAD_LIST) {
        json_object_set_new(item, "gained", names_json(&difference->gained));
        json_object_set_new(item, "lost", names_json(&difference->lost));
    }
    if (difference->box.width) {
        Area box = difference->box;
        json_object_set_new(item, "box",
                            json_pack("{s:i, s:i, s:i, s:i}", "x", (int)box.x, "y", (int)box.y,
                                      "width", (int)box.width, "height", (int)box.height));
    }
    json_object_set_new(item, "detail", json_string(difference->detail));
}

static void report(Differ *differ, Arena *arena, const char *level, const Difference *difference) {
    bool names_level = differ->before->kind != SET_LEVEL || differ->after->kind != SET_LEVEL;
    differ->count++;
    if (differ->json) {
        describe_in_json(
            add_json(differ, level, difference_kind_name(difference->kind), difference->change),
            difference);
    } else {
        cli_say(differ->cli, "%s%s%s", names_level ? level : "", names_level ? ": " : "",
                difference_text(arena, difference));
    }
}

static void report_level(Differ *differ, const SetLevel *level, Change change, const char *text) {
    differ->count++;
    if (differ->json) {
        add_json(differ, level->name, "level", change);
    } else {
        cli_say(differ->cli, "%s: %s", level->name, text);
    }
}

static void report_lone_level(Differ *differ, const SetLevel *level, Change change) {
    const LevelSet *set = change == CHANGE_ADDED ? differ->after : differ->before;
    report_level(differ, level, change,
                 arena_printf(differ->cli->run->arena, "only in %s", set->path));
}

/* A prototype is known by its NSD, so it has one. */
static bool read_files(Run *run, const LevelSet *set, const SetLevel *level, Bytes *nsf,
                       Bytes *nsd) {
    if (set->disc) {
        return disc_read_file(run, set->disc, level->nsf_file, LIMIT_ARCHIVE_BYTES, nsf) &&
               disc_read_file(run, set->disc, level->nsd_file, LIMIT_NSD_BYTES, nsd);
    }
    return file_read(run, level->path, LIMIT_ARCHIVE_BYTES, (Span){0}, nsf) &&
           file_read(run, level_nsd_path(run->arena, level->path), LIMIT_NSD_BYTES, (Span){0}, nsd);
}

/* Their format is not read, so only their bytes can differ. */
static void diff_prototypes(Differ *differ, Run *run, const SetLevel *old, const SetLevel *now) {
    Bytes nsf[2];
    Bytes nsd[2];
    if (read_files(run, differ->before, old, &nsf[0], &nsd[0]) &&
        read_files(run, differ->after, now, &nsf[1], &nsd[1]) &&
        !(bytes_equal(nsf[0], nsf[1]) && bytes_equal(nsd[0], nsd[1]))) {
        report_level(differ, now, CHANGE_MODIFIED, "changed level: bytes of a prototype");
    }
}

static void diff_pair(Differ *differ, const SetLevel *old, const SetLevel *now) {
    Run *run = run_new(differ->cli->run);
    GameChoice games[] = {differ->cli->options.settings.game, differ->cli->options.settings.game};
    if (old->is_prototype && now->is_prototype) {
        diff_prototypes(differ, run, old, now);
    } else {
        Level *before = level_set_read(run, differ->before, old, &games[0]);
        Level *after = level_set_read(run, differ->after, now, &games[1]);
        DifferenceList found =
            before && after ? level_diff(run->arena, before, after) : (DifferenceList){0};
        for (size_t i = 0; i < found.count; i++) {
            report(differ, run->arena, now->name, &found.items[i]);
        }
        level_close(before);
        level_close(after);
    }
    run_absorb(differ->cli->run, run);
}

/* Gives each level of the second set its level of the first: the one with the same path, or else
 * with the same file name, since a folder need not be laid out as the disc is. */
static const SetLevel **pair_levels(const Differ *differ, bool *is_taken) {
    const LevelSet *before = differ->before;
    const LevelSet *after = differ->after;
    const SetLevel **partners =
        ARENA_NEW(differ->cli->run->arena, const SetLevel *, after->levels.count);
    bool are_single = before->kind == SET_LEVEL && after->kind == SET_LEVEL;
    for (int by_file_name = 0; by_file_name < 2; by_file_name++) {
        for (size_t b = 0; b < after->levels.count; b++) {
            for (size_t a = 0; !partners[b] && a < before->levels.count; a++) {
                const char *old = before->levels.items[a].name;
                const char *now = after->levels.items[b].name;
                bool is_same = by_file_name
                                   ? text_equal_ignoring_case(path_name(old), path_name(now))
                                   : text_equal_ignoring_case(old, now);
                if (!is_taken[a] && (is_same || are_single)) {
                    is_taken[a] = true;
                    partners[b] = &before->levels.items[a];
                }
            }
        }
    }
    return partners;
}

/* Against a single level, the other levels of a folder or disc are of no interest. */
static void diff_sets(Differ *differ) {
    const LevelSet *before = differ->before;
    const LevelSet *after = differ->after;
    bool *is_taken = ARENA_NEW(differ->cli->run->arena, bool, before->levels.count);
    const SetLevel **partners = pair_levels(differ, is_taken);
    for (size_t a = 0; after->kind != SET_LEVEL && a < before->levels.count; a++) {
        if (!is_taken[a]) {
            report_lone_level(differ, &before->levels.items[a], CHANGE_REMOVED);
        }
    }
    for (size_t b = 0; b < after->levels.count; b++) {
        if (partners[b]) {
            diff_pair(differ, partners[b], &after->levels.items[b]);
        } else if (before->kind != SET_LEVEL) {
            report_lone_level(differ, &after->levels.items[b], CHANGE_ADDED);
        }
    }
}

static LevelSet *open_set(Cli *cli, size_t operand) {
    LevelSet *set = level_set_open(cli->run, cli->options.operands.items[operand]);
    char character = cli->options.settings.level;
    if (set && set->kind != SET_LEVEL && character && !level_set_keep(cli->run, set, character)) {
        level_set_close(set);
        return NULL;
    }
    return set;
}

void command_diff(Cli *cli) {
    Differ differ = {.cli = cli, .before = open_set(cli, 0)};
    differ.after = open_set(cli, 1);
    if (differ.before && differ.after) {
        differ.json = cli->options.json ? json_array() : NULL;
        diff_sets(&differ);
        if (differ.json) {
            json_write(&cli->results, json_pack("{s:o}", "differences", differ.json));
        }
        cli->found_differences = cli->options.exit_code && differ.count;
    }
    level_set_close(differ.before);
    level_set_close(differ.after);
}
