/* Random edits of the sample levels. With KEEP_LEVELS set to a folder, the final levels are
 * written there for other tools to read. */
#include "archive/gool.h"
#include "support/levels.h"

#include <stdlib.h>

enum { STEPS = 300, TYPE_IMAGE = 15, TYPE_SOUND = 12, MOST_REQUESTS = 3 };

typedef struct {
    Eid eid;
    /* What it must hold afterwards; empty for a removal or a load. */
    Bytes content;
    bool removes;
    /* For a load: the zone, or EID_NONE for all. */
    Eid zone;
} Request;

typedef struct {
    Run *run;
    Random *random;
    const Level *level;
    LevelEdit *edit;
    Request requests[MOST_REQUESTS];
    size_t count;
} Step;

static const Request *request_for(const Step *step, Eid eid) {
    for (size_t i = 0; i < step->count; i++) {
        if (step->requests[i].eid == eid) {
            return &step->requests[i];
        }
    }
    return NULL;
}

static Eid random_name(Step *step, char kind) {
    return (random_word(step->random) >> 1 & ~0x7FU) | (unsigned)eid_character_value(kind) << 1 | 1;
}

static Bytes put_random(Step *step, Eid eid, uint32_t type, size_t least_size) {
    Arena *arena = step->run->arena;
    if (type == ENTRY_TYPE_PAGE) {
        Page page = filler_page(arena, eid, step->random);
        edit_put_page(step->edit, &page, (Span){0});
        return (Bytes){page.bytes, PAGE_BYTES};
    }
    size_t size =
        least_size + random_between(step->random, 8, 4U << random_between(step->random, 8, 14));
    Entry entry = filler_entry(arena, eid, type, align_up(MIN(size, 65000), 16), step->random);
    edit_put_entry(step->edit, &entry, (Span){0});
    return entry.bytes;
}

static void add_something(Step *step, Request *request) {
    static const struct {
        uint32_t type;
        char kind;
    } kinds[] = {{TYPE_IMAGE, 'D'}, {TYPE_IMAGE, 'D'}, {TYPE_SOUND, 'A'}, {ENTRY_TYPE_PAGE, 'T'}};
    unsigned choice = random_between(step->random, 0, COUNT_OF(kinds));
    uint32_t id = random_between(step->random, 0, 63);
    if (choice == COUNT_OF(kinds) && step->count == 0 &&
        nsd_program(&step->level->nsd, step->level->game, id) == EID_NONE) {
        Entry entry = gool_build(step->run->arena, random_name(step, 'C'), id, 1, (Bytes){0});
        edit_put_entry(step->edit, &entry, (Span){0});
        *request = (Request){.eid = entry.eid, .content = entry.bytes};
        return;
    }
    request->eid = random_name(step, kinds[choice % COUNT_OF(kinds)].kind);
    request->content = put_random(step, request->eid, kinds[choice % COUNT_OF(kinds)].type, 0);
}

static void make_request(Step *step) {
    const Level *level = step->level;
    const LevelName *name =
        &level->names.items[random_between(step->random, 0, (unsigned)level->names.count - 1)];
    uint32_t type = name->entry ? name->entry->entry.type : ENTRY_TYPE_PAGE;
    bool is_filler = type == TYPE_IMAGE || type == TYPE_SOUND || type == ENTRY_TYPE_PAGE;
    Request request = {.eid = name->eid};
    enum { ADD, GROW, REPLACE, LOAD, REMOVE } action = random_between(step->random, ADD, REMOVE);
    if (action == ADD || request_for(step, name->eid)) {
        add_something(step, &request);
    } else if (action == REMOVE && type != ENTRY_TYPE_ZONE) {
        request.removes = true;
        edit_remove(step->edit, name->eid, (Span){0});
    } else if (action != LOAD && is_filler) {
        size_t size = action == GROW && name->entry ? name->entry->entry.bytes.size : 0;
        request.content = put_random(step, name->eid, type, size);
    } else {
        unsigned zone = random_between(step->random, 0, 3);
        request.zone =
            zone == 3 ? EID_NONE
                      : eid_of(arena_printf(step->run->arena, "a%u_%cZ", zone, level->character));
        edit_load(step->edit, name->eid, &request.zone, zone != 3, (Span){0});
    }
    step->requests[step->count++] = request;
}

static bool holds_at(const CameraPath *path, Eid eid, unsigned point) {
    int holds = 0;
    for (size_t i = 0; i < path->acquired.count; i++) {
        holds += path->acquired.items[i].point <= point &&
                 words_hold(&path->acquired.items[i].values, eid);
    }
    for (size_t i = 0; i < path->released.count; i++) {
        holds -= path->released.items[i].point < point &&
                 words_hold(&path->released.items[i].values, eid);
    }
    return holds > 0;
}

static bool header_loads(const Zone *zone, const LevelName *name) {
    return words_hold(&zone->eids, name->eid) ||
           words_hold(&zone->chunk_ids, chunk_id((size_t)name->chunk));
}

static bool still_loads(const Step *step, const Zone *before, const Zone *after,
                        const LevelName *name) {
    const Request *request = request_for(step, name->eid);
    const LevelName *old = level_find(step->level, name->eid);
    bool is_asked = request && (request->zone == EID_NONE || request->zone == after->entry.eid);
    if (game_lists_chunks(after->game)) {
        return !(is_asked || (old && header_loads(before, old))) || header_loads(after, name);
    }
    for (size_t i = 0; i < before->paths.count; i++) {
        const CameraPath *path = &before->paths.items[i];
        bool is_listed = is_asked || zone_lists(before, name->eid);
        for (unsigned point = 0; is_listed && point <= path->last_point; point++) {
            if ((is_asked || holds_at(path, name->eid, point)) &&
                !holds_at(&after->paths.items[i], name->eid, point)) {
                return false;
            }
        }
    }
    return true;
}

static void compare_zones(const Step *step, const Level *result, Eid eid) {
    Arena *arena = step->run->arena;
    Zone before = zone_named(arena, step->level, eid);
    Zone after = zone_named(arena, result, eid);
    for (size_t i = 0; i < result->names.count; i++) {
        if (!still_loads(step, &before, &after, &result->names.items[i])) {
            ck_abort_msg("%s does not load %s", eid_name(eid).text,
                         eid_name(result->names.items[i].eid).text);
        }
    }
    /* With its old lists put back, the zone is the old zone. */
    after.eids = before.eids;
    after.chunk_ids = before.chunk_ids;
    after.paths = before.paths;
    for (size_t i = 0; i < after.paths.count; i++) {
        after.paths.items[i].is_edited = true;
    }
    ck_assert(bytes_equal(zone_write(arena, &after).bytes, before.entry.bytes));
}

static Bytes content_of(const Level *level, Eid eid) {
    const LevelName *name = level_find(level, eid);
    return !name         ? (Bytes){0}
           : name->entry ? name->entry->entry.bytes
                         : (Bytes){level->chunks.items[name->chunk].bytes, PAGE_BYTES};
}

static void compare_levels(const Step *step, const Level *result) {
    size_t expected = step->level->names.count;
    for (size_t i = 0; i < step->count; i++) {
        const Request *request = &step->requests[i];
        ck_assert(request->zone || bytes_equal(content_of(result, request->eid), request->content));
        expected += !level_find(step->level, request->eid);
        expected -= request->removes;
    }
    ck_assert_uint_eq(result->names.count, expected);
    for (size_t i = 0; i < step->level->names.count; i++) {
        const LevelName *name = &step->level->names.items[i];
        const Request *request = request_for(step, name->eid);
        if (request && !request->zone) {
            continue;
        }
        if (name->entry && name->entry->entry.type == ENTRY_TYPE_ZONE) {
            compare_zones(step, result, name->eid);
        } else if (!bytes_equal(content_of(result, name->eid),
                                content_of(step->level, name->eid))) {
            ck_abort_msg("%s changed", eid_name(name->eid).text);
        }
    }
}

static void keep_level(const Level *level, int sample) {
    const char *folder = getenv("KEEP_LEVELS");
    if (folder) {
        LevelEdit *edit = edit_begin(run, level);
        Outputs outputs = {.run = run};
        edit_finish(edit, false);
        edit_stage(edit, &outputs,
                   arena_printf(run->arena, "%s/%d-crash%d.NSF", folder, sample, (int)level->game));
        ck_assert(outputs_commit(&outputs));
    }
}

START_TEST(random_edits_keep_the_level_sound) {
    Random random = {(uint64_t)_i + 1996};
    const Level *level = sample_level(_i);
    Run *owner = run_new(NULL);
    size_t moves = 0;
    size_t shrinkings = 0;
    for (int done = 0; done < STEPS;) {
        Step step = {.run = run_new(NULL), .random = &random, .level = level};
        step.edit = edit_begin(step.run, level);
        for (unsigned n = random_between(&random, 1, MOST_REQUESTS); n > 0; n--) {
            make_request(&step);
        }
        if (!edit_finish(step.edit, true)) {
            size_t fair = reported(step.run, CHECK_IN_USE) + reported(step.run, CHECK_LOAD_LIST);
            ck_assert_msg(fair == step.run->diag->error_count, "%.900s", messages_of(step.run));
            run_free(step.run);
            continue;
        }
        const Level *result = verified_result(step.run, step.edit);
        compare_levels(&step, result);
        moves += edit_summary(step.edit).moved;
        shrinkings += result->chunks.count < level->chunks.count;
        run_free(owner);
        owner = step.run;
        level = result;
        done++;
    }
    ck_assert_uint_gt(moves, 10);
    ck_assert_uint_gt(shrinkings, 3);
    keep_level(level, _i);
    run_free(owner);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, random_edits_keep_the_level_sound, 0, SAMPLE_COUNT);
}
