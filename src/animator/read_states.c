/* #state and #tags lines. */
#include "animator/reader.h"
#include "base/text.h"
#include "lexer/faults.h"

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

static bool require_body(AnimatorReader *reader, Cursor *cursor) {
    if (reader->body != NO_INDEX) {
        return true;
    }
    if (!reader->is_body_excused) {
        diag_report(reader->diag, CHECK_SYNTAX, cursor->statement->span, "#%s belongs to no body",
                    directive_info(cursor->statement->directive)->name);
        diag_cure(reader->diag, "put #body NAME above it");
    }
    reader->is_body_excused = reader->states.is_incomplete = true;
    cursor->is_lost = cursor->has_failed = true;
    return false;
}

/* A #state line replaces the state that #tags makes of the same name, wherever the two stand.
 * Returns the state's place in its body, or NO_INDEX if it was left out. */
static size_t add_state(AnimatorReader *reader, State state) {
    Arena *arena = reader->diag->arena;
    Body *body = &reader->animator->bodies.items[reader->body];
    state.name_index = names_intern(&reader->states, state.name, state.span);
    size_t place = map_keep_first(&body->by_name_index,
                                  arena_copy(arena, &state.name_index, sizeof state.name_index),
                                  sizeof state.name_index, body->states.count);
    if (place == body->states.count) {
        *ARRAY_PUSH(arena, &body->states) = state;
        return place;
    }
    State *earlier = &body->states.items[place];
    if (earlier->is_from_tags == state.is_from_tags) {
        report_second_definition(reader->diag, "state", state.name, state.span, earlier->span);
    } else if (earlier->is_from_tags) {
        *earlier = state;
        return place;
    }
    return NO_INDEX;
}

/* Gives NULL, and fails the line, if the animation's frames are not known. */
static const Animation *take_animation(AnimatorReader *reader, Cursor *cursor, size_t *number) {
    size_t name = names_take(reader->animations, cursor);
    if (name == NO_INDEX) {
        return NULL;
    }
    *number = reader->animation_numbers[name];
    const Animation *animation = &reader->script->animations.items[*number];
    bool is_playable = animation->type != ANIMATION_FONT && animation->type != ANIMATION_RAW;
    if (!is_playable) {
        diag_report(reader->diag, CHECK_FRAME_RANGE, cursor_span(cursor),
                    "'%s' is %s, which has no frames to play", animation->name,
                    animation->type == ANIMATION_FONT ? "a font" : "raw bytes");
        diag_cure(reader->diag, "name a #sprite, #fraganim, #anim or #text");
    }
    cursor->has_failed |= !is_playable || animation->has_error;
    return is_playable && !animation->has_error ? animation : NULL;
}

/* Gives -1 after an error. */
static int64_t take_frame(Cursor *cursor, const Animation *animation, const char *what) {
    const Token *token = cursor_take(cursor, TOKEN_NUMBER, what);
    if (!token || !animation) {
        return -1;
    }
    size_t count = animation_frame_count(animation);
    if (token->number >= 0 && token->number < (int64_t)count) {
        return token->number;
    }
    Diag *diag = cursor->diag;
    diag_report(diag, CHECK_FRAME_RANGE, cursor_span(cursor), "'%s' has no frame %s",
                animation->name, span_text(diag->arena, cursor_span(cursor)));
    if (count) {
        diag_cure(diag, "it has %zu frame%s: use a number from 0 to %zu", count, plural(count),
                  count - 1);
    } else {
        diag_cure(diag, "give it frames with #tex or #image");
    }
    cursor->has_failed = true;
    return -1;
}

static void read_range(Cursor *cursor, const Animation *animation, State *state) {
    int64_t first = take_frame(cursor, animation, "the first frame");
    int64_t last = take_frame(cursor, first < 0 ? NULL : animation, "the last frame");
    if (last >= 0 && last < first) {
        diag_report(cursor->diag, CHECK_FRAME_RANGE, cursor_span(cursor),
                    "the last frame comes before the first");
        diag_cure(cursor->diag, "to play backwards, write %" PRId64 " %" PRId64 " reverse", last,
                  first);
        cursor->has_failed = true;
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
static bool count_tag_state(AnimatorReader *reader, Span span) {
    return has_room(reader->diag, span, (*reader->tag_count)++, LIMIT_TAG_STATES,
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

static void read_tag(Cursor *cursor, const Animation *animation, State *state) {
    const char *name = cursor_string(cursor, "the tag's name");
    if (cursor->is_lost || !animation) {
        return;
    }
    Suggestion suggestion = {.word = name};
    for (size_t i = 0; i < animation->tags.count; i++) {
        if (strcmp(animation->tags.items[i].name, name) == 0) {
            take_from_tag(state, &animation->tags.items[i]);
            return;
        }
    }
    diag_report(cursor->diag, CHECK_UNKNOWN_NAME, cursor_span(cursor), "'%s' has no tag \"%s\"",
                animation->name, name);
    for (size_t i = 0; cursor->diag->latest && i < animation->tags.count; i++) {
        suggestion_offer(&suggestion, animation->tags.items[i].name);
    }
    if (suggestion.best) {
        diag_cure(cursor->diag, "did you mean \"%s\"?", suggestion.best);
    } else {
        diag_cure(cursor->diag, "tags come from an #image of an Aseprite JSON export");
    }
    cursor->has_failed = true;
}

static void read_waits(Cursor *cursor, State *state) {
    ARRAY_OF(uint8_t) waits = {0};
    Span span = cursor_span(cursor);
    size_t frames = state->last - state->first + 1;
    do {
        *ARRAY_PUSH(cursor->diag->arena, &waits) =
            (uint8_t)cursor_number(cursor, CHECK_WAIT, "the wait in ticks", 1, LONGEST_WAIT);
    } while (cursor_sees(cursor, TOKEN_NUMBER));
    state->wait = waits.items[0];
    if (waits.count > 1 && waits.count == frames) {
        state->waits = waits.items;
    } else if (waits.count > 1 && !cursor->has_failed) {
        diag_report(cursor->diag, CHECK_WAIT, span_join(span, cursor_span(cursor)),
                    "there are %zu waits for %zu frame%s", waits.count, frames, plural(frames));
        diag_cure(cursor->diag, "give one wait for all frames, or one for each");
        cursor->has_failed = true;
    }
}

/* What a #state line has said so far. */
typedef struct {
    bool has_wait, has_reverse, has_pingpong, has_times, has_ending;
    Span times_span;
    const char *next;
} Manner;

static bool take_option(Cursor *cursor, const char *word, bool *is_given) {
    bool is_taken = !*is_given && cursor_take_word(cursor, word);
    *is_given |= is_taken;
    return is_taken;
}

static void read_options(Cursor *cursor, State *state, Manner *manner) {
    for (;;) {
        if (take_option(cursor, "wait", &manner->has_wait)) {
            read_waits(cursor, state);
        } else if (take_option(cursor, "reverse", &manner->has_reverse)) {
            state->is_reversed = true;
        } else if (take_option(cursor, "pingpong", &manner->has_pingpong)) {
            state->is_pingpong = true;
            state->ending = END_LOOP;
        } else if (take_option(cursor, "times", &manner->has_times)) {
            manner->times_span = cursor_span(cursor);
            state->passes = (unsigned)cursor_number(cursor, CHECK_RANGE, "times", 1, LIMIT_PASSES);
        } else {
            return;
        }
    }
}

static void read_ending(Cursor *cursor, State *state, Manner *manner) {
    bool was_endless = state->ending == END_LOOP;
    if (take_option(cursor, "loop", &manner->has_ending)) {
        state->ending = END_LOOP;
    } else if (take_option(cursor, "hold", &manner->has_ending)) {
        state->ending = END_HOLD;
    } else if (take_option(cursor, "once", &manner->has_ending)) {
        state->ending = END_ONCE;
        if (cursor_sees(cursor, TOKEN_NAME)) {
            manner->next = cursor_name(cursor, "the next state");
            state->next_span = cursor_span(cursor);
        }
    }
    if (state->ending == END_LOOP) {
        state->passes = 1;
    } else if (state->is_pingpong && was_endless && !manner->has_times) {
        state->passes = 2;
    }
}

static void read_manner(Cursor *cursor, State *state, Manner *manner, bool needs_ending) {
    read_options(cursor, state, manner);
    read_ending(cursor, state, manner);
    if (needs_ending && !manner->has_ending && !manner->has_pingpong) {
        const char *what = "loop, pingpong, hold or once";
        const Token *word =
            cursor_take(cursor, TOKEN_NAME, cursor_has_more(cursor) ? what : "the state's ending");
        if (word) {
            diag_report(cursor->diag, CHECK_SYNTAX, cursor_span(cursor), "expected %s, not '%s'",
                        what, word->text);
            cursor_abandon(cursor);
        }
    } else if (manner->has_times && state->ending == END_LOOP && !cursor->is_lost) {
        diag_report(cursor->diag, CHECK_SYNTAX, manner->times_span,
                    "a state that never ends cannot count its passes");
        diag_cure(cursor->diag, "end the line with hold or once, or remove 'times'");
        cursor->has_failed = true;
    }
}

static void read_chooser(AnimatorReader *reader, Cursor *cursor, State *state) {
    state->is_reversed = state->is_pingpong = false;
    state->passes = 1;
    state->ending = END_HOLD;
    state->input = names_take(&reader->inputs, cursor);
    if (cursor_take_word(cursor, "step")) {
        state->step = (int32_t)cursor_number(cursor, CHECK_RANGE, "step", 1, INT32_MAX);
    }
}

static void read_frames(AnimatorReader *reader, Cursor *cursor, State *state, Manner *manner) {
    const Animation *animation = take_animation(reader, cursor, &state->animation);
    bool has_tag = cursor_take_word(cursor, "tag");
    if (has_tag) {
        read_tag(cursor, animation, state);
    } else {
        read_range(cursor, animation, state);
    }
    if (cursor_take_word(cursor, "by")) {
        read_chooser(reader, cursor, state);
        return;
    }
    read_manner(cursor, state, manner, !has_tag);
    if (animation && has_tag && !manner->has_wait && !cursor->has_failed) {
        cursor->has_failed =
            !count_tag_state(reader, state->span) || !time_from_art(reader->diag, animation, state);
    }
}

/* An animation may itself be called `hidden`; frames then follow it. */
static bool take_hidden(Cursor *cursor) {
    Cursor ahead = *cursor;
    return take_keyword(&ahead, "hidden") && !cursor_sees(&ahead, TOKEN_NUMBER) &&
           !cursor_take_word(&ahead, "tag") && take_keyword(cursor, "hidden");
}

void read_state(AnimatorReader *reader, Cursor *cursor) {
    if (!require_body(reader, cursor)) {
        return;
    }
    const char *name = cursor_name(cursor, "the state's name");
    if (!*name) {
        reader->states.is_incomplete = true;
        return;
    }
    State state = new_state(name, cursor_span(cursor));
    Manner manner = {0};
    if (take_hidden(cursor)) {
        read_manner(cursor, &state, &manner, false);
    } else {
        read_frames(reader, cursor, &state, &manner);
    }
    size_t place = add_state(reader, state);
    if (place != NO_INDEX && manner.next && !cursor_has_more(cursor)) {
        *ARRAY_PUSH(reader->diag->arena, &reader->successors) =
            (Successor){reader->body, place, manner.next};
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

void read_tags(AnimatorReader *reader, Cursor *cursor) {
    size_t number = NO_ANIMATION;
    const Animation *animation =
        require_body(reader, cursor) ? take_animation(reader, cursor, &number) : NULL;
    if (animation && !animation->tags.count) {
        diag_report(reader->diag, CHECK_MISSING_STATE, cursor_span(cursor), "'%s' has no tags",
                    animation->name);
        diag_cure(reader->diag, "fill it by an #image of an Aseprite JSON export that has tags");
        cursor->has_failed = true;
    }
    for (size_t i = 0; animation && !cursor->has_failed && i < animation->tags.count; i++) {
        const Tag *tag = &animation->tags.items[i];
        State state = new_state(name_of_tag(reader->diag->arena, tag->name), cursor_span(cursor));
        state.is_from_tags = true;
        state.animation = number;
        take_from_tag(&state, tag);
        size_t errors = reader->diag->error_count;
        add_state(reader, state);
        cursor->has_failed =
            reader->diag->error_count > errors || !count_tag_state(reader, state.span);
    }
    reader->states.is_incomplete |= cursor->has_failed;
}

void time_tagged_states(AnimatorReader *reader) {
    for (size_t i = 0; i < reader->animator->bodies.count; i++) {
        Body *body = &reader->animator->bodies.items[i];
        for (size_t j = 0; j < body->states.count; j++) {
            State *state = &body->states.items[j];
            if (state->is_from_tags) {
                const Animation *animation = &reader->script->animations.items[state->animation];
                reader->has_failed |= !time_from_art(reader->diag, animation, state);
            }
        }
    }
}
