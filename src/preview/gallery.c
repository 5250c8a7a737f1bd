#include "preview/gallery.h"

#include "animator/animator.h"
#include "base/text.h"
#include "model/charset.h"
#include "preview/changes.h"
#include "preview/in_game.h"
#include "preview/quads.h"

/* Records hold no speed, so these are for the eye. They are milliseconds, as in Aseprite art. */
enum {
    DELAYS_PER_SECOND = 1000,
    FRAME_DELAY = 100,
    GLYPH_DELAY = 500,
    STRING_DELAY = 1500,
    LONGEST_DELAY = 65535,
};

typedef struct {
    bool has_error, has_warning;
} Verdict;

static Verdict verdict_of(const Animation *animation, size_t first, size_t count) {
    Verdict verdict = {0};
    for (size_t i = first; i < MIN(first + count, animation->frames.count); i++) {
        verdict.has_error |= animation->frames.items[i].has_error;
        verdict.has_warning |= animation->frames.items[i].has_warning;
    }
    return verdict;
}

static const char *verdict_class(Verdict verdict) {
    return verdict.has_error ? "error" : verdict.has_warning ? "warning" : "sound";
}

/* From the game's character set. */
static const char *game_text(Arena *arena, const char *text) {
    Buffer out = {.arena = arena};
    while (*text) {
        uint32_t code_point;
        size_t size = charset_decode(text, &code_point);
        if (size) {
            utf8_append(&out, code_point);
        } else {
            buffer_printf(&out, "<%02X>", (uint8_t)*text);
        }
        text += MAX(size, 1);
    }
    return html_text(arena, buffer_text(&out));
}

static Caption caption_of(Arena *arena, const Animation *animation, size_t frame) {
    size_t each = animation->type == ANIMATION_FRAGMENTS ? animation->fragments_per_frame : 1;
    const char glyph[] = {(char)(frame + ' '), 0};
    const char *text = "";
    if (animation->type == ANIMATION_TEXT) {
        text = game_text(arena, animation->text.strings.items[frame]);
    } else if (animation->type == ANIMATION_FONT && frame + ' ' <= UINT8_MAX) {
        text = game_text(arena, glyph);
    }
    return (Caption){verdict_class(verdict_of(animation, frame * each, each)),
                     *text ? arena_printf(arena, "%zu <code>%s</code>", frame, text)
                           : arena_printf(arena, "%zu", frame)};
}

/* In milliseconds, from the first behaviour that plays the animation with a `wait`; else 0. */
static unsigned wait_of(const Script *script, const Animation *animation) {
    for (size_t i = 0; i < script->behaviours.count; i++) {
        const Behaviour *behaviour = &script->behaviours.items[i];
        int64_t wait = behaviour->wait.is_given ? behaviour->wait.value : 0;
        if (wait > 0 && wait <= LONGEST_WAIT && strcmp(behaviour->name, animation->name) == 0) {
            return (unsigned)wait * DELAYS_PER_SECOND / TICKS_PER_SECOND;
        }
    }
    return 0;
}

static Timeline timeline_of(Arena *arena, const Script *script, const Animation *animation) {
    unsigned wait = wait_of(script, animation);
    size_t count = animation_frame_count(animation);
    size_t *frames = ARENA_NEW(arena, size_t, count);
    unsigned *delays = ARENA_NEW(arena, unsigned, count);
    unsigned usual = animation->type == ANIMATION_TEXT   ? STRING_DELAY
                     : animation->type == ANIMATION_FONT ? GLYPH_DELAY
                                                         : FRAME_DELAY;
    for (size_t i = 0; i < count; i++) {
        unsigned own = i < animation->durations.count ? animation->durations.items[i] : 0;
        frames[i] = i;
        delays[i] = wait ? wait : own ? MIN(own, LONGEST_DELAY) : usual;
    }
    return (Timeline){frames, delays, count, DELAYS_PER_SECOND};
}

static const char *reason_not_drawn(Writer *writer, const Script *script, size_t number) {
    const Animation *animation = &script->animations.items[number];
    const Animation *source = quad_source(script, number);
    if (animation->type == ANIMATION_VERTEX) {
        return "This animation moves a 3D model, which the preview does not draw.";
    }
    if (animation->type == ANIMATION_RAW) {
        return "These bytes are no known record.";
    }
    if (animation_frame_count(animation) == 0) {
        return animation->has_error ? "Its frames could not be made. The messages above say why."
                                    : "There are no frames to draw.";
    }
    if (!source) {
        return "Its font is not among these animations.";
    }
    if (page_find(&writer->input->pages, source->eid)) {
        return NULL;
    }
    return arena_printf(writer->arena,
                        "Page <b>%s</b> is not supplied. To see the pictures, add "
                        "<code>--against FILE</code> with the page or a level that holds it.",
                        html_text(writer->arena, eid_name(source->eid).text));
}

bool gallery_excuse(Writer *writer, const Script *script, size_t animation) {
    const char *reason = reason_not_drawn(writer, script, animation);
    if (reason) {
        buffer_printf(&writer->html, "<p class=\"absent\">%s</p>\n", reason);
    }
    return reason != NULL;
}

/* Lists each depth and blend mode in use once. */
static void write_modes(Buffer *html, const Animation *animation) {
    unsigned depths = 0;
    unsigned blends = 0;
    for (size_t i = 0; i < animation->frames.count; i++) {
        const Frame *frame = &animation->frames.items[i];
        if (!frame->has_error && frame_is_drawn(animation, frame)) {
            depths |= 1U << frame->texture.depth;
            blends |= 1U << frame->texture.blend;
        }
    }
    for (Depth depth = 0; depth < DEPTH_COUNT; depth++) {
        if (depths >> depth & 1) {
            buffer_printf(html, "<li>%u-bit</li>", depth_bits(depth));
        }
    }
    for (Blend blend = 0; blend <= BLEND_ADD_QUARTER; blend++) {
        if (blends >> blend & 1) {
            buffer_printf(html, "<li>%s</li>", blend_name(blend));
        }
    }
}

static void write_facts(Writer *writer, const Script *script, size_t number) {
    static const char *const units[] = {"byte", "frame", "frame", "glyph", "string", "frame"};
    const Animation *animation = &script->animations.items[number];
    const Animation *source = quad_source(script, number);
    Buffer *html = &writer->html;
    size_t count =
        animation->type == ANIMATION_RAW ? animation->raw.size : animation_frame_count(animation);
    buffer_printf(html, "<ul class=\"facts\"><li>%s</li><li>%zu %s%s</li>",
                  animation_type_name(animation->type), count, units[animation->type],
                  plural(count));
    write_modes(html, animation);
    if (source && source != animation) {
        buffer_printf(html, "<li>font %s</li>", html_text(writer->arena, source->name));
    }
    if (source) {
        buffer_printf(html, "<li><a href=\"#page-%08x\">page %s</a></li>", (unsigned)source->eid,
                      html_text(writer->arena, eid_name(source->eid).text));
    }
    buffer_printf(html, "<li>offset %zu</li>%s</ul>", animation->offset,
                  change_badge(writer, change_of_animation(writer, script, number)));
}

/* With no picture to stand under, strings are still worth reading. */
static void write_strings(Writer *writer, const Animation *animation) {
    size_t count = animation->text.strings.count;
    size_t shown = 0;
    for (; shown < count && writer_has_room(writer); shown++) {
        buffer_printf(&writer->html, "<p>%s</p>\n",
                      caption_of(writer->arena, animation, shown).text);
    }
    writer_leave_out(writer, count - shown, "string");
}

static void write_pictures(Writer *writer, const Script *script, size_t number, const char *stem) {
    const Animation *animation = &script->animations.items[number];
    Stage stage = stage_of(script, number);
    if (stage.is_empty) {
        buffer_puts(&writer->html, "<p class=\"absent\">None of its frames draws anything.</p>\n");
        write_strings(writer, animation);
        return;
    }
    Arena *arena = &writer->job_arena;
    Buffer *html = &writer->html;
    Timeline timeline = timeline_of(arena, script, animation);
    const Clip *clip = clip_add(writer, &stage, timeline, stem, true);
    const char *label = html_text(arena, animation->name);
    Caption *captions = ARENA_NEW(arena, Caption, clip->timeline.count);
    buffer_puts(html, "<div class=\"show\" data-delays=\"");
    for (size_t i = 0; i < clip->timeline.count; i++) {
        captions[i] = caption_of(arena, animation, i);
        buffer_printf(html, "%s%u", i ? " " : "", timeline.delays[i]);
    }
    buffer_puts(html, "\"><figure>");
    clip_write_loops(writer, clip, label);
    buffer_puts(html, "<figcaption>Texels</figcaption></figure>\n");
    in_game_write(writer, clip, stem, label);
    clip_write_strip(writer, clip, captions);
    buffer_puts(html, "</div>\n");
    writer_leave_out(writer, timeline.count - clip->timeline.count, "frame");
    writer_paint_batch(writer);
}

static void write_card(Writer *writer, size_t script_number, size_t number) {
    const Script *script = &writer->input->scripts.items[script_number];
    const Animation *animation = &script->animations.items[number];
    const char *stem =
        writer_stem(writer, arena_printf(writer->arena, "anim-%zu-%zu", script_number, number),
                    animation->name);
    Verdict verdict = verdict_of(animation, 0, animation->frames.count);
    verdict.has_error |= animation->has_error;
    buffer_printf(
        &writer->html,
        "<article class=\"%s\" id=\"anim-%zu-%zu\"><header><h3><small>%zu</small> %s</h3>",
        verdict_class(verdict), script_number, number, number,
        html_text(writer->arena, animation->name));
    write_facts(writer, script, number);
    buffer_puts(&writer->html, "</header>\n");
    if (gallery_excuse(writer, script, number)) {
        write_strings(writer, animation);
    } else {
        write_pictures(writer, script, number, stem);
    }
    buffer_puts(&writer->html, "</article>\n");
}

bool gallery_shows(const Writer *writer, const Script *script, size_t animation) {
    return !writer->subject->before || change_of_animation(writer, script, animation);
}

size_t gallery_count(const Writer *writer, const Script *script) {
    size_t count = 0;
    for (size_t i = 0; i < script->animations.count; i++) {
        count += gallery_shows(writer, script, i);
    }
    return count;
}

void gallery_write(Writer *writer, size_t script_number) {
    const Script *script = &writer->input->scripts.items[script_number];
    size_t left_out = 0;
    for (size_t i = 0; i < script->animations.count; i++) {
        if (!gallery_shows(writer, script, i)) {
            continue;
        }
        if (writer_has_room(writer)) {
            write_card(writer, script_number, i);
        } else {
            left_out++;
        }
    }
    writer_leave_out(writer, left_out, "animation");
}
