#include "archive/gool.h"
#include "art/export.h"
#include "art/repaint.h"
#include "compile/entries.h"
#include "fuzz/shared.h"
#include "preview/draw.h"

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
        sheet_load(run, run->arena, fuzz_supply_art(run, folder), (Span){0}, &sheet)) {
        repaint_animation(run, &(Repaint){.sheet = &sheet}, animation, blank,
                          ARENA_NEW(run->arena, Patch, 1));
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

static bool read_aseprite(Run *run, const char *folder, Bytes input) {
    fuzz_supply_art(run, folder);
    fuzz_save(run, folder, "a.json", input);
    fuzz_compile(
        run, folder, DIALECT_SPR,
        bytes_of("#sprite A [PageT] #image \"a.json\" #font F [PageT] #image \"a.json\" tag \"t\" "
                 "#animator H #body B #tags A"));
    return run->diag->error_count == 0;
}

const FuzzTarget art_targets[] = {
    {"entry", read_entry}, {"tim", read_tim}, {"aseprite", read_aseprite}, {0}};
