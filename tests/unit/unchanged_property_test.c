/* Random recipes, one after another, on the populated levels. Each is refused, or leaves every
 * picture and load list that it does not name as it was. */
#include "compile/survey.h"
#include "support/art.h"
#include "support/textures.h"
#include "tpage/palette_room.h"

enum { STEPS = 150, ART_ENTRIES = 4, TYPE_DEMO = 19 };

typedef enum { PUT_ART, RESKIN, PICTURE, PUT_ENTRY, LOAD, REMOVE, OBJECT, KIND_COUNT } Kind;

typedef struct {
    Run *run;
    Random *random;
    const Level *level;
    Kind kind;
    /* What the recipe names. */
    Eid entry, loaded, zone;
    const PictureLine *picture;
    Image art;
} Step;

static size_t pick(const Step *step, size_t count) {
    return random_between(step->random, 0, (unsigned)count - 1);
}

static Eid any_entry(const Step *step, uint32_t type) {
    for (;;) {
        const Entry *entry =
            &step->level->entries.items[pick(step, step->level->entries.count)].entry;
        if (entry->type == type) {
            return entry->eid;
        }
    }
}

static void draw(Step *step, const char *name, unsigned width, unsigned height) {
    unsigned most = pick(step, 2) ? 15 : MIN(200, width * height - 1);
    step->art = noisy_image(step->random, width, height,
                            random_between(step->random, 1, MIN(most, width * height - 1)), true);
    save_png(name, &step->art);
}

static const char *put_art(Step *step) {
    Arena *arena = step->run->arena;
    size_t number = pick(step, ART_ENTRIES);
    const PageList *pages = &step->level->pages;
    EidName page =
        eid_name(pick(step, 4) ? pages->items[pick(step, pages->count)].eid : eid_of("OwnsT"));
    unsigned x = (unsigned)pick(step, 192);
    const char *offers[] = {"", arena_printf(arena, "#free [%s]", page.text),
                            arena_printf(arena, "#free [%s] %u %u 64 64", page.text, x, x / 3)};
    step->entry = eid_of(arena_printf(arena, "Art%zuC", number));
    unsigned width = 8U << pick(step, 4);
    draw(step, "art.png", width, 8U << pick(step, 3));
    scratch_text("art.spr",
                 arena_printf(arena, "#gool Art%zuC %zu 3 %s #sprite A [%s] #image \"art.png\"",
                              number, 56 + number, offers[pick(step, 3)], page.text));
    return "#script \"art.spr\"";
}

static const char *reskin(Step *step) {
    step->entry = any_entry(step, ENTRY_TYPE_GOOL);
    draw(step, "art.png", 8, 8);
    return arena_printf(step->run->arena, "#reskin [%s] 0 \"art.png\" %s",
                        eid_name(step->entry).text, pick(step, 3) ? "" : "keep_palette");
}

static const char *edit_picture(Step *step) {
    TexturePack pack = pack_of(step->run, step->level);
    PackFile file = pack.files.items[pick(step, pack.files.count)];
    step->picture = file.lines.items[0];
    TexelBox box = picture_box(step->picture);
    draw(step, "art.png", box.width, box.height);
    file.name = "art.png";
    file.lines.count = pack.files.count = 1;
    pack.files.items = &file;
    Bytes recipe = pack_recipe(step->run->arena, &pack);
    return arena_copy(step->run->arena, recipe.data, recipe.size);
}

static const char *put_entry(Step *step) {
    Arena *arena = step->run->arena;
    step->entry = eid_of(arena_printf(arena, "Fil%zuB", pick(step, 3)));
    size_t size = 16 * (1 + pick(step, 3500));
    scratch_file("a.nsentry",
                 filler_entry(arena, step->entry, TYPE_DEMO, size, step->random).bytes);
    return "#entry \"a.nsentry\"";
}

static const char *edit_object(Step *step) {
    Zone zone;
    const Entry *entry = &level_find_entry(step->level, any_entry(step, ENTRY_TYPE_ZONE))->entry;
    ck_assert_ptr_null(zone_read(step->run->arena, entry, step->level->game, &zone));
    ck_assert_uint_gt(zone.entities.count, 0);
    unsigned id = zone.entities.items[pick(step, zone.entities.count)].id;
    return arena_printf(step->run->arena,
                        pick(step, 2) ? "#move %u by 8 0 0" : "#change %u args 1 2 3", id);
}

static const char *make_recipe(Step *step) {
    Arena *arena = step->run->arena;
    switch (step->kind) {
    case PUT_ART:
        return put_art(step);
    case RESKIN:
        return reskin(step);
    case PICTURE:
        return edit_picture(step);
    case PUT_ENTRY:
        return put_entry(step);
    case LOAD:
        step->loaded = step->level->names.items[pick(step, step->level->names.count)].eid;
        step->zone = any_entry(step, ENTRY_TYPE_ZONE);
        return arena_printf(arena, "#load [%s] [%s]", eid_name(step->loaded).text,
                            eid_name(step->zone).text);
    case REMOVE:
        step->entry = step->loaded =
            eid_of(arena_printf(arena, pick(step, 2) ? "Art%zuC" : "Fil%zuB", pick(step, 3)));
        return arena_printf(arena, "#remove [%s]", eid_name(step->entry).text);
    default:
        return edit_object(step);
    }
}

static bool names(const Step *step, Eid page, const Use *use) {
    if (step->picture) {
        Texture texture = picture_texture(step->picture, picture_box(step->picture));
        return page == step->picture->page && same_palette(&texture, &use->texture) &&
               areas_overlap(texel_area(&texture), texel_area(&use->texture));
    }
    const char *twin =
        arena_printf(step->run->arena, "%s is a twin", user_name(step->run->arena, use));
    return (use->entry == step->entry && use->animation == 0) ||
           strstr(messages_of(step->run), twin);
}

/* A solid texture ignores the STP bit of a visible colour. */
static bool look_alike(const Picture *a, const Picture *b, Blend blend) {
    bool is_same = true;
    for (size_t i = 0; i < (size_t)a->width * a->height; i++) {
        uint32_t ignored = blend == BLEND_SOLID && a->values[i] && b->values[i] ? COLOUR_STP : 0;
        is_same &= (a->values[i] | ignored) == (b->values[i] | ignored);
    }
    return is_same;
}

static void compare_pictures(const Step *step, const Level *after) {
    Arena *arena = step->run->arena;
    UsageMap usage = survey_level(arena, step->level);
    for (size_t p = 0; p < usage.pages.count; p++) {
        const PageUses *page = &usage.pages.items[p];
        for (size_t u = 0; u < page->uses.count; u++) {
            const Use *use = &page->uses.items[u];
            ListedTexture listed = {use->entry, page->page, use->texture};
            Picture old = colours_in(arena, step->level, &listed);
            Picture new = colours_in(arena, after, &listed);
            if (!look_alike(&old, &new, use->texture.blend) && !names(step, page->page, use)) {
                ck_abort_msg("kind %d changed %s", (int)step->kind, user_name(arena, use));
            }
        }
    }
    for (size_t i = 0; i < step->level->entries.count; i++) {
        const Entry *old = &step->level->entries.items[i].entry;
        if (old->eid != step->entry && old->type != ENTRY_TYPE_ZONE &&
            !bytes_equal(old->bytes, level_find_entry(after, old->eid)->entry.bytes)) {
            ck_abort_msg("%s changed", eid_name(old->eid).text);
        }
    }
}

static void compare_art(const Step *step, const Level *after) {
    Arena *arena = step->run->arena;
    UsageMap usage = {.arena = arena};
    survey_entry(&usage, &level_find_entry(after, step->entry)->entry, after->game, (Span){0});
    ListedTexture listed = {step->entry, usage.pages.items[0].page,
                            usage.pages.items[0].uses.items[0].texture};
    Picture shown = colours_in(arena, after, &listed);
    Picture drawn = picture_new(arena, step->art.width, step->art.height);
    for (size_t i = 0; i < (size_t)drawn.width * drawn.height; i++) {
        drawn.values[i] = (Colour)colour_from_pixel(step->art.pixels[i], INK_SOLID);
    }
    ck_assert(shown.width == drawn.width && look_alike(&drawn, &shown, BLEND_SOLID));
}

static bool holds_at(Arena *arena, const CameraPath *path, Eid eid, unsigned point) {
    StretchList list = {0};
    bool holds = false;
    camera_stretches(arena, &path->acquired, &path->released, eid, &list);
    for (size_t i = 0; i < list.count; i++) {
        holds |= list.items[i].first <= point && point <= list.items[i].last;
    }
    return holds;
}

/* An object's line names what it needs, which may be loaded in more places but never in fewer. */
static bool is_alike(const Step *step, bool was_loaded, bool is_loaded) {
    return was_loaded == is_loaded || (step->kind == OBJECT && is_loaded);
}

/* Crash 1 loads whole chunks, so there an entry may come along with another. */
static bool loads_alike(const Step *step, const Zone *old, const Zone *new, const LevelName *was,
                        const LevelName *is) {
    Arena *arena = step->run->arena;
    if (game_lists_chunks(old->game)) {
        return is_alike(step, words_hold(&old->eids, was->eid), words_hold(&new->eids, was->eid)) &&
               (!words_hold(&old->chunk_ids, chunk_id((size_t)was->chunk)) ||
                words_hold(&new->chunk_ids, chunk_id((size_t)is->chunk)));
    }
    bool is_same = old->paths.count == new->paths.count;
    for (size_t i = 0; is_same && i < old->paths.count; i++) {
        for (unsigned point = 0; point <= old->paths.items[i].last_point; point++) {
            is_same &= is_alike(step, holds_at(arena, &old->paths.items[i], was->eid, point),
                                holds_at(arena, &new->paths.items[i], was->eid, point));
        }
    }
    return is_same;
}

static void compare_load_lists(const Step *step, const Level *after) {
    const Level *before = step->level;
    for (size_t z = 0; z < before->entries.count; z++) {
        Eid zone = before->entries.items[z].entry.eid;
        if (before->entries.items[z].entry.type != ENTRY_TYPE_ZONE) {
            continue;
        }
        Zone old = zone_named(step->run->arena, before, zone);
        Zone new = zone_named(step->run->arena, after, zone);
        for (size_t i = 0; i < before->names.count; i++) {
            const LevelName *name = &before->names.items[i];
            bool is_named = name->eid == step->loaded && (!step->zone || step->zone == zone);
            if (!is_named && !loads_alike(step, &old, &new, name, level_find(after, name->eid))) {
                ck_abort_msg("kind %d changed how %s loads %s", (int)step->kind,
                             eid_name(zone).text, eid_name(name->eid).text);
            }
        }
    }
}

START_TEST(an_edit_changes_what_it_names_and_nothing_else) {
    Random random = {(uint64_t)_i + 1996};
    const Level *level = sample_level(populated_sample((Game)_i));
    Run *owner = run_new(NULL);
    size_t done[KIND_COUNT] = {0};
    size_t guarded = 0;
    for (int n = 0; n < STEPS; n++) {
        static const Kind kinds[] = {PUT_ART, PUT_ART, PUT_ART,   RESKIN, RESKIN, RESKIN,
                                     PICTURE, PICTURE, PUT_ENTRY, LOAD,   REMOVE, OBJECT};
        Step step = {.run = run_new(NULL), .random = &random, .level = level};
        step.kind = kinds[pick(&step, COUNT_OF(kinds))];
        const Level *after = built_from(step.run, make_recipe(&step), level);
        if (!after) {
            guarded += reported(step.run, CHECK_SHARED_ART) + reported(step.run, CHECK_PAGE_FULL);
            run_free(step.run);
            continue;
        }
        compare_pictures(&step, after);
        compare_load_lists(&step, after);
        if (step.kind == PUT_ART) {
            compare_art(&step, after);
        }
        done[step.kind] += !bytes_equal(level->nsf, after->nsf);
        run_free(owner);
        owner = step.run;
        level = after;
    }
    run_free(owner);
    ck_assert_uint_gt(guarded, 3);
    for (size_t kind = 0; kind < KIND_COUNT; kind++) {
        ck_assert_msg(done[kind] > 0, "no edit of kind %zu changed anything", kind);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, an_edit_changes_what_it_names_and_nothing_else, GAME_CRASH1,
                        GAME_CRASH3 + 1);
}
