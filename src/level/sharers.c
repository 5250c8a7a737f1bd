#include "level/sharers.h"

#include "art/repaint_cut.h"
#include "tpage/palette_room.h"
#include "tpage/space.h"
#include "tpage/texels.h"

typedef struct {
    Repainter *repainter;
    const Reskin *request;
    const uint8_t *before, *after;
    Space changes;
    /* The repainted animation's different textures. */
    Map textures;
    size_t texture_count;
} Change;

static bool texels_change(const Change *change, const Texture *texture) {
    bool is_near = space_meets(&change->changes, texel_area(texture));
    for (unsigned y = texture->y; is_near && y < texture->y + texture->height; y++) {
        for (unsigned x = texture->x; x < texture->x + texture->width; x++) {
            if (texel_get(change->before, texture->depth, x, y) !=
                texel_get(change->after, texture->depth, x, y)) {
                return true;
            }
        }
    }
    return false;
}

static bool palette_changes(const Change *change, const Texture *texture) {
    return space_meets(&change->changes, palette_area(texture)) &&
           space_meets(&change->changes, palette_in_use(change->before, texture));
}

/* It shows all of the animation's textures and no others, in any order and orientation. */
static bool is_twin(const Change *change, const Use *uses, size_t count) {
    bool *is_shown = NULL;
    size_t shown_count = 0;
    for (size_t i = 0, number; i < count; i++) {
        TextureKey key = texture_key(&uses[i].texture);
        if (!uses[i].frame || !map_find(&change->textures, &key, sizeof key, &number)) {
            return false;
        }
        is_shown =
            is_shown ? is_shown : ARENA_NEW(change->textures.arena, bool, change->texture_count);
        shown_count += !is_shown[number];
        is_shown[number] = true;
    }
    return shown_count == change->texture_count;
}

static Span place_of_user(const Change *change, const Use *use) {
    Repainter *repainter = change->repainter;
    if (change->request->span.source->text) {
        return change->request->span;
    }
    if (use->frame) {
        const Entry *entry = edit_find_entry(repainter->edit, use->entry);
        return repainter_program(repainter, entry)->animations.items[use->animation].span;
    }
    const LevelEntry *held = level_find_entry(repainter->level, use->entry);
    return level_span(repainter->run->arena, repainter->level, held ? held->chunk : NO_CHUNK,
                      use->entry);
}

static void report_user(const Change *change, const Use *uses, size_t count) {
    const Reskin *request = change->request;
    Diag *diag = change->repainter->run->diag;
    if (is_twin(change, uses, count)) {
        diag_report_as(diag, SEVERITY_NOTE, CHECK_SHARED_ART, place_of_user(change, uses),
                       "%s is a twin, with the same texels and palette, and changes too",
                       user_name(diag->arena, uses));
        return;
    }
    bool shares_texels = false;
    bool shares_palette = false;
    for (size_t i = 0; !shares_texels && i < count; i++) {
        shares_texels = texels_change(change, &uses[i].texture);
        shares_palette = shares_palette || palette_changes(change, &uses[i].texture);
    }
    if (!shares_texels && !shares_palette) {
        return;
    }
    diag_report_as(diag, request->force ? SEVERITY_NOTE : SEVERITY_ERROR, CHECK_SHARED_ART,
                   place_of_user(change, uses),
                   "%s shares %s with the %s being repainted, and %s too",
                   user_name(diag->arena, uses), shares_texels ? "texels" : "the palette",
                   uses->frame ? "one" : "animation", request->force ? "changes" : "would change");
    if (!request->force) {
        diag_cure(diag, "%s goes on regardless%s",
                  reskin_option(request, "'force' at the end of the line", "--force"),
                  shares_texels
                      ? ""
                      : reskin_option(request, "; 'keep_palette' paints with the present colours",
                                      "; --keep-palette paints with the present colours"));
    }
}

void report_sharers(Repainter *repainter, const Reskin *request, const Animation *animation,
                    const uint8_t *before, const uint8_t *after) {
    Arena scratch = {0};
    Change change = {.repainter = repainter,
                     .request = request,
                     .before = before,
                     .after = after,
                     .changes = space_of_changes(before, after),
                     .textures.arena = &scratch};
    for (size_t i = 0; i < animation->frames.count; i++) {
        const Frame *frame = &animation->frames.items[i];
        TextureKey key = texture_key(&frame->texture);
        change.texture_count +=
            frame_is_drawn(animation, frame) &&
            map_keep_first(&change.textures, arena_copy(&scratch, &key, sizeof key), sizeof key,
                           change.texture_count) == change.texture_count;
    }
    UseList uses = repainter_uses(repainter, animation->eid);
    for (size_t first = 0, end = 0; first < uses.count; first = end) {
        const Use *use = &uses.items[first];
        while (end < uses.count && same_user(use, &uses.items[end])) {
            end++;
        }
        if (use->entry != request->entry || use->animation != request->number) {
            report_user(&change, use, end - first);
        }
    }
    arena_free(&scratch);
}
