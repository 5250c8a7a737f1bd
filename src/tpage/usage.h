/* The page usage map: who uses each texel and palette. compile/survey.h fills it. */
#ifndef CRASHSPR_TPAGE_USAGE_H
#define CRASHSPR_TPAGE_USAGE_H

#include "base/map.h"
#include "model/script.h"
#include "tpage/page.h"

typedef enum { USER_SPRITE, USER_FONT, USER_FRAGMENTS, USER_MODEL, USER_SCENERY } UserKind;

/* One rectangle with its palette. It may reach past the page, be empty or have no valid depth. */
typedef struct {
    Texture texture;
    UserKind kind;
    /* EID_NONE for a script without a name. */
    Eid entry;
    /* For an animation's frame, which every drawn one has a use of its own for. Models and scenery
     * have NULL and NO_ANIMATION, and list each different texture once. */
    const Script *script;
    const Frame *frame;
    size_t animation, frame_number;
} Use;

typedef ARRAY_OF(Use) UseList;

typedef struct {
    Eid page;
    /* In the order of their entries, animations and frames. */
    UseList uses;
} PageUses;

typedef enum {
    DOUBT_DAMAGED_GEOMETRY,
    DOUBT_UNREAD_ANIMATIONS,
    DOUBT_UNKNOWN_TYPE,
} DoubtKind;

/* An entry whose uses cannot be known. It may use any page whose name occurs in its bytes. */
typedef struct {
    DoubtKind kind;
    Eid entry;
    /* Completes "NAME ...". */
    const char *reason;
    Bytes bytes;
} Doubt;

/* Start as `UsageMap map = {.arena = arena};`. */
typedef struct UsageMap {
    Arena *arena;
    /* In the order of their first uses. A level need not have them all. */
    ARRAY_OF(PageUses) pages;
    ARRAY_OF(Doubt) doubts;
    Map page_numbers;
} UsageMap;

void usage_add(UsageMap *map, Eid page, const Use *use);
/* Adds the script's drawn frames. The script must outlast the map and stay where it is. */
void usage_add_script(UsageMap *map, const Script *script);

/* Empty for a page that nothing uses. */
UseList usage_of_page(const UsageMap *map, Eid page);
bool doubt_concerns(const Doubt *doubt, Eid page);

/* "sprite", "font", "fragments", "model" or "scenery". */
const char *user_kind_name(UserKind kind);
/* "animation 2 of FruiC", "model WillG" or "scenery a0_9W". */
const char *user_name(Arena *arena, const Use *use);

/* Equal for two textures that show the same texels through the same palette. */
typedef struct {
    uint16_t depth, clut_x, clut_y, x, y, width, height;
} TextureKey;

static inline TextureKey texture_key(const Texture *texture) {
    bool has_palette = texture->depth < DEPTH_16_BIT;
    return (TextureKey){texture->depth,
                        has_palette ? texture->clut_x : 0,
                        has_palette ? texture->clut_y : 0,
                        texture->x,
                        texture->y,
                        texture->width,
                        texture->height};
}

static inline bool same_user(const Use *a, const Use *b) {
    return a->entry == b->entry && a->animation == b->animation;
}

#endif
