#include "preview/draw.h"

#include "preview/quads.h"
#include "preview/shade.h"
#include "tpage/texels.h"

#include <stdlib.h>

enum { MOST_FRAME_PIXELS = 8 << 20 };

/* What the quads ask of one axis. */
typedef struct {
    int64_t low, high;
    Scale finest;
    bool has_several_scales;
} Axis;

/* The pixels that a quad covers along one axis. */
typedef struct {
    unsigned first, count;
    bool is_mirrored;
} Stretch;

static bool is_finer(Scale a, Scale b) {
    return a.pixels * b.units > b.pixels * a.units;
}

static void axis_include(Axis *axis, int64_t start, int64_t length, unsigned texels) {
    Scale scale = {texels, llabs(length)};
    if (!axis->finest.units) {
        *axis = (Axis){start, start, scale, false};
    }
    axis->low = MIN(axis->low, MIN(start, start + length));
    axis->high = MAX(axis->high, MAX(start, start + length));
    axis->has_several_scales |= is_finer(scale, axis->finest) || is_finer(axis->finest, scale);
    axis->finest = is_finer(scale, axis->finest) ? scale : axis->finest;
}

/* Returns the most area that one frame's quads add up to. */
static int64_t measure(const Script *script, size_t animation, Axis *x, Axis *y) {
    size_t count = animation_frame_count(&script->animations.items[animation]);
    Arena scratch = {0};
    QuadList quads = {0};
    int64_t largest_area = 0;
    for (size_t frame = 0; frame < count; frame++) {
        int64_t area = 0;
        quads.count = 0;
        frame_quads(&scratch, script, animation, frame, &quads);
        for (size_t i = 0; i < quads.count; i++) {
            const Quad *quad = &quads.items[i];
            TextureView view = texture_view(&quad->frame->texture);
            axis_include(x, quad->left, quad->width, view.width);
            axis_include(y, quad->top, quad->height, view.height);
            area += llabs(quad->width * quad->height);
        }
        largest_area = MAX(largest_area, area);
    }
    arena_free(&scratch);
    return largest_area;
}

/* To the nearest pixel edge. */
static unsigned to_pixels(Scale scale, int64_t units) {
    return (unsigned)((units * scale.pixels + scale.units / 2) / MAX(scale.units, 1));
}

/* Halves the scale until a frame that covers the picture `layers` times is quick to draw. */
static void set_size(Stage *stage, int64_t width, int64_t height, int64_t layers) {
    for (;; stage->across.units *= 2, stage->down.units *= 2) {
        stage->width = MAX(to_pixels(stage->across, width), 1);
        stage->height = MAX(to_pixels(stage->down, height), 1);
        if (layers * stage->width * stage->height <= MOST_FRAME_PIXELS) {
            return;
        }
    }
}

Stage stage_of(const Script *script, size_t animation) {
    Stage stage = {script, animation, 1, 1, 0, 0, {1, 1}, {1, 1}, true, false};
    Axis x = {0};
    Axis y = {0};
    int64_t area = quad_source(script, animation) ? measure(script, animation, &x, &y) : 0;
    int64_t box_area = (x.high - x.low) * (y.high - y.low);
    if (box_area == 0) {
        return stage;
    }
    /* Text whose glyphs share one cell keeps that cell's shape, as a sprite keeps its own. */
    bool keeps_cell = script->animations.items[animation].type == ANIMATION_TEXT &&
                      !x.has_several_scales && !y.has_several_scales;
    Scale finest = is_finer(x.finest, y.finest) ? x.finest : y.finest;
    Scale largest = {LARGEST_STAGE, MAX(x.high - x.low, y.high - y.low)};
    stage.across = keeps_cell ? x.finest : finest;
    stage.down = keeps_cell ? y.finest : finest;
    if (is_finer(stage.across, (Scale){LARGEST_STAGE, x.high - x.low}) ||
        is_finer(stage.down, (Scale){LARGEST_STAGE, y.high - y.low})) {
        stage.across = stage.down = largest;
    }
    stage.is_empty = false;
    stage.left = x.low;
    stage.top = y.low;
    set_size(&stage, x.high - x.low, y.high - y.low, area / box_area);
    return stage;
}

static Stretch stretch_of(Scale scale, int64_t start, int64_t length) {
    unsigned first = to_pixels(scale, MIN(start, start + length));
    return (Stretch){first, to_pixels(scale, MAX(start, start + length)) - first, length < 0};
}

/* The texel under the middle of a pixel. */
static unsigned stretch_texel(Stretch stretch, unsigned pixel, unsigned texels) {
    unsigned step = stretch.is_mirrored ? stretch.count - 1 - pixel : pixel;
    return (2 * step + 1) * texels / (2 * stretch.count);
}

/* Bit 0 of a Crash 2/3 draw command turns the tint off. Only a raw record can set it. */
static Texture texture_as_tinted(const Texture *texture, Game game) {
    Texture result = *texture;
    if (texture->record && !game_info(game)->has_cells && (texture->record[3] & 1)) {
        result.red = result.green = result.blue = 0x80;
    }
    return result;
}

static void draw_quad(Image *image, const Stage *stage, const Quad *quad, const Page *page) {
    Texture texture = texture_as_tinted(&quad->frame->texture, stage->script->game);
    TextureView view = texture_view(&texture);
    Stretch across = stretch_of(stage->across, quad->left - stage->left, quad->width);
    Stretch down = stretch_of(stage->down, quad->top - stage->top, quad->height);
    if (stage->is_filled) {
        across = (Stretch){0, stage->width, false};
        down = (Stretch){0, stage->height, false};
    }
    for (unsigned y = 0; y < down.count; y++) {
        unsigned row = stretch_texel(down, y, view.height);
        for (unsigned x = 0; x < across.count; x++) {
            Point at = view_texel(&view, stretch_texel(across, x, view.width), row);
            Colour texel = texture_colour_at(page->bytes, &texture, at.x, at.y);
            Pixel *pixel = image_at(image, across.first + x, down.first + y);
            *pixel = shade_texel(&texture, texel, *pixel);
        }
    }
}

Image stage_draw(Arena *arena, const Stage *stage, size_t frame, const PageList *pages,
                 Pixel ground) {
    Image image = image_new(arena, stage->width, stage->height);
    for (size_t i = 0; i < (size_t)image.width * image.height; i++) {
        image.pixels[i] = ground;
    }
    const Animation *source = quad_source(stage->script, stage->animation);
    const Page *page = source && pages ? page_find(pages, source->eid) : NULL;
    if (page) {
        Arena scratch = {0};
        QuadList quads = {0};
        frame_quads(&scratch, stage->script, stage->animation, frame, &quads);
        for (size_t i = 0; i < quads.count; i++) {
            draw_quad(&image, stage, &quads.items[i], page);
        }
        arena_free(&scratch);
    }
    return image;
}

uint64_t stage_cost(const Stage *stage, size_t frame) {
    Arena scratch = {0};
    QuadList quads = {0};
    frame_quads(&scratch, stage->script, stage->animation, frame, &quads);
    uint64_t cost = (uint64_t)stage->width * stage->height;
    for (size_t i = 0; i < quads.count; i++) {
        cost += (uint64_t)(to_pixels(stage->across, llabs(quads.items[i].width)) + 1) *
                (to_pixels(stage->down, llabs(quads.items[i].height)) + 1);
    }
    arena_free(&scratch);
    return cost;
}
