/* What decides the layout of one page: the art that asks for room, and who has which words. */
#ifndef CRASHSPR_ART_SITE_H
#define CRASHSPR_ART_SITE_H

#include "archive/words.h"
#include "art/convert.h"
#include "tpage/space.h"
#include "tpage/usage.h"

/* The art of an #image line. */
typedef struct {
    const Art *art;
    /* EID_NONE for a script without a name. */
    Eid entry;
    size_t animation;
    /* Its script has #free lines for this page; and waives shared-art. */
    bool has_free_lines, may_share;
} ArtRequest;

typedef struct {
    Eid page;
    Game game;
    /* A turned or mirrored frame may share another's texels. */
    bool may_turn;
    /* Those of one script follow each other. */
    ARRAY_OF(ArtRequest) requests;
    Map request_numbers;

    /* From the scripts: their #free areas, the rectangles that they take whoever uses them, and
     * their hand-written frames. */
    bool has_free_lines;
    Space offered, seized, written;

    /* From the levels: what the entries being replaced use, and what all others do. */
    Space own, others;
    /* The page exists, and others use it or may. */
    bool is_shared;
} Site;

/* Start as `SiteList sites = {.arena = arena};`. */
typedef struct {
    Arena *arena;
    ARRAY_OF(Site *) list;
    Map numbers;
} SiteList;

/* NULL if no art has asked for the page. */
Site *sites_find(const SiteList *sites, Eid page);
/* Adds the request unless it is there, and returns its number in the page's site. */
size_t sites_request(SiteList *sites, const Script *script, const ImageLine *line, const Art *art);
/* Enters the script's #free lines and hand-written frames in the sites that there are. */
void sites_read_script(const SiteList *sites, const Script *script);

/* Enters what one level, which need not have the page, uses of it. */
void site_read_level(Site *site, const UsageMap *usage, const uint8_t *page,
                     const WordList *replaced);

/* Whether `site` has every request of `part`. */
bool site_holds_requests(const Site *site, const Site *part);

/* An entry other than `replaced` that may use the page, or NULL. One that bars all of the page
 * comes before one that is only worth a warning. */
const Doubt *doubt_about(const UsageMap *usage, Eid page, const WordList *replaced);
/* Warns that a change to the page may show in that entry. */
void warn_of_doubt(Diag *diag, Span span, const Doubt *doubt, Eid page);

#endif
