#include "animator/trace.h"
#include "base/limits.h"
#include "base/text.h"
#include "cli/common.h"
#include "preview/playback_png.h"

/* Without --ticks, a run goes on for this long after its last event. */
enum { TICKS_AFTER_EVENTS = 2 * TICKS_PER_SECOND };

/* Gives 0 without the flag, or after a usage error. */
static uint32_t ticks_asked(Cli *cli) {
    const char *text = cli->options.ticks;
    if (!text) {
        return 0;
    }
    uint32_t ticks = 0;
    const char *digit = text;
    for (; *digit >= '0' && *digit <= '9' && ticks <= LIMIT_TICKS; digit++) {
        ticks = ticks * 10 + (uint32_t)(*digit - '0');
    }
    if (*digit || ticks < 1 || ticks > LIMIT_TICKS) {
        usage_error(cli, "--ticks takes a number from 1 to the limit of %d, not '%s'", LIMIT_TICKS,
                    text);
        return 0;
    }
    return ticks;
}

static uint32_t ticks_to_cover(Cli *cli, const EventList *events) {
    uint32_t last = events->count ? events->items[events->count - 1].tick : 0;
    if (last >= LIMIT_TICKS) {
        diag_report(cli->run->diag, CHECK_LIMIT, span_of_file(cli->run->arena, cli->options.events),
                    "an event at tick %lu lies past the limit of %d ticks", (unsigned long)last,
                    LIMIT_TICKS);
        diag_cure(cli->run->diag, "move it, or play the start alone with --ticks");
        return 0;
    }
    return MIN(last + TICKS_AFTER_EVENTS, LIMIT_TICKS);
}

static const Animator *find_animator(Diag *diag, const Script *script, const char *name) {
    enum { MOST_LISTED = 8 };
    size_t count = script->animators ? script->animators->count : 0;
    Buffer known = {.arena = diag->arena};
    for (size_t i = 0; i < count; i++) {
        const Animator *animator = &script->animators->items[i];
        if (strcmp(animator->name, name) == 0) {
            return animator;
        }
        if (i <= MOST_LISTED) {
            buffer_printf(&known, "%s%s", i ? ", " : "", i < MOST_LISTED ? animator->name : "...");
        }
    }
    diag_report(diag, CHECK_UNKNOWN_NAME, script->span, "there is no animator '%s'", name);
    if (count) {
        diag_cure(diag, "this script has %s", buffer_text(&known));
    } else {
        diag_cure(diag, "define one with #animator, in a .spr script");
    }
    return NULL;
}

static void write_run(Cli *cli, const Input *input, Player player, uint32_t ticks) {
    const Options *flags = &cli->options;
    const Script *script = &input->scripts.items[0];
    Diag *diag = cli->run->diag;
    if (flags->output) {
        diag->allowed = script->allowed;
        outputs_add(&cli->outputs, flags->output,
                    playback_png(diag, script, &input->pages, player, ticks));
    }
    if (flags->output && !flags->json) {
        cli_say(cli, "%s: %lu tick%s of %s", flags->output, (unsigned long)ticks, plural(ticks),
                player.animator->name);
    } else {
        trace_write(diag, script, player, ticks, flags->json ? TRACE_JSON : TRACE_TEXT,
                    &cli->results);
    }
}

static void play(Cli *cli, const Input *input, uint32_t ticks) {
    const Options *flags = &cli->options;
    Run *run = cli->run;
    if (input->kind != FILE_SCRIPT) {
        diag_report(run->diag, CHECK_FILE, span_of_file(run->arena, flags->operands.items[0]),
                    "this is not a script, so it has no animator to play");
        diag_cure(run->diag, "name the .spr script that has the #animator");
        return;
    }
    const Animator *animator =
        find_animator(run->diag, &input->scripts.items[0], flags->operands.items[1]);
    EventList events = {0};
    if (!animator || (flags->events && !events_read(run, animator, flags->events, &events))) {
        return;
    }
    ticks = ticks ? ticks : ticks_to_cover(cli, &events);
    if (ticks) {
        write_run(cli, input, player_new(animator, events), ticks);
    }
}

void command_play(Cli *cli) {
    const Options *flags = &cli->options;
    uint32_t ticks = ticks_asked(cli);
    if (flags->json && flags->output && strcmp(flags->output, "-") == 0) {
        usage_error(cli, "--json and -o - cannot share standard output");
    }
    if (cli->usage_error) {
        return;
    }
    Input input;
    if (cli_open_input(cli, &input)) {
        play(cli, &input, ticks);
    }
    input_close(&input);
}
