/* make-entries BASE.NSF COUNT FOLDER writes that many entries for the level. Every tenth is a copy
 * of its first zone, without objects, which in Crash 2 and 3 loads itself and the nine others. */
#include "archive/level.h"
#include "archive/zone.h"
#include "base/path.h"
#include "tool.h"

#include <stdlib.h>

enum { GROUP = 10, TYPE_FILLER = 15, LARGEST_FILLER = 4000, MOST_ENTRIES = 100000 };

/* An odd factor visits every 24-bit number once, and spreads the names over the buckets. */
static Eid name_of(size_t number) {
    uint32_t bits = (uint32_t)(number + 1) * 0x9E3779U & 0xFFFFFF;
    return bits << 7 | (uint32_t)eid_character_value(number % GROUP ? 'D' : 'Z') << 1 | 1;
}

static size_t rank_of(const void *context, Eid eid) {
    (void)context;
    return (size_t)nsd_bucket(eid) << 24 | eid >> 7;
}

static Entry make_zone(Arena *arena, const Entry *model, Game game, size_t number) {
    Zone zone;
    zone_read(arena, model, game, &zone);
    zone.entry.eid = name_of(number);
    zone.entities.count = zone.eids.count = zone.chunk_ids.count = 0;
    for (size_t i = 0; i < zone.paths.count; i++) {
        CameraPath *path = &zone.paths.items[i];
        path->acquired.count = path->released.count = 0;
        path->drawn_from.count = path->drawn_until.count = 0;
        for (size_t k = 0; k < GROUP; k++) {
            camera_hold(arena, path, name_of(number + k), (Stretch){0, path->last_point}, rank_of,
                        NULL);
        }
    }
    return zone_write(arena, &zone);
}

static Entry make_filler(Arena *arena, size_t number) {
    size_t size = 4 * (1 + name_of(number) % (LARGEST_FILLER / 4));
    return entry_build(arena, name_of(number), TYPE_FILLER,
                       &(Bytes){arena_alloc(arena, size, 1), size}, 1);
}

int main(int argc, char **argv) {
    size_t count = argc == 4 ? strtoul(argv[2], NULL, 10) : 0;
    if (count == 0 || count % GROUP || count > MOST_ENTRIES) {
        fputs("usage: make-entries BASE.NSF COUNT FOLDER, with a COUNT in tens\n", stderr);
        return 2;
    }
    Run *run = run_new(NULL);
    Level *base = level_open(run, argv[1], &(GameChoice){0});
    const LevelEntry *model =
        base ? level_find_entry(base, nsd_spawn_zone(&base->nsd, base->game, 0)) : NULL;
    Outputs outputs = {.run = run};
    for (size_t i = 0; model && i < count; i++) {
        Entry entry = i % GROUP ? make_filler(run->arena, i)
                                : make_zone(run->arena, &model->entry, base->game, i);
        const char *name = arena_printf(run->arena, "%s.nsentry", eid_name(entry.eid).text);
        outputs_add(&outputs, path_join(run->arena, argv[3], name), entry.bytes);
    }
    level_close(base);
    return tool_finish(&outputs);
}
