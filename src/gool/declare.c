#include "gool/declare.h"

#include "gool/fold.h"
#include "gool/link.h"

enum { DEFAULT_STATEFLAG = 1, DEFAULT_STATUSC = 2, CRASH3_EVENT_SLOTS = 81 };

typedef struct {
    Program *program;
    /* Declarations count from 1: what is there before the script has position 0. */
    size_t position;
    Module *module;
    Map module_index;
    Span transargs_span;
    const CodeDecl *event_count;
} Declarer;

int32_t spawn_value(Game game, uint32_t program_id, size_t number) {
    return (int32_t)((game == GAME_CRASH3 ? program_id << 16 : 0) + (uint32_t)number);
}

static void report_duplicate(Program *program, const char *what, CodeName name, Span first) {
    program_report(program, CHECK_DUPLICATE_NAME, name.span, "%s '%s' is declared twice", what,
                   name.text);
    program_cure(program, "rename or remove one of them");
    program_note(program, first, "the first is here");
}

/* NULL if the name has that meaning already. */
static Meaning *give_meaning(Declarer *declarer, MeaningKind kind, CodeName name) {
    static const char *const nouns[] = {"the macro", "the array", "the variable"};
    Program *program = declarer->program;
    Symbol *symbol = program_symbol(program, name.text);
    if (symbol->meanings[kind]) {
        /* Scripts repeat the names of spawns, and animations have a check of their own. */
        if (kind < AS_SPAWN) {
            report_duplicate(program, nouns[kind], name, symbol->meanings[kind]->span);
        }
        return NULL;
    }
    if (symbol->kind == NAME_GLOBAL ? kind < AS_SPAWN : symbol->kind && kind == AS_VARIABLE) {
        program_report(program, CHECK_DUPLICATE_NAME, name.span, "'%s' is a built-in %s", name.text,
                       gool_name_kind_text(symbol->kind));
        program_cure(program, "choose another name, or remove this and use the built-in one");
    }
    Meaning *meaning = ARENA_NEW(program->arena, Meaning, 1);
    *meaning = (Meaning){.span = name.span, .position = declarer->position};
    return symbol->meanings[kind] = meaning;
}

static void give_value(Declarer *declarer, MeaningKind kind, CodeName name, ValueKind value_kind,
                       int32_t number) {
    Meaning *meaning = give_meaning(declarer, kind, name);
    if (meaning) {
        meaning->value = value_leaf(declarer->program, value_kind, number, name.span);
    }
}

static void declare_built_in_names(Declarer *declarer) {
    Program *program = declarer->program;
    const GoolSource *source = program->source;
    for (size_t i = 0; i < gool_name_count; i++) {
        int number = gool_name_number(&gool_names[i], program->game);
        if (number >= 0) {
            Symbol *symbol = program_symbol(program, gool_names[i].text);
            symbol->kind = gool_names[i].kind;
            symbol->number = number;
        }
    }
    for (size_t i = builtin_count; i-- > 0;) {
        program_symbol(program, builtin_table[i].name)->builtin = &builtin_table[i];
    }
    CodeName own_name = {arena_string(program->arena, eid_name(source->eid).text), source->span};
    if (program_symbol(program, own_name.text)->kind != NAME_GLOBAL) {
        give_value(declarer, AS_MACRO, own_name, VALUE_NUMBER, (int32_t)source->id);
    }
    for (size_t i = 0; i < source->animations.count; i++) {
        const GoolAnimation *animation = &source->animations.items[i];
        give_value(declarer, AS_ANIMATION, animation->name, VALUE_NUMBER,
                   (int32_t)(uint32_t)(animation->offset / 4 * 256));
    }
}

static void declare_variable(Declarer *declarer, CodeName name) {
    Program *program = declarer->program;
    if (declarer->transargs_span.source) {
        program_report(program, CHECK_MISPLACED, name.span,
                       "the variable '%s' is declared after __transargs", name.text);
        program_cure(program, "move it above the states");
        program_note(program, declarer->transargs_span,
                     "this takes the fields after the variables");
    }
    int32_t field = GOOL_FIRST_VARIABLE + program->variable_count++;
    if (field == GOOL_FIELDS) {
        program_report(program, CHECK_CODE_SIZE, name.span, "a program has at most %d variables",
                       GOOL_FIELDS - GOOL_FIRST_VARIABLE);
        program_cure(program, "use a variable for several purposes, or make some of them locals");
    }
    give_value(declarer, AS_VARIABLE, name, VALUE_FIELD, field);
}

static void declare_array(Declarer *declarer, const CodeDecl *decl) {
    Program *program = declarer->program;
    give_value(declarer, AS_ARRAY, decl->name, VALUE_ARRAY, (int32_t)program->array_words.count);
    for (size_t i = 0; i < decl->elements.count; i++) {
        *ARRAY_PUSH(program->arena, &program->array_words) = decl->elements.items[i];
    }
}

static Routine *new_routine(Declarer *declarer, CodeName name, const CodeBlock *block) {
    Routine *routine = ARENA_NEW(declarer->program->arena, Routine, 1);
    *routine = (Routine){.name = name,
                         .block = block,
                         .position = declarer->position,
                         .is_trans = block->is_trans,
                         .parameters = block->is_trans ? &block->arguments : &block->parameters,
                         .field_parameters = block->is_trans ? &block->parameters : NULL};
    return routine;
}

static Routine *add_routine(Declarer *declarer, Module *module, CodeName name,
                            const CodeBlock *block) {
    Program *program = declarer->program;
    Routine *routine = new_routine(declarer, name, block);
    routine->module = module;
    routine->number = (int32_t)program->routines.count;
    *ARRAY_PUSH(program->arena, &program->routines) = routine;
    *ARRAY_PUSH(program->arena, &module->routines) = routine;
    return routine;
}

static void add_overload(Program *program, Routine **link, Routine *routine) {
    if (routine->parameters->count > GOOL_MOST_PARAMETERS) {
        program_report(program, CHECK_CODE_SIZE, routine->name.span,
                       "a sub has at most %d parameters", GOOL_MOST_PARAMETERS);
        program_cure(program, "pass some of the values in variables");
        return;
    }
    for (; *link; link = &(*link)->overload) {
        if ((*link)->parameters->count == routine->parameters->count) {
            report_duplicate(program, "the sub", routine->name, (*link)->name.span);
            return;
        }
    }
    *link = routine;
}

static void declare_inline(Declarer *declarer, const CodeDecl *decl) {
    Routine *routine = new_routine(declarer, decl->name, &decl->block);
    routine->parameters = &decl->block.parameters;
    routine->field_parameters = NULL;
    add_overload(declarer->program, &program_symbol(declarer->program, decl->name.text)->inline_sub,
                 routine);
}

static void declare_block(Declarer *declarer, State *state, const CodePart *part,
                          const CodeNames *shared_parameters) {
    static const char *const suffixes[] = {"CODE", "TRANS", "EVENT"};
    Program *program = declarer->program;
    state->blocks[part->kind] = &part->block;
    if (part->block.kind != BLOCK_OWN) {
        return;
    }
    CodeName name = {
        arena_printf(program->arena, "__%s_%s", state->name.text, suffixes[part->kind]),
        part->span};
    Routine *routine = add_routine(declarer, declarer->module, name, &part->block);
    routine->is_trans = part->kind == PART_TRANS;
    routine->field_parameters = shared_parameters;
    state->routines[part->kind] = routine;
    Symbol *symbol = program_symbol(program, name.text);
    symbol->sub = symbol->sub ? symbol->sub : routine;
    if (part->kind == PART_EVENT && part->block.parameters.count != 2) {
        program_report(program, CHECK_STATE_SHAPE, part->span,
                       "an event block is given 2 values, and this one names %zu",
                       part->block.parameters.count);
        program_cure(program,
                     "write `event (e, args)`: the event and the address of its arguments");
    }
}

static void declare_parts(Declarer *declarer, State *state, const CodeDecl *decl) {
    Program *program = declarer->program;
    const CodePart *seen[PART_TRANSARGS + 1] = {0};
    for (size_t i = 0; i < decl->parts.count; i++) {
        const CodePart *part = &decl->parts.items[i];
        if (seen[part->kind]) {
            report_duplicate(program, "the state's",
                             (CodeName){code_part_text(part->kind), part->span},
                             seen[part->kind]->span);
            continue;
        }
        if (part->kind == PART_STATEFLAG) {
            state->flags = part->value;
        } else if (part->kind == PART_STATUSC) {
            state->status = part->value;
        } else if (part->kind == PART_TRANSARGS) {
            declarer->transargs_span = part->span;
        } else {
            bool shares = seen[PART_TRANSARGS] && seen[PART_CODE];
            declare_block(declarer, state, part,
                          shares ? &seen[PART_CODE]->block.parameters : NULL);
        }
        seen[part->kind] = part;
    }
    if (!seen[PART_CODE]) {
        program_report(program, CHECK_STATE_SHAPE, state->name.span,
                       "the state '%s' has no code block, and cannot run", state->name.text);
        program_cure(program, "add `code () { }`, or borrow one with `code => state NAME`");
    }
}

static void declare_state(Declarer *declarer, const CodeDecl *decl) {
    Program *program = declarer->program;
    State *state = ARENA_NEW(program->arena, State, 1);
    *state = (State){.name = decl->name,
                     .number = (int32_t)program->states.count,
                     .module = declarer->module,
                     .flags = DEFAULT_STATEFLAG,
                     .status = DEFAULT_STATUSC};
    *ARRAY_PUSH(program->arena, &program->states) = state;
    Symbol *symbol = program_symbol(program, decl->name.text);
    if (symbol->state) {
        report_duplicate(program, "the state", decl->name, symbol->state->name.span);
    } else {
        symbol->state = state;
    }
    if (state->number == GOOL_NO_STATE) {
        program_report(program, CHECK_STATE_SHAPE, decl->name.span,
                       "'%s' is state %d, which the engine takes for no state", decl->name.text,
                       GOOL_NO_STATE);
        program_cure(program, "put a state that is never entered in this place");
    } else if (state->number == GOOL_MOST_STATES) {
        program_report(program, CHECK_CODE_SIZE, decl->name.span, "a program has at most %d states",
                       GOOL_MOST_STATES);
        program_cure(program, "divide the object between two programs");
        program->has_stopped = true;
    }
    declare_parts(declarer, state, decl);
}

static void choose_module(Declarer *declarer, const Eid *eid, Span span) {
    Program *program = declarer->program;
    size_t count = program->modules.count;
    size_t number = map_keep_first(&declarer->module_index, eid, sizeof *eid, count);
    if (number == count) {
        Module *module = ARENA_NEW(program->arena, Module, 1);
        *module = (Module){.eid = *eid, .span = span, .is_main = number == 0};
        *ARRAY_PUSH(program->arena, &program->modules) = module;
    }
    declarer->module = program->modules.items[number];
}

static void declare_module(Declarer *declarer, const CodeDecl *decl) {
    Program *program = declarer->program;
    const Eid *own = &program->source->eid;
    choose_module(declarer, decl->value ? (const Eid *)&decl->value->value : own, decl->name.span);
    if (decl->value && declarer->module->is_main) {
        program_report(program, CHECK_MODULE, decl->value->span,
                       "a module cannot have the name of its program");
        program_cure(program, "choose another name; `#module default` returns to the program");
    }
}

static void declare_purge(Declarer *declarer, const CodeDecl *decl) {
    Program *program = declarer->program;
    Module *module = declarer->module;
    if (module->is_main || module->has_purge) {
        program_report(program, CHECK_MODULE, decl->name.span, "%s",
                       module->is_main ? "#purge stands outside a module"
                                       : "the module has a #purge already");
        program_cure(program, "write one #purge after `#module [NAME]`, with all the levels");
        return;
    }
    module->has_purge = true;
    module->is_purged =
        !strchr(decl->name.text, program->source->level ? program->source->level : '0');
}

static void declare(Declarer *declarer, const CodeDecl *decl) {
    Program *program = declarer->program;
    Meaning *meaning;
    switch (decl->kind) {
    case DECL_VAR:
        declare_variable(declarer, decl->name);
        break;
    case DECL_MACRO:
        meaning = give_meaning(declarer, AS_MACRO, decl->name);
        if (meaning) {
            meaning->expression = decl->value;
        }
        break;
    case DECL_ARRAY:
        declare_array(declarer, decl);
        break;
    case DECL_SUB:
        add_overload(program, &program_symbol(program, decl->name.text)->sub,
                     add_routine(declarer, declarer->module, decl->name, &decl->block));
        break;
    case DECL_INLINE:
        declare_inline(declarer, decl);
        break;
    case DECL_STATE:
        declare_state(declarer, decl);
        break;
    case DECL_EVENT:
        if (decl->block.kind == BLOCK_OWN) {
            add_routine(declarer, program->modules.items[0], decl->name, &decl->block);
        }
        break;
    case DECL_SPAWN:
        give_value(declarer, AS_SPAWN, decl->name, VALUE_NUMBER,
                   spawn_value(program->game, program->source->id, program->spawns.count));
        *ARRAY_PUSH(program->arena, &program->spawns) = NULL;
        break;
    case DECL_MODULE:
        declare_module(declarer, decl);
        break;
    case DECL_PURGE:
        declare_purge(declarer, decl);
        break;
    case DECL_EVENT_COUNT:
        declarer->event_count = decl;
        break;
    }
}

static void size_event_map(const Declarer *declarer) {
    Program *program = declarer->program;
    size_t slots =
        MAX(program->events.count, program->game == GAME_CRASH3 ? CRASH3_EVENT_SLOTS : 0);
    if (declarer->event_count) {
        const CodeExpr *count = declarer->event_count->value;
        slots = (uint32_t)count->value;
        if (slots < program->events.count || slots > GOOL_MOST_EVENTS) {
            program_report(program, CHECK_OPERAND_RANGE, count->span,
                           "the event map cannot have %zu slots", slots);
            program_cure(program, "to hold the events that are handled, it needs %zu to %d",
                         program->events.count, GOOL_MOST_EVENTS);
            return;
        }
    }
    ARRAY_RESERVE(program->arena, &program->events, slots);
    program->events.count = slots;
}

void declare_all(Program *program) {
    const CodeTree *tree = program->source->tree;
    Declarer declarer = {.program = program, .module_index = {.arena = program->arena}};
    choose_module(&declarer, &program->source->eid, program->source->span);
    declare_built_in_names(&declarer);
    for (size_t i = 0; i < tree->declarations.count && !program->has_stopped; i++) {
        declarer.position = i + 1;
        declare(&declarer, tree->declarations.items[i]);
    }
    if (!program->has_stopped) {
        link_blocks(program);
        size_event_map(&declarer);
    }
}
