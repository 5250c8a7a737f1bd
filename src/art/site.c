#include "art/site.h"

#include "tpage/palette_room.h"

typedef struct {
    uint64_t art, entry, animation;
} RequestKey;

Site *sites_find(const SiteList *sites, Eid page) {
    size_t number;
    return map_find(&sites->numbers, &page, sizeof page, &number) ? sites->list.items[number]
                                                                  : NULL;
}

static bool frees_part_of(const Script *script, Eid page) {
    for (size_t i = 0; i < script->free_areas.count; i++) {
        if (script->free_areas.items[i].page == page) {
            return true;
        }
    }
    return false;
}

size_t sites_request(SiteList *sites, const Script *script, const ImageLine *line, const Art *art) {
    Arena *arena = sites->numbers.arena = sites->arena;
    Eid page = script->animations.items[line->animation].eid;
    Site *site = sites_find(sites, page);
    if (!site) {
        site = ARENA_NEW(arena, Site, 1);
        site->page = page;
        site->game = script->game;
        site->may_turn = true;
        site->request_numbers.arena = arena;
        map_keep_first(&sites->numbers, &site->page, sizeof page, sites->list.count);
        *ARRAY_PUSH(arena, &sites->list) = site;
    }
    Eid entry = script->has_name ? script->eid : EID_NONE;
    RequestKey key = {(uintptr_t)art, entry, line->animation};
    size_t number = site->requests.count;
    if (!map_find(&site->request_numbers, &key, sizeof key, &number)) {
        map_keep_first(&site->request_numbers, arena_copy(arena, &key, sizeof key), sizeof key,
                       number);
        *ARRAY_PUSH(arena, &site->requests) =
            (ArtRequest){art, entry, line->animation, frees_part_of(script, page),
                         check_set_has(script->allowed, CHECK_SHARED_ART)};
    }
    return number;
}

bool site_holds_requests(const Site *site, const Site *part) {
    bool holds = true;
    for (size_t i = 0, number; holds && i < part->requests.count; i++) {
        const ArtRequest *request = &part->requests.items[i];
        RequestKey key = {(uintptr_t)request->art, request->entry, request->animation};
        holds = map_find(&site->request_numbers, &key, sizeof key, &number);
    }
    return holds;
}

void sites_read_script(const SiteList *sites, const Script *script) {
    for (size_t i = 0; i < script->free_areas.count; i++) {
        const FreeLine *line = &script->free_areas.items[i];
        Area area = {line->x, line->y, line->width, line->height};
        Site *site = sites_find(sites, line->page);
        if (!site) {
            continue;
        }
        site->has_free_lines = true;
        space_add(&site->offered, area);
        if (line->has_rectangle && check_set_has(script->allowed, CHECK_SHARED_ART)) {
            space_add(&site->seized, area);
        }
    }
    for (size_t a = 0; a < script->animations.count; a++) {
        const Animation *animation = &script->animations.items[a];
        Site *site = sites_find(sites, animation->eid);
        for (size_t i = 0; site && i < animation->frames.count; i++) {
            const Frame *frame = &animation->frames.items[i];
            if (!frame->has_error && !frame->is_blank) {
                space_add_texture(&site->written, &frame->texture);
            }
        }
    }
}

const Doubt *doubt_about(const UsageMap *usage, Eid page, const WordList *replaced) {
    const Doubt *found = NULL;
    for (size_t i = 0; i < usage->doubts.count; i++) {
        const Doubt *doubt = &usage->doubts.items[i];
        bool is_graver =
            !found || (found->kind == DOUBT_UNKNOWN_TYPE && doubt->kind != DOUBT_UNKNOWN_TYPE);
        if (is_graver && !words_hold(replaced, doubt->entry) && doubt_concerns(doubt, page)) {
            found = doubt;
        }
    }
    return found;
}

void warn_of_doubt(Diag *diag, Span span, const Doubt *doubt, Eid page) {
    diag_report_as(diag, SEVERITY_WARNING, CHECK_UNKNOWN_USE, span,
                   "%s names page %s and %s, so it may show what changes there",
                   eid_name(doubt->entry).text, eid_name(page).text, doubt->reason);
    diag_cure(diag, "look at the level in the game; art on a new page is always safe");
}

void site_read_level(Site *site, const UsageMap *usage, const uint8_t *page,
                     const WordList *replaced) {
    UseList uses = usage_of_page(usage, site->page);
    bool is_replaced = false;
    for (size_t i = 0; i < uses.count; i++) {
        const Use *use = &uses.items[i];
        if (i == 0 || use->entry != use[-1].entry) {
            is_replaced = use->frame && words_hold(replaced, use->entry);
        }
        if (!is_replaced) {
            space_add_texture(&site->others, &use->texture);
            site->is_shared |= page != NULL;
        } else if (page) {
            space_add(&site->own, texel_area(&use->texture));
            space_add(&site->own, palette_room(page, &use->texture, &(UseList){0}));
        }
    }
    const Doubt *doubt = page ? doubt_about(usage, site->page, replaced) : NULL;
    site->is_shared |= doubt != NULL;
    if (doubt && doubt->kind != DOUBT_UNKNOWN_TYPE) {
        space_add(&site->others, page_area());
    }
}
