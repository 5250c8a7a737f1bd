#include "gool/link.h"

static const Routine *lent_sub(Program *program, CodeName name) {
    const Routine *sub = program_symbol(program, name.text)->sub;
    if (!sub) {
        program_report_unknown(program, WANT_SUB, name, NULL);
    }
    return sub;
}

static State *lending_state(Program *program, CodeName name) {
    State *state = program_symbol(program, name.text)->state;
    if (!state) {
        program_report_unknown(program, WANT_STATE, name, NULL);
    }
    return state;
}

/* Follows `=> state`. A missing lender further along is reported for the state that names it. */
static const Routine *borrowed_block(Program *program, const State *state, CodePartKind kind) {
    const CodeBlock *first = state->blocks[kind];
    if (first->kind == BLOCK_OF_SUB) {
        return lent_sub(program, first->lender);
    }
    const State *at = lending_state(program, first->lender);
    if (at && !at->blocks[kind]) {
        program_report(program, CHECK_BORROWED_BLOCK, first->lender.span,
                       "the state '%s' has no %s block", at->name.text, code_part_text(kind));
        program_cure(program, "name a state that has one, or remove this line");
    }
    for (size_t steps = 0; at && at->blocks[kind] && steps < program->states.count; steps++) {
        if (at->routines[kind]) {
            return at->routines[kind];
        }
        if (at == state) {
            program_report(program, CHECK_BORROWED_BLOCK, first->lender.span,
                           "the %s block of '%s' is borrowed in a circle", code_part_text(kind),
                           state->name.text);
            program_cure(program, "give one of the states a block of its own");
            break;
        }
        const Symbol *lender = program_symbol(program, at->blocks[kind]->lender.text);
        if (at->blocks[kind]->kind == BLOCK_OF_SUB) {
            return lender->sub;
        }
        at = lender->state;
    }
    return NULL;
}

static void link_state(Program *program, State *state) {
    for (CodePartKind kind = PART_CODE; kind <= PART_EVENT; kind++) {
        if (!state->blocks[kind] || state->routines[kind]) {
            continue;
        }
        const Routine *routine = state->routines[kind] = borrowed_block(program, state, kind);
        if (routine && routine->module != state->module &&
            (program->game == GAME_CRASH1 || !routine->module->is_main)) {
            program_report(program, CHECK_MODULE, state->blocks[kind]->lender.span,
                           "a state in [%s] cannot borrow a block that lies in [%s]",
                           eid_name(state->module->eid).text, eid_name(routine->module->eid).text);
            program_cure(program, "put both in the same module");
        }
    }
}

static void link_event(Program *program, const CodeDecl *decl, const Routine *own) {
    const Symbol *symbol = program_symbol(program, decl->name.text);
    Handler handler = {.routine = own};
    if (decl->block.kind == BLOCK_OF_STATE) {
        handler.state = lending_state(program, decl->block.lender);
    } else if (decl->block.kind == BLOCK_OF_SUB) {
        handler.routine = lent_sub(program, decl->block.lender);
    }
    if (handler.routine && !handler.routine->module->is_main) {
        program_report(program, CHECK_MODULE, decl->block.lender.span,
                       "an event's sub cannot lie in a module");
        program_cure(program, "define '%s' under `#module default`", decl->block.lender.text);
    }
    if (symbol->kind != NAME_EVENT) {
        program_report_unknown(program, WANT_EVENT, decl->name, NULL);
        return;
    }
    size_t number = (size_t)symbol->number;
    ARRAY_RESERVE(program->arena, &program->events, number + 1);
    program->events.count = MAX(program->events.count, number + 1);
    if (program->events.items[number].state || program->events.items[number].routine) {
        program_warn(program, CHECK_DUPLICATE_NAME, decl->name.span,
                     "event %zu has a handler already, which this one replaces", number);
        program_cure(program, "remove one of them");
    }
    program->events.items[number] = handler;
}

void link_blocks(Program *program) {
    const CodeTree *tree = program->source->tree;
    size_t spawn = 0;
    size_t routine = 0;
    for (size_t i = 0; i < tree->declarations.count; i++) {
        const CodeDecl *decl = tree->declarations.items[i];
        if (decl->kind == DECL_SPAWN) {
            /* Scripts keep a number free with a state that does not exist. */
            program->spawns.items[spawn++] = program_symbol(program, decl->target.text)->state;
        } else if (decl->kind == DECL_EVENT) {
            bool is_own = decl->block.kind == BLOCK_OWN;
            while (is_own && program->routines.items[routine]->block != &decl->block) {
                routine++;
            }
            link_event(program, decl, is_own ? program->routines.items[routine] : NULL);
        }
    }
    for (size_t i = 0; i < program->states.count; i++) {
        link_state(program, program->states.items[i]);
    }
}
