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
        writer->pixels += GROUND_COUNT * cost;
    } while (count < most && writer_has_room(writer));
    return count;
}

Clip clip_draw(Writer *writer, const Stage *stage, Timeline timeline) {
    Clip clip = {.stage = stage, .timeline = timeline};
    clip.timeline.count = frames_afforded(writer, stage, timeline);
    for (size_t ground = 0; ground < GROUND_COUNT; ground++) {
        clip.images[ground] = ARENA_NEW(&clip.arena, Image, clip.timeline.count);
        for (size_t i = 0; i < clip.timeline.count; i++) {
            clip.images[ground][i] = stage_draw(&clip.arena, stage, timeline.frames[i],
                                                &writer->input->pages, grounds[ground].colour);
        }
    }
    return clip;
}

static unsigned zoom_to_fit(const Stage *stage, unsigned width, unsigned height) {
    return MAX(MIN(MIN(width / stage->width, height / stage->height), LARGEST_ZOOM), 1);
}

void clip_write_loops(Writer *writer, Clip *clip, const char *stem, const char *label) {
    const Stage *stage = clip->stage;
    const Timeline *timeline = &clip->timeline;
    unsigned zoom = zoom_to_fit(stage, PLAYBACK_WIDTH, PLAYBACK_HEIGHT);
    buffer_puts(&writer->html, "<div class=\"loops\">");
    for (size_t ground = 0; ground < GROUND_COUNT; ground++) {
        const char *name = grounds[ground].name;
        Bytes png = apng_encode(&clip->arena, clip->images[ground], timeline->delays,
                                timeline->count, timeline->per_second);
        buffer_printf(&writer->html,
                      "<div class=\"%s\"><img src=\"%s\" width=\"%u\" height=\"%u\" "
                      "alt=\"%s on %s ground\"></div>",
                      name, writer_add_picture(writer, stem, name, png), stage->width * zoom,
                      stage->height * zoom, label, name);
    }
    buffer_puts(&writer->html, "</div>\n");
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

/* Each cell shows its own part of the strip, so that a long one wraps in the window. */
void clip_write_strip(Writer *writer, Clip *clip, const char *stem, const Caption *captions) {
    const Stage *stage = clip->stage;
    unsigned count = (unsigned)clip->timeline.count;
    unsigned columns = MIN(count, WIDEST_STRIP / stage->width);
    unsigned zoom = zoom_to_fit(stage, CELL_WIDTH, CELL_HEIGHT);
    Buffer *html = &writer->html;
    buffer_printf(html, "<div class=\"strip\" style=\"--w:%upx;--h:%upx;--columns:%u",
                  stage->width * zoom, stage->height * zoom, columns);
    for (size_t ground = 0; ground < GROUND_COUNT; ground++) {
        Image strip = join_frames(&clip->arena, clip->images[ground], count, columns);
        const char *suffix = arena_printf(&clip->arena, "strip-%s", grounds[ground].name);
        buffer_printf(html, ";--%s:url(%s)", grounds[ground].name,
                      writer_add_picture(writer, stem, suffix, png_encode(&clip->arena, &strip)));
    }
    buffer_puts(html, "\">\n");
    for (unsigned i = 0; i < count; i++) {
        buffer_printf(html,
                      "<figure class=\"%s\" style=\"--x:%u;--y:%u\"><i></i><i></i>"
                      "<figcaption>%s</figcaption></figure>\n",
                      captions[i].class_name, i % columns, i / columns, captions[i].text);
    }
    buffer_puts(html, "</div>\n");
}
