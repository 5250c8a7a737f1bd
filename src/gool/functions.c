#include "gool/functions.h"

#include "base/text.h"
#include "gool/fold.h"
#include "lexer/literal.h"

enum { PAGING_IS_LOADED = 3, PAGING_PAYLOAD = 5, NTSC_RATE = 30, PAL_RATE = 25 };

/* The next row of the same name, or NULL. */
static const Builtin *next_row(const Builtin *row) {
    bool is_last = row + 1 == builtin_table + builtin_count;
    return !is_last && strcmp(row[1].name, row->name) == 0 ? row + 1 : NULL;
}

static bool is_in(const Builtin *row, Game game) {
    return row->games & 1 << game;
}

static bool takes(const Builtin *row, size_t count) {
    return count >= row->least && count <= row->most;
}

bool builtin_exists(const Builtin *first, Game game) {
    while (first && !is_in(first, game)) {
        first = next_row(first);
    }
    return first != NULL;
}

static void report_misfit(Program *program, const Builtin *first, size_t count, Span span) {
    Buffer forms = {.arena = program->arena};
    const Builtin *elsewhere = NULL;
    size_t most = 0;
    for (const Builtin *row = first; row; row = next_row(row)) {
        if (is_in(row, program->game)) {
            buffer_printf(&forms, "%s%s(%s)", forms.size ? " or " : "", row->name, row->parameters);
            most = MAX(most, row->most);
        } else if (takes(row, count)) {
            elsewhere = row;
        }
    }
    const char *game = game_info(program->game)->name;
    if (!forms.size) {
        program_report(program, CHECK_GAME, span, "%s has no '%s'", game, first->name);
        program_cure(program, "if the script is for another game, say so with -g or #game");
    } else if (elsewhere) {
        program_report(program, CHECK_GAME, span, "in %s, '%s' cannot take %zu argument%s", game,
                       first->name, count, plural(count));
        program_cure(program, "write %s, or choose another game with -g or #game",
                     buffer_text(&forms));
    } else {
        program_report(program, CHECK_ARGUMENT_COUNT, span, "'%s' cannot take %zu argument%s",
                       first->name, count, plural(count));
        program_cure(program, count > most ? "write %s, with at most %zu" : "write %s",
                     buffer_text(&forms), most);
    }
}

const Builtin *builtin_choose(Program *program, const Builtin *first, size_t count, Span span) {
    const Builtin *row = first;
    while (!is_in(row, program->game) || !takes(row, count)) {
        row = next_row(row);
        if (!row) {
            report_misfit(program, first, count, span);
            break;
        }
    }
    return row;
}

static Value *number(Program *program, int32_t value, Span span) {
    return value_leaf(program, VALUE_NUMBER, value, span);
}

static Value *pushes(Program *program, Value *const *values, size_t count, int32_t operand,
                     Span span) {
    return value_node(program, &(Value){.kind = VALUE_PUSHES, .number = operand, .span = span},
                      values, count);
}

static Value *filled(Program *program, const Builtin *builtin, const Slot *slot, size_t count,
                     Span span) {
    int32_t extras = count > builtin->named ? (int32_t)(count - builtin->named) : 0;
    switch (slot->fill) {
    case FILL_FIELD:
        return value_leaf(program, VALUE_FIELD, slot->value, span);
    case FILL_NIL:
        return value_leaf(program, VALUE_NIL, 0, span);
    case FILL_EXTRAS:
        return number(program, extras * slot->value, span);
    case FILL_IS_GIVEN:
        return number(program, count >= slot->value, span);
    default:
        return number(program, slot->value, span);
    }
}

Value *builtin_apply(Program *program, const Builtin *builtin, Value *const *arguments,
                     size_t count, Span span) {
    const Format *format = opcode_format(builtin->opcode, program->game);
    Value *operands[MOST_PARTS];
    size_t used = 0;
    for (size_t i = 0; i < format->count; i++) {
        if (builtin->is_function && bits_take_result(&format->parts[i])) {
            continue;
        }
        const Slot *slot = &builtin->slots[used];
        size_t at = slot->argument;
        operands[used++] = at == 0 || at > count ? filled(program, builtin, slot, count, span)
                           : slot->use == USE_PAIR
                               ? pushes(program, arguments + at - 1, 2, -1, span)
                               : arguments[at - 1];
    }
    Value model = {
        .kind = VALUE_OPERATION, .opcode = builtin->opcode, .builtin = builtin, .span = span};
    return value_node(program, &model, operands, used);
}

static Value *offset_of(Program *program, const Value *place) {
    if (place->kind == VALUE_FIELD || place->kind == VALUE_GLOBAL) {
        return number(program, 256 * place->number, place->span);
    }
    if (place->kind != VALUE_ERROR) {
        program_report(program, CHECK_NOT_A_PLACE, place->span, "this has no offset");
        program_cure(program, "name a field, a variable of the program or a global");
    }
    return program->error;
}

static Value *all_loaded(Program *program, Value *const *entries, size_t count, Span span) {
    Value *all = NULL;
    for (size_t i = 0; i < count; i++) {
        Value *one = fold_operator(program, OP_PAGING, entries[i],
                                   number(program, PAGING_IS_LOADED, span), span);
        all = all ? fold_operator(program, OP_AND, one, all, span) : one;
    }
    return all;
}

static Value *payload(Program *program, Value *const *addresses, size_t count, Span span) {
    Value **reversed = ARENA_NEW(program->arena, Value *, count);
    for (size_t i = 0; i < count; i++) {
        reversed[count - 1 - i] = addresses[i];
        if (value_is_number(addresses[i])) {
            program_report(program, CHECK_NOT_A_PLACE, addresses[i]->span,
                           "getpayload takes the addresses of entries");
            program_cure(program, "put & before it");
            return program->error;
        }
    }
    return fold_operator(program, OP_PAGING, pushes(program, reversed, count, (int32_t)count, span),
                         number(program, PAGING_PAYLOAD, span), span);
}

static Value *at_rate(Program *program, Value *value, int32_t wanted, int32_t given, Span span) {
    if ((wanted == PAL_RATE) != region_is_pal(program->source->region)) {
        return value;
    }
    Value *product =
        fold_operator(program, OP_MULTIPLY, value, number(program, wanted, span), span);
    return fold_operator(program, OP_DIVIDE, product, number(program, given, span), span);
}

Value *function_apply(Program *program, const Builtin *builtin, Value *const *arguments,
                      size_t count, Span span) {
    switch (builtin->form) {
    case FORM_AVERAGE:
        return fold_operator(program, OP_SHIFT_RIGHT,
                             fold_operator(program, OP_ADD, arguments[0], arguments[1], span),
                             number(program, 1, span), span);
    case FORM_RANDOM_INCLUSIVE:
        return fold_operator(
            program, OP_RANDOM, count == 2 ? arguments[0] : number(program, 0, span),
            fold_operator(program, OP_ADD, arguments[count - 1], number(program, 1, span), span),
            span);
    case FORM_AUTOPAL:
        return at_rate(program, arguments[0], PAL_RATE, NTSC_RATE, span);
    case FORM_AUTONTSC:
        return at_rate(program, arguments[0], NTSC_RATE, PAL_RATE, span);
    case FORM_OFFSET:
        return offset_of(program, arguments[0]);
    case FORM_IS_LOADED:
        return all_loaded(program, arguments, count, span);
    case FORM_PAYLOAD:
        return payload(program, arguments, count, span);
    default:
        return fold(program, builtin_apply(program, builtin, arguments, count, span));
    }
}

static Value *element_address(Program *program, const Value *array, const Value *index, Span span) {
    if (program->game != GAME_CRASH3) {
        program_report(program, CHECK_NOT_A_PLACE, span, "an array's name cannot be indexed");
        program_cure(program, "store it in a variable, and index that");
        return program->error;
    }
    int64_t word = (int64_t)array->number + index->number;
    if (index->kind != VALUE_NUMBER || index->number < 0 ||
        word >= (int64_t)program->array_words.count) {
        program_report(program, CHECK_OPERAND_RANGE, index->span,
                       "this is not the number of an element");
        program_cure(program, "write a plain number from 0, or store the array and index that");
        return program->error;
    }
    return value_leaf(program, VALUE_ARRAY, (int32_t)word, span);
}

Value *function_index(Program *program, Value *const *operands, Span span) {
    if (operands[0]->kind == VALUE_ARRAY && operands[1]->kind != VALUE_ERROR) {
        return element_address(program, operands[0], operands[1], span);
    }
    const Builtin *first = program_symbol(program, "getval")->builtin;
    return function_apply(program, builtin_choose(program, first, 2, span), operands, 2, span);
}
