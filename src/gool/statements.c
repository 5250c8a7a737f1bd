#include "gool/statements.h"

#include "base/text.h"
#include "gool/body.h"
#include "gool/fold.h"
#include "gool/functions.h"

enum { MOST_CALL_ARGUMENTS = 15 };

static void compile_statement(Body *body, const CodeStmt *stmt);

/* In the current scope. */
static void compile_list(Body *body, const CodeStmts *statements) {
    for (size_t i = 0; i < statements->count && !body->program->has_stopped; i++) {
        compile_statement(body, statements->items[i]);
    }
}

static void note_mips(Program *program, Span span) {
    if (program->game == GAME_CRASH1) {
        program_report(program, CHECK_GAME, span, "Crash 1 cannot run MIPS code in an entry");
        program_cure(program, "remove the word: the code means the same without it");
    } else {
        program_report(program, CHECK_MIPS, span,
                       "this is compiled to ordinary bytecode, not to MIPS code");
        program_cure(program, "it means the same, and runs more slowly");
    }
}

/* A routine's or inline sub's own block. */
static void compile_body(Body *body) {
    const CodeBlock *block = body->routine->block;
    if (block->is_mips) {
        note_mips(body->program, block->span);
    }
    bind_parameters(body);
    compile_statement(body, block->body);
}

static void compile_inline_call(Body *body, const Routine *sub, const CodeExpr *call) {
    Program *program = body->program;
    Value **arguments = ARENA_NEW(program->arena, Value *, call->count);
    for (size_t i = 0; i < call->count; i++) {
        arguments[i] = resolve_written(&body->scope, call->operands[i]);
    }
    Body inner = {.program = program,
                  .emitter = body->emitter,
                  .routine = sub,
                  .scope = {program, sub->position, NULL, &body->scope, arguments},
                  .on_return = {new_label(body->emitter), body->emitter->held},
                  .is_dropped = body->is_dropped};
    Expansion *expansion = ARENA_NEW(program->arena, Expansion, 1);
    *expansion = (Expansion){program->expansion, {call->name, call->span}, false};
    program->expansion = expansion;
    compile_body(&inner);
    place_label(body->emitter, inner.on_return.label);
    program->expansion = expansion->outer;
}

/* The built-in's operation, after its extra arguments have been pushed. */
static void compile_builtin(Body *body, const Builtin *builtin, Value *const *arguments,
                            size_t count, Span span) {
    size_t extras = count - MIN(count, builtin->named);
    /* These two leave their arguments on the stack, where text that is drawn finds them. */
    bool plays = builtin->opcode == OP_PLAY_ANIMATION || builtin->opcode == OP_PLAY_FRAME;
    for (size_t i = 0; i < extras; i++) {
        emit_push(body->emitter, arguments[plays ? count - 1 - i : builtin->named + i]);
    }
    emit_statement(body->emitter, builtin_apply(body->program, builtin, arguments, count, span));
    emit_pop(body->emitter, plays ? extras : 0, span);
}

static void compile_builtin_call(Body *body, const Builtin *first, const CodeExpr *call) {
    const Builtin *builtin = builtin_choose(body->program, first, call->count, call->span);
    if (!builtin) {
        return;
    }
    Value **arguments = ARENA_NEW(body->program->arena, Value *, call->count);
    for (size_t i = 0; i < call->count; i++) {
        arguments[i] =
            resolve_arguments(&body->scope, resolve_argument(&body->scope, builtin, call, i));
    }
    compile_builtin(body, builtin, arguments, call->count, call->span);
}

static const Routine *overload_for(const Routine *sub, size_t count) {
    while (sub && sub->parameters->count != count) {
        sub = sub->overload;
    }
    return sub;
}

static void report_count(Program *program, const Routine *first, const CodeExpr *call,
                         bool is_warning) {
    Buffer counts = {.arena = program->arena};
    buffer_printf(&counts, "%zu", first->parameters->count);
    for (const Routine *sub = first->overload; sub; sub = sub->overload) {
        buffer_printf(&counts, " or %zu", sub->parameters->count);
    }
    const char *text = arena_printf(
        program->arena, "'%s' takes %s argument%s, not %zu", call->name, buffer_text(&counts),
        first->overload ? "s" : plural(first->parameters->count), call->count);
    if (is_warning) {
        program_warn(program, CHECK_ARGUMENT_COUNT, call->span, "%s", text);
        program_cure(program, "its last parameter gets the last argument, and so on backwards");
    } else {
        program_report(program, CHECK_ARGUMENT_COUNT, call->span, "%s", text);
        program_cure(program, "give it one argument for each parameter");
    }
    program_note(program, first->name.span, "it is defined here");
}

static void compile_sub_call(Body *body, const Routine *first, const CodeExpr *call) {
    Program *program = body->program;
    const Routine *sub = overload_for(first, call->count);
    if (call->count > MOST_CALL_ARGUMENTS) {
        program_report(program, CHECK_ARGUMENT_COUNT, call->span,
                       "a call passes at most %d arguments", MOST_CALL_ARGUMENTS);
        program_cure(program, "pass some of the values in variables");
    } else if (!sub) {
        report_count(program, first, call, !first->overload);
    }
    for (size_t i = 0; i < call->count; i++) {
        emit_push(body->emitter, resolve(&body->scope, call->operands[i]));
    }
    emit_call(body->emitter, sub ? sub : first, call->count, call->span);
}

static void report_no_callee(Body *body, const Symbol *symbol, const CodeExpr *call) {
    Program *program = body->program;
    const Routine *later = overload_for(symbol->inline_sub, call->count);
    if (later == body->routine) {
        program_report(program, CHECK_MISPLACED, call->span, "the inline sub '%s' calls itself",
                       call->name);
        program_cure(program, "use a loop, or make it an ordinary sub");
    } else if (later) {
        program_report(program, CHECK_UNKNOWN_NAME, call->span,
                       "the inline sub '%s' is called before it is defined", call->name);
        program_cure(program, "move the definition up");
        program_note(program, later->name.span, "it is defined here");
    } else if (symbol->inline_sub) {
        report_count(program, symbol->inline_sub, call, false);
    } else if (symbol->builtin && symbol->builtin->is_function) {
        program_report(program, CHECK_MISPLACED, call->span, "the value of '%s' is not used",
                       call->name);
        program_cure(program, "it is a function: assign its value to something");
    } else if (symbol->builtin) {
        builtin_choose(program, symbol->builtin, call->count, call->span);
    } else {
        program_report_unknown(program, WANT_STATEMENT, (CodeName){call->name, call->span}, NULL);
    }
}

static void compile_call(Body *body, const CodeExpr *call) {
    const Symbol *symbol = program_symbol(body->program, call->name);
    const Routine *inline_sub = overload_for(symbol->inline_sub, call->count);
    const Builtin *builtin = symbol->builtin;
    if (inline_sub && inline_sub->position < body->scope.position) {
        compile_inline_call(body, inline_sub, call);
    } else if (builtin && !builtin->is_function && builtin_exists(builtin, body->program->game)) {
        compile_builtin_call(body, builtin, call);
    } else if (symbol->sub) {
        compile_sub_call(body, symbol->sub, call);
    } else {
        report_no_callee(body, symbol, call);
    }
}

static const Builtin *builtin_named(Program *program, const char *name, size_t count, Span span) {
    return builtin_choose(program, program_symbol(program, name)->builtin, count, span);
}

/* p[i] = v */
static void compile_element_assignment(Body *body, const CodeStmt *stmt) {
    Program *program = body->program;
    const Scope *scope = &body->scope;
    const CodeExpr *element = stmt->place;
    if (program->game != GAME_CRASH3) {
        program_report(program, CHECK_GAME, element->span, "%s cannot assign to an element",
                       game_info(program->game)->name);
        program_cure(program, "%s",
                     program->game == GAME_CRASH2 ? "write setval(address, index, value)"
                                                  : "assign to a variable or a field");
        return;
    }
    Value *arguments[3] = {resolve_written(scope, element->operands[0]),
                           resolve_written(scope, element->operands[1])};
    Value *old = stmt->op == CODE_COPY ? NULL : function_index(program, arguments, element->span);
    arguments[2] =
        resolve_operator(program, stmt->op, old, resolve_written(scope, stmt->value), stmt->span);
    for (size_t i = 0; i < COUNT_OF(arguments); i++) {
        arguments[i] = resolve_arguments(scope, arguments[i]);
    }
    compile_builtin(body, builtin_named(program, "setval", 3, stmt->span), arguments, 3,
                    stmt->span);
}

static void compile_assignment(Body *body, const CodeStmt *stmt) {
    if (stmt->place->kind == EXPR_INDEX) {
        compile_element_assignment(body, stmt);
        return;
    }
    Value *place = resolve_place(&body->scope, stmt->place);
    Value *value = resolve_operator(body->program, stmt->op, place,
                                    resolve_written(&body->scope, stmt->value), stmt->span);
    emit_store(body->emitter, place, resolve_arguments(&body->scope, value));
}

static void compile_header(Body *body, const CodeStmt *header) {
    if (header) {
        compile_list(body, &header->statements);
    }
}

/* Jumps to `failure` at the first condition that fails. `first` may be resolved already. */
static void compile_conditions(Body *body, const CodeStmt *stmt, Value *first,
                               const Label *failure) {
    const CodeExprs *conditions = &stmt->test.conditions;
    for (size_t i = 0; i < conditions->count; i++) {
        Value *written =
            i == 0 && first ? first : resolve_written(&body->scope, conditions->items[i]);
        emit_branch(body->emitter, resolve_arguments(&body->scope, written), stmt->test.is_negated,
                    failure, stmt->span);
    }
}

/* The arms of an `if` whose test jumps to `otherwise`. */
static void compile_arms(Body *body, const CodeStmt *stmt, Label *otherwise) {
    Emitter *emitter = body->emitter;
    compile_statement(body, stmt->body);
    if (stmt->otherwise) {
        Label *end = new_label(emitter);
        emit_jump(emitter, end, 0, stmt->span);
        place_label(emitter, otherwise);
        compile_statement(body, stmt->otherwise);
        otherwise = end;
    }
    place_label(emitter, otherwise);
}

static void compile_if(Body *body, const CodeStmt *stmt) {
    Mark mark = open_scope(body);
    Label *otherwise = new_label(body->emitter);
    compile_header(body, stmt->test.header);
    compile_conditions(body, stmt, NULL, otherwise);
    compile_arms(body, stmt, otherwise);
    close_scope(body, mark, stmt->span);
}

/* The instruction that accepts or rejects an event jumps when its condition fails. */
static void compile_answer(Body *body, const CodeStmt *stmt) {
    Value *condition = resolve(&body->scope, stmt->value);
    Label *otherwise = new_label(body->emitter);
    const char *name = stmt->name[0] == 'a' ? "accev" : "rejev";
    if (condition->kind != VALUE_ERROR) {
        compile_builtin(body, builtin_named(body->program, name, 1, stmt->span), &condition, 1,
                        stmt->span);
        aim_last(body->emitter, otherwise, stmt->span);
    }
    compile_arms(body, stmt, otherwise);
}

/* From the start of the body to the end of the test. */
static void compile_rounds(Body *body, const CodeStmt *stmt, Value *first, Label *again) {
    Emitter *emitter = body->emitter;
    Label *start = new_label(emitter);
    Label *end = new_label(emitter);
    Exit on_break = body->on_break;
    Exit on_continue = body->on_continue;
    body->on_break = (Exit){end, emitter->held};
    body->on_continue = (Exit){again, emitter->held};
    place_label(emitter, start);
    compile_statement(body, stmt->body);
    place_label(emitter, again);
    if (stmt->kind == STMT_DO && stmt->test.header) {
        compile_statement(body, stmt->test.header);
    }
    body->on_break = on_break;
    body->on_continue = on_continue;
    if (stmt->test.conditions.count == 1) {
        first = first ? first : resolve_written(&body->scope, stmt->test.conditions.items[0]);
        emit_branch(emitter, resolve_arguments(&body->scope, first), !stmt->test.is_negated, start,
                    stmt->span);
    } else {
        compile_conditions(body, stmt, first, end);
        emit_jump(emitter, start, 0, stmt->span);
    }
    place_label(emitter, end);
}

static void compile_while(Body *body, const CodeStmt *stmt) {
    Emitter *emitter = body->emitter;
    Mark mark = open_scope(body);
    compile_header(body, stmt->test.header);
    /* A loop that never runs leaves no code, but its faults are reported. */
    Value *first = resolve_written(&body->scope, stmt->test.conditions.items[0]);
    bool never_runs = value_is_number(first) && (first->number != 0) == stmt->test.is_negated;
    size_t instructions = emitter->routine->code.count;
    size_t jumps = emitter->jumps.count;
    bool was_dropped = body->is_dropped;
    body->is_dropped |= never_runs;
    Label *again = new_label(emitter);
    emit_jump(emitter, again, 0, stmt->span);
    compile_rounds(body, stmt, first, again);
    body->is_dropped = was_dropped;
    if (never_runs) {
        emitter->routine->code.count = instructions;
        emitter->jumps.count = jumps;
    }
    close_scope(body, mark, stmt->span);
}

static void compile_do(Body *body, const CodeStmt *stmt) {
    Mark mark = open_scope(body);
    compile_list(body, &stmt->statements);
    compile_rounds(body, stmt, NULL, new_label(body->emitter));
    close_scope(body, mark, stmt->span);
}

static void compile_exit(Body *body, const CodeStmt *stmt) {
    Exit target = stmt->kind == STMT_BREAK ? body->on_break : body->on_continue;
    if (target.label) {
        leave(body, target, stmt->span);
        return;
    }
    program_report(body->program, CHECK_MISPLACED, stmt->span, "'%s' stands outside a loop",
                   stmt->kind == STMT_BREAK ? "break" : "continue");
    program_cure(body->program, "`return` leaves a sub or a block");
}

static void compile_return(Body *body, const CodeStmt *stmt) {
    if (stmt->kind == STMT_RETURN && body->on_return.label) {
        leave(body, body->on_return, stmt->span);
        return;
    }
    if (stmt->kind == STMT_RETURN_SUP && !body->on_return.label) {
        program_report(body->program, CHECK_MISPLACED, stmt->span,
                       "'return_sup' stands outside an inline sub");
        program_cure(body->program, "write `return`");
    }
    emit_return(body->emitter, stmt->span);
}

/* Both move the start of the trans block, for every run after this one. */
static void compile_first_run(Body *body, const CodeStmt *stmt) {
    Program *program = body->program;
    Span span = stmt->span;
    bool is_once = stmt->kind == STMT_ONCE;
    bool *is_used = is_once ? &body->has_once : &body->has_nofirst;
    if (!body->routine->is_trans || *is_used) {
        program_report(program, CHECK_MISPLACED, span, "'%s' stands %s",
                       is_once ? "once" : "nofirst",
                       body->routine->is_trans ? "twice in one block" : "outside a trans block");
        program_cure(program, "use it once in a trans block, or in a sub marked __trans");
    }
    *is_used = true;
    Value *start = value_leaf(program, VALUE_FIELD, GOOL_TRANS_PC, span);
    Value *next = value_leaf(program, VALUE_FIELD, GOOL_PC, span);
    if (is_once) {
        compile_statement(body, stmt->body);
        emit_store(body->emitter, start, next);
        return;
    }
    Label *end = new_label(body->emitter);
    Value *two_words = value_leaf(program, VALUE_NUMBER, 8, span);
    emit_store(body->emitter, start, fold_operator(program, OP_ADD, next, two_words, span));
    emit_jump(body->emitter, end, 0, span);
    compile_statement(body, stmt->body);
    place_label(body->emitter, end);
}

static void compile_save(Body *body, const CodeStmt *stmt) {
    const Held *held = body->emitter->held;
    for (size_t i = 0; i < stmt->test.conditions.count && !body->program->has_stopped; i++) {
        hold_saved(body, resolve_place(&body->scope, stmt->test.conditions.items[i]));
    }
    compile_statement(body, stmt->body);
    release_saved(body, held);
}

static void compile_label(Body *body, const CodeStmt *stmt) {
    Label *label = named_label(body, stmt->name);
    if (stmt->kind == STMT_GOTO) {
        emit_jump(body->emitter, label, 0, stmt->span);
        body->emitter->jumps.items[body->emitter->jumps.count - 1].name = stmt->name;
    } else if (label->is_placed) {
        program_report(body->program, CHECK_DUPLICATE_NAME, stmt->span,
                       "the label '%s' is declared twice", stmt->name);
        program_cure(body->program, "rename or remove one of them");
    } else if (!body->is_dropped) {
        place_label(body->emitter, label);
    }
}

static void compile_block(Body *body, const CodeStmt *stmt) {
    Mark mark = open_scope(body);
    compile_list(body, &stmt->statements);
    close_scope(body, mark, stmt->span);
}

static void compile_kind(Body *body, const CodeStmt *stmt) {
    switch (stmt->kind) {
    case STMT_BLOCK:
        compile_block(body, stmt);
        break;
    case STMT_VAR:
        compile_list(body, &stmt->statements);
        break;
    case STMT_LOCAL:
        hold_local(body, (CodeName){stmt->name, stmt->span},
                   stmt->value ? resolve(&body->scope, stmt->value)
                               : value_leaf(body->program, VALUE_NUMBER, 0, stmt->span));
        break;
    case STMT_ASSIGN:
        compile_assignment(body, stmt);
        break;
    case STMT_CALL:
        compile_call(body, stmt->value);
        break;
    case STMT_IF:
        compile_if(body, stmt);
        break;
    case STMT_WHILE:
        compile_while(body, stmt);
        break;
    case STMT_DO:
        compile_do(body, stmt);
        break;
    case STMT_BREAK:
    case STMT_CONTINUE:
        compile_exit(body, stmt);
        break;
    case STMT_RETURN:
    case STMT_RETURN_SUP:
        compile_return(body, stmt);
        break;
    case STMT_ONCE:
    case STMT_NOFIRST:
        compile_first_run(body, stmt);
        break;
    case STMT_MIPS:
        note_mips(body->program, stmt->span);
        compile_statement(body, stmt->body);
        break;
    case STMT_SAVE:
        compile_save(body, stmt);
        break;
    case STMT_ANSWER:
        compile_answer(body, stmt);
        break;
    case STMT_GOTO:
    case STMT_LABEL:
        compile_label(body, stmt);
        break;
    }
}

static void compile_statement(Body *body, const CodeStmt *stmt) {
    if (program_enter(body->program, stmt->span)) {
        compile_kind(body, stmt);
        body->program->nesting--;
    }
}

void compile_routine(Program *program, Routine *routine) {
    Emitter emitter = {.program = program, .routine = routine};
    Body body = {.program = program,
                 .emitter = &emitter,
                 .routine = routine,
                 .scope = {.program = program, .position = routine->position}};
    compile_body(&body);
    emit_return(&emitter, routine->name.span);
    finish_jumps(&emitter);
}
