#include "preview/states.h"

#include "animator/animator.h"
#include "base/text.h"
#include "preview/clip.h"
#include "preview/gallery.h"

typedef struct {
    Writer *writer;
    const Script *script;
    /* For each animation, measured when a state first shows it. */
    Stage *stages;
    size_t clips_written;
} Cast;

static void write_playback(Cast *cast, const State *state) {
    Writer *writer = cast->writer;
    Stage *stage = &cast->stages[state->animation];
    if (!stage->script) {
        *stage = stage_of(cast->script, state->animation);
    }
    size_t steps = state_step_count(state);
    size_t count = MIN(steps, MOST_CLIP_FRAMES);
    size_t *frames = ARENA_NEW(&writer->job_arena, size_t, count);
    unsigned *delays = ARENA_NEW(&writer->job_arena, unsigned, count);
    Timeline timeline = {frames, delays, count, TICKS_PER_SECOND};
    for (size_t i = 0; i < timeline.count; i++) {
        Step step = state_step(state, i);
        frames[i] = step.frame;
        delays[i] = step.wait;
    }
    const char *numbers = arena_printf(writer->arena, "state-%zu", cast->clips_written++);
    const Clip *clip =
        clip_add(writer, stage, timeline, writer_stem(writer, numbers, state->name), false);
    clip_write_loops(writer, clip, html_text(writer->arena, state->name));
    writer_leave_out(writer, steps - clip->timeline.count, "frame");
    writer_paint_batch(writer);
}

static void write_timing(Writer *writer, const Animator *animator, const State *state) {
    Buffer *html = &writer->html;
    buffer_printf(html, "<br>%s", state_manner(state));
    if (state->input != NO_INDEX) {
        buffer_printf(html, " %s", html_text(writer->arena, animator->inputs.items[state->input]));
        return;
    }
    if (state->waits) {
        buffer_puts(html, ", timed by the art");
    } else {
        buffer_printf(html, ", %u tick%s a frame", state->wait, plural(state->wait));
    }
    if (state->ending == END_ONCE && state->next != NO_INDEX) {
        buffer_printf(html, ", then %s",
                      html_text(writer->arena, animator->names.items[state->next].name));
    }
}

static void write_state(Cast *cast, const Animator *animator, const State *state) {
    Writer *writer = cast->writer;
    Buffer *html = &writer->html;
    bool is_hidden = state->animation == NO_ANIMATION;
    buffer_puts(html, "<figure>");
    if (is_hidden) {
        buffer_puts(html, "<p class=\"absent\">Hidden</p>");
    } else if (!gallery_excuse(writer, cast->script, state->animation)) {
        write_playback(cast, state);
    }
    buffer_printf(html, "<figcaption><b>%s</b>", html_text(writer->arena, state->name));
    if (!is_hidden) {
        const char *name = cast->script->animations.items[state->animation].name;
        buffer_printf(html, " <a href=\"#anim-0-%zu\">%s</a> %u to %u", state->animation,
                      html_text(writer->arena, name),
                      state->is_reversed ? state->last : state->first,
                      state->is_reversed ? state->first : state->last);
    }
    write_timing(writer, animator, state);
    buffer_puts(html, "</figcaption></figure>\n");
}

static void write_body(Cast *cast, const Animator *animator, const Body *body) {
    Writer *writer = cast->writer;
    buffer_printf(&writer->html,
                  "<article><header><h3>%s <small>%s</small></h3></header><div class=\"states\">\n",
                  html_text(writer->arena, animator->name), html_text(writer->arena, body->name));
    size_t shown = 0;
    for (; shown < body->states.count && writer_has_room(writer); shown++) {
        write_state(cast, animator, &body->states.items[shown]);
    }
    buffer_puts(&writer->html, "</div>");
    writer_leave_out(writer, body->states.count - shown, "state");
    buffer_puts(&writer->html, "</article>\n");
}

void states_write(Writer *writer, const Script *script) {
    if (!script->animators || script->animators->count == 0) {
        return;
    }
    Cast cast = {writer, script, ARENA_NEW(writer->arena, Stage, script->animations.count), 0};
    size_t left_out = 0;
    buffer_puts(&writer->html,
                "<h2>Animators</h2>\n<p class=\"hint\">Each state plays at its real speed of 30 "
                "ticks a second, and here starts again when it ends.</p>\n");
    for (size_t a = 0; a < script->animators->count; a++) {
        const Animator *animator = &script->animators->items[a];
        for (size_t i = 0; i < animator->bodies.count; i++) {
            if (writer_has_room(writer)) {
                write_body(&cast, animator, &animator->bodies.items[i]);
            } else {
                left_out += animator->bodies.items[i].states.count;
            }
        }
    }
    writer_leave_out(writer, left_out, "state");
}
