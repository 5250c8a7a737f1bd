/* The zone codec, against tables that CrashEdit's library wrote of the populated levels. */
#include "io/file.h"
#include "support/levels.h"

static const char *table_of(Game game, const char *name) {
    Bytes bytes = {0};
    ck_assert(
        file_read(run, sample_path(populated_sample(game), name), 1 << 20, (Span){0}, &bytes));
    return arena_copy(run->arena, bytes.data, bytes.size);
}

typedef ARRAY_OF(Zone) ZoneList;

static ZoneList zones_of(const Level *level) {
    ZoneList zones = {0};
    for (size_t i = 0; i < level->entries.count; i++) {
        const Entry *entry = &level->entries.items[i].entry;
        if (entry->type == ENTRY_TYPE_ZONE) {
            ck_assert_ptr_null(
                zone_read(run->arena, entry, level->game, ARRAY_PUSH(run->arena, &zones)));
        }
    }
    ck_assert_uint_eq(zones.count, 5);
    return zones;
}

static void assert_has_row(const char *table, const Buffer *row) {
    const char *line = arena_printf(run->arena, "\n%s\n", buffer_text(row));
    ck_assert_msg(strstr(table, line), "no row%s", line);
}

START_TEST(boxes_neighbours_and_cameras_are_read) {
    ZoneList zones = zones_of(sample_level(populated_sample((Game)_i)));
    for (size_t i = 0; i < zones.count; i++) {
        const Zone *zone = &zones.items[i];
        Buffer row = {.arena = run->arena};
        buffer_printf(&row, "%s\t%s\t%s\t", eid_name(zone->entry.eid).text,
                      world_text(run->arena, zone->origin), world_text(run->arena, zone->size));
        for (size_t k = 0; k < zone->neighbours.count; k++) {
            buffer_printf(&row, "%s%s", k ? " " : "", eid_name(zone->neighbours.items[k]).text);
        }
        buffer_puts(&row, "\t");
        for (size_t k = 0; k < zone->cameras.count; k++) {
            buffer_printf(&row, "%s%zu", k ? " " : "", zone->cameras.items[k].count);
        }
        buffer_printf(&row, "\t%zu", zone->entities.count);
        assert_has_row(table_of((Game)_i, "zones.tsv"), &row);
    }
}
END_TEST

static Buffer entity_row(const Level *level, const Zone *zone, size_t index) {
    const Entity *entity = &zone->entities.items[index];
    Buffer row = {.arena = run->arena};
    buffer_printf(&row, "%s\t%zu\t", eid_name(zone->entry.eid).text, index);
    if (entity->has_program) {
        buffer_printf(&row, "%u\t%s\t%u\t", (unsigned)entity->id,
                      eid_name(nsd_program(&level->nsd, level->game, entity->program)).text,
                      (unsigned)entity->subtype);
    } else {
        buffer_puts(&row, "-\t-\t-\t");
    }
    for (size_t i = 0; i < entity->arguments.count; i++) {
        buffer_printf(&row, "%s%d", i ? " " : "", (int)entity->arguments.items[i]);
    }
    for (size_t i = 0; i < entity->path.count; i++) {
        buffer_printf(&row, "%s%s", i ? ", " : "\t", world_text(run->arena, entity->path.items[i]));
    }
    return row;
}

START_TEST(entities_are_read_in_world_units) {
    const Level *level = sample_level(populated_sample((Game)_i));
    ZoneList zones = zones_of(level);
    for (size_t i = 0; i < zones.count; i++) {
        for (size_t k = 0; k < zones.items[i].entities.count; k++) {
            Buffer row = entity_row(level, &zones.items[i], k);
            assert_has_row(table_of((Game)_i, "objects.tsv"), &row);
        }
    }
}
END_TEST

START_TEST(a_zone_encoded_anew_keeps_its_bytes) {
    ZoneList zones = zones_of(sample_level(populated_sample((Game)_i)));
    for (size_t i = 0; i < zones.count; i++) {
        Zone *zone = &zones.items[i];
        ck_assert(bytes_equal(zone_write(run->arena, zone).bytes, zone->entry.bytes));
        for (size_t k = 0; k < zone->entities.count; k++) {
            Entity *entity = &zone->entities.items[k];
            entity->is_edited = true;
            property_drop(&entity->properties, PROPERTY_POINTS);
            property_drop(&entity->properties, PROPERTY_PROGRAM);
        }
        for (size_t k = 0; k < zone->paths.count; k++) {
            CameraPath *path = &zone->paths.items[k];
            Bytes item = entry_item(&zone->entry, path->item);
            Bytes bare = camera_write(run->arena, item, &(CameraPath){.has_draw_lists = true});
            ck_assert_uint_lt(bare.size, item.size);
            ck_assert(bytes_equal(camera_write(run->arena, bare, path), item));
        }
        ck_assert(bytes_equal(zone_write(run->arena, zone).bytes, zone->entry.bytes));
    }
}
END_TEST

START_TEST(a_short_entity_or_a_wrong_count_is_refused) {
    Zone zone = zones_of(sample_level(populated_sample((Game)_i))).items[0];
    size_t last = zone.entry.item_count - 1;
    Bytes item = entry_item(&zone.entry, last);
    for (size_t size = 0; size < 24; size += 4) {
        Entry cut = entry_with_item(run->arena, &zone.entry, last, (Bytes){item.data, size});
        ck_assert_ptr_nonnull(zone_read(run->arena, &cut, (Game)_i, &(Zone){0}));
    }
    Entry longer = entry_with_item(run->arena, &zone.entry, last + 1, item);
    ck_assert_ptr_nonnull(strstr(zone_read(run->arena, &longer, (Game)_i, &zone), "counts"));
}
END_TEST

START_TEST(points_round_to_the_nearest_step_within_reach) {
    static const int64_t cases[][2] = {
        {1, 1}, {2, 1}, {3, 5}, {0, 1}, {-2, -3}, {131069, 131069}, {-131071, -131071}};
    Entity entity = {.shift = 2};
    WorldPoint origin = {1, 0, 0};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        WorldPoint point = {cases[i][0], 0, 0};
        ck_assert(entity_snap(&entity, origin, &point));
        ck_assert_int_eq(point.x, cases[i][1]);
    }
    ck_assert(!entity_snap(&entity, origin, &(WorldPoint){131070, 0, 0}));
    ck_assert(!entity_snap(&entity, origin, &(WorldPoint){0, -131073, 0}));
}
END_TEST

static const char *stretches_text(const CameraPath *path) {
    StretchList stretches;
    ck_assert(camera_stretches(run->arena, &path->drawn_from, &path->drawn_until, 7, &stretches));
    Buffer text = {.arena = run->arena};
    for (size_t i = 0; i < stretches.count; i++) {
        buffer_printf(&text, "%u-%u ", stretches.items[i].first, stretches.items[i].last);
    }
    return buffer_text(&text);
}

START_TEST(stretches_that_meet_are_joined) {
    CameraPath path = {.last_point = 20};
    ck_assert(camera_draw(run->arena, &path, 7, (Stretch){10, 12}));
    ck_assert(camera_draw(run->arena, &path, 7, (Stretch){2, 4}));
    ck_assert(camera_draw(run->arena, &path, 7, (Stretch){16, 16}));
    ck_assert(!camera_draw(run->arena, &path, 7, (Stretch){11, 12}));
    ck_assert_str_eq(stretches_text(&path), "2-4 10-12 16-16 ");
    ck_assert(camera_draw(run->arena, &path, 7, (Stretch){5, 10}));
    ck_assert_str_eq(stretches_text(&path), "2-12 16-16 ");
    path.drawn_until.count--;
    ck_assert(camera_draw(run->arena, &path, 7, (Stretch){3, 3}));
    ck_assert_str_eq(stretches_text(&path), "0-20 ");
}
END_TEST

void add_tests(TCase *tests) {
    const int end = GAME_CRASH3 + 1;
    tcase_add_loop_test(tests, boxes_neighbours_and_cameras_are_read, GAME_CRASH1, end);
    tcase_add_loop_test(tests, entities_are_read_in_world_units, GAME_CRASH1, end);
    tcase_add_loop_test(tests, a_zone_encoded_anew_keeps_its_bytes, GAME_CRASH1, end);
    tcase_add_loop_test(tests, a_short_entity_or_a_wrong_count_is_refused, GAME_CRASH1, end);
    tcase_add_test(tests, points_round_to_the_nearest_step_within_reach);
    tcase_add_test(tests, stretches_that_meet_are_joined);
}
