#include "animator/code.h"

#include "animator/behaviour.h"
#include "animator/code_maker.h"
#include "animator/code_print.h"
#include "archive/gool.h"
#include "gool/builtins.h"
#include "gool/compile.h"

/* The first word after the pool's entry names says how an entry's code was made. All are even, so
 * that no search for entry names finds them. */
enum {
    MARK_OF_BEHAVIOURS = 0x76686542,
    MARK_OF_ANIMATORS = 0x6D696E40,
    /* Either of those beside written code, which must not be lost without a warning. */
    MARK_OF_MIXED_CODE = 0x6478694C,
};

static int32_t mark_of_made_part(const Script *script) {
    return script->behaviours.count ? MARK_OF_BEHAVIOURS : MARK_OF_ANIMATORS;
}

static int32_t mark_of(const Script *script) {
    return script->code_span.source ? MARK_OF_MIXED_CODE : mark_of_made_part(script);
}

static Map names_of_script(Arena *arena, const Script *script) {
    Map taken = {.arena = arena};
    for (size_t i = 0; i < script->animations.count; i++) {
        const char *name = script->animations.items[i].name;
        map_keep_first(&taken, name, strlen(name), 0);
    }
    if (script->has_name) {
        map_keep_first(&taken, arena_string(arena, eid_name(script->eid).text), EID_LENGTH, 0);
    }
    return taken;
}

static Maker maker_for(Maker maker, const char *prefix, Span span) {
    maker.prefix = prefix;
    maker.at.span = span;
    return maker;
}

static void make_plain_object(const AnimatorMaker *owner) {
    const Maker *maker = &owner->maker;
    const CodeExprs none = {0};
    const CodeStmt *loop = forever(maker, CODE_STMTS(code_call(maker->at, owner->names.tick, none),
                                                     code_call(maker->at, "playframe", none)));
    add_object(maker, CODE_STMTS(code_call(maker->at, owner->names.init, none), loop));
}

static void make_mark(Maker maker) {
    CodeDecl *array =
        code_declare(maker.at, maker.tree, DECL_ARRAY, new_name(&maker, "", "MADE_BY"));
    *ARRAY_PUSH(maker.at.arena, &array->elements) = code_number(maker.at, mark_of(maker.script));
}

void make_code(Arena *arena, const Script *script, CodeTree *tree) {
    Map taken = names_of_script(arena, script);
    Maker maker = {{arena, script->name_span}, tree, script, "CRASHSPR", &taken};
    size_t count = script->animators ? script->animators->count : 0;
    AnimatorMaker *animators = ARENA_NEW(arena, AnimatorMaker, count);
    bool *has_object = ARENA_NEW(arena, bool, count);
    if (script->has_name) {
        make_mark(maker);
    }
    for (size_t i = 0; i < count; i++) {
        const Animator *animator = &script->animators->items[i];
        animators[i] = make_animator(maker_for(maker, animator->name, animator->span), animator);
    }
    for (size_t i = 0; i < script->behaviours.count; i++) {
        const Behaviour *behaviour = &script->behaviours.items[i];
        const Animator *animator = behaviour_animator(script, behaviour);
        const AnimatorMaker *made = NULL;
        for (size_t k = 0; k < count; k++) {
            if (animators[k].animator == animator) {
                made = &animators[k];
                has_object[k] = true;
            }
        }
        Maker own = maker_for(maker, behaviour->name, behaviour->span);
        make_behaviour(&own, behaviour, made);
    }
    for (size_t i = 0; script->has_name && i < count; i++) {
        if (!has_object[i]) {
            make_plain_object(&animators[i]);
        }
    }
}

/* gooc looks a name up among its own before it tries the animations, so getanim(HEALTH) would read
 * the player's health without a word. */
static void refuse_reserved(Diag *diag, const Script *script, const char *code) {
    for (size_t i = 0; i < script->animations.count; i++) {
        const Animation *animation = &script->animations.items[i];
        if (gool_name_is_reserved(animation->name) &&
            strstr(code, arena_printf(diag->arena, "getanim(%s)", animation->name))) {
            diag_report(diag, CHECK_DIALECT, animation->span,
                        "'%s' has a meaning of its own in gooc, so code cannot play this animation",
                        animation->name);
            diag_cure(diag, "rename it, for example to %s_ART", animation->name);
        }
    }
}

void print_made_code(Diag *diag, const Script *script, Buffer *out) {
    CodeTree tree = {0};
    make_code(diag->arena, script, &tree);
    /* gooc gives no message when the code outgrows an entry or its pool of constants. */
    GoolSource source = {.tree = &tree,
                         .game = script->game,
                         .eid = script->has_name ? script->eid : EID_NONE,
                         .id = script->id,
                         .category = script->category,
                         .span = script->has_name ? script->name_span : script->span,
                         .animation_item = script->item};
    gool_compile(diag, &source, &(GoolProgram){0});
    size_t start = out->size;
    code_print(out, &tree);
    refuse_reserved(diag, script, buffer_text(out) + start);
}

static bool has_mark(const Entry *entry, int32_t mark) {
    enum { EID_COUNT_AT = 20 };
    Reader header = {entry_item(entry, GOOL_ITEM_HEADER), EID_COUNT_AT, false};
    Reader pool = {entry_item(entry, GOOL_ITEM_CONSTANTS), 4 * (size_t)read_u32(&header), false};
    return read_u32(&pool) == (uint32_t)mark;
}

bool made_by_behaviours(const Entry *entry) {
    return has_mark(entry, MARK_OF_BEHAVIOURS);
}

void warn_of_foreign_code(Diag *diag, const Script *script, const Entry *existing) {
    if (!gool_has_code(existing) || has_mark(existing, mark_of(script)) ||
        has_mark(existing, mark_of_made_part(script))) {
        return;
    }
    diag_report(diag, CHECK_REPLACES_CODE, script->name_span,
                "this replaces the code of %s, which no %s made", eid_name(existing->eid).text,
                script->behaviours.count ? "behaviour" : "animator");
    diag_cure(diag, "to keep that program, give #gool another name and a free id");
}
