#include "gool/resolve.h"

#include "gool/fold.h"
#include "gool/functions.h"

static CodeName name_of(const CodeExpr *expr) {
    return (CodeName){expr->name, expr->span};
}

static Meaning *visible(const Scope *scope, const Symbol *symbol, MeaningKind kind) {
    Meaning *meaning = symbol->meanings[kind];
    return meaning && meaning->position < scope->position ? meaning : NULL;
}

static const Binding *binding_of(const Scope *scope, const Symbol *symbol) {
    const Binding *binding = scope->bindings;
    while (binding && binding->symbol != symbol) {
        binding = binding->earlier;
    }
    return binding;
}

void scope_bind(Scope *scope, CodeName name, Value *value, bool is_local) {
    Program *program = scope->program;
    const Symbol *symbol = program_symbol(program, name.text);
    const Binding *other = binding_of(scope, symbol);
    const Meaning *macro = visible(scope, symbol, AS_MACRO);
    macro = macro ? macro : visible(scope, symbol, AS_ARRAY);
    /* A local may hide a parameter, and a parameter on the stack one that is a field. */
    if (macro || (other && other->is_local == is_local && other->value->kind == value->kind)) {
        program_report(program, CHECK_DUPLICATE_NAME, name.span, "the name '%s' is taken",
                       name.text);
        program_cure(program, "rename this %s", is_local ? "local" : "parameter");
        program_note(program, macro ? macro->span : other->value->span, "it is declared here");
    }
    Binding *binding = ARENA_NEW(program->arena, Binding, 1);
    *binding = (Binding){scope->bindings, symbol, value, is_local};
    scope->bindings = binding;
}

/* The same value, which messages will now place at its use. */
static Value *used_at(Program *program, Value *value, Span span) {
    if (value->kind == VALUE_ERROR) {
        return value;
    }
    Value *copy = arena_copy(program->arena, value, sizeof(Value) + value->count * sizeof(Value *));
    copy->span = span;
    return copy;
}

static Value *macro_value(Program *program, const Meaning *macro) {
    return resolve_written(&(Scope){.program = program, .position = macro->position},
                           macro->expression);
}

void resolve_macros(Program *program) {
    const CodeTree *tree = program->source->tree;
    for (size_t i = 0; i < tree->declarations.count && !program->has_stopped; i++) {
        const CodeDecl *decl = tree->declarations.items[i];
        Meaning *macro = decl->kind == DECL_MACRO
                             ? program_symbol(program, decl->name.text)->meanings[AS_MACRO]
                             : NULL;
        if (macro && macro->position == i + 1) {
            program->is_quiet = true;
            Value *value = macro_value(program, macro);
            macro->value = value->kind == VALUE_ERROR ? NULL : value;
        }
    }
    program->is_quiet = false;
}

static Value *use_meaning(Program *program, Meaning *meaning, CodeName name) {
    if (!meaning->value && !program->is_quiet) {
        Expansion expansion = {program->expansion, name, true};
        program->expansion = &expansion;
        meaning->value = macro_value(program, meaning);
        program->expansion = expansion.outer;
    }
    return meaning->value ? used_at(program, meaning->value, name.span) : program->error;
}

static Value *built_in_value(Program *program, const Symbol *symbol, Span span) {
    static const ValueKind kinds[] = {[NAME_FIELD] = VALUE_FIELD,
                                      [NAME_COLOUR] = VALUE_COLOUR,
                                      [NAME_GLOBAL] = VALUE_GLOBAL,
                                      [NAME_EVENT] = VALUE_NUMBER};
    return value_leaf(program, kinds[symbol->kind],
                      symbol->number * (symbol->kind == NAME_EVENT ? 256 : 1), span);
}

static Value *report_unknown(const Scope *scope, const Symbol *symbol, CodeName name,
                             Wanted wanted) {
    Program *program = scope->program;
    for (MeaningKind kind = 0; kind < MEANINGS; kind++) {
        if (symbol->meanings[kind] && symbol->meanings[kind]->position >= scope->position) {
            program_report(program, CHECK_UNKNOWN_NAME, name.span,
                           "'%s' is used before it is declared", name.text);
            program_cure(program, "move the declaration up");
            program_note(program, symbol->meanings[kind]->span, "it is declared here");
            return program->error;
        }
    }
    StringList locals = {0};
    for (const Binding *at = scope->bindings; at && wanted == WANT_VALUE; at = at->earlier) {
        *ARRAY_PUSH(program->arena, &locals) = at->symbol->name;
    }
    return program_report_unknown(program, wanted, name, &locals);
}

static Value *resolve_name(const Scope *scope, CodeName name, Wanted wanted) {
    Program *program = scope->program;
    const Symbol *symbol = program_symbol(program, name.text);
    const Binding *binding = binding_of(scope, symbol);
    if (binding) {
        return used_at(program, binding->value, name.span);
    }
    Meaning *meaning = NULL;
    for (MeaningKind kind = 0; kind < MEANINGS && !meaning; kind++) {
        if (kind == AS_VARIABLE) {
            /* Where only a state or a sub makes sense, nothing of the same name hides it. */
            if (wanted == WANT_STATE && symbol->state) {
                break;
            }
            if (wanted == WANT_SUB && symbol->sub) {
                return value_leaf(program, VALUE_SUB, symbol->sub->number, name.span);
            }
            if (symbol->kind) {
                return built_in_value(program, symbol, name.span);
            }
        }
        meaning = visible(scope, symbol, kind);
    }
    return meaning         ? use_meaning(program, meaning, name)
           : symbol->state ? value_leaf(program, VALUE_STATE, symbol->state->number, name.span)
           : symbol->sub   ? value_leaf(program, VALUE_SUB, symbol->sub->number, name.span)
                           : report_unknown(scope, symbol, name, wanted);
}

static Value *resolve_link(const Scope *scope, const CodeExpr *expr) {
    Program *program = scope->program;
    const Symbol *symbol = program_symbol(program, expr->name);
    /* Before `->` a link's own name means the link, even where a local hides it. */
    Value *link = symbol->kind == NAME_FIELD && symbol->number < GOOL_LINKS
                      ? built_in_value(program, symbol, expr->span)
                      : resolve(scope, expr);
    if (link->kind != VALUE_ERROR && !(value_is_low_field(link) && link->number < GOOL_LINKS)) {
        program_report(program, CHECK_NOT_A_PLACE, expr->span, "'%s' is not a link", expr->name);
        program_cure(program, "write self, parent, sibling, child, creator, player, collider or "
                              "interrupter; copy any other object into one of these first");
        return program->error;
    }
    return link;
}

static Value *resolve_member(const Scope *scope, const CodeExpr *expr) {
    Program *program = scope->program;
    const Value *link = resolve_link(scope, expr->operands[0]);
    CodeName name = name_of(expr->operands[1]);
    const Symbol *symbol = program_symbol(program, name.text);
    const Meaning *variable = visible(scope, symbol, AS_VARIABLE);
    Value *member = symbol->kind == NAME_FIELD || symbol->kind == NAME_COLOUR
                        ? built_in_value(program, symbol, expr->span)
                    : variable ? used_at(program, variable->value, expr->span)
                               : report_unknown(scope, symbol, name, WANT_MEMBER);
    if (link->kind == VALUE_ERROR || member->kind == VALUE_ERROR) {
        return program->error;
    }
    member->link = (uint8_t)link->number;
    return member;
}

Value *resolve_operator(Program *program, CodeOperator op, Value *left, Value *right, Span span) {
    static const Opcode opcodes[] = {
        [CODE_ADD] = OP_ADD,
        [CODE_SUBTRACT] = OP_SUBTRACT,
        [CODE_MULTIPLY] = OP_MULTIPLY,
        [CODE_DIVIDE] = OP_DIVIDE,
        [CODE_REMAINDER] = OP_REMAINDER,
        [CODE_EQUAL] = OP_EQUAL,
        [CODE_LESS] = OP_LESS,
        [CODE_AT_MOST] = OP_AT_MOST,
        [CODE_GREATER] = OP_GREATER,
        [CODE_AT_LEAST] = OP_AT_LEAST,
        [CODE_AND] = OP_AND,
        [CODE_OR] = OP_OR,
        [CODE_BIT_AND] = OP_BIT_AND,
        [CODE_BIT_OR] = OP_BIT_OR,
        [CODE_BIT_XOR] = OP_BIT_XOR,
        [CODE_HAS_BITS] = OP_HAS_BITS,
        [CODE_SHIFT_LEFT] = OP_SHIFT,
        [CODE_SHIFT_RIGHT] = OP_SHIFT_RIGHT,
        [CODE_NOT] = OP_NOT,
        [CODE_COMPLEMENT] = OP_COMPLEMENT,
    };
    switch (op) {
    case CODE_COPY:
        return right;
    case CODE_PLUS:
        return left;
    case CODE_ADDRESS:
        return value_node(program, &(Value){.kind = VALUE_ADDRESS, .span = span}, &left, 1);
    case CODE_NEGATE:
        return fold_operator(program, OP_SUBTRACT, value_leaf(program, VALUE_NUMBER, 0, span), left,
                             span);
    case CODE_UNEQUAL:
        return fold_operator(program, OP_NOT, fold_operator(program, OP_EQUAL, left, right, span),
                             NULL, span);
    default:
        return fold_operator(program, opcodes[op], left, right, span);
    }
}

Value *resolve_argument(const Scope *scope, const Builtin *builtin, const CodeExpr *call,
                        size_t number) {
    const CodeExpr *argument = call->operands[number];
    Use use = builtin->slots[0].argument == number + 1 ? builtin->slots[0].use : USE_PLAIN;
    if (argument->kind == EXPR_NAME && (use == USE_STATE || use == USE_SUB)) {
        return resolve_name(scope, name_of(argument), use == USE_STATE ? WANT_STATE : WANT_SUB);
    }
    return resolve_written(scope, argument);
}

static Value *resolve_call(const Scope *scope, const CodeExpr *call) {
    Program *program = scope->program;
    const Builtin *builtin = program_symbol(program, call->name)->builtin;
    if (!builtin || !builtin->is_function) {
        return program_report_unknown(program, WANT_FUNCTION, name_of(call), NULL);
    }
    builtin = builtin_choose(program, builtin, call->count, call->span);
    if (!builtin) {
        return program->error;
    }
    Value **arguments = ARENA_NEW(program->arena, Value *, call->count);
    for (size_t i = 0; i < call->count; i++) {
        arguments[i] = builtin->form == FORM_OFFSET ? resolve(scope, call->operands[i])
                                                    : resolve_argument(scope, builtin, call, i);
    }
    return function_apply(program, builtin, arguments, call->count, call->span);
}

static Value *resolve_compound(const Scope *scope, const CodeExpr *expr) {
    Program *program = scope->program;
    Value *operands[3] = {program->error};
    for (size_t i = 0; i < expr->count; i++) {
        operands[i] = resolve_written(scope, expr->operands[i]);
    }
    switch (expr->kind) {
    case EXPR_CHOICE:
        return value_node(program, &(Value){.kind = VALUE_CHOICE, .span = expr->span}, operands, 3);
    case EXPR_INDEX:
        return function_index(program, operands, expr->span);
    default:
        return resolve_operator(program, expr->op, operands[0], operands[1], expr->span);
    }
}

static Value *resolve_kind(const Scope *scope, const CodeExpr *expr) {
    switch (expr->kind) {
    case EXPR_NUMBER:
        return value_leaf(scope->program, VALUE_NUMBER, expr->value, expr->span);
    case EXPR_EID:
        return value_leaf(scope->program, VALUE_EID, expr->value, expr->span);
    case EXPR_NIL:
        return value_leaf(scope->program, VALUE_NIL, 0, expr->span);
    case EXPR_NAME:
        return resolve_name(scope, name_of(expr), WANT_VALUE);
    case EXPR_MEMBER:
        return resolve_member(scope, expr);
    case EXPR_CALL:
        return resolve_call(scope, expr);
    default:
        return resolve_compound(scope, expr);
    }
}

Value *resolve_written(const Scope *scope, const CodeExpr *expr) {
    if (!program_enter(scope->program, expr->span)) {
        return scope->program->error;
    }
    Value *value = resolve_kind(scope, expr);
    scope->program->nesting--;
    return value;
}

Value *resolve_arguments(const Scope *scope, Value *written) {
    for (; scope->caller && (written->has_parameter || !written->is_settled);
         scope = scope->caller) {
        written = fold_with_arguments(scope->program, written, scope->arguments);
    }
    return written;
}

Value *resolve(const Scope *scope, const CodeExpr *expr) {
    return resolve_arguments(scope, resolve_written(scope, expr));
}

Value *resolve_place(const Scope *scope, const CodeExpr *expr) {
    Program *program = scope->program;
    Value *place = resolve_written(scope, expr);
    const Symbol *symbol = expr->kind == EXPR_NAME ? program_symbol(program, expr->name) : NULL;
    bool is_macro = symbol && visible(scope, symbol, AS_MACRO);
    /* Assigning to nil discards a value. */
    if (place->kind == VALUE_ERROR || expr->kind == EXPR_NIL ||
        (value_is_place(place) && (!is_macro || program->game == GAME_CRASH3))) {
        return place;
    }
    if (place->kind == VALUE_PARAMETER) {
        program_report(program, CHECK_NOT_A_PLACE, expr->span,
                       "the parameter of an inline sub cannot be assigned to");
        program_cure(program, "copy it into a local with `var`");
    } else if (symbol) {
        program_report(program, CHECK_NOT_A_PLACE, expr->span,
                       "'%s' is %s, and cannot be assigned to", expr->name,
                       is_macro ? "a macro" : "a constant");
        program_cure(program, "assign to a variable, a field, a global or a colour");
    } else {
        program_report(program, CHECK_NOT_A_PLACE, expr->span, "this cannot be assigned to");
        program_cure(program, "assign to a variable, a field, a global or a colour");
    }
    return program->error;
}
