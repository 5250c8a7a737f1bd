#include "art/page_full.h"

#include "base/text.h"

static void report_barred(Diag *diag, Span span, const Site *site, const Doubt *doubt) {
    EidName name = eid_name(site->page);
    diag_report(diag, CHECK_UNKNOWN_USE, span,
                "%s names page %s and %s, so no part of the page is known to be unused",
                eid_name(doubt->entry).text, name.text, doubt->reason);
    diag_cure(diag,
              "name a new page; or, if you know of room, write '#allow shared-art' and "
              "'#free [%s] x y w h'",
              name.text);
}

static void report_occupied(Diag *diag, Span span, const Site *site, bool is_surveyed) {
    EidName name = eid_name(site->page);
    diag_report(diag, CHECK_PAGE_FULL, span,
                "page %s exists already, with other content, and none of it is free", name.text);
    diag_cure(diag,
              "'#free [%s]' gives this art %s, and '#free [%s] x y w h' a part; or name a new page",
              name.text, is_surveyed ? "what no other entry uses" : "all of it", name.text);
    if (!is_surveyed) {
        diag_note(diag, (Span){0},
                  "models and scenery use pages too; with the level after --against, they are kept "
                  "clear");
    }
}

/* Names the first entry that keeps the art out of a #free area. */
static void note_other_user(Diag *diag, const Site *site, const UseList *uses,
                            const WordList *replaced) {
    for (size_t i = 0; i < uses->count; i++) {
        const Use *use = &uses->items[i];
        if (!words_hold(replaced, use->entry) &&
            (space_meets(&site->offered, texel_area(&use->texture)) ||
             space_meets(&site->offered, palette_area(&use->texture)))) {
            diag_note(diag, (Span){0},
                      "#free leaves out what other entries use, such as %s; 'crashspr preview' "
                      "maps the page, and '#allow shared-art' takes a named rectangle regardless",
                      user_name(diag->arena, use));
            return;
        }
    }
}

static void report_full(Diag *diag, Span span, const Site *site, const Placement *placement) {
    const Canvas *canvas = &placement->canvas;
    size_t needed = canvas_words_needed(canvas);
    size_t tiles = canvas->tiles.count - canvas->placed_tiles;
    size_t palettes = canvas->palettes.count - canvas->placed_palettes;
    bool is_deep = false;
    for (size_t i = canvas->placed_tiles; i < canvas->tiles.count; i++) {
        is_deep |= canvas->tiles.items[i].depth != DEPTH_4_BIT;
    }
    bool is_limited =
        site->has_free_lines ? !space_covers(&site->offered, page_area()) : site->is_shared;
    diag_report(diag, CHECK_PAGE_FULL, span,
                "the art for page %s needs %zu words of 16 bits, and %zu are free%s",
                eid_name(site->page).text, needed, placement->room,
                needed <= placement->room ? ", but not in pieces of the right shape" : "");
    diag_cure(diag, "%s%smove some animations to another page, or use fewer or smaller frames",
              is_limited ? "free more with #free, " : "",
              is_deep ? "halve the size with 'bits 4', " : "");
    diag_note(diag, (Span){0},
              "that is %zu different texture%s and %zu palette%s; a texture keeps inside one "
              "segment of 64 words, and a palette starts at a multiple of 16",
              tiles, plural(tiles), palettes, plural(palettes));
}

void report_no_room(Diag *diag, Span span, const Site *site, const Placement *placement,
                    const UsageMap *usage, const WordList *replaced) {
    const Doubt *doubt = usage && site->is_shared ? doubt_about(usage, site->page, replaced) : NULL;
    if (doubt && doubt->kind != DOUBT_UNKNOWN_TYPE && !space_size(&site->seized)) {
        report_barred(diag, span, site, doubt);
    } else if (site->is_shared && !site->has_free_lines && placement->room == 0) {
        report_occupied(diag, span, site, usage != NULL);
    } else {
        UseList uses = usage ? usage_of_page(usage, site->page) : (UseList){0};
        report_full(diag, span, site, placement);
        note_other_user(diag, site, &uses, replaced);
        if (site->is_shared && !site->has_free_lines) {
            diag_note(diag, (Span){0},
                      "other entries use the page too, so only the old art's room counts; "
                      "'#free [%s]' adds what none of them uses",
                      eid_name(site->page).text);
        }
    }
}
