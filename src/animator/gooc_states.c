/* A subroutine for each state. It sets animseq and animframe, which counts frames in 256ths. */
#include "animator/gooc_writer.h"

static void write_chosen_frame(const GoocWriter *writer, const State *state) {
    Buffer *out = writer->out;
    const char *input = writer->names.inputs[state->input];
    const char *band =
        state->step == 1 ? input : arena_printf(out->arena, "%s / %ld", input, (long)state->step);
    buffer_printf(out,
                  "\tif (%s < 0) {\n\t\tanimframe = %u.0\n"
                  "\t} else if (%s > %u) {\n\t\tanimframe = %u.0\n"
                  "\t} else {\n\t\tanimframe = (%u + %s) << 8\n\t}\n",
                  input, state->first, band, state->last - state->first, state->last, state->first,
                  band);
}

static void write_timed_frame(const GoocWriter *writer, const State *state) {
    Buffer *out = writer->out;
    const char *step = writer->names.step;
    unsigned reach = state->last - state->first;
    /* A ping-pong is measured from the end at which it turns, any other from where it starts. */
    bool is_from_last = state->is_reversed != state->is_pingpong;
    if (!reach) {
        buffer_printf(out, "\tanimframe = %u.0\n", state->first);
        return;
    }
    buffer_printf(out, "\tanimframe = (%u %c ", is_from_last ? state->last : state->first,
                  is_from_last ? '-' : '+');
    if (state->is_pingpong) {
        buffer_printf(out, "abs(%s %% %u - %u)", step, 2 * reach, reach);
    } else if (state->passes > 1) {
        buffer_printf(out, "%s %% %u", step, reach + 1);
    } else {
        buffer_puts(out, step);
    }
    buffer_puts(out, ") << 8\n");
}

static void write_advance(const GoocWriter *writer, const Body *body, const State *state) {
    Buffer *out = writer->out;
    const GoocNames *names = &writer->names;
    size_t next = state_successor(body, state);
    const char *ending = state->ending == END_LOOP   ? names->loop
                         : state->ending == END_HOLD ? names->hold
                                                     : names->states[next];
    size_t steps = state_step_count(state);
    unsigned reach = state->last - state->first;
    for (unsigned i = 0; state->waits && i < reach; i++) {
        if (state->waits[i] != state->waits[i + 1]) {
            buffer_printf(out, "\tif (animframe <= %u.0) { %s(%u, %zu, %s); return }\n",
                          state->first + i, names->advance, state->waits[i], steps, ending);
        }
    }
    buffer_printf(out, "\t%s(%u, %zu, %s)\n", names->advance,
                  state->waits ? state->waits[reach] : state->wait, steps, ending);
}

static void write_state(const GoocWriter *writer, const Body *body, const State *state,
                        const char *name) {
    Buffer *out = writer->out;
    buffer_printf(out, "\nsub %s() {\n", name);
    if (state->animation == NO_ANIMATION) {
        buffer_puts(out, "\tanimseq = 0\n");
    } else {
        buffer_printf(out, "\tanimseq = getanim(%s)\n",
                      writer->script->animations.items[state->animation].name);
    }
    if (state->input != NO_INDEX) {
        write_chosen_frame(writer, state);
    } else {
        write_timed_frame(writer, state);
        write_advance(writer, body, state);
    }
    buffer_puts(out, "}\n");
}

const char *gooc_write_body(GoocWriter *writer, const Body *body) {
    Buffer *out = writer->out;
    const char *name = gooc_name(writer, "Play_", body->name);
    const char *prefix = arena_printf(out->arena, "Play_%s_", body->name);
    Buffer dispatch = {.arena = out->arena};
    for (size_t i = 0; i < body->states.count; i++) {
        const State *state = &body->states.items[i];
        const char *play = gooc_name(writer, prefix, state->name);
        write_state(writer, body, state, play);
        buffer_printf(&dispatch, "\tif (%s == %s) { %s(); return }\n", writer->names.shown,
                      writer->names.states[state->name_index], play);
    }
    buffer_printf(out, "\nsub %s() {\n%s}\n", name, buffer_text(&dispatch));
    return name;
}
