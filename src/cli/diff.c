#include "level/diff.h"
#include "archive/level_set.h"
#include "base/json.h"
#include "base/map.h"
#include "base/path.h"
#include "cli/common.h"

/* A level of either side, or of both. */
typedef struct {
    const SetLevel *members[2];
} LevelPair;

typedef ARRAY_OF(LevelPair) LevelPairs;

static const char *key_by_path(Arena *arena, const SetLevel *member) {
    char *key = arena_string(arena, member->name);
    for (char *at = key; *at; at++) {
        *at = (char)(*at >= 'a' && *at <= 'z' ? *at - 'a' + 'A' : *at);
    }
    return key;
}

static const char *key_by_file_name(Arena *arena, const SetLevel *member) {
    return path_name(key_by_path(arena, member));
}

typedef const char *KeyOf(Arena *arena, const SetLevel *member);

/* Gives partners to the pairs that have none, from the levels that are not yet taken. */
static void find_partners(Arena *arena, LevelPairs *pairs, const LevelSet *set, bool *is_taken,
                          KeyOf *key_of) {
    Map free_levels = {.arena = arena};
    for (size_t i = 0; i < set->levels.count; i++) {
        const char *key = key_of(arena, &set->levels.items[i]);
        if (!is_taken[i]) {
            map_keep_first(&free_levels, key, strlen(key), i);
        }
    }
    for (size_t i = 0; i < pairs->count; i++) {
        const SetLevel **members = pairs->items[i].members;
        const char *key = key_of(arena, members[0]);
        size_t found;
        if (!members[1] && map_find(&free_levels, key, strlen(key), &found) && !is_taken[found]) {
            members[1] = &set->levels.items[found];
            is_taken[found] = true;
        }
    }
}

static LevelPairs pair_levels(Arena *arena, LevelSet *const sets[2], bool takes_one) {
    LevelPairs pairs = {0};
    if (takes_one) {
        *ARRAY_PUSH(arena, &pairs) = (LevelPair){{sets[0]->levels.items, sets[1]->levels.items}};
        return pairs;
    }
    for (size_t i = 0; i < sets[0]->levels.count; i++) {
        ARRAY_PUSH(arena, &pairs)->members[0] = &sets[0]->levels.items[i];
    }
    bool *is_taken = ARENA_NEW(arena, bool, sets[1]->levels.count);
    find_partners(arena, &pairs, sets[1], is_taken, key_by_path);
    find_partners(arena, &pairs, sets[1], is_taken, key_by_file_name);
    for (size_t i = 0; i < sets[1]->levels.count; i++) {
        if (!is_taken[i]) {
            ARRAY_PUSH(arena, &pairs)->members[1] = &sets[1]->levels.items[i];
        }
    }
    return pairs;
}

/* A prototype has no meaning that is known, so its bytes are compared. */
static bool prototypes_differ(Run *run, LevelSet *const sets[2], LevelPair pair) {
    LevelFiles a;
    LevelFiles b;
    return level_set_read_files(run, sets[0], pair.members[0], &a) &&
           level_set_read_files(run, sets[1], pair.members[1], &b) &&
           !(bytes_equal(a.nsf, b.nsf) && bytes_equal(a.nsd, b.nsd));
}

static DifferenceList compare(Cli *cli, LevelSet *const sets[2], LevelPair pair) {
    Arena *arena = cli->run->arena;
    Run *run = run_new(cli->run);
    DifferenceList differences = {0};
    if (!pair.members[0]->is_prototype && !pair.members[1]->is_prototype) {
        GameChoice games[2] = {cli->options.settings.game, cli->options.settings.game};
        Level *a = level_set_read(run, sets[0], pair.members[0], &games[0]);
        Level *b = level_set_read(run, sets[1], pair.members[1], &games[1]);
        differences = a && b ? level_diff(arena, a, b) : differences;
        level_close(a);
        level_close(b);
    } else if (prototypes_differ(run, sets, pair)) {
        *ARRAY_PUSH(arena, &differences) = (Difference){DIFFERENCE_HEADER, CHANGE_MODIFIED,
                                                        .detail = "bytes of a prototype's format"};
    }
    run_absorb(cli->run, run);
    return differences;
}

static json_t *names_json(const WordList *names) {
    json_t *list = json_array();
    for (size_t i = 0; i < names->count; i++) {
        json_array_append_new(list, json_string(eid_name(names->items[i]).text));
    }
    return list;
}

static json_t *difference_json(const Difference *difference) {
    DifferenceKind kind = difference->kind;
    json_t *object = json_pack(
        "{ss ss ss* ss}", "kind", difference_kind_name(kind), "change",
        change_name(difference->change), kind == DIFFERENCE_OBJECT ? "zone" : "name",
        difference->eid ? eid_name(difference->eid).text : NULL, "detail", difference->detail);
    if (kind == DIFFERENCE_ANIMATION || kind == DIFFERENCE_OBJECT || kind == DIFFERENCE_PROGRAM) {
        json_object_set_new(object, kind == DIFFERENCE_ANIMATION ? "number" : "id",
                            json_integer(difference->number));
    }
    if (kind == DIFFERENCE_LOAD_LIST) {
        json_object_set_new(object, "gained", names_json(&difference->gained));
        json_object_set_new(object, "lost", names_json(&difference->lost));
    }
    if (difference->box.width) {
        Area box = difference->box;
        json_object_set_new(object, "box",
                            json_pack("{si si si si}", "x", (int)box.x, "y", (int)box.y, "width",
                                      (int)box.width, "height", (int)box.height));
    }
    return object;
}

static json_t *level_json(Arena *arena, const char *name, Change change,
                          const DifferenceList *differences) {
    json_t *list = json_array();
    for (size_t i = 0; i < differences->count; i++) {
        json_array_append_new(list, difference_json(&differences->items[i]));
    }
    return json_pack("{so ss so}", "path", json_text(arena, name), "change", change_name(change),
                     "differences", list);
}

static void print_level(Cli *cli, const char *name, Change change,
                        const DifferenceList *differences) {
    if (change == CHANGE_MODIFIED) {
        cli_say(cli, "%s:", name);
    } else {
        cli_say(cli, "%s: only in %s", name, cli->options.operands.items[change == CHANGE_ADDED]);
    }
    for (size_t i = 0; i < differences->count; i++) {
        cli_say(cli, "  %s", difference_text(cli->run->arena, &differences->items[i]));
    }
}

static void compare_all(Cli *cli, LevelSet *const sets[2], const LevelPairs *pairs) {
    json_t *levels = json_array();
    for (size_t i = 0; i < pairs->count; i++) {
        LevelPair pair = pairs->items[i];
        Change change = !pair.members[0]   ? CHANGE_ADDED
                        : !pair.members[1] ? CHANGE_REMOVED
                                           : CHANGE_MODIFIED;
        DifferenceList differences =
            change == CHANGE_MODIFIED ? compare(cli, sets, pair) : (DifferenceList){0};
        if (change == CHANGE_MODIFIED && !differences.count) {
            continue;
        }
        const char *name = pair.members[change != CHANGE_REMOVED]->name;
        cli->found_differences = cli->options.exit_code;
        if (cli->options.json) {
            json_array_append_new(levels, level_json(cli->run->arena, name, change, &differences));
        } else {
            print_level(cli, name, change, &differences);
        }
    }
    if (cli->options.json) {
        json_write(&cli->results, json_pack("{sO}", "levels", levels));
    }
    json_decref(levels);
}

/* A single level is compared with the one of its id in a folder or disc. */
static char wanted_level(const Cli *cli, LevelSet *const sets[2]) {
    char character = cli->options.settings.level;
    for (size_t i = 0; i < 2 && !character; i++) {
        if (sets[i]->kind == SET_LEVEL) {
            character = sets[i]->levels.items[0].character;
        }
    }
    return character;
}

static void compare_sets(Cli *cli, LevelSet *const sets[2]) {
    char character = wanted_level(cli, sets);
    for (size_t i = 0; character && i < 2; i++) {
        if (sets[i]->kind != SET_LEVEL && !level_set_keep(cli->run, sets[i], character)) {
            return;
        }
    }
    bool takes_one = character || (sets[0]->kind == SET_LEVEL && sets[1]->kind == SET_LEVEL);
    LevelPairs pairs = pair_levels(cli->run->arena, sets, takes_one);
    compare_all(cli, sets, &pairs);
}

void command_diff(Cli *cli) {
    LevelSet *sets[2];
    for (size_t i = 0; i < 2; i++) {
        sets[i] = level_set_open(cli->run, cli->options.operands.items[i]);
    }
    if (sets[0] && sets[1]) {
        compare_sets(cli, sets);
    }
    level_set_close(sets[0]);
    level_set_close(sets[1]);
}
