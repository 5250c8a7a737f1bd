#include "art/import.h"

#include "archive/chunk.h"
#include "art/frames.h"
#include "art/page_full.h"

#include <stdlib.h>

/* What this run keeps beside each site. */
typedef struct {
    /* The first line whose art goes there. */
    Span span;
    /* NULL after an error. */
    const Placement *placement;
    /* It is the build's common one, whose requests have other numbers. */
    bool is_common;
} Target;

typedef struct {
    Run *run;
    const ImportOptions *options;
    Script *scripts;
    size_t script_count;
    WordList replaced;
    SiteList sites;
    ARRAY_OF(Target) targets;
    /* For each script, one for each of its #image lines. */
    Import **imports;
    size_t frame_count;
} Importer;

WordList replaced_entries(Arena *arena, const Script *scripts, size_t script_count) {
    WordList names = {0};
    for (size_t i = 0; i < script_count; i++) {
        if (scripts[i].has_name) {
            *ARRAY_PUSH(arena, &names) = scripts[i].eid;
        }
    }
    return names;
}

static bool within_limits(Importer *importer, const ImageLine *line, const Art *art,
                          const Animation *animation) {
    size_t pages = importer->targets.count + !sites_find(&importer->sites, animation->eid);
    importer->frame_count += art->frames.cels.count * animation->fragments_per_frame +
                             art->pieces.count + art->frames.tags.count;
    if (pages <= LIMIT_ART_PAGES && importer->frame_count <= LIMIT_DIRECTIVES) {
        return true;
    }
    diag_report(importer->run->diag, CHECK_LIMIT, line->span,
                "the art of this run makes too many pages or frames");
    diag_cure(importer->run->diag, "the limit is %d pages and %d frames; split the work",
              LIMIT_ART_PAGES, LIMIT_DIRECTIVES);
    return false;
}

static const Art *convert_line(Run *run, ArtCache *cache, const Script *script,
                               const ImageLine *line) {
    bool has_free_sizes =
        !game_info(script->game)->has_cells && check_set_has(script->allowed, CHECK_TEX_SIZE);
    return art_convert(run, cache, line, script->animations.items[line->animation].type,
                       has_free_sizes);
}

static Import add_import(Importer *importer, Script *script, const ImageLine *line) {
    Animation *animation = &script->animations.items[line->animation];
    const Art *art = convert_line(importer->run, importer->options->cache, script, line);
    if (!art || animation->has_error || !within_limits(importer, line, art, animation)) {
        animation->has_error = true;
        return (Import){.line = line};
    }
    sites_request(&importer->sites, script, line, art);
    if (importer->targets.count < importer->sites.list.count) {
        ARRAY_PUSH(importer->run->arena, &importer->targets)->span = line->span;
    }
    return (Import){.line = line, .art = art};
}

static int by_name(const void *left, const void *right) {
    const Script *a = *(const Script *const *)left;
    const Script *b = *(const Script *const *)right;
    return a->eid != b->eid ? (a->eid > b->eid) - (a->eid < b->eid) : (a > b) - (a < b);
}

/* A wildcard may give the scripts in any order, which must not change the pages. */
static Script **in_name_order(Arena *arena, Script *scripts, size_t count) {
    Script **sorted = ARENA_NEW(arena, Script *, count + 1);
    for (size_t i = 0; i < count; i++) {
        sorted[i] = &scripts[i];
    }
    qsort((void *)sorted, count, sizeof(Script *), by_name);
    return sorted;
}

static void gather(const ImportOptions *options, Script **scripts, size_t count) {
    CommonLayouts *layouts = options->layouts;
    for (size_t s = 0; s < count; s++) {
        for (size_t i = 0; i < scripts[s]->images.count; i++) {
            const ImageLine *line = &scripts[s]->images.items[i];
            Run *run = run_new(layouts->run);
            const Art *art = convert_line(run, options->cache, scripts[s], line);
            if (!art) {
                /* The level's own turn reports it. */
                run_free(run);
                continue;
            }
            run_absorb(layouts->run, run);
            if (layouts->sites.list.count < LIMIT_ART_PAGES) {
                sites_request(&layouts->sites, scripts[s], line, art);
            }
        }
    }
    for (size_t s = 0; s < count; s++) {
        sites_read_script(&layouts->sites, scripts[s]);
    }
}

static size_t site_number(const SiteList *sites, Eid page) {
    size_t number = SIZE_MAX;
    map_find(&sites->numbers, &page, sizeof page, &number);
    return number;
}

static bool harms_others(const Site *site, const Placement *placement, const uint8_t *page) {
    Arena scratch = {0};
    Space changes = space_of_changes(page, placement_paint(&scratch, placement, page));
    arena_free(&scratch);
    space_take_all(&changes, &site->seized);
    size_t count = space_size(&changes);
    space_take_all(&changes, &site->others);
    return space_size(&changes) < count;
}

/* The layout for all levels; or else one for this level that keeps clear of the others' uses. */
static const Placement *place_for_all_levels(const Importer *importer, const Site *site,
                                             const uint8_t *page, const UseList *uses,
                                             Target *target) {
    CommonLayouts *layouts = importer->options->layouts;
    const Site *common = layouts ? sites_find(&layouts->sites, site->page) : NULL;
    if (!common) {
        return NULL;
    }
    while (layouts->placements.count < layouts->sites.list.count) {
        *ARRAY_PUSH(layouts->sites.arena, &layouts->placements) = NULL;
    }
    const Placement **known = &layouts->placements.items[site_number(&layouts->sites, site->page)];
    *known = *known ? *known : place_art(layouts->sites.arena, common, page, uses);
    target->is_common = (*known)->fits && site_holds_requests(common, site) &&
                        !(page && harms_others(site, *known, page));
    if (target->is_common) {
        return *known;
    }
    Site wary = *site;
    space_add_all(&wary.others, &common->others);
    const Placement *placement = place_art(importer->run->arena, &wary, page, uses);
    return placement->fits ? placement : NULL;
}

static void warn_of_missing_page(const Importer *importer, const Site *site) {
    const FreeLine *last = NULL;
    for (size_t s = 0; s < importer->script_count; s++) {
        for (size_t i = 0; i < importer->scripts[s].free_areas.count; i++) {
            const FreeLine *line = &importer->scripts[s].free_areas.items[i];
            last = line->page == site->page ? line : last;
        }
    }
    if (last && !space_covers(&site->offered, page_area())) {
        Diag *diag = importer->run->diag;
        diag_report_as(diag, SEVERITY_WARNING, CHECK_MISSING_PAGE, last->span,
                       "page %s is not at hand, so a new one is made, blank outside the art",
                       eid_name(site->page).text);
        diag_cure(diag, "to keep the rest of the real page, name it or its level with --against");
    }
}

static void paint_page(const Importer *importer, const Site *site, const Target *target,
                       const uint8_t *page, PageList *made) {
    Run *run = importer->run;
    const UsageMap *usage = importer->options->usage;
    uint8_t *bytes = placement_paint(run->arena, target->placement, page);
    if (page && memcmp(bytes, page, PAGE_BYTES) == 0) {
        return;
    }
    const Doubt *doubt = page && usage ? doubt_about(usage, site->page, &importer->replaced) : NULL;
    if (doubt) {
        warn_of_doubt(run->diag, target->span, doubt, site->page);
    } else if (!page) {
        warn_of_missing_page(importer, site);
    }
    page_seal(bytes, site->page);
    *ARRAY_PUSH(run->arena, made) = (Page){site->page, bytes};
}

static void lay_out(const Importer *importer, Site *site, Target *target, PageList *made) {
    const ImportOptions *options = importer->options;
    const Page *existing =
        options->existing_pages ? page_find(options->existing_pages, site->page) : NULL;
    const uint8_t *page = existing ? existing->bytes : NULL;
    UseList uses = {0};
    site->may_turn = game_info(site->game)->has_cells || !options->for_gooc;
    if (options->usage) {
        uses = usage_of_page(options->usage, site->page);
        site_read_level(site, options->usage, page, &importer->replaced);
    } else {
        site->is_shared = page != NULL;
    }
    const Placement *placement = place_for_all_levels(importer, site, page, &uses, target);
    placement = placement ? placement : place_art(importer->run->arena, site, page, &uses);
    if (!placement->fits) {
        report_no_room(importer->run->diag, target->span, site, placement, options->usage,
                       &importer->replaced);
        return;
    }
    target->placement = placement;
    paint_page(importer, site, target, page, made);
}

static void add_frames(Importer *importer, Script *script, Import *imports) {
    for (size_t first = 0, end = 0; first < script->images.count; first = end) {
        size_t number = imports[first].line->animation;
        while (end < script->images.count && imports[end].line->animation == number) {
            end++;
        }
        Animation *animation = &script->animations.items[number];
        size_t site = site_number(&importer->sites, animation->eid);
        const Target *target = site == SIZE_MAX ? NULL : &importer->targets.items[site];
        animation->has_error |= !target || !target->placement;
        if (!target || !target->placement || animation->has_error) {
            continue;
        }
        SiteList *sites = target->is_common ? &importer->options->layouts->sites : &importer->sites;
        for (Import *import = imports + first; import < imports + end; import++) {
            PlacedArt placed =
                target->placement->arts[sites_request(sites, script, import->line, import->art)];
            import->uses = placed.uses;
            import->palette = placed.palette;
        }
        add_art_frames(importer->run->diag, &target->placement->canvas, imports + first,
                       end - first, animation);
    }
}

void import_art(Run *run, const ImportOptions *options, Script *scripts, size_t script_count,
                PageList *made) {
    Script **sorted = in_name_order(run->arena, scripts, script_count);
    if (options->layouts && options->layouts->is_gathering) {
        gather(options, sorted, script_count);
        art_cache_rest(options->cache);
        return;
    }
    Importer importer = {.run = run,
                         .options = options,
                         .scripts = scripts,
                         .script_count = script_count,
                         .replaced = replaced_entries(run->arena, scripts, script_count),
                         .sites.arena = run->arena,
                         .imports = ARENA_NEW(run->arena, Import *, script_count + 1)};
    for (size_t s = 0; s < script_count; s++) {
        importer.imports[s] = ARENA_NEW(run->arena, Import, sorted[s]->images.count + 1);
        for (size_t i = 0; i < sorted[s]->images.count; i++) {
            importer.imports[s][i] = add_import(&importer, sorted[s], &sorted[s]->images.items[i]);
        }
    }
    art_cache_rest(options->cache);
    for (size_t s = 0; importer.targets.count && s < script_count; s++) {
        sites_read_script(&importer.sites, sorted[s]);
    }
    for (size_t i = 0; i < importer.targets.count; i++) {
        lay_out(&importer, importer.sites.list.items[i], &importer.targets.items[i], made);
    }
    for (size_t s = 0; s < script_count; s++) {
        add_frames(&importer, sorted[s], importer.imports[s]);
    }
}
