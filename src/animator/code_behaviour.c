/* The state and subroutines of one #behavior line. */
#include "animator/behaviour.h"
#include "animator/code_maker.h"

enum {
    /* In statusb: the engine fills `collider`. */
    TOUCHABLE = 0x10,
    /* The event that adds its argument to the player's fruit. */
    ADD_FRUIT = 0x200,
    /* As the game's fruit has it, which keeps the floor from covering the lower edge. */
    Z_INDEX = 25,
};

static const CodeExpr *hexadecimal(const Maker *maker, int32_t value) {
    CodeExpr *number = code_number(maker->at, value);
    number->name = arena_printf(maker->at.arena, "0x%X", (unsigned)value);
    return number;
}

static bool scales_equal(Scales a, Scales b) {
    return a.x == b.x && a.y == b.y;
}

/* The scales also size the box that the player must touch, which is as deep as it is wide. */
static void add_scales(const Maker *maker, CodeStmts *list, Scales scales) {
    add_statement(maker, list, set_to(maker, "scalex", code_number(maker->at, scales.x)));
    add_statement(maker, list, set_to(maker, "scaley", code_number(maker->at, scales.y)));
    add_statement(maker, list, set_to(maker, "scalez", code_number(maker->at, scales.x)));
}

static const CodeStmt *play(const Maker *maker, const CodeExpr *frame, unsigned ticks) {
    return code_call(maker->at, "playframe",
                     CODE_EXPRS(frame, code_number(maker->at, (int32_t)ticks)));
}

/* NAME = first, then: do { statements; NAME += 1.0 } while (NAME <= last) */
static const CodeStmt *counted(const Maker *maker, const char *name, size_t first, size_t last,
                               CodeStmts statements) {
    CodeAt at = maker->at;
    add_statement(maker, &statements,
                  code_assign(at, code_name(at, name), CODE_ADD, whole(maker, 1)));
    const CodeExpr *goes_on = name_with(maker, name, CODE_AT_MOST, whole(maker, last));
    return code_block(
        at, CODE_STMTS(code_var(at, name, whole(maker, first)),
                       code_loop(at, STMT_DO, CODE_EXPRS(goes_on), code_block(at, statements))));
}

/* Shows a frame for longer than one instruction can wait, if need be. */
static void add_frame(const Maker *maker, CodeStmts *list, const CodeExpr *frame, unsigned ticks) {
    size_t repeats = (ticks - 1) / LONGEST_WAIT;
    if (repeats) {
        CodeStmts body = {0};
        add_statement(maker, &body, play(maker, frame, LONGEST_WAIT));
        add_statement(maker, list, counted(maker, "repeat", 1, repeats, body));
    }
    add_statement(maker, list, play(maker, frame, ticks - (unsigned)repeats * LONGEST_WAIT));
}

/* Plays every frame once. Frames of one size and wait share a loop. */
static void add_frames(const Maker *maker, CodeStmts *sub, const Behaviour *behaviour,
                       const Animation *animation) {
    size_t count = animation_frame_count(animation);
    Scales current = {0};
    for (size_t first = 0, end = 1; first < count; first = end++) {
        Scales scales = behaviour_scales(behaviour, animation, first);
        unsigned ticks = behaviour_ticks(behaviour, animation, first);
        while (end < count && behaviour_ticks(behaviour, animation, end) == ticks &&
               scales_equal(behaviour_scales(behaviour, animation, end), scales)) {
            end++;
        }
        if (!scales_equal(scales, current)) {
            add_scales(maker, sub, scales);
            current = scales;
        }
        if (end == first + 1) {
            add_frame(maker, sub, whole(maker, first), ticks);
        } else {
            CodeStmts body = {0};
            add_frame(maker, &body, code_name(maker->at, "cell"), ticks);
            add_statement(maker, sub, counted(maker, "cell", first, end - 1, body));
        }
    }
}

/* Sets the scales for the frame that an animator has chosen from this animation. */
static void add_fit(const Maker *maker, CodeStmts *sub, const Behaviour *behaviour,
                    const Animation *animation) {
    size_t count = animation_frame_count(animation);
    for (size_t frame = 0; frame < count; frame++) {
        Scales scales = behaviour_scales(behaviour, animation, frame);
        bool is_last = frame + 1 == count;
        if (!is_last && scales_equal(behaviour_scales(behaviour, animation, frame + 1), scales)) {
            continue;
        }
        CodeExprs tests =
            CODE_EXPRS(name_with(maker, "animseq", CODE_EQUAL, animation_address(maker, animation)),
                       name_with(maker, "animframe", CODE_AT_MOST, whole(maker, frame)));
        tests.count -= is_last;
        CodeStmts body = {0};
        add_scales(maker, &body, scales);
        add_statement(maker, &body, code_stmt(maker->at, STMT_RETURN));
        add_statement(maker, sub, code_if(maker->at, tests, code_block(maker->at, body), NULL));
    }
}

static const CodeStmt *call(const Maker *maker, const char *name) {
    return code_call(maker->at, name, (CodeExprs){0});
}

static const CodeStmt *set_touchable(const Maker *maker, bool is_touchable) {
    return set_to(maker, "statusb", hexadecimal(maker, is_touchable ? TOUCHABLE : 0));
}

static void add_animator_loop(const Maker *maker, CodeStmts *code, const Behaviour *behaviour,
                              const AnimatorNames *names) {
    const char *fit = new_name(maker, "", "Fit");
    CodeStmts *sub = add_sub(maker, fit, NULL);
    ShownAnimations shown = behaviour_animations(maker->at.arena, maker->script, behaviour);
    for (size_t i = 0; i < shown.count; i++) {
        add_fit(maker, sub, behaviour, shown.items[i]);
    }
    CodeStmts tick = {0};
    add_statement(maker, &tick, call(maker, names->tick));
    add_statement(maker, &tick, call(maker, fit));
    if (behaviour->kind == BEHAVIOUR_PICKUP) {
        /* The engine crashes on a touchable object without an animation, as in a hidden state. */
        add_statement(maker, &tick, set_touchable(maker, false));
        add_statement(maker, &tick,
                      when(maker, CODE_EXPRS(code_name(maker->at, "animseq")),
                           set_touchable(maker, true), false));
    }
    add_statement(maker, &tick, call(maker, "playframe"));
    add_statement(maker, code, call(maker, names->init));
    add_statement(maker, code, forever(maker, tick));
}

static void add_animation_loop(const Maker *maker, CodeStmts *code, const Behaviour *behaviour) {
    const Animation *animation =
        behaviour_animations(maker->at.arena, maker->script, behaviour).items[0];
    /* In a sub, since a jump back over many frames could be too far. */
    const char *frames = new_name(maker, "", "Play");
    add_frames(maker, add_sub(maker, frames, NULL), behaviour, animation);
    add_statement(maker, code, set_to(maker, "animseq", animation_address(maker, animation)));
    if (behaviour->kind == BEHAVIOUR_PICKUP) {
        add_statement(maker, code, set_touchable(maker, true));
    }
    add_statement(maker, code, forever(maker, CODE_STMTS(call(maker, frames))));
}

/* Returns the state's name. The object ends with this code, and its zone would spawn it again in
 * the next frame but for entitysetspawn. */
static const char *make_taken(const Maker *maker, const Behaviour *behaviour) {
    CodeAt at = maker->at;
    const char *name = new_name(maker, "", "Taken");
    size_t fruit = behaviour->gives.is_given ? (size_t)behaviour->gives.value : 1;
    CodeStmts code = {0};
    if (fruit) {
        add_statement(maker, &code,
                      code_call(at, "sendevent",
                                CODE_EXPRS(hexadecimal(maker, ADD_FRUIT), code_name(at, "player"),
                                           whole(maker, fruit))));
    }
    add_statement(maker, &code, code_call(at, "entitysetspawn", CODE_EXPRS(code_number(at, 0))));
    code_add_part(at, code_declare(at, maker->tree, DECL_STATE, name), PART_CODE,
                  code_block(at, code));
    return name;
}

void make_behaviour(const Maker *maker, const Behaviour *behaviour, const AnimatorMaker *animator) {
    CodeAt at = maker->at;
    CodeStmts code = {0};
    add_statement(maker, &code, set_to(maker, "zindex", code_number(at, Z_INDEX)));
    if (animator) {
        add_animator_loop(maker, &code, behaviour, &animator->names);
    } else {
        add_animation_loop(maker, &code, behaviour);
    }
    CodeDecl *state = add_object(maker, code);
    if (behaviour->kind == BEHAVIOUR_PICKUP) {
        const CodeStmt *touch =
            code_call(at, "changestateif",
                      CODE_EXPRS(code_name(at, make_taken(maker, behaviour)),
                                 names_with(maker, "collider", CODE_EQUAL, "player")));
        code_add_part(at, state, PART_TRANS, code_block(at, CODE_STMTS(touch)));
    }
}
