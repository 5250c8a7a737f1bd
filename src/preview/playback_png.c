#include "preview/playback_png.h"

#include "image/png_write.h"
#include "preview/draw.h"
#include "preview/quads.h"

enum {
    MOST_SHOTS = 50000,
    MOST_PIXELS = 64 << 20,
};

/* Consecutive ticks that look the same. */
typedef struct {
    struct {
        size_t animation, frame;
    } picture;
    unsigned ticks;
} Shot;

/* In pixels from the object's origin. */
typedef struct {
    int64_t left, top, right, bottom;
} Box;

typedef struct {
    Diag *diag;
    const Script *script;
    const PageList *pages;
    ARRAY_OF(Shot) shots;
    /* For each animation; zeroed for one that is not shown. */
    Stage *stages;
    Box canvas;
    /* The animations lie too far apart to keep their origins together. */
    bool is_centred;
} Recording;

static void record(Recording *recording, Player player, uint32_t ticks) {
    Shot *shot = NULL;
    for (uint32_t tick = 0; tick < ticks && recording->shots.count <= MOST_SHOTS; tick++) {
        Shown shown = player_tick(&player);
        if (!shot || shot->picture.animation != shown.state->animation ||
            shot->picture.frame != shown.frame) {
            shot = ARRAY_PUSH(recording->diag->arena, &recording->shots);
            *shot = (Shot){{shown.state->animation, shown.frame}, 0};
        }
        shot->ticks++;
    }
}

static void warn_if_blank(const Recording *recording, size_t number) {
    const Animation *animation = &recording->script->animations.items[number];
    const Animation *source = quad_source(recording->script, number);
    if (!source) {
        diag_report_as(recording->diag, SEVERITY_NOTE, CHECK_ART, animation->span,
                       "'%s' has no picture to draw, so its ticks stay blank", animation->name);
    } else if (!page_find(recording->pages, source->eid) &&
               !diag_allows(recording->diag, CHECK_MISSING_PAGE)) {
        diag_report_as(recording->diag, SEVERITY_WARNING, CHECK_MISSING_PAGE, source->eid_span,
                       "there is no page %s, so '%s' stays blank", eid_name(source->eid).text,
                       animation->name);
        diag_cure(recording->diag, "name the page's file, or a level that has it, with --against");
    }
}

static Box box_of(const Recording *recording, const Stage *stage) {
    int64_t left = recording->is_centred ? -(int64_t)(stage->width / 2)
                                         : stage->left * stage->across.pixels / stage->across.units;
    int64_t top = recording->is_centred ? -(int64_t)(stage->height / 2)
                                        : stage->top * stage->down.pixels / stage->down.units;
    return (Box){left, top, left + stage->width, top + stage->height};
}

static Box box_round_stages(const Recording *recording) {
    Box all = {0, 0, 1, 1};
    bool is_first = true;
    for (size_t i = 0; i < recording->script->animations.count; i++) {
        if (recording->stages[i].script) {
            Box box = box_of(recording, &recording->stages[i]);
            all = is_first ? box
                           : (Box){MIN(all.left, box.left), MIN(all.top, box.top),
                                   MAX(all.right, box.right), MAX(all.bottom, box.bottom)};
            is_first = false;
        }
    }
    return all;
}

static void set_stages(Recording *recording) {
    recording->stages =
        ARENA_NEW(recording->diag->arena, Stage, recording->script->animations.count);
    for (size_t i = 0; i < recording->shots.count; i++) {
        size_t number = recording->shots.items[i].picture.animation;
        if (number != NO_ANIMATION && !recording->stages[number].script) {
            recording->stages[number] = stage_of(recording->script, number);
            warn_if_blank(recording, number);
        }
    }
    Box box = box_round_stages(recording);
    recording->is_centred = MAX(box.right - box.left, box.bottom - box.top) > LARGEST_STAGE;
    recording->canvas = box_round_stages(recording);
}

static uint64_t canvas_pixels(const Recording *recording) {
    return (uint64_t)((recording->canvas.right - recording->canvas.left) *
                      (recording->canvas.bottom - recording->canvas.top));
}

static bool is_within_limits(const Recording *recording, Span span) {
    uint64_t pixels = 0;
    unsigned long ticks = 0;
    for (size_t i = 0; i < recording->shots.count; i++) {
        const Shot *shot = &recording->shots.items[i];
        size_t number = shot->picture.animation;
        uint64_t drawn = number == NO_ANIMATION
                             ? 0
                             : stage_cost(&recording->stages[number], shot->picture.frame);
        pixels += MAX(canvas_pixels(recording), drawn / 2);
        if (pixels > MOST_PIXELS || i == MOST_SHOTS) {
            diag_report(recording->diag, CHECK_LIMIT, span,
                        "an animated PNG holds at most %d pictures and %d megapixels", MOST_SHOTS,
                        MOST_PIXELS >> 20);
            diag_cure(recording->diag, "use --ticks %lu or fewer", ticks);
            return false;
        }
        ticks += shot->ticks;
    }
    return true;
}

static Image draw_shot(const Recording *recording, const Shot *shot) {
    Box canvas = recording->canvas;
    Image image = image_new(recording->diag->arena, (unsigned)(canvas.right - canvas.left),
                            (unsigned)(canvas.bottom - canvas.top));
    if (shot->picture.animation != NO_ANIMATION) {
        const Stage *stage = &recording->stages[shot->picture.animation];
        Box box = box_of(recording, stage);
        Arena scratch = {0};
        Image drawn =
            stage_draw(&scratch, stage, shot->picture.frame, recording->pages, (Pixel){0});
        for (unsigned y = 0; y < drawn.height; y++) {
            memcpy(image_at(&image, (unsigned)(box.left - canvas.left),
                            (unsigned)(box.top - canvas.top) + y),
                   image_at(&drawn, 0, y), drawn.width * sizeof(Pixel));
        }
        arena_free(&scratch);
    }
    return image;
}

Bytes playback_png(Diag *diag, const Script *script, const PageList *pages, Player player,
                   uint32_t ticks) {
    Recording recording = {.diag = diag, .script = script, .pages = pages};
    record(&recording, player, ticks);
    set_stages(&recording);
    if (!is_within_limits(&recording, player.animator->span)) {
        return (Bytes){0};
    }
    size_t count = recording.shots.count;
    Image *images = ARENA_NEW(diag->arena, Image, count);
    unsigned *delays = ARENA_NEW(diag->arena, unsigned, count);
    Map seen = {.arena = diag->arena};
    for (size_t i = 0; i < count; i++) {
        const Shot *shot = &recording.shots.items[i];
        size_t first = map_keep_first(&seen, &shot->picture, sizeof shot->picture, i);
        images[i] = first == i ? draw_shot(&recording, shot) : images[first];
        delays[i] = shot->ticks;
    }
    return apng_encode(diag->arena, images, delays, count, TICKS_PER_SECOND);
}
