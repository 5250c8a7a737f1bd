/* Each fault is put into a sound level by an edit, which must report it; then the level that the
 * waived edit wrote must show it to a check, and stop no further edit. */
#include "archive/gool.h"
#include "level/engine.h"
#include "support/levels.h"

#include "io/file.h"

static const char stage[] = "examples/stage/S000000C";
static const char crash2[] = "tests/data/levels/populated-crash2/S0000019";
static const char crash3[] = "tests/data/levels/populated-crash3/S000000E";

static Buffer read_part(const char *stem, const char *extension) {
    Bytes bytes = {0};
    ck_assert(file_read(run, source_path(arena_printf(run->arena, "%s%s", stem, extension)),
                        1 << 20, (Span){0}, &bytes));
    Buffer copy = {.arena = run->arena};
    buffer_append(&copy, bytes.data, bytes.size);
    return copy;
}

static LevelFiles files_of(const char *stem) {
    return (LevelFiles){read_part(stem, ".NSF"), read_part(stem, ".NSD")};
}

typedef struct {
    LevelEdit *edit;
    const Level *level;
    /* Written back after the damage. `object` is its second entity. */
    Zone zone;
    Entity *object;
    int value;
} Victim;

static void put_zone(Victim *victim) {
    Entry entry = zone_write(run->arena, &victim->zone);
    edit_put_entry(victim->edit, &entry, (Span){0});
}

static void poke(Victim *victim, Eid eid, size_t item, size_t offset, size_t size, uint32_t value) {
    const Entry *old = edit_find_entry(victim->edit, eid);
    Bytes bytes = entry_item(old, item);
    uint8_t *copy = arena_copy(run->arena, bytes.data, bytes.size);
    uint8_t word[4];
    put_u32(word, value);
    memcpy(copy + offset, word, size);
    Entry entry = entry_with_item(run->arena, old, item, (Bytes){copy, bytes.size});
    edit_put_entry(victim->edit, &entry, (Span){0});
}

static void poke_zone(Victim *victim, size_t item, size_t offset, uint32_t value) {
    poke(victim, victim->zone.entry.eid, item, offset, 4, value);
}

static Eid program_of(const Victim *victim) {
    return nsd_program(&victim->level->nsd, victim->level->game, victim->object->program);
}

#define SETS(name, field, Type)                                                                    \
    static void name(Victim *victim) {                                                             \
        victim->object->field = (Type)victim->value;                                               \
        victim->object->is_edited = true;                                                          \
        put_zone(victim);                                                                          \
    }

SETS(set_program, program, uint32_t)
SETS(set_subtype, subtype, uint32_t)
SETS(set_id, id, uint32_t)
SETS(set_group, group, uint16_t)
SETS(set_point_count, path.count, size_t)

/* The slot's program, if it has one, gives way to one that has only animations. */
static void put_bare_program(Victim *victim) {
    uint32_t slot = (uint32_t)victim->value;
    Eid old = nsd_program(&victim->level->nsd, victim->level->game, slot);
    if (old != EID_NONE) {
        edit_remove(victim->edit, old, (Span){0});
    }
    Entry entry = gool_build(run->arena, eid_of("BareC"), slot, 4, (Bytes){0});
    edit_put_entry(victim->edit, &entry, (Span){0});
    edit_load(victim->edit, entry.eid, NULL, 0, (Span){0});
}

static void remove_counters(Victim *victim) {
    edit_remove(victim->edit, eid_of("HudsC"), (Span){0});
}

static void set_category(Victim *victim) {
    poke(victim, program_of(victim), GOOL_ITEM_HEADER, 4, 4, (uint32_t)victim->value << 8);
}

static void set_first_state(Victim *victim) {
    poke(victim, eid_of("TrchC"), GOOL_ITEM_MAP, 0, 2, (uint32_t)victim->value);
}

static void empty_enemy_subtype(Victim *victim) {
    const Entry *old = edit_find_entry(victim->edit, eid_of("TrchC"));
    Entry entry = entry_with_item(run->arena, old, GOOL_ITEM_MAP, (Bytes){(uint8_t[4]){0xFF}, 4});
    uint8_t *header = arena_copy(run->arena, entry_item(old, 0).data, 24);
    put_u32(header + 4, 0x300);
    entry = entry_with_item(run->arena, &entry, GOOL_ITEM_HEADER, (Bytes){header, 24});
    edit_put_entry(victim->edit, &entry, (Span){0});
}

static void name_lost_module(Victim *victim) {
    poke(victim, program_of(victim), GOOL_ITEM_CONSTANTS, 0, 4, eid_of("LostC"));
}

static void name_lost_in_header(Victim *victim) {
    poke_zone(victim, 0, (size_t)victim->value, eid_of("Lost0"));
}

static void name_lost_sort_list(Victim *victim) {
    if (victim->zone.game == GAME_CRASH1) {
        poke_zone(victim, 2, 0, eid_of("LostS"));
        return;
    }
    CameraPath *path = &victim->zone.paths.items[0];
    property_set_word(run->arena, &path->properties, PROPERTY_SORT_LIST, VALUE_EID,
                      eid_of("LostS"));
    const Entry *old = &victim->zone.entry;
    Bytes item = properties_write(run->arena, entry_item(old, path->item), &path->properties);
    Entry entry = entry_with_item(run->arena, old, path->item, item);
    edit_put_entry(victim->edit, &entry, (Span){0});
}

static void name_lost_page(Victim *victim) {
    poke(victim, victim->zone.scenery.items[0], 0, (size_t)victim->value, 4, eid_of("LostT"));
}

static size_t counts_at(const Victim *victim) {
    return victim->zone.game == GAME_CRASH1 ? 0x204 : 0x184;
}

static void miscount_entities(Victim *victim) {
    poke_zone(victim, 0, counts_at(victim) + 8,
              (uint32_t)((int)victim->zone.entities.count + victim->value));
}

static void miscount_neighbours(Victim *victim) {
    poke_zone(victim, 0, counts_at(victim) + 12, 99);
}

/* The first zone lists only itself and the second, and the third itself and the second. */
static void hide_last_zone(Victim *victim) {
    poke(victim, eid_of("a1_cZ"), 0, 0x210, 4, 2);
    poke(victim, eid_of("a2_cZ"), 0, 0x214, 4, eid_of("a1_cZ"));
}

static Entity *add_copy(Victim *victim, uint32_t id) {
    Entity copy = entity_copy(run->arena, &victim->zone.entities.items[1]);
    copy.id = id;
    copy.is_edited = true;
    Entity *added = ARRAY_PUSH(run->arena, &victim->zone.entities);
    *added = copy;
    return added;
}

static void draw(Victim *victim, DrawValue value) {
    CameraPath *path = &victim->zone.paths.items[0];
    *ARRAY_PUSH(run->arena, rows_at(run->arena, &path->drawn_from, 0)) = draw_value_pack(value);
    *ARRAY_PUSH(run->arena, rows_at(run->arena, &path->drawn_until, path->last_point)) =
        draw_value_pack(value);
    path->is_edited = true;
}

static void add_undrawn(Victim *victim) {
    add_copy(victim, 400);
    put_zone(victim);
}

/* In the later games they are all that the first path draws. */
static void add_crowd(Victim *victim) {
    bool has_draw_lists = victim->zone.game != GAME_CRASH1;
    for (unsigned i = 0; i < (unsigned)victim->value; i++) {
        uint32_t id = (has_draw_lists ? 400 : 100) + i;
        add_copy(victim, id);
        if (has_draw_lists) {
            draw(victim, (DrawValue){0, id, (unsigned)victim->zone.entities.count - 1});
        }
    }
    put_zone(victim);
}

static void draw_stale(Victim *victim) {
    draw(victim, draw_value_unpack((uint32_t)victim->value));
    put_zone(victim);
}

static bool is_another(const void *eid, uint32_t *word) {
    return *word != *(const Eid *)eid;
}

static void unlist_page(Victim *victim) {
    Eid page = eid_of(victim->level->game == GAME_CRASH1 ? "StagT" : "Pg1pT");
    ck_assert(zone_filter_names(&victim->zone, is_another, &page));
    put_zone(victim);
}

#define ERROR SEVERITY_ERROR
#define WARNING SEVERITY_WARNING

static const struct {
    const char *level;
    void (*damage)(Victim *victim);
    int value;
    /* CHECK_COUNT for a change that is just short of a fault. */
    CheckId check;
    Severity severity;
    const char *words;
} cases[] = {
    {stage, set_program, 2, CHECK_MISSING_PROGRAM, ERROR,
     "object 10 of zone a0_cZ is of program 2"},
    {stage, set_program, 64, CHECK_MISSING_PROGRAM, ERROR, "has programs 0 to 63"},
    {stage, put_bare_program, 22, CHECK_NO_CODE, ERROR, "objects 11, 20, 21, 30, 31"},
    {stage, set_subtype, 1, CHECK_COUNT, 0, NULL},
    {stage, set_subtype, 2, CHECK_SUBTYPE, ERROR, "past the table of TrchC"},
    {stage, set_first_state, 1, CHECK_SUBTYPE, ERROR, "state 1 is not in TrchC"},
    {stage, set_first_state, 0xFF, CHECK_SUBTYPE, WARNING, "never appears"},
    {stage, empty_enemy_subtype, 0, CHECK_SUBTYPE, ERROR, "crashes"},
    {stage, name_lost_module, 0, CHECK_MISSING_MODULE, ERROR, "module LostC of TrchC"},
    {stage, remove_counters, 0, CHECK_MISSING_PROGRAM, ERROR, "starts program 4"},
    {stage, put_bare_program, 4, CHECK_NO_CODE, ERROR, "BareC has no code"},
    {stage, name_lost_in_header, 0x218, CHECK_MISSING_ENTRY, ERROR, "neighbour Lost0"},
    {stage, name_lost_in_header, 4, CHECK_MISSING_ENTRY, ERROR, "scenery Lost0"},
    {stage, name_lost_sort_list, 0, CHECK_MISSING_ENTRY, ERROR, "sort list LostS"},
    {stage, name_lost_page, 0x20, CHECK_MISSING_ENTRY, ERROR, "page LostT"},
    {stage, miscount_entities, 1, CHECK_ENTITY_COUNT, ERROR, "a0_cZ is 1 too high"},
    {stage, miscount_entities, -2, CHECK_ENTITY_COUNT, WARNING, "a0_cZ is 2 too low"},
    {stage, miscount_neighbours, 0, CHECK_ZONE_CONTENTS, ERROR, "99 neighbours"},
    {stage, set_category, 0, CHECK_CATEGORY, WARNING, "TrchC has category 0"},
    {stage, set_category, 1, CHECK_COUNT, 0, NULL},
    {stage, set_category, 6, CHECK_COUNT, 0, NULL},
    {stage, set_category, 7, CHECK_CATEGORY, WARNING, "TrchC has category 7"},
    {stage, set_group, 2, CHECK_GROUP, WARNING, "its group is 2"},
    {stage, set_id, 1, CHECK_SECOND_PLAYER, WARNING, "object 1 "},
    {stage, set_id, 4, CHECK_SECOND_PLAYER, WARNING, "for its id"},
    {stage, set_id, 0, CHECK_OBJECT_ID, WARNING, "spawned again"},
    {stage, set_id, 5, CHECK_OBJECT_ID, WARNING, "shares its id"},
    {stage, set_id, 32, CHECK_OBJECT_ID, WARNING, "object 32 of zone a2_cZ shares"},
    {stage, set_id, 303, CHECK_COUNT, 0, NULL},
    {stage, set_id, 304, CHECK_OBJECT_ID, ERROR, "from 5 to 303"},
    {stage, set_program, 0, CHECK_COUNT, 0, NULL},
    {stage, set_point_count, 0, CHECK_NO_POSITION, WARNING, "object 10 "},
    {stage, hide_last_zone, 0, CHECK_UNSEEN, WARNING, "object 30 of zone a2_cZ"},
    {stage, add_crowd, 82, CHECK_COUNT, 0, NULL},
    {stage, add_crowd, 83, CHECK_OBJECT_ROOM, WARNING, "a1_cZ has 94 objects"},
    {stage, unlist_page, 0, CHECK_UNLISTED_PAGE, WARNING, "a0_cZ, which does not load its page"},

    {crash2, set_program, 63, CHECK_MISSING_PROGRAM, ERROR, "object 224 of zone c0_pZ"},
    {crash2, set_program, 64, CHECK_MISSING_PROGRAM, ERROR, "has programs 0 to 63"},
    {crash3, set_program, 128, CHECK_MISSING_PROGRAM, ERROR, "has programs 0 to 127"},
    {crash2, put_bare_program, 0, CHECK_NO_CODE, ERROR, "BareC"},
    {crash2, set_subtype, 200, CHECK_SUBTYPE, ERROR, "subtype 200"},
    {crash3, name_lost_module, 0, CHECK_MISSING_MODULE, ERROR, "LostC"},
    {crash2, name_lost_in_header, 0x198, CHECK_MISSING_ENTRY, ERROR, "neighbour Lost0"},
    {crash3, name_lost_in_header, 4, CHECK_MISSING_ENTRY, ERROR, "scenery Lost0"},
    {crash2, name_lost_sort_list, 0, CHECK_MISSING_ENTRY, ERROR, "sort list LostS"},
    {crash3, name_lost_page, 0x2C, CHECK_MISSING_ENTRY, ERROR, "page LostT"},
    {crash2, miscount_entities, 1, CHECK_ENTITY_COUNT, ERROR, "too high"},
    {crash3, miscount_entities, -1, CHECK_ENTITY_COUNT, WARNING, "too low"},
    {crash2, set_category, 9, CHECK_COUNT, 0, NULL},
    {crash2, set_id, 2, CHECK_SECOND_PLAYER, WARNING, "for its id"},
    {crash2, set_id, 1023, CHECK_OBJECT_ID, WARNING, "shares its id"},
    {crash2, set_id, 1024, CHECK_OBJECT_ID, ERROR, "from 5 to 1023"},
    {crash3, set_id, 1024, CHECK_OBJECT_ID, WARNING, "from 5 to 1023"},
    {crash2, set_point_count, 0, CHECK_NO_POSITION, WARNING, "object 224 "},
    {crash3, add_undrawn, 0, CHECK_UNSEEN, WARNING, "object 400 "},
    {crash2, draw_stale, 0x01000900, CHECK_DRAW_LIST, WARNING, "draws id 9, but finds another"},
    {crash2, draw_stale, 0x04000900, CHECK_DRAW_LIST, ERROR, "its index is past"},
    {crash3, draw_stale, 0x00000907, CHECK_DRAW_LIST, ERROR, "its slot is past"},
    {crash2, add_crowd, 89, CHECK_OBJECT_ROOM, WARNING, "queue holds 88"},
    {crash2, unlist_page, 0, CHECK_UNLISTED_PAGE, WARNING, "all the while"},
};

static LevelEdit *damaged(Run *in, const char *stem, void (*damage)(Victim *), int value) {
    LevelFiles files = files_of(stem);
    Victim victim = {.level = files_read(in, &files), .value = value};
    const Level *level = victim.level;
    victim.edit = edit_begin(in, level);
    const Entry *start = edit_find_entry(victim.edit, nsd_spawn_zone(&level->nsd, level->game, 0));
    ck_assert_ptr_null(zone_read(run->arena, start, level->game, &victim.zone));
    victim.object = &victim.zone.entities.items[1];
    damage(&victim);
    edit_finish(victim.edit, false);
    return victim.edit;
}

static Run *waiving_run(void) {
    Run *in = run_new(run);
    for (CheckId check = 0; check < CHECK_COUNT; check++) {
        check_set_add(&in->diag->allowed, check);
    }
    return in;
}

static void assert_reports(const Run *in, CheckId check, Severity severity, const char *words) {
    bool found = false;
    for (size_t i = 0; i < in->diag->messages.count; i++) {
        const Message *message = &in->diag->messages.items[i];
        found |= message->check == check && message->severity == severity;
    }
    if (check == CHECK_COUNT) {
        ck_assert_str_eq(messages_of(in), "");
    } else {
        ck_assert_msg(found, "no %s in: %.800s", check_info(check)->name, messages_of(in));
        ASSERT_SAYS(in, words);
    }
}

START_TEST(an_edit_reports_the_fault_that_it_brings_in) {
    damaged(run, cases[_i].level, cases[_i].damage, cases[_i].value);
    assert_reports(run, cases[_i].check, cases[_i].severity, cases[_i].words);
}
END_TEST

START_TEST(a_check_finds_the_fault_and_a_later_edit_passes_it) {
    Run *waiving = waiving_run();
    LevelEdit *edit = damaged(waiving, cases[_i].level, cases[_i].damage, cases[_i].value);
    ASSERT_NO_ERRORS(waiving);
    LevelFiles files = edited_files(run->arena, edit);
    const Level *level = files_read(run, &files);

    edit = edit_begin(run, level);
    Entry entry = filler_entry(run->arena, eid_of("More0"), 3, 16, &(Random){1});
    edit_put_entry(edit, &entry, (Span){0});
    check_set_add(&run->diag->allowed, CHECK_NOT_LOADED);
    ck_assert(edit_finish(edit, false));
    ck_assert_str_eq(messages_of(run), "");

    engine_check_level(run, level);
    assert_reports(run, cases[_i].check, cases[_i].severity, cases[_i].words);
    run_absorb(run, waiving);
}
END_TEST

static const char *const sound_levels[] = {stage, "tests/data/levels/populated-crash1/S000000C",
                                           crash2, crash3};

START_TEST(a_sound_level_has_no_finding) {
    LevelFiles files = files_of(sound_levels[_i]);
    ck_assert_uint_eq(engine_check_level(run, files_read(run, &files)).count, 0);
}
END_TEST

START_TEST(the_starting_path_must_exist) {
    LevelFiles files = files_of(sound_levels[_i]);
    const Level *level = files_read(run, &files);
    static const size_t path_at[] = {0x00C, 0x00C, 0x1E0, 0x2E0};
    put_u32(files.nsd.data + (level->nsd.header.data - files.nsd.data) + path_at[_i], 1);
    engine_check_level(run, level);
    assert_reports(run, CHECK_START_PATH, ERROR, "starts on camera path 1 of zone");
}
END_TEST

START_TEST(the_player_needs_its_program) {
    LevelFiles files = files_of(stage);
    const Level *level = files_read(run, &files);
    put_u32(files.nsd.data + (level->nsd.header.data - files.nsd.data) + 0x14, EID_NONE);
    engine_check_level(run, level);
    assert_reports(run, CHECK_MISSING_PROGRAM, ERROR, "object 5 of zone a0_cZ is of program 0");
}
END_TEST

static void add_stand_in(Victim *victim) {
    uint32_t slot = (uint32_t)victim->value;
    const Entry *torch = edit_find_entry(victim->edit, eid_of("TrchC"));
    Entry entry = *torch;
    uint8_t *bytes = arena_copy(run->arena, torch->bytes.data, torch->bytes.size);
    put_u32(bytes + 4, eid_of("StndC"));
    put_u32(bytes + (entry_item(torch, 0).data - torch->bytes.data), slot);
    ck_assert_ptr_null(entry_parse((Bytes){bytes, torch->bytes.size}, &entry));
    edit_put_entry(victim->edit, &entry, (Span){0});
    edit_load(victim->edit, entry.eid, NULL, 0, (Span){0});
    set_program(victim);
}

START_TEST(programs_44_and_48_count_as_the_player) {
    damaged(run, stage, add_stand_in, _i ? 48 : 44);
    assert_reports(run, CHECK_SECOND_PLAYER, WARNING, "for its program");
}
END_TEST

static void remove_player_and_counters(Victim *victim) {
    victim->zone.entities.items++;
    victim->zone.entities.count--;
    put_zone(victim);
    remove_counters(victim);
}

START_TEST(a_level_without_a_player_needs_no_counters) {
    damaged(run, stage, remove_player_and_counters, 0);
    ck_assert_str_eq(messages_of(run), "");
}
END_TEST

START_TEST(findings_name_each_object_and_share_a_message) {
    Run *waiving = waiving_run();
    LevelFiles files = edited_files(run->arena, damaged(waiving, stage, set_category, 9));
    FindingList findings = engine_check_level(run, files_read(run, &files));
    ck_assert_uint_eq(findings.count, 6);
    ck_assert_uint_eq(run->diag->messages.count, 1);
    const Finding *last = &findings.items[5];
    ck_assert(last->has_object && last->id == 31 && last->zone == eid_of("a2_cZ"));
    run_absorb(run, waiving);
}
END_TEST

START_TEST(only_more_of_an_old_fault_is_new) {
    Finding old[] = {{.check = CHECK_OBJECT_ROOM, .zone = 1, .amount = 100, .text = "100"},
                     {.check = CHECK_GROUP, .zone = 1, .id = 7, .text = "a"}};
    Finding now[] = {{.check = CHECK_OBJECT_ROOM, .zone = 1, .amount = 99, .text = "99"},
                     {.check = CHECK_GROUP, .zone = 3, .id = 7, .text = "a"},
                     {.check = CHECK_GROUP, .zone = 3, .id = 8, .text = "a"}};
    FindingList before = {old, COUNT_OF(old), 0};
    FindingList after = {now, COUNT_OF(now), 0};
    FindingList fresh = engine_new_findings(run->arena, &before, &after);
    ck_assert(fresh.count == 1 && fresh.items[0].id == 8);
    now[0].amount = 101;
    ck_assert_uint_eq(engine_new_findings(run->arena, &before, &after).count, 2);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, an_edit_reports_the_fault_that_it_brings_in, 0, COUNT_OF(cases));
    tcase_add_loop_test(tests, a_check_finds_the_fault_and_a_later_edit_passes_it, 0,
                        COUNT_OF(cases));
    tcase_add_loop_test(tests, a_sound_level_has_no_finding, 0, COUNT_OF(sound_levels));
    tcase_add_loop_test(tests, the_starting_path_must_exist, 0, COUNT_OF(sound_levels));
    tcase_add_loop_test(tests, programs_44_and_48_count_as_the_player, 0, 2);
    tcase_add_test(tests, the_player_needs_its_program);
    tcase_add_test(tests, a_level_without_a_player_needs_no_counters);
    tcase_add_test(tests, findings_name_each_object_and_share_a_message);
    tcase_add_test(tests, only_more_of_an_old_fault_is_new);
}
