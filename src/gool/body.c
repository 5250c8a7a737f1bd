#include "gool/body.h"

#include "gool/fold.h"

Mark open_scope(Body *body) {
    body->emitter->can_join = false;
    Mark mark = {body->emitter->held, body->scope.bindings, body->locals};
    body->locals = 0;
    return mark;
}

void close_scope(Body *body, Mark mark, Span span) {
    Emitter *emitter = body->emitter;
    emit_pop(emitter, body->locals, span);
    body->locals = mark.locals;
    emitter->held = mark.held;
    emitter->can_join = false;
    body->scope.bindings = mark.bindings;
}

/* Pushes the value, and returns its slot. */
static int32_t hold(Body *body, const Value *value, const Value *saved, Span span) {
    Program *program = body->program;
    Emitter *emitter = body->emitter;
    emit_push(emitter, value);
    Held *held = ARENA_NEW(program->arena, Held, 1);
    *held = (Held){emitter->held, held_depth(emitter->held) + 1, saved};
    emitter->held = held;
    if (held->depth > GOOL_MOST_LOCALS) {
        program_report(program, CHECK_CODE_SIZE, span,
                       "more than %d locals and saved values are alive here", GOOL_MOST_LOCALS);
        program_cure(program, "end some of them earlier with { }, or move a part into a sub");
        program->has_stopped = true;
    }
    return emitter->fresh_slot = GOOL_FIRST_LOCAL + (int32_t)held->depth - 1;
}

void hold_local(Body *body, CodeName name, const Value *value) {
    if (body->locals++ == GOOL_MOST_POPS) {
        program_report(body->program, CHECK_CODE_SIZE, name.span, "a scope has at most %d locals",
                       GOOL_MOST_POPS);
        program_cure(body->program, "open another scope with { } for the rest");
    }
    int32_t slot = hold(body, value, NULL, name.span);
    scope_bind(&body->scope, name, value_leaf(body->program, VALUE_FRAME, slot, name.span), true);
}

void hold_saved(Body *body, const Value *place) {
    hold(body, place, place, place->span);
}

static void restore(Body *body, const Value *place) {
    emit_store(body->emitter, place,
               value_leaf(body->program, VALUE_FIELD, GOOL_STACK, place->span));
}

void release_saved(Body *body, const Held *held) {
    Emitter *emitter = body->emitter;
    for (; emitter->held != held; emitter->held = emitter->held->below) {
        restore(body, emitter->held->saved);
    }
}

void leave(Body *body, Exit target, Span span) {
    size_t pops = 0;
    for (const Held *held = body->emitter->held; held != target.held; held = held->below) {
        if (held->saved) {
            emit_pop(body->emitter, pops, span);
            restore(body, held->saved);
        }
        pops = held->saved ? 0 : pops + 1;
    }
    emit_jump(body->emitter, target.label, pops, span);
}

/* The names get the numbers from `first` on. */
static void bind_all(Body *body, const CodeNames *names, ValueKind kind, int32_t first) {
    Program *program = body->program;
    for (size_t i = 0; i < names->count && !program->has_stopped; i++) {
        CodeName name = names->items[i];
        int32_t number = first + (int32_t)i;
        if (i == GOOL_MOST_PARAMETERS || (kind == VALUE_FIELD && number >= GOOL_FIELDS)) {
            program_report(program, CHECK_CODE_SIZE, name.span,
                           "there is no room for more than %zu parameters", i);
            program_cure(program, "use fewer parameters and variables");
            program->has_stopped = true;
        }
        program_step(program, name.span);
        scope_bind(&body->scope, name, value_leaf(program, kind, number, name.span), false);
    }
}

void bind_parameters(Body *body) {
    const Routine *routine = body->routine;
    if (routine->field_parameters) {
        bind_all(body, routine->field_parameters, VALUE_FIELD,
                 GOOL_FIRST_VARIABLE + body->program->variable_count);
    }
    if (body->scope.caller) {
        bind_all(body, routine->parameters, VALUE_PARAMETER, 0);
    } else {
        bind_all(body, routine->parameters, VALUE_FRAME, -(int32_t)routine->parameters->count);
    }
}

Label *named_label(Body *body, const char *name) {
    body->label_index.arena = body->program->arena;
    size_t number = map_keep_first(&body->label_index, name, strlen(name), body->labels.count);
    if (number == body->labels.count) {
        *ARRAY_PUSH(body->program->arena, &body->labels) = new_label(body->emitter);
    }
    return body->labels.items[number];
}
