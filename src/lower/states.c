/* #state and #tags. */
#include "base/text.h"
#include "lexer/faults.h"
#include "lower/scope.h"

#include <inttypes.h>

static State new_state(const char *name, Span span) {
    return (State){.name = name,
                   .span = span,
                   .animation = NO_ANIMATION,
                   .wait = 1,
                   .passes = 1,
                   .ending = END_HOLD,
                   .next = NO_INDEX,
                   .input = NO_INDEX,
                   .step = 1};
}

static bool require_body(Scope *scope, Line *line) {
    if (scope->body != NO_INDEX) {
        return true;
    }
    if (!scope->is_body_excused) {
        diag_report(scope->diag, CHECK_SYNTAX, line->statement->word, "#%s belongs to no body",
                    directive_info(line->statement->directive)->name);
        diag_cure(scope->diag, "put #body NAME above it");
    }
    scope->is_body_excused = scope->states.is_incomplete = true;
    line->has_failed = true;
    return false;
}

/* A #state line replaces the state that #tags makes of the same name, wherever the two stand.
 * Returns the state's place in its body, or NO_INDEX if it was left out. */
static size_t add_state(Scope *scope, State state) {
    Arena *arena = scope->diag->arena;
    Body *body = &scope->animator->bodies.items[scope->body];
    state.name_index = names_intern(&scope->states, state.name, state.span);
    size_t place = map_keep_first(&body->by_name_index,
                                  arena_copy(arena, &state.name_index, sizeof state.name_index),
                                  sizeof state.name_index, body->states.count);
    if (place == body->states.count) {
        *ARRAY_PUSH(arena, &body->states) = state;
        return place;
    }
    State *earlier = &body->states.items[place];
    if (earlier->is_from_tags == state.is_from_tags) {
        report_second_definition(scope->diag, "state", state.name, state.span, earlier->span);
    } else if (earlier->is_from_tags) {
        *earlier = state;
        return place;
    }
    return NO_INDEX;
}

/* Gives NULL, and fails the line, if the animation's frames are not known. */
static const Animation *take_animation(Scope *scope, Line *line, Operand operand, size_t *number) {
    size_t name = names_take(scope->animations, line, operand);
    if (name == NO_INDEX) {
        return NULL;
    }
    *number = scope->animation_numbers[name];
    const Animation *animation = &scope->script->animations.items[*number];
    bool is_playable = animation->type != ANIMATION_FONT && animation->type != ANIMATION_RAW;
    if (!is_playable) {
        diag_report(scope->diag, CHECK_FRAME_RANGE, line_span(line, operand),
                    "'%s' is %s, which has no frames to play", animation->name,
                    animation->type == ANIMATION_FONT ? "a font" : "raw bytes");
        diag_cure(scope->diag, "name a #sprite, #fraganim, #anim or #text");
    }
    line->has_failed |= !is_playable || animation->has_error;
    return is_playable && !animation->has_error ? animation : NULL;
}

/* Gives -1 after an error. */
static int64_t take_frame(Line *line, Operand operand, const Animation *animation) {
    if (!is_given(operand) || !animation) {
        return -1;
    }
    size_t count = animation_frame_count(animation);
    if (operand.number >= 0 && operand.number < (int64_t)count) {
        return operand.number;
    }
    Diag *diag = line->diag;
    diag_report(diag, CHECK_FRAME_RANGE, line_span(line, operand), "'%s' has no frame %s",
                animation->name, span_text(diag->arena, line_span(line, operand)));
    if (count) {
        diag_cure(diag, "it has %zu frame%s: use a number from 0 to %zu", count, plural(count),
                  count - 1);
    } else {
        diag_cure(diag, "give it frames with #tex or #image");
    }
    line->has_failed = true;
    return -1;
}

static void take_range(Line *line, const Animation *animation, State *state) {
    const StateNode *node = &line->statement->state;
    int64_t first = take_frame(line, node->first, animation);
    int64_t last = take_frame(line, node->last, first < 0 ? NULL : animation);
    if (last >= 0 && last < first) {
        diag_report(line->diag, CHECK_FRAME_RANGE, line_span(line, node->last),
                    "the last frame comes before the first");
        diag_cure(line->diag, "to play backwards, write %" PRId64 " %" PRId64 " reverse", last,
                  first);
        line->has_failed = true;
    } else if (last >= 0) {
        state->first = (unsigned)first;
        state->last = (unsigned)last;
    }
}

static void take_from_tag(State *state, const Tag *tag) {
    state->first = (unsigned)tag->first;
    state->last = (unsigned)tag->last;
    state->is_reversed = tag->direction == PLAY_REVERSE || tag->direction == PLAY_PINGPONG_REVERSE;
    state->is_pingpong = tag->direction == PLAY_PINGPONG || tag->direction == PLAY_PINGPONG_REVERSE;
    state->ending = tag->repeat ? END_ONCE : END_LOOP;
    state->passes = MAX(tag->repeat, 1);
}

/* A short line can ask for a long list of waits, so such states are counted. */
static bool count_tag_state(Scope *scope, Line *line, Span span) {
    return has_room(line, span, (*scope->tag_count)++, LIMIT_TAG_STATES,
                    "states from tags in one script");
}

/* Rounds each frame's duration to ticks, and reports what the engine cannot do. */
static bool time_from_art(Diag *diag, const Animation *animation, State *state) {
    size_t count = state->last - state->first + 1;
    uint8_t *waits = ARENA_NEW(diag->arena, uint8_t, count);
    bool is_even = true;
    if (state->passes > LIMIT_PASSES) {
        diag_report(diag, CHECK_RANGE, state->span, "state '%s' cannot repeat %u times",
                    state->name, state->passes);
        diag_cure(diag, "give its tag at most %d repeats", LIMIT_PASSES);
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        size_t frame = state->first + i;
        unsigned duration =
            frame < animation->durations.count ? animation->durations.items[frame] : 0;
        uint64_t ticks = ((uint64_t)duration * TICKS_PER_SECOND + 500) / 1000;
        if (ticks > LONGEST_WAIT) {
            diag_report(diag, CHECK_WAIT, state->span,
                        "frame %zu of state '%s' lasts %u ms, over the engine's %d ticks", frame,
                        state->name, duration, LONGEST_WAIT);
            diag_cure(diag, "shorten it to %d ms, or give the state a #state line with a wait",
                      LONGEST_WAIT * 1000 / TICKS_PER_SECOND);
            return false;
        }
        waits[i] = (uint8_t)MAX(ticks, 1);
        is_even &= waits[i] == waits[0];
    }
    state->wait = waits[0];
    state->waits = is_even ? NULL : waits;
    return true;
}

static void take_tag(Line *line, Operand tag, const Animation *animation, State *state) {
    const char *name = tag.text;
    Suggestion suggestion = {.word = name};
    for (size_t i = 0; i < animation->tags.count; i++) {
        if (strcmp(animation->tags.items[i].name, name) == 0) {
            take_from_tag(state, &animation->tags.items[i]);
            return;
        }
    }
    diag_report(line->diag, CHECK_UNKNOWN_NAME, line_span(line, tag), "'%s' has no tag \"%s\"",
                animation->name, name);
    for (size_t i = 0; line->diag->latest && i < animation->tags.count; i++) {
        suggestion_offer(&suggestion, animation->tags.items[i].name);
    }
    if (suggestion.best) {
        diag_cure(line->diag, "did you mean \"%s\"?", suggestion.best);
    } else {
        diag_cure(line->diag, "tags come from an #image of an Aseprite file or its JSON export");
    }
    line->has_failed = true;
}

static void take_waits(Line *line, const StateNode *node, State *state) {
    size_t count = node->waits.count;
    size_t frames = state->last - state->first + 1;
    uint8_t *waits = ARENA_NEW(line->diag->arena, uint8_t, count);
    for (size_t i = 0; i < count; i++) {
        waits[i] = (uint8_t)line_number(line, node->waits.items[i], CHECK_WAIT, "the wait in ticks",
                                        1, LONGEST_WAIT);
    }
    state->wait = waits[0];
    if (count > 1 && count == frames) {
        state->waits = waits;
    } else if (count > 1 && !line->has_failed) {
        diag_report(
            line->diag, CHECK_WAIT,
            span_join(line_span(line, node->wait), line_span(line, node->waits.items[count - 1])),
            "there are %zu waits for %zu frame%s", count, frames, plural(frames));
        diag_cure(line->diag, "give one wait for all frames, or one for each");
        line->has_failed = true;
    }
}

/* The line's options and ending override those of its tag. */
static void take_manner(Line *line, const StateNode *node, State *state) {
    if (is_given(node->wait)) {
        take_waits(line, node, state);
    }
    state->is_reversed |= is_given(node->reverse);
    state->is_pingpong |= is_given(node->pingpong);
    bool was_endless = is_given(node->pingpong) || state->ending == END_LOOP;
    state->ending = node->has_ending ? node->ending : was_endless ? END_LOOP : state->ending;
    state->next_span = line_span(line, node->next);
    if (is_given(node->times)) {
        state->passes =
            (unsigned)line_number(line, node->passes, CHECK_RANGE, "times", 1, LIMIT_PASSES);
    } else if (state->is_pingpong && was_endless) {
        state->passes = 2;
    }
    state->passes = state->ending == END_LOOP ? 1 : state->passes;
    line_require(line, node->has_ending || was_endless || !is_given(node->first),
                 "the state's ending");
    if (is_given(node->times) && state->ending == END_LOOP && !line->is_broken) {
        diag_report(line->diag, CHECK_SYNTAX, line_span(line, node->times),
                    "a state that never ends cannot count its passes");
        diag_cure(line->diag, "end the line with hold or once, or remove 'times'");
        line->has_failed = true;
    }
}

void lower_state(Scope *scope, Line *line) {
    const StateNode *node = &line->statement->state;
    if (!require_body(scope, line) || !is_given(node->name)) {
        scope->states.is_incomplete = true;
        return;
    }
    State state = new_state(node->name.text, line_span(line, node->name));
    const Animation *animation =
        node->is_hidden ? NULL : take_animation(scope, line, node->animation, &state.animation);
    if (animation && is_given(node->tag)) {
        take_tag(line, node->tag, animation, &state);
    }
    take_range(line, animation, &state);
    if (is_given(node->input)) {
        state.is_reversed = state.is_pingpong = false;
        state.passes = 1;
        state.ending = END_HOLD;
        state.input = names_take(&scope->inputs, line, node->input);
        state.step = (int32_t)line_number(line, node->step, CHECK_RANGE, "step", 1, INT32_MAX);
    } else {
        take_manner(line, node, &state);
        if (animation && is_given(node->tag) && !is_given(node->wait) && !line->has_failed) {
            line->has_failed = !count_tag_state(scope, line, state.span) ||
                               !time_from_art(scope->diag, animation, &state);
        }
    }
    size_t place = add_state(scope, state);
    if (place != NO_INDEX && is_given(node->next) && !line->is_broken) {
        *ARRAY_PUSH(scope->diag->arena, &scope->successors) =
            (Successor){scope->body, place, node->next.text};
    }
}

/* A tag may be any text, but a state's name must be one that a script can spell. */
static const char *name_of_tag(Arena *arena, const char *tag) {
    bool needs_prefix = !*tag || (*tag >= '0' && *tag <= '9') || strcmp(tag, "when") == 0;
    char *name = arena_printf(arena, "%s%s", needs_prefix ? "_" : "", tag);
    for (char *c = name; *c; c++) {
        if (!((*c >= '0' && *c <= '9') || (*c >= 'a' && *c <= 'z') || (*c >= 'A' && *c <= 'Z'))) {
            *c = '_';
        }
    }
    return name;
}

void lower_tags(Scope *scope, Line *line) {
    Operand name = line->statement->names.items[0];
    size_t number = NO_ANIMATION;
    const Animation *animation =
        require_body(scope, line) ? take_animation(scope, line, name, &number) : NULL;
    if (animation && !animation->tags.count) {
        diag_report(scope->diag, CHECK_MISSING_STATE, line_span(line, name), "'%s' has no tags",
                    animation->name);
        diag_cure(scope->diag, "fill it by an #image of an Aseprite file that has tags");
        line->has_failed = true;
    }
    for (size_t i = 0; animation && !line->has_failed && i < animation->tags.count; i++) {
        const Tag *tag = &animation->tags.items[i];
        State state = new_state(name_of_tag(scope->diag->arena, tag->name), line_span(line, name));
        state.is_from_tags = true;
        state.animation = number;
        take_from_tag(&state, tag);
        size_t errors = scope->diag->error_count;
        add_state(scope, state);
        line->has_failed =
            scope->diag->error_count > errors || !count_tag_state(scope, line, state.span);
    }
    scope->states.is_incomplete |= line->has_failed;
}

void time_tagged_states(Scope *scope) {
    for (size_t i = 0; i < scope->animator->bodies.count; i++) {
        Body *body = &scope->animator->bodies.items[i];
        for (size_t j = 0; j < body->states.count; j++) {
            State *state = &body->states.items[j];
            if (state->is_from_tags) {
                const Animation *animation = &scope->script->animations.items[state->animation];
                scope->animator->has_error |= !time_from_art(scope->diag, animation, state);
            }
        }
    }
}
