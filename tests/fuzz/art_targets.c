#include "archive/gool.h"
#include "art/export.h"
#include "art/repaint.h"
#include "compile/entries.h"
#include "fuzz/shared.h"
#include "preview/draw.h"

#include <png.h>
#include <zlib.h>

static void use_pictures(Run *run, const char *folder, const Script *script) {
    static const uint8_t blank[PAGE_BYTES] = {[PAGE_ROW_BYTES] = 1};
    const Animation *animation = script->animations.items;
    PageList pages = {&(Page){animation->eid, blank}, 1, 1};
    Stage stage = stage_of(script, 0);
    Exported exported;
    Sheet sheet;
    /* Large pictures only make the fuzzer slow. */
    if (stage.width * stage.height > 128 * 128 || animation->frames.count > 16) {
        return;
    }
    stage_draw(run->arena, &stage, 0, &pages, (Pixel){0});
    if (export_animation(run->diag, animation, blank, &exported) &&
        sheet_open(run, run->arena, fuzz_supply_art(run, folder), &(ArtOptions){0}, (Span){0},
                   &sheet)) {
        Space rooms = animation_palette_rooms(animation, blank, &(UseList){0});
        repaint_animation(run, &(Reskin){0}, &sheet, animation, &rooms,
                          arena_copy(run->arena, blank, PAGE_BYTES));
    }
}

static bool read_entry(Run *run, const char *folder, Bytes input) {
    Entry entry;
    if (entry_parse(input, &entry) || entry.bytes.size > ENTRY_LARGEST - GOOL_BARE_SIZE) {
        return false;
    }
    entry_game(&entry);
    for (Game game = GAME_CRASH1; game <= GAME_CRASH3; game++) {
        Script script =
            script_from_entry(run->arena, &entry, game, span_of_file(run->arena, "entry"));
        script_check_records(run->diag, &script, NULL);
        fuzz_require_round_trip(run, folder, &script);
        if (script.animations.count) {
            use_pictures(run, folder, &script);
        }
    }
    return true;
}

static bool read_tim(Run *run, const char *folder, Bytes input) {
    fuzz_save(run, folder, "a.tim", input);
    fuzz_compile(run, folder, DIALECT_SPR,
                 bytes_of("#fraganim A [PageT] #image \"a.tim\" blend 0 bits 4 dither"));
    return run->diag->error_count == 0;
}

static bool read_sheet_json(Run *run, const char *folder, Bytes input) {
    fuzz_supply_art(run, folder);
    fuzz_save(run, folder, "a.json", input);
    fuzz_compile(
        run, folder, DIALECT_SPR,
        bytes_of("#sprite A [PageT] #image \"a.json\" #font F [PageT] #image \"a.json\" tag \"t\" "
                 "#animator H #body B #tags A"));
    return run->diag->error_count == 0;
}

/* With most of the limits used up beforehand, no input is large enough to be slow. */
static bool read_animation(Run *run, const char *folder, Bytes input, const char *name,
                           bool (*decode)(Decoded *decoded, Bytes file)) {
    enum { PIXELS_LEFT = 1 << 15, LAYER_PIXELS_LEFT = 1 << 18 };
    Decoded decoded = {.arena = run->arena,
                       .pixel_count = LIMIT_IMAGE_PIXELS - PIXELS_LEFT,
                       .layer_pixel_count = LIMIT_ART_PIXELS - LAYER_PIXELS_LEFT};
    bool is_read = decode(&decoded, input);
    REQUIRE(is_read == !decoded.fault);
    if (!is_read) {
        return false;
    }
    REQUIRE(decoded.frames.cels.count > 0);
    for (size_t i = 0; i < decoded.frames.tags.count; i++) {
        const Tag *tag = &decoded.frames.tags.items[i];
        REQUIRE(tag->first <= tag->last && tag->last < decoded.frames.cels.count);
    }
    fuzz_save(run, folder, name, input);
    fuzz_compile(run, folder, DIALECT_SPR,
                 bytes_of(arena_printf(run->arena,
                                       "#sprite A [PageT] #image \"%s\" keep_order key 0 "
                                       "#font F [PageT] #image \"%s\" layer \"hat\" tag \"walk\"",
                                       name, name)));
    return true;
}

static bool read_aseprite(Run *run, const char *folder, Bytes input) {
    return read_animation(run, folder, input, "a.aseprite", ase_decode);
}

static bool read_gif(Run *run, const char *folder, Bytes input) {
    return read_animation(run, folder, input, "a.gif", gif_decode);
}

/* The CRCs are put right first, or hardly any change would get past them. */
static bool read_png(Run *run, const char *folder, Bytes input) {
    uint8_t *file = arena_copy(run->arena, input.data, input.size);
    for (size_t at = 8; bytes_hold(input, at, 12);) {
        size_t size = png_get_uint_32(file + at);
        if (!bytes_hold(input, at + 12, size)) {
            break;
        }
        png_save_uint_32(file + at + 8 + size,
                         (png_uint_32)crc32(0, file + at + 4, (uInt)size + 4));
        at += 12 + size;
    }
    return read_animation(run, folder, (Bytes){file, input.size}, "a.png", png_decode);
}

const FuzzTarget art_targets[] = {{"entry", read_entry},
                                  {"tim", read_tim},
                                  {"sheet-json", read_sheet_json},
                                  {"aseprite", read_aseprite},
                                  {"gif", read_gif},
                                  {"png", read_png},
                                  {0}};
