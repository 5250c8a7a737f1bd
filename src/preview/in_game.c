#include "preview/in_game.h"

#include "animator/behaviour.h"
#include "animator/code.h"
#include "tpage/texels.h"

/* The box on the screen that the figure fits. */
enum { FIGURE_WIDTH = 400, FIGURE_HEIGHT = 160 };

/* Where the picture lies, with the origin at 0, 0 and y down. */
typedef struct {
    double left, top, width, height;
} Extent;

static bool frames_fill_stage(const Animation *animation, const Stage *stage) {
    for (size_t i = 0; i < animation->frames.count; i++) {
        const Frame *frame = &animation->frames.items[i];
        if (!frame->is_blank && !frame->has_error) {
            TextureView view = texture_view(&frame->texture);
            if (view.width != stage->width || view.height != stage->height) {
                return false;
            }
        }
    }
    return true;
}

static double units_of(Scale scale, unsigned pixels) {
    return (double)pixels * (double)scale.units / (double)scale.pixels;
}

static void write_figure(Writer *writer, const Clip *clip, Extent picture, const char *label,
                         const char *caption) {
    double left = MIN(picture.left, 0);
    double top = MIN(picture.top, 0);
    double width = MAX(picture.left + picture.width, 0) - left;
    double height = MAX(picture.top + picture.height, 0) - top;
    double zoom = MIN(FIGURE_WIDTH / width, FIGURE_HEIGHT / height);
    buffer_printf(&writer->html,
                  "<figure><div class=\"loops\"><div class=\"dark\">"
                  "<div class=\"game\" style=\"--w:%.1fpx;aspect-ratio:%.4f\"><img %s "
                  "style=\"left:%.2f%%;top:%.2f%%;width:%.2f%%;height:%.2f%%\" "
                  "alt=\"%s in the game\"><i class=\"origin\" style=\"left:%.2f%%;top:%.2f%%\"></i>"
                  "</div></div></div><figcaption>%s</figcaption></figure>\n",
                  width * zoom, width / height,
                  clip_image_attributes(writer->arena, clip, GROUND_DARK),
                  100 * (picture.left - left) / width, 100 * (picture.top - top) / height,
                  100 * picture.width / width, 100 * picture.height / height, label,
                  100 * (0 - left) / width, 100 * (0 - top) / height, caption);
}

/* The entry that the script was read from, or NULL. */
static const Entry *entry_of(const Writer *writer, const Script *script) {
    const Level *level = writer->subject->level;
    const LevelEntry *held = level ? level_find_entry(level, script->eid) : NULL;
    return held ? &held->entry : writer->input->kind == FILE_ENTRY ? &writer->input->entry : NULL;
}

/* An entry that behaviours made has no other code, so they play all that it shows. */
static bool has_behaviour(Writer *writer, const Script *script, size_t animation) {
    const Entry *entry = entry_of(writer, script);
    if (entry) {
        return made_by_behaviours(entry);
    }
    for (size_t b = 0; b < script->behaviours.count; b++) {
        ShownAnimations shown =
            behaviour_animations(&writer->job_arena, script, &script->behaviours.items[b]);
        for (size_t i = 0; i < shown.count; i++) {
            if (shown.items[i] == &script->animations.items[animation]) {
                return true;
            }
        }
    }
    return false;
}

/* The game stretches every frame of a sprite over one square, which code may scale. */
static void write_sprite(Writer *writer, const Clip *clip, const char *stem, const char *label) {
    Stage stage = clip->stage;
    if (!frames_fill_stage(&stage.script->animations.items[stage.animation], &stage)) {
        stage.is_filled = true;
        const Clip *filled = clip_add(writer, &stage, clip->timeline,
                                      arena_printf(writer->arena, "%s-game", stem), true);
        if (filled->timeline.count < clip->timeline.count) {
            return;
        }
        clip = filled;
    }
    write_figure(writer, clip, (Extent){-1, -1, 2, 2}, label, "In the game, unless code scales it");
}

void in_game_write(Writer *writer, const Clip *texels, const char *stem, const char *label) {
    const Stage *stage = &texels->stage;
    AnimationType type = stage->script->animations.items[stage->animation].type;
    if (type == ANIMATION_SPRITE && has_behaviour(writer, stage->script, stage->animation)) {
        Extent centred = {-0.5 * stage->width, -0.5 * stage->height, stage->width, stage->height};
        write_figure(writer, texels, centred, label, "In the game");
    } else if (type == ANIMATION_SPRITE) {
        write_sprite(writer, texels, stem, label);
    } else if (type != ANIMATION_FONT) {
        Extent picture = {(double)stage->left, (double)stage->top,
                          units_of(stage->across, stage->width),
                          units_of(stage->down, stage->height)};
        write_figure(writer, texels, picture, label, "In the game");
    }
}
