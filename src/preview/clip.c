#include "preview/clip.h"

#include "image/png_write.h"

enum {
    MOST_CLIP_PIXELS = 4 << 20,
    /* A frame's fixed cost, in pixels' worth of work. */
    FRAME_OVERHEAD = 512,
    WIDEST_STRIP = 8192,
    /* The boxes on the screen that pictures are enlarged to fit. */
    PLAYBACK_WIDTH = 400,
    PLAYBACK_HEIGHT = 160,
    CELL_WIDTH = 400,
    CELL_HEIGHT = 88,
    LARGEST_ZOOM = 12,
};

/* Both colours are exact in five bits, and the style sheet repeats them. */
static const struct {
    const char *name;
    Pixel colour;
} grounds[GROUND_COUNT] = {{"light", {0xD6, 0xD6, 0xDE, 0xFF}}, {"dark", {0x18, 0x18, 0x21, 0xFF}}};

static size_t frames_afforded(Writer *writer, const Stage *stage, Timeline timeline) {
    size_t area = (size_t)stage->width * stage->height;
    size_t most = MIN(MIN(timeline.count, MOST_CLIP_FRAMES), MOST_CLIP_PIXELS / area);
    size_t count = 0;
    do {
        uint64_t cost = stage_cost(stage, timeline.frames[count++]) + FRAME_OVERHEAD;
        writer->report->pixels += GROUND_COUNT * cost;
    } while (count < most && writer_has_room(writer));
    return count;
}

static Image join_frames(Arena *arena, const Image *frames, unsigned count, unsigned columns) {
    unsigned width = frames[0].width;
    unsigned height = frames[0].height;
    Image strip = image_new(arena, columns * width, (count + columns - 1) / columns * height);
    for (unsigned i = 0; i < count; i++) {
        for (unsigned y = 0; y < height; y++) {
            memcpy(image_at(&strip, i % columns * width, i / columns * height + y),
                   image_at(&frames[i], 0, y), width * sizeof(Pixel));
        }
    }
    return strip;
}

static void paint_clip(Arena *arena, const void *context, Bytes *pngs) {
    const Clip *clip = context;
    const Timeline *timeline = &clip->timeline;
    Image *images = ARENA_NEW(arena, Image, timeline->count);
    for (Ground ground = 0; ground < GROUND_COUNT; ground++) {
        for (size_t i = 0; i < timeline->count; i++) {
            images[i] = stage_draw(arena, &clip->stage, timeline->frames[i], clip->pages,
                                   grounds[ground].colour);
        }
        *pngs++ =
            apng_encode(arena, images, timeline->delays, timeline->count, timeline->per_second);
        if (clip->columns) {
            Image strip = join_frames(arena, images, (unsigned)timeline->count, clip->columns);
            *pngs++ = png_encode_quickly(arena, &strip);
        }
    }
}

const Clip *clip_add(Writer *writer, const Stage *stage, Timeline timeline, const char *stem,
                     bool has_strips) {
    Clip *clip = ARENA_NEW(&writer->job_arena, Clip, 1);
    *clip = (Clip){.stage = *stage, .timeline = timeline, .pages = &writer->input->pages};
    clip->timeline.count = frames_afforded(writer, stage, timeline);
    clip->columns =
        has_strips ? MIN((unsigned)clip->timeline.count, WIDEST_STRIP / stage->width) : 0;
    writer_add_job(writer, paint_clip, clip);
    for (Ground ground = 0; ground < GROUND_COUNT; ground++) {
        const char *name = grounds[ground].name;
        clip->loops[ground] = writer_add_picture(writer, stem, name);
        if (has_strips) {
            clip->strips[ground] =
                writer_add_picture(writer, stem, arena_printf(writer->arena, "strip-%s", name));
        }
    }
    return clip;
}

static unsigned zoom_to_fit(const Stage *stage, unsigned width, unsigned height) {
    return MAX(MIN(MIN(width / stage->width, height / stage->height), LARGEST_ZOOM), 1);
}

const char *clip_image_attributes(Arena *arena, const Clip *clip, Ground ground) {
    const char *source = arena_printf(arena, "src=\"%s\" loading=\"lazy\"", clip->loops[ground]);
    return clip->columns ? arena_printf(arena, "%s data-strip=\"%s\" data-columns=\"%u\"", source,
                                        clip->strips[ground], clip->columns)
                         : source;
}

void clip_write_loops(Writer *writer, const Clip *clip, const char *label) {
    const Stage *stage = &clip->stage;
    unsigned zoom = zoom_to_fit(stage, PLAYBACK_WIDTH, PLAYBACK_HEIGHT);
    buffer_printf(&writer->html, "<div class=\"loops\" style=\"--w:%upx\">", stage->width * zoom);
    for (Ground ground = 0; ground < GROUND_COUNT; ground++) {
        const char *name = grounds[ground].name;
        buffer_printf(&writer->html,
                      "<div class=\"%s\"><img %s width=\"%u\" height=\"%u\" "
                      "alt=\"%s on %s ground\"></div>",
                      name, clip_image_attributes(writer->arena, clip, ground), stage->width * zoom,
                      stage->height * zoom, label, name);
    }
    buffer_puts(&writer->html, "</div>\n");
}

/* Each cell shows its own part of the strip, so that a long one wraps in the window. */
void clip_write_strip(Writer *writer, const Clip *clip, const Caption *captions) {
    const Stage *stage = &clip->stage;
    unsigned zoom = zoom_to_fit(stage, CELL_WIDTH, CELL_HEIGHT);
    Buffer *html = &writer->html;
    buffer_printf(html, "<div class=\"strip\" style=\"--w:%upx;--h:%upx;--columns:%u",
                  stage->width * zoom, stage->height * zoom, clip->columns);
    for (Ground ground = 0; ground < GROUND_COUNT; ground++) {
        buffer_printf(html, ";--%s:url(%s)", grounds[ground].name, clip->strips[ground]);
    }
    buffer_puts(html, "\">\n");
    for (unsigned i = 0; i < clip->timeline.count; i++) {
        buffer_printf(html,
                      "<figure class=\"%s\" style=\"--x:%u;--y:%u\"><i></i><i></i>"
                      "<figcaption>%s</figcaption></figure>\n",
                      captions[i].class_name, i % clip->columns, i / clip->columns,
                      captions[i].text);
    }
    buffer_puts(html, "</div>\n");
}
