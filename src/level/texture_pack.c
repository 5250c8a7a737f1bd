#include "level/texture_pack.h"

#include "base/buffer.h"
#include "compile/survey.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct PackPage {
    Eid eid;
    const uint8_t *bytes;
    UseList uses;
    Map known_uses;
    StringList levels;
} PackPage;

/* Whether the key is new to the map. It is then copied. */
static bool is_first(Map *map, const void *key, size_t size) {
    size_t number;
    bool is_new = !map_find(map, key, size, &number);
    if (is_new) {
        map_keep_first(map, arena_copy(map->arena, key, size), size, 0);
    }
    return is_new;
}

/* A page's header has its name, so the bytes alone tell it. */
static PackPage *page_like(TexturePack *pack, const Page *page) {
    size_t number = pack->pages.count;
    pack->page_numbers.arena = pack->arena;
    if (!map_find(&pack->page_numbers, page->bytes, PAGE_BYTES, &number)) {
        PackPage *kept = ARENA_NEW(pack->arena, PackPage, 1);
        *kept = (PackPage){.eid = page->eid,
                           .bytes = arena_copy(pack->arena, page->bytes, PAGE_BYTES),
                           .known_uses.arena = pack->arena};
        map_keep_first(&pack->page_numbers, kept->bytes, PAGE_BYTES, number);
        *ARRAY_PUSH(pack->arena, &pack->pages) = kept;
    }
    return pack->pages.items[number];
}

static void add_use(Arena *arena, PackPage *page, Use use) {
    TextureKey texture = texture_key(&use.texture);
    uint32_t key[4 + sizeof texture / sizeof(uint32_t)] = {use.entry, (uint32_t)use.animation,
                                                           use.texture.blend};
    memcpy(&key[3], &texture, sizeof texture);
    if (is_first(&page->known_uses, key, sizeof key)) {
        use.script = NULL;
        use.frame = NULL;
        use.texture.record = NULL;
        *ARRAY_PUSH(arena, &page->uses) = use;
    }
}

static void warn_of_missing_pictures(Run *run, const Level *level, const Doubt *doubt) {
    for (size_t i = 0; i < level->pages.count; i++) {
        Eid page = level->pages.items[i].eid;
        if (doubt_concerns(doubt, page)) {
            const LevelEntry *held = level_find_entry(level, doubt->entry);
            diag_report_as(
                run->diag, SEVERITY_WARNING, CHECK_UNKNOWN_USE,
                level_span(run->arena, level, held ? held->chunk : NO_CHUNK, doubt->entry),
                "%s names page %s and %s, so some of its pictures may be missing",
                eid_name(doubt->entry).text, eid_name(page).text, doubt->reason);
            diag_cure(run->diag, "check that the level is whole, and that the game is right");
            return;
        }
    }
}

void pack_add_level(TexturePack *pack, Run *run, const Level *level, const char *name) {
    UsageMap usage = survey_level(run->arena, level);
    name = arena_string(pack->arena, name);
    pack->level_count++;
    for (size_t p = 0; p < level->pages.count; p++) {
        PackPage *page = page_like(pack, &level->pages.items[p]);
        UseList uses = usage_of_page(&usage, page->eid);
        *ARRAY_PUSH(pack->arena, &page->levels) = name;
        for (size_t i = 0; i < uses.count; i++) {
            add_use(pack->arena, page, uses.items[i]);
        }
    }
    for (size_t i = 0; i < usage.doubts.count; i++) {
        warn_of_missing_pictures(run, level, &usage.doubts.items[i]);
    }
}

typedef struct {
    TexturePack *pack;
    Map file_numbers;
    /* Names without letter case; and each file's lines, users and levels. */
    Map names, facts;
} Collector;

/* Windows ignores letter case, which is all that some entries' names differ in. */
static bool claim_name(Collector *collector, const char *name) {
    char *folded = arena_string(collector->names.arena, name);
    for (char *at = folded; *at; at++) {
        *at = (char)(*at >= 'A' && *at <= 'Z' ? *at - 'A' + 'a' : *at);
    }
    return is_first(&collector->names, folded, strlen(folded));
}

/* The start of the digest keeps a name the same when other pictures come or go. */
static const char *name_file(Collector *collector, const Use *use, uint64_t digest) {
    static const char *const folders[] = {"sprites", "fonts", "fragments", "models", "scenery"};
    Arena *arena = collector->pack->arena;
    const char *stem = arena_printf(arena, "%s/%s", folders[use->kind], eid_name(use->entry).text);
    if (use->animation != NO_ANIMATION) {
        stem = arena_printf(arena, "%s-%zu-%03zu", stem, use->animation,
                            use->frame_number + (use->kind == USER_FONT ? ' ' : 0));
    }
    const char *name = arena_printf(arena, "%s-%06" PRIx64 ".png", stem, digest >> 40);
    return claim_name(collector, name) ? name
                                       : arena_printf(arena, "%s-%016" PRIx64 ".png", stem, digest);
}

static void print_place(Buffer *out, const PictureLine *line) {
    buffer_printf(out, "[%s] %u %u %u %d \"%016" PRIx64 "\"", eid_name(line->page).text,
                  depth_bits(line->depth), line->clut_x, line->clut_y, (int)line->blend,
                  line->digest);
    for (size_t i = 0; i < line->rectangles.count; i++) {
        TexelBox box = line->rectangles.items[i];
        buffer_printf(out, " %u %u %u %u", box.x, box.y, box.width, box.height);
    }
}

static bool is_new_fact(Collector *collector, Arena *scratch, size_t file, char kind,
                        const char *text) {
    const char *key = arena_printf(scratch, "%zu%c%s", file, kind, text);
    return is_first(&collector->facts, key, strlen(key));
}

static void add_picture(Collector *collector, const PackPage *page, PagePicture *picture) {
    TexturePack *pack = collector->pack;
    Arena scratch = {0};
    PictureLine *line = &picture->line;
    line->digest = picture_digest_in(line, page->bytes);
    size_t number = map_keep_first(&collector->file_numbers, &line->digest, sizeof line->digest,
                                   pack->files.count);
    if (number == pack->files.count) {
        const Use *first = picture->uses.items[0];
        *ARRAY_PUSH(pack->arena, &pack->files) =
            (PackFile){.name = name_file(collector, first, line->digest),
                       .kind = first->kind,
                       .page = page->bytes};
    }
    PackFile *file = &pack->files.items[number];
    Buffer place = {.arena = &scratch};
    print_place(&place, line);
    if (is_new_fact(collector, &scratch, number, 'p', buffer_text(&place))) {
        *ARRAY_PUSH(pack->arena, &file->lines) = line;
    }
    for (size_t i = 0; i < picture->uses.count; i++) {
        const char *user = user_name(&scratch, picture->uses.items[i]);
        if (is_new_fact(collector, &scratch, number, 'u', user)) {
            *ARRAY_PUSH(pack->arena, &file->users) = arena_string(pack->arena, user);
        }
    }
    for (size_t i = 0; i < page->levels.count; i++) {
        if (is_new_fact(collector, &scratch, number, 'l', page->levels.items[i])) {
            *ARRAY_PUSH(pack->arena, &file->levels) = page->levels.items[i];
        }
    }
    arena_free(&scratch);
}

static int by_kind_and_name(const void *left, const void *right) {
    const PackFile *a = left;
    const PackFile *b = right;
    return a->kind != b->kind ? (int)a->kind - (int)b->kind : strcmp(a->name, b->name);
}

void pack_finish(TexturePack *pack) {
    Arena scratch = {0};
    Collector collector = {pack, {.arena = &scratch}, {.arena = &scratch}, {.arena = &scratch}};
    for (size_t p = 0; p < pack->pages.count; p++) {
        const PackPage *page = pack->pages.items[p];
        PagePictures pictures = page_pictures(pack->arena, page->eid, &page->uses);
        for (size_t i = 0; i < pictures.count; i++) {
            add_picture(&collector, page, &pictures.items[i]);
        }
    }
    arena_free(&scratch);
    if (pack->files.count) {
        qsort(pack->files.items, pack->files.count, sizeof(PackFile), by_kind_and_name);
    }
}

Bytes pack_recipe(Arena *arena, const TexturePack *pack) {
    Buffer text = {.arena = arena};
    buffer_puts(&text, "// A texture pack. Edit the pictures, keep their sizes, and run 'crashspr "
                       "build' on this file.\n"
                       "// A line has the file, the page, bits, the palette's x and y, the blend "
                       "mode, a digest of the\n"
                       "// picture as it was exported, and x y w h of each of its rectangles.\n");
    for (size_t f = 0; f < pack->files.count; f++) {
        const PackFile *file = &pack->files.items[f];
        for (size_t i = 0; i < file->lines.count; i++) {
            buffer_printf(&text, "#picture \"%s\" ", file->name);
            print_place(&text, file->lines.items[i]);
            buffer_puts(&text, "\n");
        }
    }
    return buffer_bytes(&text);
}
