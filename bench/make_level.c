/* make-level BASE.NSF CHUNKS OUT.NSF grows a level to that many chunks. As in the games, about a
 * sixth are pages and a tenth hold sounds; the rest hold zones, programs and other entries. */
#include "archive/gool.h"
#include "archive/zone.h"
#include "level/edit.h"
#include "tool.h"

#include <stdlib.h>

enum { TYPE_IMAGE = 15, CHUNK_PAYLOAD = 64800, MOST_CHUNKS = 4000, LAST_BASE_OBJECT_ID = 99 };

typedef struct {
    Run *run;
    const Level *base;
    LevelEdit *edit;
    uint32_t random;
    uint32_t name_count;
    uint32_t next_id;
    uint32_t next_object_id;
} Maker;

static uint32_t next_random(Maker *maker) {
    maker->random ^= maker->random << 13;
    maker->random ^= maker->random >> 17;
    maker->random ^= maker->random << 5;
    return maker->random;
}

/* An odd factor visits every 24-bit number once, and spreads the names over the buckets. */
static Eid next_name(Maker *maker, char kind) {
    Eid eid;
    do {
        uint32_t bits = ++maker->name_count * 0x9E3779U & 0xFFFFFF;
        eid = bits << 7 | (uint32_t)eid_character_value(kind) << 1 | 1;
    } while (level_find(maker->base, eid));
    return eid;
}

static uint8_t *noise(Maker *maker, size_t size) {
    uint8_t *bytes = arena_alloc(maker->run->arena, size, 1);
    for (size_t i = 0; i < size; i += 4) {
        put_u32(bytes + i, next_random(maker) & ~1U);
    }
    return bytes;
}

static size_t add_filler(Maker *maker, uint32_t type, char kind, size_t size) {
    Entry entry = entry_build(maker->run->arena, next_name(maker, kind), type,
                              &(Bytes){noise(maker, size), size}, 1);
    edit_put_entry(maker->edit, &entry, (Span){0});
    return entry.bytes.size;
}

/* A copy of a zone keeps its objects under ids of their own, while there are any. */
static Entry with_free_ids(Maker *maker, const Entry *entry) {
    Game game = maker->base->game;
    Zone zone;
    zone_read(maker->run->arena, entry, game, &zone);
    zone.entities.count = MIN(zone.entities.count, entity_highest_id(game) - maker->next_object_id);
    for (size_t i = 0; i < zone.entities.count; i++) {
        zone.entities.items[i].id = ++maker->next_object_id;
        zone.entities.items[i].is_edited = true;
    }
    return zone_write(maker->run->arena, &zone);
}

/* A copy of the base's first entry of a type, under a new name and any free program id. */
static size_t add_copy(Maker *maker, uint32_t type, char kind) {
    const Level *base = maker->base;
    for (size_t i = 0; i < base->entries.count; i++) {
        const Entry *model = &base->entries.items[i].entry;
        if (model->type == type) {
            Eid eid = next_name(maker, kind);
            uint8_t *bytes = arena_copy(maker->run->arena, model->bytes.data, model->bytes.size);
            put_u32(bytes + 4, eid);
            Entry entry = {{bytes, model->bytes.size}, eid, type, model->item_count};
            if (type == ENTRY_TYPE_GOOL) {
                put_u32(bytes + (entry_item(&entry, GOOL_ITEM_HEADER).data - bytes),
                        maker->next_id);
            } else {
                entry = with_free_ids(maker, &entry);
            }
            edit_put_entry(maker->edit, &entry, (Span){0});
            return entry.bytes.size;
        }
    }
    return 0;
}

/* Adds about one chunk's worth. */
static void add_content(Maker *maker, size_t number) {
    enum { LAST_PROGRAM_ID = 30 };
    if (number % 6 == 0) {
        Page page = {next_name(maker, 'T'), noise(maker, PAGE_BYTES)};
        edit_put_page(maker->edit, &page, (Span){0});
        return;
    }
    bool is_sound = number % 10 == 1;
    size_t used = !is_sound && number % 2 ? add_copy(maker, ENTRY_TYPE_ZONE, 'Z') : 0;
    if (!is_sound && maker->next_id < LAST_PROGRAM_ID &&
        nsd_program(&maker->base->nsd, maker->base->game, ++maker->next_id) == EID_NONE) {
        used += add_copy(maker, ENTRY_TYPE_GOOL, 'C');
    }
    while (used < CHUNK_PAYLOAD) {
        size_t size = 16 * (size_t)(1 + next_random(maker) % 1500);
        size = MIN(size, align_up(CHUNK_PAYLOAD - used, 16));
        used +=
            add_filler(maker, is_sound ? ENTRY_TYPE_SOUND : TYPE_IMAGE, is_sound ? 'A' : 'D', size);
    }
}

/* How many chunks an amount of content needs is only known once it is placed, so the rest is made
 * up with pages in a second pass. */
static bool grow(Maker *maker, size_t wanted, size_t pages) {
    const Level *base = maker->base;
    *maker = (Maker){.run = maker->run,
                     .base = base,
                     .edit = edit_begin(maker->run, base),
                     .random = 1,
                     .next_object_id = LAST_BASE_OBJECT_ID};
    if (!maker->edit) {
        return false;
    }
    for (size_t i = base->chunks.count; i + wanted / 50 + 1 < wanted; i++) {
        add_content(maker, i);
    }
    for (size_t i = 0; i < pages; i++) {
        add_content(maker, 0);
    }
    return edit_finish(maker->edit, false);
}

int main(int argc, char **argv) {
    size_t wanted = argc == 4 ? strtoul(argv[2], NULL, 10) : 0;
    if (wanted == 0 || wanted > MOST_CHUNKS) {
        fputs("usage: make-level BASE.NSF CHUNKS OUT.NSF\n", stderr);
        return 2;
    }
    Run *run = run_new(NULL);
    check_set_add(&run->diag->allowed, CHECK_NOT_LOADED);
    Level *base = level_open(run, argv[1], &(GameChoice){0});
    Maker maker = {.run = run, .base = base};
    Outputs outputs = {.run = run};
    if (base && grow(&maker, wanted, 0)) {
        size_t count = edit_summary(maker.edit).chunk_count;
        if (count > wanted) {
            diag_report(run->diag, CHECK_LIMIT, (Span){0}, "the level has %zu chunks already",
                        count);
        } else if (grow(&maker, wanted, wanted - count)) {
            edit_stage(maker.edit, &outputs, argv[3]);
        }
    }
    level_close(base);
    return tool_finish(&outputs);
}
