/* Compares what a zone loads, and all of it that is neither that nor an object. */
#include "base/map.h"
#include "level/diff_parts.h"
#include "level/stretches.h"

/* The chunk that a Crash 1 list names, or NULL. */
static const Chunk *listed_chunk(const Level *level, uint32_t id) {
    return id % 2 && id / 2 < level->chunks.count ? &level->chunks.items[id / 2] : NULL;
}

/* Crash 1 loads the names of one list, and all that lies in the chunks of the other. */
static PathStretches crash1_loads(Arena *arena, const Level *level, const Zone *zone) {
    PathStretches loads = {0};
    Map known = {.arena = arena};
    ARRAY_OF(const Eid *) names = {0};
    for (size_t i = 0; i < zone->eids.count; i++) {
        *ARRAY_PUSH(arena, &names) = &zone->eids.items[i];
    }
    for (size_t c = 0; c < zone->chunk_ids.count; c++) {
        const Chunk *chunk = listed_chunk(level, zone->chunk_ids.items[c]);
        if (chunk && chunk->page) {
            *ARRAY_PUSH(arena, &names) = &chunk->page;
        }
        for (size_t i = 0; chunk && i < chunk->entry_count; i++) {
            *ARRAY_PUSH(arena, &names) = &level->entries.items[chunk->first_entry + i].entry.eid;
        }
    }
    for (size_t i = 0; i < names.count; i++) {
        if (map_keep_first(&known, names.items[i], sizeof(Eid), i) == i) {
            *ARRAY_PUSH(arena, &loads) = (PathStretch){.key = *names.items[i]};
        }
    }
    return loads;
}

/* An entry is no gain if it only came to share a chunk with what the zone loaded before. */
static void drop_passengers(const Comparison *comparison, Arena *arena, const Zone *zone,
                            const PathStretches *old_loads, WordList *gained) {
    const Level *level = comparison->levels[AFTER];
    WordList needed_chunks = {0};
    for (size_t i = 0; i < old_loads->count; i++) {
        const LevelName *name = level_find(level, old_loads->items[i].key);
        if (name && words_hold(&zone->chunk_ids, chunk_id((size_t)name->chunk))) {
            words_add(arena, &needed_chunks, (uint32_t)name->chunk);
        }
    }
    size_t count = gained->count;
    gained->count = 0;
    for (size_t i = 0; i < count; i++) {
        Eid eid = gained->items[i];
        const LevelName *name = level_find(level, eid);
        if (!name || !words_hold(&needed_chunks, (uint32_t)name->chunk)) {
            gained->items[gained->count++] = eid;
        }
    }
}

static WordList add_names(Arena *arena, Buffer *detail, const char *verb, const WordList *names) {
    WordList copy = {0};
    add_phrase(detail, names->count > 0, verb);
    for (size_t i = 0; i < names->count; i++) {
        buffer_printf(detail, " %s", eid_name(names->items[i]).text);
        *ARRAY_PUSH(arena, &copy) = names->items[i];
    }
    return copy;
}

static void diff_loads(Comparison *comparison, Arena *arena, const Zone *before,
                       const Zone *after) {
    PathStretches old = {0};
    PathStretches now = {0};
    if (game_lists_chunks(after->game)) {
        old = crash1_loads(arena, comparison->levels[BEFORE], before);
        now = crash1_loads(arena, comparison->levels[AFTER], after);
    } else {
        stretches_of_zone(arena, before, STRETCH_OF_LOADED_NAME, &old);
        stretches_of_zone(arena, after, STRETCH_OF_LOADED_NAME, &now);
    }
    StretchChanges changes = stretches_compare(arena, &old, &now);
    drop_passengers(comparison, arena, after, &old, &changes.gained);
    Buffer detail = {.arena = arena};
    WordList gained = add_names(comparison->arena, &detail, "gains", &changes.gained);
    WordList lost = add_names(comparison->arena, &detail, "loses", &changes.lost);
    add_names(arena, &detail, "other camera points for", &changes.shifted);
    if (detail.size) {
        Difference *difference = add_difference(comparison, DIFFERENCE_LOAD_LIST, CHANGE_MODIFIED,
                                                after->entry.eid, 0, buffer_text(&detail));
        difference->gained = gained;
        difference->lost = lost;
    }
}

/* The zone without its lists, and with only those entities that have no id. */
static Entry shell_of(Arena *arena, const Zone *zone) {
    Zone shell = {.entry = zone->entry,
                  .game = zone->game,
                  .has_contents = zone->has_contents,
                  .origin = zone->origin};
    for (size_t i = 0; i < zone->paths.count; i++) {
        CameraPath path = zone->paths.items[i];
        path.acquired = path.released = path.drawn_from = path.drawn_until = (PointRows){0};
        path.is_edited = true;
        *ARRAY_PUSH(arena, &shell.paths) = path;
    }
    for (size_t i = 0; i < zone->entities.count; i++) {
        if (!zone->entities.items[i].has_id) {
            *ARRAY_PUSH(arena, &shell.entities) = zone->entities.items[i];
        }
    }
    return zone_write(arena, &shell);
}

static bool shells_differ(Arena *arena, const Zone *before, const Zone *after) {
    Entry old = shell_of(arena, before);
    Entry now = shell_of(arena, after);
    bool differ = old.bytes.size != now.bytes.size;
    for (size_t i = 0; !differ && i < now.bytes.size; i++) {
        differ = old.bytes.data[i] != now.bytes.data[i] &&
                 !(game_lists_chunks(after->game) && zone_is_list_slot(&now, i));
    }
    return differ;
}

/* The order matters: a crate rests on the one before it. */
static bool objects_are_reordered(Arena *arena, const Zone *before, const Zone *after) {
    Map places = {.arena = arena};
    Map seen = {.arena = arena};
    for (size_t i = 0; i < before->entities.count; i++) {
        map_keep_first(&places, &before->entities.items[i].id, sizeof(uint32_t), i);
    }
    size_t latest = 0;
    for (size_t i = 0; i < after->entities.count; i++) {
        const Entity *entity = &after->entities.items[i];
        size_t place;
        if (entity->has_id && map_keep_first(&seen, &entity->id, sizeof entity->id, i) == i &&
            map_find(&places, &entity->id, sizeof entity->id, &place)) {
            if (place < latest) {
                return true;
            }
            latest = place;
        }
    }
    return false;
}

void diff_zone(Comparison *comparison, const Entry *before, const Entry *after) {
    Arena arena = {0};
    Game game = comparison->levels[AFTER]->game;
    Buffer detail = {.arena = &arena};
    Zone old;
    Zone now;
    if (zone_parse(&arena, before, game, &old) || zone_parse(&arena, after, game, &now)) {
        add_phrase(&detail, !bytes_equal(before->bytes, after->bytes), "content");
    } else {
        /* A zone whose contents cannot be read keeps them in its shell. */
        zone_read_contents(&arena, &old);
        zone_read_contents(&arena, &now);
        diff_loads(comparison, &arena, &old, &now);
        add_phrase(&detail, shells_differ(&arena, &old, &now), "header, collision or cameras");
        add_phrase(&detail, objects_are_reordered(&arena, &old, &now), "order of objects");
    }
    if (detail.size) {
        add_difference(comparison, DIFFERENCE_ENTRY, CHANGE_MODIFIED, after->eid, 0,
                       buffer_text(&detail));
    }
    arena_free(&arena);
}
