/* A branch of the engine reaches only 511 instructions, so every choice is a flat list of short
 * `if ... return` lines and never one long if-else chain. */
#include "animator/gooc_writer.h"

static void write_declarations(const GoocWriter *writer) {
    Buffer *out = writer->out;
    const Animator *animator = writer->animator;
    const GoocNames *names = &writer->names;
    buffer_printf(out,
                  "\n// Animator %s. Call %s() once. Then, on every tick, write the inputs,\n"
                  "// ask for actions with %s() or %s(), and call %s() and playframe().\n",
                  animator->name, names->init, names->set, names->start, names->tick);
    buffer_puts(out,
                animator->inputs.count ? "\n// Inputs, as whole numbers: 1 and not 1.0.\n" : "");
    for (size_t i = 0; i < animator->inputs.count; i++) {
        buffer_printf(out, "var %s\n", names->inputs[i]);
    }
    buffer_printf(out,
                  "\n// Only to be read: the current action and state, the body and state that are "
                  "shown,\n// the step that is due and the ticks that it has had.\n"
                  "var %s, %s, %s, %s, %s, %s\n",
                  names->action, names->state, names->body, names->shown, names->step,
                  names->elapsed);
    if (animator->layers.count) {
        buffer_printf(out, "// The draw layer that the last tick chose.\nvar %s\n", names->layer);
    }
    buffer_u8(out, '\n');
    for (size_t i = 0; i < animator->actions.count; i++) {
        buffer_printf(out, "expr %s = %ld\n", names->actions[i],
                      (long)animator->actions.items[i].number);
    }
    for (size_t i = 0; i < animator->bodies.count; i++) {
        buffer_printf(out, "expr %s = %zu\n", names->bodies[i], i);
    }
    for (size_t i = 0; i < animator->names.count; i++) {
        buffer_printf(out, "expr %s = %zu\n", names->states[i], i);
    }
    buffer_printf(out, "expr %s = -1\nexpr %s = -2\nexpr %s = -3\n", names->none, names->loop,
                  names->hold);
}

static void write_init(const GoocWriter *writer) {
    Buffer *out = writer->out;
    const Animator *animator = writer->animator;
    const GoocNames *names = &writer->names;
    buffer_printf(out, "\nsub %s(next) {\n\t%s = next\n\t%s = %s\n}\n", names->enter, names->state,
                  names->shown, names->none);
    buffer_printf(out, "\nsub %s() {\n", names->init);
    for (size_t i = 0; i < animator->inputs.count; i++) {
        buffer_printf(out, "\t%s = 0\n", names->inputs[i]);
    }
    buffer_printf(out, "\t%s = %s\n\t%s(%s)\n}\n", names->action, names->none, names->enter,
                  names->states[animator->bodies.items[0].states.items[0].name_index]);
}

static void write_action(const GoocWriter *writer, size_t index) {
    const Action *action = &writer->animator->actions.items[index];
    const GoocNames *names = &writer->names;
    bool is_last = false;
    for (size_t band = 0; band < action->states.count && !is_last; band++) {
        int64_t end = (int64_t)(band + 1) * action->step;
        is_last = band + 1 == action->states.count || end > INT32_MAX;
        buffer_printf(writer->out, "\tif (action == %s", names->actions[index]);
        if (!is_last) {
            buffer_printf(writer->out, " && %s < %ld", names->inputs[action->input], (long)end);
        }
        buffer_printf(writer->out, ") { %s(%s); return }\n", names->enter,
                      names->states[action->states.items[band]]);
    }
}

static void write_actions(const GoocWriter *writer) {
    Buffer *out = writer->out;
    const GoocNames *names = &writer->names;
    buffer_printf(out,
                  "\n// Enters the action's state at its first frame.\n"
                  "sub %s(action) {\n\t%s = action\n",
                  names->start, names->action);
    for (size_t i = 0; i < writer->animator->actions.count; i++) {
        write_action(writer, i);
    }
    buffer_printf(out,
                  "}\n\n// The same, unless it is the current action already.\n"
                  "sub %s(action) {\n\tif (action != %s) { %s(action) }\n}\n",
                  names->set, names->action, names->start);
}

/* Appends the rule's conditions to `test`, which may hold others already. */
static const char *with_conditions(const GoocWriter *writer, Buffer test, const Rule *rule) {
    for (size_t i = 0; i < rule->conditions.count; i++) {
        Condition condition = rule->conditions.items[i];
        buffer_puts(&test, test.size ? " && " : "");
        condition_print(&test, condition, writer->names.inputs[condition.input]);
    }
    return buffer_text(&test);
}

static void write_variant(const GoocWriter *writer, size_t state, const Rule *rule) {
    const GoocNames *names = &writer->names;
    Buffer test = {.arena = writer->out->arena};
    buffer_printf(&test, "%s == %s", names->state, names->states[state]);
    if (rule->bodies != ALL_BODIES) {
        const char *joint = " && (";
        for (size_t i = 0; i < writer->animator->bodies.count; i++) {
            if (rule->bodies & BODY_BIT(i)) {
                buffer_printf(&test, "%sbody == %s", joint, names->bodies[i]);
                joint = " || ";
            }
        }
        buffer_u8(&test, ')');
    }
    buffer_printf(writer->out, "\tif (%s) { %s(body, %s); return }\n",
                  with_conditions(writer, test, rule), names->show, names->states[rule->target]);
}

static void write_choices(const GoocWriter *writer) {
    Buffer *out = writer->out;
    const Animator *animator = writer->animator;
    const GoocNames *names = &writer->names;
    buffer_printf(out,
                  "\n// What is shown restarts only when it changes, or a state was entered.\n"
                  "sub %s(body, shown) {\n\tif (body != %s || shown != %s) {\n"
                  "\t\t%s = body\n\t\t%s = shown\n\t\t%s = 0\n\t\t%s = 0\n\t}\n}\n",
                  names->show, names->body, names->shown, names->body, names->shown, names->step,
                  names->elapsed);
    buffer_printf(out, "\nsub %s(body) {\n", names->choose_state);
    for (size_t i = 0; i < animator->names.count; i++) {
        const RuleList *variants = &animator->names.items[i].variants;
        for (size_t j = 0; j < variants->count; j++) {
            write_variant(writer, i, &variants->items[j]);
        }
    }
    buffer_printf(out, "\t%s(body, %s)\n}\n\nsub %s() {\n", names->show, names->state,
                  names->choose_body);
    for (size_t i = 0; i < animator->swaps.count; i++) {
        const Rule *rule = &animator->swaps.items[i];
        buffer_printf(out, "\tif (%s) { %s(%s); return }\n",
                      with_conditions(writer, (Buffer){.arena = out->arena}, rule),
                      names->choose_state, names->bodies[rule->target]);
    }
    buffer_printf(out, "\t%s(%s)\n}\n", names->choose_state, names->bodies[0]);
}

static void write_layers(const GoocWriter *writer) {
    Buffer *out = writer->out;
    const RuleList *layers = &writer->animator->layers;
    size_t i = 0;
    buffer_printf(out, "\nsub %s() {\n", writer->names.choose_layer);
    for (; i < layers->count && layers->items[i].conditions.count; i++) {
        buffer_printf(out, "\tif (%s) { %s = %ld; return }\n",
                      with_conditions(writer, (Buffer){.arena = out->arena}, &layers->items[i]),
                      writer->names.layer, (long)layers->items[i].layer);
    }
    buffer_printf(out, "\t%s = %ld\n}\n", writer->names.layer,
                  i < layers->count ? (long)layers->items[i].layer : 0);
}

static void write_advance(const GoocWriter *writer) {
    Buffer *out = writer->out;
    const GoocNames *names = &writer->names;
    buffer_printf(out, "\n// `ending` is %s, %s or the state to enter.\n", names->loop,
                  names->hold);
    buffer_printf(out, "sub %s(ticks, steps, ending) {\n", names->advance);
    buffer_printf(out, "\t%s += 1\n\tif (%s < ticks) { return }\n\t%s = 0\n", names->elapsed,
                  names->elapsed, names->elapsed);
    buffer_printf(out, "\tif (%s + 1 < steps) { %s += 1; return }\n", names->step, names->step);
    buffer_printf(out, "\tif (ending == %s) { %s = 0; return }\n", names->loop, names->step);
    buffer_printf(out, "\tif (ending != %s) { %s(ending) }\n}\n", names->hold, names->enter);
}

static void write_clear(const GoocWriter *writer, const Rule *rule) {
    const GoocNames *names = &writer->names;
    Buffer test = {.arena = writer->out->arena};
    for (size_t i = 0; i < rule->spared.count; i++) {
        buffer_printf(&test, "%s%s != %s", i ? " && " : "", names->state,
                      names->states[rule->spared.items[i]]);
    }
    buffer_printf(writer->out, "\tif (%s) { %s = 0 }\n", with_conditions(writer, test, rule),
                  names->inputs[rule->target]);
}

static void write_tick(GoocWriter *writer) {
    Buffer *out = writer->out;
    const Animator *animator = writer->animator;
    const GoocNames *names = &writer->names;
    const char *plays[LIMIT_BODIES];
    size_t body_count = animator->bodies.count;
    for (size_t i = 0; i < body_count; i++) {
        plays[i] = gooc_write_body(writer, &animator->bodies.items[i]);
    }
    buffer_printf(out,
                  "\n// Sets animseq and animframe for this tick, then advances.\nsub %s() {\n",
                  names->tick);
    for (size_t i = 0; i < animator->clears.count; i++) {
        write_clear(writer, &animator->clears.items[i]);
    }
    if (animator->layers.count) {
        buffer_printf(out, "\t%s()\n", names->choose_layer);
    }
    buffer_printf(out, "\t%s()\n", names->choose_body);
    for (size_t i = 0; i < body_count; i++) {
        buffer_printf(out, "\tif (%s == %s) { %s() }\n", names->body, names->bodies[i], plays[i]);
    }
    buffer_puts(out, "}\n");
}

static void write_object(GoocWriter *writer) {
    const char *state = gooc_name(writer, "", "Run");
    buffer_printf(writer->out,
                  "\n#spawn %s %s\nstate %s {\n\tcode () {\n\t\t%s()\n\t\tdo {\n"
                  "\t\t\t%s()\n\t\t\tplayframe()\n\t\t} while (1)\n\t}\n}\n",
                  gooc_name(writer, "", "SPAWN"), state, state, writer->names.init,
                  writer->names.tick);
}

void animators_write_gooc(Diag *diag, const Script *script, Buffer *out) {
    size_t start = out->size;
    Map taken = gooc_names_of_script(diag, script);
    for (size_t i = 0; i < script->animators->count; i++) {
        GoocWriter writer = {.out = out,
                             .script = script,
                             .animator = &script->animators->items[i],
                             .taken = &taken};
        gooc_choose_names(&writer);
        write_declarations(&writer);
        write_init(&writer);
        write_actions(&writer);
        write_choices(&writer);
        if (writer.animator->layers.count) {
            write_layers(&writer);
        }
        write_advance(&writer);
        write_tick(&writer);
        if (script->has_name) {
            write_object(&writer);
        }
    }
    gooc_check_size(diag, script, buffer_text(out) + start);
}
