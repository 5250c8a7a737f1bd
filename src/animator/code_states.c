/* A subroutine for each state. It sets animseq and animframe, which counts frames in 256ths. */
#include "animator/code_maker.h"

static const CodeExpr *count_of(const Maker *maker, size_t count) {
    return code_number(maker->at, (int32_t)count);
}

static const CodeStmt *show_frame(const Maker *maker, unsigned frame) {
    return set_to(maker, "animframe", whole(maker, frame));
}

/* animframe = (base op offset) << 8 */
static const CodeStmt *show_from(const Maker *maker, unsigned base, CodeOperator op,
                                 const CodeExpr *offset) {
    const CodeExpr *frame = code_binary(maker->at, op, count_of(maker, base), offset);
    return set_to(maker, "animframe",
                  code_binary(maker->at, CODE_SHIFT_LEFT, frame, count_of(maker, 8)));
}

static void add_chosen_frame(const AnimatorMaker *owner, CodeStmts *sub, const State *state) {
    const Maker *maker = &owner->maker;
    const char *input = owner->names.inputs[state->input];
    const CodeExpr *band =
        name_with(maker, input, CODE_DIVIDE, code_number(maker->at, state->step));
    const CodeExpr *is_before = name_with(maker, input, CODE_LESS, count_of(maker, 0));
    const CodeExpr *is_past =
        code_binary(maker->at, CODE_GREATER, band, count_of(maker, state->last - state->first));
    add_statement(maker, sub,
                  when(maker, CODE_EXPRS(is_before), show_frame(maker, state->first), true));
    add_statement(maker, sub,
                  when(maker, CODE_EXPRS(is_past), show_frame(maker, state->last), true));
    add_statement(maker, sub, show_from(maker, state->first, CODE_ADD, band));
}

static const CodeStmt *timed_frame(const AnimatorMaker *owner, const State *state) {
    const Maker *maker = &owner->maker;
    const char *step = owner->names.step;
    size_t reach = state->last - state->first;
    if (!reach) {
        return show_frame(maker, state->first);
    }
    const CodeExpr *offset = code_name(maker->at, step);
    if (state->is_pingpong) {
        offset = name_with(maker, step, CODE_REMAINDER, count_of(maker, 2 * reach));
        offset = code_binary(maker->at, CODE_SUBTRACT, offset, count_of(maker, reach));
        offset = code_function(maker->at, "abs", CODE_EXPRS(offset));
    } else if (state->passes > 1) {
        offset = name_with(maker, step, CODE_REMAINDER, count_of(maker, reach + 1));
    }
    /* A ping-pong is measured from the end at which it turns, any other from where it starts. */
    return state->is_reversed != state->is_pingpong
               ? show_from(maker, state->last, CODE_SUBTRACT, offset)
               : show_from(maker, state->first, CODE_ADD, offset);
}

static const CodeStmt *advance(const AnimatorMaker *owner, const Body *body, const State *state,
                               unsigned wait) {
    const Maker *maker = &owner->maker;
    const AnimatorNames *names = &owner->names;
    const char *ending = state->ending == END_LOOP   ? names->loop
                         : state->ending == END_HOLD ? names->hold
                                                     : names->states[state_successor(body, state)];
    return code_call(maker->at, names->advance,
                     CODE_EXPRS(count_of(maker, wait), count_of(maker, state_step_count(state)),
                                code_name(maker->at, ending)));
}

static void add_advance(const AnimatorMaker *owner, CodeStmts *sub, const Body *body,
                        const State *state) {
    const Maker *maker = &owner->maker;
    unsigned reach = state->last - state->first;
    for (unsigned i = 0; state->waits && i < reach; i++) {
        if (state->waits[i] != state->waits[i + 1]) {
            const CodeExpr *is_this_far =
                name_with(maker, "animframe", CODE_AT_MOST, whole(maker, state->first + i));
            add_statement(maker, sub,
                          when(maker, CODE_EXPRS(is_this_far),
                               advance(owner, body, state, state->waits[i]), true));
        }
    }
    add_statement(maker, sub,
                  advance(owner, body, state, state->waits ? state->waits[reach] : state->wait));
}

static void make_state(const AnimatorMaker *owner, const Body *body, const State *state,
                       const char *name) {
    const Maker *maker = &owner->maker;
    CodeStmts *sub = add_sub(maker, name, NULL);
    const CodeExpr *animation =
        state->animation == NO_ANIMATION
            ? count_of(maker, 0)
            : animation_address(maker, &maker->script->animations.items[state->animation]);
    add_statement(maker, sub, set_to(maker, "animseq", animation));
    if (state->input != NO_INDEX) {
        add_chosen_frame(owner, sub, state);
    } else {
        add_statement(maker, sub, timed_frame(owner, state));
        add_advance(owner, sub, body, state);
    }
}

const char *make_body(const AnimatorMaker *owner, const Body *body) {
    const Maker *maker = &owner->maker;
    const char *name = new_name(maker, "Play_", body->name);
    const char *kind = arena_printf(maker->at.arena, "Play_%s_", body->name);
    CodeStmts choices = {0};
    for (size_t i = 0; i < body->states.count; i++) {
        const State *state = &body->states.items[i];
        const char *play = new_name(maker, kind, state->name);
        make_state(owner, body, state, play);
        const CodeExpr *is_shown = names_with(maker, owner->names.shown, CODE_EQUAL,
                                              owner->names.states[state->name_index]);
        add_statement(
            maker, &choices,
            when(maker, CODE_EXPRS(is_shown), code_call(maker->at, play, (CodeExprs){0}), true));
    }
    *add_sub(maker, name, NULL) = choices;
    return name;
}
