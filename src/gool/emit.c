#include "gool/emit.h"

#include "gool/fold.h"
#include "gool/parts.h"

enum { MISC_GET_FIELD = 3, MISC_SET_FIELD = 4 };

/* A part of an instruction, or what the layout is to put there. */
typedef struct {
    uint32_t bits;
    Patch patch;
} Part;

static const Part stack_part = {.bits = OPERAND_STACK};
static const Part nil_part = {.bits = OPERAND_NIL};

static Part plain(uint32_t bits) {
    return (Part){.bits = bits};
}

static Part number_part(int32_t number) {
    Part part = {0};
    if (!operand_of_number(number, &part.bits)) {
        part.patch = (Patch){PATCH_NUMBER, number};
    }
    return part;
}

/* `parts` has MOST_PARTS items. */
static void put(Emitter *emitter, Opcode opcode, const Part *parts, Span span) {
    Program *program = emitter->program;
    const Format *format = opcode_format(opcode, program->game);
    Instruction instruction = {.span = span};
    uint32_t bits[MOST_PARTS];
    for (size_t i = 0; i < format->count; i++) {
        bits[i] = parts[i].bits;
        if (parts[i].patch.kind) {
            instruction.patches[format->parts[i].shift != 0] = parts[i].patch;
        }
    }
    instruction.word = opcode_encode(opcode, program->game, bits);
    *ARRAY_PUSH(program->arena, &emitter->routine->code) = instruction;
    emitter->can_join = false;
    program_step(program, span);
}

#define PUT(emitter, opcode, span, ...) put(emitter, opcode, (Part[MOST_PARTS]){__VA_ARGS__}, span)

static Instruction *last(const Emitter *emitter) {
    return &emitter->routine->code.items[emitter->routine->code.count - 1];
}

/* Two pushes in a row share a word. */
static void push_part(Emitter *emitter, Opcode opcode, Part part, Span span) {
    bool is_too_soon = opcode == OP_PUSH && emitter->fresh_slot &&
                       part.bits == OPERAND_FRAME + (uint32_t)emitter->fresh_slot;
    if (emitter->can_join && !is_too_soon &&
        (int)(last(emitter)->word >> 24) == opcode_code(opcode, emitter->program->game)) {
        last(emitter)->word ^= (OPERAND_NIL ^ part.bits) << 12;
        last(emitter)->patches[1] = part.patch;
        emitter->can_join = false;
        return;
    }
    PUT(emitter, opcode, span, part, nil_part);
    emitter->can_join = true;
    emitter->fresh_slot = 0;
}

/* False for a value that needs instructions of its own. */
static bool simple_part(const Value *value, Part *part) {
    uint32_t number = (uint32_t)value->number;
    switch (value->kind) {
    case VALUE_NUMBER:
    case VALUE_STATE:
        *part = number_part(value->number);
        return true;
    case VALUE_EID:
    case VALUE_SUB:
        *part =
            (Part){.patch = {value->kind == VALUE_EID ? PATCH_EID : PATCH_OFFSET, value->number}};
        return true;
    case VALUE_ERROR:
    case VALUE_NIL:
        *part = nil_part;
        return true;
    case VALUE_FRAME:
        *part = plain(OPERAND_FRAME + (number & 0x7F));
        return true;
    case VALUE_FIELD:
        *part =
            plain(value->link ? OPERAND_LINKED + 64U * value->link + number : OPERAND_OWN + number);
        return !value->link || number < GOOL_FIRST_VARIABLE;
    default:
        return false;
    }
}

/* The operand whose address the value is; `value` is an address or an array. */
static Part addressed_part(Emitter *emitter, const Value *value) {
    const Value *target = value->kind == VALUE_ADDRESS ? value->operands[0] : value;
    Part part;
    if (target->kind == VALUE_ARRAY) {
        return (Part){.patch = {PATCH_ARRAY, target->number}};
    }
    /* A number inside an instruction has no lasting address. */
    if (target->kind == VALUE_NUMBER || target->kind == VALUE_STATE) {
        return (Part){.patch = {PATCH_NUMBER, target->number}};
    }
    if (simple_part(target, &part) && part.bits != OPERAND_STACK) {
        return part;
    }
    program_report(emitter->program, CHECK_NOT_A_PLACE, value->span, "%s has no address",
                   target->kind == VALUE_GLOBAL   ? "a global"
                   : target->kind == VALUE_COLOUR ? "a colour"
                   : target->kind != VALUE_FIELD  ? "a computed value"
                   : target->link                 ? "another object's variable"
                                                  : "the stack");
    program_cure(emitter->program, "copy it into a local, and take the address of that");
    return nil_part;
}

static Part operand_part(Emitter *emitter, const Value *value) {
    Part part;
    if (simple_part(value, &part)) {
        return part;
    }
    if (value->kind != VALUE_PUSHES) {
        emit_push(emitter, value);
        return stack_part;
    }
    for (size_t i = 0; i < value->count; i++) {
        emit_push(emitter, value->operands[i]);
    }
    return value->number < 0 ? plain(OPERAND_TWO_MORE) : number_part(value->number);
}

static Part place_part(Emitter *emitter, const Value *operation, const Value *place) {
    Part part = nil_part;
    if (!value_is_place(place) || !simple_part(place, &part)) {
        program_report(emitter->program, CHECK_NOT_A_PLACE, place->span,
                       "'%s' changes its first argument, and cannot change this",
                       operation->builtin->name);
        program_cure(emitter->program, "name a local, a field or a variable of this object");
    }
    return part;
}

static Part code_part(Emitter *emitter, const Routine *sub, Span span) {
    Program *program = emitter->program;
    const Module *from = emitter->routine->module;
    bool is_foreign = !from->is_main && from != sub->module;
    if (!sub->module->is_main && (program->game == GAME_CRASH1 || is_foreign)) {
        program_report(program, CHECK_MODULE, span, "'%s' lies in the module [%s], %s",
                       sub->name.text, eid_name(sub->module->eid).text,
                       program->game == GAME_CRASH1 ? "and Crash 1 calls only into the program"
                                                    : "which this module cannot reach");
        program_cure(program, "define it under `#module default`, or make it an inline sub");
    }
    return (Part){.patch = {PATCH_CODE, sub->number}};
}

/* A value that the instruction reads through the number of a field. */
static Part field_part(Emitter *emitter, const Value *value) {
    if (value_is_low_field(value)) {
        return plain((uint32_t)value->number);
    }
    emit_push(emitter, value);
    return plain(GOOL_STACK);
}

static Part part_of(Emitter *emitter, const Value *operation, size_t number, const Bits *bits) {
    Program *program = emitter->program;
    const Value *value = operation->operands[number];
    Use use = operation->builtin ? operation->builtin->slots[number].use : USE_PLAIN;
    if (use == USE_PLACE) {
        return place_part(emitter, operation, value);
    }
    if (use == USE_LATE && !value_is_number(value) && !value_is_low_field(value)) {
        emit_push(emitter, value);
        return stack_part;
    }
    if (bits->kind == BITS_OPERAND || bits->kind == BITS_DESTINATION) {
        return operand_part(emitter, value);
    }
    if (bits->kind == BITS_FIELD && (use == USE_CONDITION || value->kind != VALUE_NUMBER)) {
        return field_part(emitter, value);
    }
    if (bits->kind == BITS_CODE && value->kind == VALUE_SUB) {
        return code_part(emitter, program->routines.items[value->number], value->span);
    }
    return plain(constant_part(program, operation->builtin, bits, use, value));
}

/* `destination` is NULL for a statement. */
static void emit_operation(Emitter *emitter, const Value *operation, const Part *destination) {
    Program *program = emitter->program;
    if (value_is(operation, OP_SHIFT_RIGHT)) {
        Span span = operation->span;
        Value *zero = value_leaf(program, VALUE_NUMBER, 0, span);
        Part left = operand_part(emitter, operation->operands[0]);
        Part count = operand_part(
            emitter, fold_operator(program, OP_SUBTRACT, zero, operation->operands[1], span));
        PUT(emitter, OP_SHIFT, span, left, count);
        return;
    }
    if ((value_is(operation, OP_DIVIDE) || value_is(operation, OP_REMAINDER)) &&
        operation->operands[1]->kind == VALUE_NUMBER && operation->operands[1]->number == 0) {
        program_warn(program, CHECK_DIVIDE_BY_ZERO, operation->span,
                     "division by zero, if this is reached");
        program_cure(program, "give the divisor a value other than 0");
    }
    const Format *format = opcode_format(operation->opcode, program->game);
    Part parts[MOST_PARTS] = {0};
    /* The engine fetches operands before a field, so a field's value must lie below theirs. */
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0, used = 0; i < format->count; i++) {
            const Bits *bits = &format->parts[i];
            if (destination && bits_take_result(bits)) {
                parts[i] = *destination;
                continue;
            }
            if ((bits->kind == BITS_FIELD) == (pass == 0)) {
                parts[i] = part_of(emitter, operation, used, bits);
            }
            used++;
        }
    }
    put(emitter, operation->opcode, parts, operation->span);
}

void emit_statement(Emitter *emitter, const Value *operation) {
    if (operation->kind != VALUE_ERROR) {
        emit_operation(emitter, operation, NULL);
    }
}

static void emit_choice(Emitter *emitter, const Value *choice) {
    Label *otherwise = new_label(emitter);
    Label *end = new_label(emitter);
    emit_branch(emitter, choice->operands[0], false, otherwise, choice->span);
    emit_push(emitter, choice->operands[1]);
    emit_jump(emitter, end, 0, choice->span);
    place_label(emitter, otherwise);
    emit_push(emitter, choice->operands[2]);
    place_label(emitter, end);
}

void emit_push(Emitter *emitter, const Value *value) {
    Span span = value->span;
    Part part;
    if (emitter->program->has_stopped) {
        return;
    }
    if (simple_part(value, &part)) {
        if (part.bits != OPERAND_STACK) {
            push_part(emitter, OP_PUSH, part, span);
        }
    } else if (value->kind == VALUE_ADDRESS || value->kind == VALUE_ARRAY) {
        push_part(emitter, OP_PUSH_ADDRESS, addressed_part(emitter, value), span);
    } else if (value->kind == VALUE_FIELD) {
        PUT(emitter, OP_MISC, span, number_part(256 * value->number), plain(value->link), plain(0),
            plain(MISC_GET_FIELD));
    } else if (value->kind == VALUE_GLOBAL) {
        PUT(emitter, OP_GET_GLOBAL, span, number_part(256 * value->number), nil_part);
    } else if (value->kind == VALUE_COLOUR) {
        PUT(emitter, OP_GET_COLOUR, span, plain(value->link), plain((uint32_t)value->number));
    } else if (value->kind == VALUE_CHOICE) {
        emit_choice(emitter, value);
    } else {
        /* The stack's operand, cut to six bits, is also the stack's field. */
        emit_operation(emitter, value, &stack_part);
    }
}

/* Whether the value's own instruction can write to the place. */
static bool can_write(const Emitter *emitter, const Value *value, const Value *place) {
    return value->kind == VALUE_OPERATION &&
           (value->opcode == OP_CODE_ADDRESS
                ? value_is_low_field(place)
                : opcode_format(value->opcode, emitter->program->game)->parts[0].kind ==
                      BITS_DESTINATION);
}

void emit_store(Emitter *emitter, const Value *place, const Value *value) {
    Span span = place->span;
    Part target;
    if (place->kind == VALUE_GLOBAL) {
        Part source = operand_part(emitter, value);
        PUT(emitter, OP_SET_GLOBAL, span, number_part(256 * place->number), source);
    } else if (place->kind == VALUE_COLOUR) {
        Part source = operand_part(emitter, value);
        PUT(emitter, OP_SET_COLOUR, span, source, plain(place->link),
            plain((uint32_t)place->number));
    } else if (!simple_part(place, &target)) {
        emit_push(emitter, value);
        PUT(emitter, OP_MISC, span, number_part(256 * place->number), plain(place->link), plain(0),
            plain(MISC_SET_FIELD));
    } else if (place->kind == VALUE_NIL) {
        /* Only a copy checks for nil; the other instructions would write to address 0. */
        Part source = operand_part(emitter, value);
        PUT(emitter, OP_COPY, span, target, source);
    } else if (value->kind == VALUE_ADDRESS || value->kind == VALUE_ARRAY) {
        Part source = addressed_part(emitter, value);
        PUT(emitter, OP_ADDRESS, span, target, source);
    } else if (can_write(emitter, value, place)) {
        emit_operation(emitter, value, &target);
    } else {
        Part source = operand_part(emitter, value);
        PUT(emitter, OP_COPY, span, target, source);
    }
}

void emit_call(Emitter *emitter, const Routine *sub, size_t count, Span span) {
    Part code = code_part(emitter, sub, span);
    PUT(emitter, OP_CALL, span, code, plain((uint32_t)count));
}

void emit_return(Emitter *emitter, Span span) {
    PUT(emitter, OP_RETURN, span, plain(0), plain(0), plain(GOOL_MISC), plain(TEST_ALWAYS),
        plain(ACTION_RETURN));
}

static void put_jump(Emitter *emitter, size_t pops, Span span) {
    PUT(emitter, OP_JUMP, span, plain(0), plain((uint32_t)pops), plain(GOOL_MISC),
        plain(TEST_ALWAYS), plain(ACTION_JUMP));
}

void emit_pop(Emitter *emitter, size_t count, Span span) {
    for (; count > 0; count -= MIN(count, GOOL_MOST_POPS)) {
        put_jump(emitter, MIN(count, GOOL_MOST_POPS), span);
    }
}

Label *new_label(Emitter *emitter) {
    return ARENA_NEW(emitter->program->arena, Label, 1);
}

void place_label(Emitter *emitter, Label *label) {
    *label = (Label){true, emitter->routine->code.count, emitter->held};
    emitter->can_join = false;
}

void aim_last(Emitter *emitter, const Label *label, Span span) {
    *ARRAY_PUSH(emitter->program->arena, &emitter->jumps) =
        (Jump){.offset = emitter->routine->code.count - 1,
               .label = label,
               .held = emitter->held,
               .span = span,
               .expansion = emitter->program->expansion};
}

void emit_jump(Emitter *emitter, const Label *label, size_t pops, Span span) {
    emit_pop(emitter, pops - MIN(pops, GOOL_MOST_POPS), span);
    put_jump(emitter, MIN(pops, GOOL_MOST_POPS), span);
    aim_last(emitter, label, span);
}

void emit_branch(Emitter *emitter, const Value *condition, bool wanted, const Label *label,
                 Span span) {
    if (value_is_number(condition) || condition->kind == VALUE_STATE) {
        if ((condition->number != 0) == wanted) {
            emit_jump(emitter, label, 0, span);
        }
        return;
    }
    /* The jump absorbs one `!`. What that leaves to push starts a word of its own. */
    bool is_reversed = value_is(condition, OP_NOT);
    Part part;
    if (is_reversed) {
        condition = condition->operands[0];
        emitter->can_join &= !simple_part(condition, &part);
    }
    Part field = field_part(emitter, condition);
    /* After Crash 1 only the opcode counts, and gooc leaves the test as it was. */
    bool test = emitter->program->game == GAME_CRASH1 ? wanted != is_reversed : wanted;
    PUT(emitter, wanted != is_reversed ? OP_JUMP_IF : OP_JUMP_UNLESS, span, plain(0), plain(0),
        field, plain(test ? TEST_NOT_ZERO : TEST_ZERO), plain(ACTION_JUMP));
    aim_last(emitter, label, span);
}

/* How many locals a `goto` leaves behind. */
static size_t pops_of_goto(Program *program, const Jump *jump) {
    if (!jump->label->is_placed) {
        program_report(program, CHECK_UNKNOWN_NAME, jump->span, "unknown label '%s'", jump->name);
        program_cure(program, "mark the place in this sub or block with `%s:`", jump->name);
        return 0;
    }
    const Held *held = jump->held;
    size_t pops = 0;
    for (; held && held != jump->label->held && !held->saved; held = held->below) {
        pops++;
    }
    if (held != jump->label->held || pops > GOOL_MOST_POPS) {
        program_report(program, CHECK_MISPLACED, jump->span,
                       "this goto would leave the stack in disorder");
        program_cure(program,
                     "it cannot skip a `var`, enter or leave a `save`, or leave more than "
                     "%d locals",
                     GOOL_MOST_POPS);
    }
    return pops;
}

void finish_jumps(Emitter *emitter) {
    Program *program = emitter->program;
    const Bits *parts = opcode_format(OP_JUMP, program->game)->parts;
    Span reported = {0};
    for (size_t i = 0; i < emitter->jumps.count && !program->has_stopped; i++) {
        const Jump *jump = &emitter->jumps.items[i];
        uint32_t *word = &emitter->routine->code.items[jump->offset].word;
        program->expansion = jump->expansion;
        if (jump->name) {
            *word |= bits_put(&parts[CONTROL_POPS], (uint32_t)pops_of_goto(program, jump));
        }
        long distance = (long)jump->label->offset - (long)jump->offset - 1;
        bool is_reported = reported.source == jump->span.source && reported.length &&
                           reported.offset == jump->span.offset;
        if ((distance < -GOOL_JUMP_REACH || distance >= GOOL_JUMP_REACH) &&
            jump->label->is_placed && !is_reported) {
            program_report(program, CHECK_CODE_SIZE, jump->span,
                           "this jumps over %ld instructions, and a jump reaches %d",
                           distance < 0 ? -distance : distance, GOOL_JUMP_REACH - (distance > 0));
            program_cure(program, "move a part of the body into a sub that is not inline");
            reported = jump->span;
        }
        *word |= bits_put(&parts[CONTROL_TARGET], (uint32_t)distance);
    }
    program->expansion = NULL;
}
