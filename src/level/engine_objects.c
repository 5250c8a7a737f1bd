/* The faults of each placed object: its program, its first state, its id and its place. */
#include "level/engine_survey.h"

#include "archive/program.h"

enum { LOWEST_CATEGORY = 1, ENEMY_CATEGORY = 3, HIGHEST_CATEGORY = 6 };

typedef struct {
    Survey *survey;
    const Zone *zone;
    const Entity *object;
} Placed;

#define NOTE(placed, check, ...)                                                                   \
    survey_note((placed)->survey, check, (placed)->zone, (placed)->object, __VA_ARGS__)

/* Programs name modules that only some levels have, so only the state that is sure to run counts.
 */
static void check_module(const Placed *placed, const Entry *program, Eid module) {
    if (!surveyed_entry(placed->survey, module)) {
        NOTE(placed, CHECK_MISSING_MODULE, "starts in module %s of %s, which the level lacks",
             eid_name(module).text, eid_name(program->eid).text)
            ->cure = "pack that module too";
    }
}

static void check_subtype(const Placed *placed, const Entry *program, uint32_t category) {
    EidName name = eid_name(program->eid);
    unsigned subtype = placed->object->subtype;
    if (subtype >= program_subtype_count(program)) {
        NOTE(placed, CHECK_SUBTYPE, "has subtype %u, which is past the table of %s", subtype,
             name.text)
            ->cure = "change its subtype, or give the program more #spawn or #behavior lines";
        return;
    }
    unsigned state = program_first_state(program, subtype);
    ProgramState first;
    if (state == PROGRAM_NO_STATE) {
        /* Crash 1 files an enemy in its list even though the spawn has failed. */
        bool crashes = placed->zone->game == GAME_CRASH1 && category == ENEMY_CATEGORY;
        Finding *finding = NOTE(placed, CHECK_SUBTYPE, "%s: %s has no state for subtype %u",
                                crashes ? "crashes the game" : "never appears", name.text, subtype);
        finding->severity = crashes ? SEVERITY_ERROR : SEVERITY_WARNING;
        finding->cure = "change its subtype, or have that #spawn line name a state";
    } else if (!program_state(program, state, &first)) {
        NOTE(placed, CHECK_SUBTYPE, "has subtype %u, whose state %u is not in %s", subtype, state,
             name.text)
            ->cure = "compile the program again";
    } else {
        check_module(placed, program, first.module);
    }
}

static void check_program(const Placed *placed) {
    Game game = placed->zone->game;
    unsigned slot = placed->object->program;
    unsigned slots = game_info(game)->program_count;
    const Entry *program = survey_program(placed->survey, slot);
    GoolHeader header;
    if (slot >= slots) {
        NOTE(placed, CHECK_MISSING_PROGRAM, "is of program %u, but %s has programs 0 to %u", slot,
             game_info(game)->name, slots - 1)
            ->cure = "change or delete the object";
    } else if (!program || !gool_header(program, &header)) {
        NOTE(placed, CHECK_MISSING_PROGRAM, "is of program %u, which the level lacks", slot)->cure =
            "pack a program with that id, or change or delete the object";
    } else if (!gool_has_code(program)) {
        NOTE(placed, CHECK_NO_CODE, "is of program %s, which has no code",
             eid_name(program->eid).text)
            ->cure = "give its script a #behavior line or code";
    } else {
        uint32_t category = header.category >> 8;
        check_subtype(placed, program, category);
        if (game == GAME_CRASH1 &&
            (category < LOWEST_CATEGORY || category > HIGHEST_CATEGORY || header.category % 256)) {
            NOTE(placed, CHECK_CATEGORY,
                 "never appears: %s has category %u, and the engine runs 1 to 6",
                 eid_name(program->eid).text, (unsigned)category)
                ->cure = "end its #gool line with 5 for a decoration, or 4 for a pickup";
        }
    }
}

/* `firsts` holds the first object with each id, as a place in `seen`. */
typedef struct {
    Map firsts;
    ARRAY_OF(Placed) seen;
} Ids;

static void check_id_is_own(const Placed *placed, Ids *ids) {
    const Entity *object = placed->object;
    size_t number = map_keep_first(&ids->firsts, &object->id, sizeof object->id, ids->seen.count);
    if (number == ids->seen.count) {
        *ARRAY_PUSH(placed->survey->arena, &ids->seen) = *placed;
    } else if (object->program || ids->seen.items[number].object->program) {
        Finding *finding =
            NOTE(placed, CHECK_OBJECT_ID, "shares its id, so only one of the two appears");
        finding->cure =
            arena_printf(placed->survey->arena, "give it a free id; the other one is in zone %s",
                         eid_name(ids->seen.items[number].zone->entry.eid).text);
    }
}

static void check_id(const Placed *placed, Ids *ids) {
    const Entity *object = placed->object;
    Game game = placed->zone->game;
    unsigned highest = entity_highest_id(game);
    const char *cure = arena_printf(placed->survey->arena, "give it a free id from %d to %u",
                                    ENTITY_LOWEST_ID, highest);
    if (object->id > highest) {
        Finding *finding = NOTE(placed, CHECK_OBJECT_ID, "has an id past the engine's table");
        /* The size of Crash 3's table is not known. */
        finding->severity = game == GAME_CRASH3 ? SEVERITY_WARNING : SEVERITY_ERROR;
        finding->cure = cure;
    } else if (object->program && !object->id) {
        NOTE(placed, CHECK_OBJECT_ID, "is spawned again whenever an object without an id ends")
            ->cure = cure;
    } else if (object->program && entity_is_player(object, game) && placed->survey->has_player) {
        NOTE(placed, CHECK_SECOND_PLAYER,
             "counts as the player for its %s, so it never appears or takes the player's place",
             object->id < ENTITY_LOWEST_ID ? "id" : "program")
            ->cure = object->id < ENTITY_LOWEST_ID ? cure : "give #gool an id other than 44 and 48";
    } else {
        check_id_is_own(placed, ids);
    }
}

static void check_is_seen(const Placed *placed, const SurveyedZone *home, size_t index) {
    if (placed->survey->has_unread_zone || !placed->survey->has_player) {
        return;
    }
    if (placed->zone->game == GAME_CRASH1 && !home->viewers.count) {
        NOTE(placed, CHECK_UNSEEN, "never appears: no zone with a camera lists its zone")->cure =
            "move it, or make its zone a neighbour of one with a camera";
    } else if (placed->zone->game != GAME_CRASH1 && !home->is_drawn[index] &&
               !entity_is_player(placed->object, placed->zone->game)) {
        NOTE(placed, CHECK_UNSEEN, "never appears: no draw list names it")->cure =
            "#move it by 0 0 0, which draws it from the cameras near it";
    }
}

void survey_objects(Survey *survey) {
    Ids ids = {.firsts.arena = survey->arena};
    for (size_t i = 0; i < survey->zones.count; i++) {
        const SurveyedZone *home = &survey->zones.items[i];
        for (size_t k = 0; k < home->zone.entities.count; k++) {
            Placed placed = {survey, &home->zone, &home->zone.entities.items[k]};
            if (entity_spawns(placed.object, home->zone.game)) {
                check_program(&placed);
                check_id(&placed, &ids);
                check_is_seen(&placed, home, k);
                if (!placed.object->path.count) {
                    NOTE(&placed, CHECK_NO_POSITION, "has no point, so it appears anywhere")->cure =
                        "delete it, and add it again with a position";
                }
            } else if (placed.object->has_program) {
                NOTE(&placed, CHECK_GROUP, "never appears: its group is %u, and only 3 is spawned",
                     (unsigned)placed.object->group)
                    ->cure = "set its group to 3 in CrashEdit, or delete it";
            }
        }
    }
}
