#include "art/import.h"

#include "archive/chunk.h"
#include "art/frames.h"

typedef struct {
    Canvas canvas;
    Space space;

    bool has_free_lines;
    /* One of them, if together they leave part of the page out. */
    const FreeLine *partial_line;
    bool has_failed;
} Target;

typedef struct {
    Run *run;
    const ImportOptions *options;
    ARRAY_OF(Target) targets;
    Map target_numbers;
    /* Those of every script in turn. */
    ARRAY_OF(Import) imports;
    size_t frame_count;
} Importer;

static Target *find_target(const Importer *importer, Eid eid) {
    size_t number;
    return map_find(&importer->target_numbers, &eid, sizeof eid, &number)
               ? &importer->targets.items[number]
               : NULL;
}

static bool within_limits(Importer *importer, const ImageLine *line, const Art *art, size_t each) {
    importer->frame_count +=
        art->frames.cels.count * each + art->pieces.count + art->frames.tags.count;
    if (importer->targets.count <= LIMIT_ART_PAGES && importer->frame_count <= LIMIT_DIRECTIVES) {
        return true;
    }
    diag_report(importer->run->diag, CHECK_LIMIT, line->span,
                "the art of this run makes too many pages or frames");
    diag_cure(importer->run->diag, "the limit is %d pages and %d frames; split the work",
              LIMIT_ART_PAGES, LIMIT_DIRECTIVES);
    return false;
}

static void add_import(Importer *importer, Script *script, const ImageLine *line) {
    Arena *arena = importer->run->arena;
    Animation *animation = &script->animations.items[line->animation];
    bool has_cells = game_info(script->game)->has_cells;
    bool has_free_sizes = !has_cells && check_set_has(script->allowed, CHECK_TEX_SIZE);
    const Art *art =
        art_convert(importer->run, importer->options->cache, line, animation->type, has_free_sizes);
    Import *import = ARRAY_PUSH(arena, &importer->imports);
    *import = (Import){.line = line, .art = art};
    if (!art || animation->has_error ||
        !within_limits(importer, line, art, animation->fragments_per_frame)) {
        animation->has_error = true;
        return;
    }
    import->canvas = map_keep_first(&importer->target_numbers, &animation->eid, sizeof(Eid),
                                    importer->targets.count);
    if (import->canvas == importer->targets.count) {
        ARRAY_PUSH(arena, &importer->targets)->canvas =
            (Canvas){.arena = arena,
                     .eid = animation->eid,
                     .game = script->game,
                     .span = line->span,
                     .may_turn = has_cells || !importer->options->for_gooc};
    }
    Canvas *canvas = &importer->targets.items[import->canvas].canvas;
    import->palette = canvas_add_palette(canvas, art);
    import->uses = ARENA_NEW(arena, TileUse, art->tiles.count);
    for (size_t i = 0; i < art->tiles.count; i++) {
        import->uses[i] = canvas_add_tile(canvas, &art->tiles.items[i], art->depth);
    }
}

static void release_free_areas(const Importer *importer, const Script *script) {
    for (size_t i = 0; i < script->free_areas.count; i++) {
        const FreeLine *line = &script->free_areas.items[i];
        Target *target = find_target(importer, line->page);
        if (target) {
            space_release(&target->space, (Area){line->x, line->y, line->width, line->height});
            target->has_free_lines = true;
            bool is_whole = space_free_words(&target->space) == PAGE_BYTES / 2;
            target->partial_line = is_whole ? NULL : line;
        }
    }
}

static void take_written_frames(const Importer *importer, const Script *script) {
    for (size_t a = 0; a < script->animations.count; a++) {
        const Animation *animation = &script->animations.items[a];
        Target *target = find_target(importer, animation->eid);
        for (size_t i = 0; target && i < animation->frames.count; i++) {
            const Frame *frame = &animation->frames.items[i];
            if (!frame->has_error && !frame->is_blank) {
                space_take(&target->space, texel_area(&frame->texture));
                space_take(&target->space, palette_area(&frame->texture));
            }
        }
    }
}

static void survey_space(Importer *importer, const Script *scripts, size_t script_count) {
    for (size_t i = 0; i < script_count; i++) {
        release_free_areas(importer, &scripts[i]);
    }
    for (size_t i = 0; i < importer->targets.count; i++) {
        Target *target = &importer->targets.items[i];
        if (!target->has_free_lines) {
            space_release(&target->space, (Area){0, 0, PAGE_ROW_WORDS, PAGE_ROWS});
        }
        space_take(&target->space, header_area());
    }
    for (size_t i = 0; i < script_count; i++) {
        take_written_frames(importer, &scripts[i]);
    }
}

static void report_occupied(Diag *diag, const Canvas *canvas) {
    EidName name = eid_name(canvas->eid);
    diag_report(diag, CHECK_PAGE_FULL, canvas->span,
                "page %s exists already, with other content, and none of it is free", name.text);
    diag_cure(diag,
              "'#free [%s]' gives all of it to this art, and '#free [%s] x y w h' a part; or name "
              "a new page",
              name.text, name.text);
    diag_note(diag, (Span){0},
              "models and scenery use pages too, so space that looks blank may not be");
}

static bool paint_target(const Importer *importer, Target *target, PageList *made) {
    enum { HEADER_BYTES = PAGE_HEADER_WORDS * 2 };
    Run *run = importer->run;
    Canvas *canvas = &target->canvas;
    const PageList *pages = importer->options->existing_pages;
    const Page *existing = pages ? page_find(pages, canvas->eid) : NULL;
    if (!canvas_arrange(canvas, &target->space)) {
        canvas_report_full(run->diag, canvas, &target->space, target->partial_line != NULL);
        return false;
    }
    uint8_t *bytes = existing && target->has_free_lines
                         ? arena_copy(run->arena, existing->bytes, PAGE_BYTES)
                         : arena_alloc(run->arena, PAGE_BYTES, 1);
    canvas_paint(canvas, bytes);
    if (existing && memcmp(bytes + HEADER_BYTES, existing->bytes + HEADER_BYTES,
                           PAGE_BYTES - HEADER_BYTES) == 0) {
        return true;
    }
    if (existing && !target->has_free_lines) {
        report_occupied(run->diag, canvas);
        return false;
    }
    if (!existing && target->partial_line) {
        diag_report_as(run->diag, SEVERITY_WARNING, CHECK_MISSING_PAGE, target->partial_line->span,
                       "page %s is not at hand, so a new one is made, blank outside the art",
                       eid_name(canvas->eid).text);
        diag_cure(run->diag,
                  "to keep the rest of the real page, name it or its level with --against");
    }
    page_seal(bytes, canvas->eid);
    *ARRAY_PUSH(run->arena, made) = (Page){canvas->eid, bytes};
    return true;
}

static void add_frames(const Importer *importer, Script *script, const Import *imports) {
    for (size_t first = 0, end = 0; first < script->images.count; first = end) {
        size_t number = imports[first].line->animation;
        while (end < script->images.count && imports[end].line->animation == number) {
            end++;
        }
        Animation *animation = &script->animations.items[number];
        const Target *target = find_target(importer, animation->eid);
        animation->has_error |= !target || target->has_failed;
        if (target && !animation->has_error) {
            add_art_frames(importer->run->diag, &target->canvas, imports + first, end - first,
                           animation);
        }
    }
}

void import_art(Run *run, const ImportOptions *options, Script *scripts, size_t script_count,
                PageList *made) {
    Importer importer = {.run = run, .options = options, .target_numbers.arena = run->arena};
    for (size_t s = 0; s < script_count; s++) {
        for (size_t i = 0; i < scripts[s].images.count; i++) {
            add_import(&importer, &scripts[s], &scripts[s].images.items[i]);
        }
    }
    art_cache_rest(options->cache);
    if (importer.imports.count == 0) {
        return;
    }
    survey_space(&importer, scripts, script_count);
    for (size_t i = 0; i < importer.targets.count; i++) {
        importer.targets.items[i].has_failed =
            !paint_target(&importer, &importer.targets.items[i], made);
    }
    for (size_t s = 0, first = 0; s < script_count; first += scripts[s++].images.count) {
        add_frames(&importer, &scripts[s], importer.imports.items + first);
    }
}
