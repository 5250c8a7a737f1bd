/* Names hold only letters, digits and _, so neither form needs escapes. JSON is written directly
 * because a tree of a million ticks would not fit in memory. */
#include "animator/trace.h"

static void write_line(Buffer *out, uint32_t tick, Shown shown, const char *animation,
                       bool has_layer) {
    buffer_printf(out, "%lu %s %s ", (unsigned long)tick, shown.body->name, shown.state->name);
    if (animation) {
        buffer_printf(out, "%s %u", animation, shown.frame);
    } else {
        buffer_puts(out, "- -");
    }
    if (has_layer) {
        buffer_printf(out, " %ld", (long)shown.layer);
    }
    buffer_u8(out, '\n');
}

static void write_object(Buffer *out, uint32_t tick, Shown shown, const char *animation,
                         bool has_layer) {
    buffer_printf(out, "%s\n  {\"tick\": %lu, \"body\": \"%s\", \"state\": \"%s\", ",
                  tick ? "," : "", (unsigned long)tick, shown.body->name, shown.state->name);
    if (animation) {
        buffer_printf(out, "\"animation\": \"%s\", \"frame\": %u", animation, shown.frame);
    } else {
        buffer_puts(out, "\"animation\": null, \"frame\": null");
    }
    if (has_layer) {
        buffer_printf(out, ", \"layer\": %ld", (long)shown.layer);
    }
    buffer_u8(out, '}');
}

bool trace_write(Diag *diag, const Script *script, Player player, uint32_t ticks, TraceForm form,
                 Buffer *out) {
    bool has_layer = player.animator->layers.count > 0;
    buffer_puts(out, form == TRACE_JSON ? "[" : "");
    for (uint32_t tick = 0; tick < ticks; tick++) {
        Shown shown = player_tick(&player);
        size_t number = shown.state->animation;
        const char *name = number == NO_ANIMATION ? NULL : script->animations.items[number].name;
        (form == TRACE_JSON ? write_object : write_line)(out, tick, shown, name, has_layer);
        if (out->size > LIMIT_TRACE_BYTES) {
            diag_report(diag, CHECK_LIMIT, player.animator->span, "the trace passes %d MB",
                        LIMIT_TRACE_BYTES >> 20);
            diag_cure(diag, "use --ticks %lu or fewer", (unsigned long)tick);
            return false;
        }
    }
    buffer_puts(out, form == TRACE_JSON ? "\n]\n" : "");
    return true;
}
