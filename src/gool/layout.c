#include "gool/layout.h"

#include "archive/gool.h"
#include "base/buffer.h"

/* The entry's constants: names of entries, then the arrays, then numbers. */
typedef struct {
    Program *program;
    uint32_t words[GOOL_MOST_POOL_WORDS];
    size_t count, eid_count;
    Map eids, numbers;
} Pool;

static bool pool_has_room(Pool *pool, size_t count, Span span) {
    Program *program = pool->program;
    if (pool->count + count > GOOL_MOST_POOL_WORDS) {
        program_report(program, CHECK_CODE_SIZE, span,
                       "the program has more than %d constants and array elements",
                       GOOL_MOST_POOL_WORDS);
        program_cure(program, "use fewer different numbers; -256.0 to 255.0 without a fraction "
                              "take no room");
        program->has_stopped = true;
    }
    return !program->has_stopped;
}

static uint32_t pool_index(Pool *pool, Map *map, uint32_t word, Span span) {
    size_t index = 0;
    if (!map_find(map, &word, sizeof word, &index) && pool_has_room(pool, 1, span)) {
        index = pool->count++;
        pool->words[index] = word;
        map_keep_first(map, &pool->words[index], sizeof word, index);
    }
    return (uint32_t)index;
}

static void add_eids(Pool *pool, const Routine *routine) {
    for (size_t i = 0; i < routine->code.count; i++) {
        const Instruction *instruction = &routine->code.items[i];
        for (size_t k = 0; k < COUNT_OF(instruction->patches); k++) {
            if (instruction->patches[k].kind == PATCH_EID) {
                pool_index(pool, &pool->eids, (uint32_t)instruction->patches[k].value,
                           instruction->span);
            }
        }
    }
}

/* Numbers are added as the code is encoded. */
static Pool *pool_start(Program *program) {
    Pool *pool = ARENA_NEW(program->arena, Pool, 1);
    pool->program = program;
    pool->eids.arena = pool->numbers.arena = program->arena;
    for (size_t i = 0; i < program->modules.count; i++) {
        pool_index(pool, &pool->eids, program->modules.items[i]->eid,
                   program->modules.items[i]->span);
    }
    for (size_t i = 0; i < program->modules.count; i++) {
        const Module *module = program->modules.items[i];
        for (size_t k = 0; k < module->routines.count; k++) {
            add_eids(pool, module->routines.items[k]);
        }
    }
    pool->eid_count = pool->count;
    for (size_t i = 0; i < program->array_words.count; i++) {
        const CodeExpr *element = program->array_words.items[i];
        if (pool_has_room(pool, 1, element->span)) {
            pool->words[pool->count++] = (uint32_t)element->value;
        }
    }
    return pool;
}

/* As a call or the table of states holds it. */
static uint32_t code_reference(const Program *program, const Routine *routine) {
    bool is_marked = program->game != GAME_CRASH1 && !routine->module->is_main;
    return (uint32_t)routine->offset | (is_marked ? GOOL_IN_MODULE : 0);
}

static uint32_t patch_bits(Pool *pool, const Module *module, Patch patch, Span span) {
    const Program *program = pool->program;
    uint32_t bits = 0;
    switch (patch.kind) {
    case PATCH_NONE:
        return 0;
    case PATCH_CODE:
        return code_reference(program, program->routines.items[patch.value]);
    case PATCH_EID:
        return pool_index(pool, &pool->eids, (uint32_t)patch.value, span);
    case PATCH_ARRAY:
        return (uint32_t)pool->eid_count + (uint32_t)patch.value;
    case PATCH_OFFSET:
        patch.value = (int32_t)program->routines.items[patch.value]->offset;
        if (operand_of_number(patch.value, &bits)) {
            return bits;
        }
        break;
    case PATCH_NUMBER:
        break;
    }
    return module->is_purged ? OPERAND_NIL
                             : pool_index(pool, &pool->numbers, (uint32_t)patch.value, span);
}

/* Gives each routine its offset, and returns the module's length in words. */
static size_t place_routines(Program *program, const Module *module) {
    size_t words = 0;
    for (size_t i = 0; i < module->routines.count; i++) {
        Routine *routine = module->routines.items[i];
        routine->offset = routine->twin ? routine->twin->offset : words;
        words += routine->twin ? 0 : routine->code.count;
        if (words > GOOL_MOST_CODE_WORDS) {
            program_report(program, CHECK_CODE_SIZE, routine->name.span,
                           "with this, [%s] has more than %d instructions",
                           eid_name(module->eid).text, GOOL_MOST_CODE_WORDS);
            program_cure(program, "move states into a #module, or make inline subs ordinary ones");
            program->has_stopped = true;
        }
    }
    return words;
}

/* The code of every module, and the pool that it uses. */
static Pool *encode(Program *program, Bytes *codes) {
    for (size_t i = 0; i < program->modules.count; i++) {
        codes[i].size = 4 * place_routines(program, program->modules.items[i]);
    }
    Pool *pool = pool_start(program);
    for (size_t i = 0; i < program->modules.count && !program->has_stopped; i++) {
        const Module *module = program->modules.items[i];
        uint8_t *at = arena_alloc(program->arena, codes[i].size, 1);
        codes[i].data = at;
        for (size_t k = 0; k < module->routines.count; k++) {
            const Routine *routine = module->routines.items[k];
            for (size_t n = 0; n < routine->code.count && !routine->twin; n++, at += 4) {
                const Instruction *next = &routine->code.items[n];
                uint32_t word = next->word | patch_bits(pool, module, next->patches[0], next->span);
                put_u32(at, word | patch_bits(pool, module, next->patches[1], next->span) << 12);
            }
        }
    }
    return pool;
}

/* Routines with equal words are stored once. As in gooc, those that only this makes equal stay. */
static bool find_twins(Program *program, const Module *module, Bytes code) {
    Map bodies = {.arena = program->arena};
    bool is_found = false;
    for (size_t i = 0; i < module->routines.count; i++) {
        Routine *routine = module->routines.items[i];
        size_t first =
            map_keep_first(&bodies, code.data + 4 * routine->offset, 4 * routine->code.count, i);
        routine->twin = first == i ? NULL : module->routines.items[first];
        is_found |= first != i;
    }
    return is_found;
}

static Bytes map_item(const Program *program) {
    Buffer out = {.arena = program->arena};
    for (size_t i = 0; i < program->events.count; i++) {
        const Handler *handler = &program->events.items[i];
        buffer_u16(&out, (uint16_t)(handler->routine ? GOOL_HANDLER + handler->routine->offset
                                    : handler->state ? (size_t)handler->state->number
                                                     : GOOL_NO_STATE));
    }
    for (size_t i = 0; i < program->spawns.count; i++) {
        const State *state = program->spawns.items[i];
        buffer_u16(&out, (uint16_t)(state ? state->number : GOOL_NO_STATE));
    }
    return buffer_bytes(&out);
}

static Bytes states_item(Pool *pool) {
    static const CodePartKind order[] = {PART_EVENT, PART_TRANS, PART_CODE};
    const Program *program = pool->program;
    Buffer out = {.arena = program->arena};
    for (size_t i = 0; i < program->states.count; i++) {
        const State *state = program->states.items[i];
        buffer_u32(&out, state->flags);
        buffer_u32(&out, state->status);
        buffer_u16(&out,
                   (uint16_t)pool_index(pool, &pool->eids, state->module->eid, state->name.span));
        for (size_t k = 0; k < COUNT_OF(order); k++) {
            const Routine *routine = state->routines[order[k]];
            buffer_u16(&out,
                       (uint16_t)(routine ? code_reference(program, routine) : GOOL_NO_BLOCK));
        }
    }
    return buffer_bytes(&out);
}

static Bytes words_item(Arena *arena, const uint32_t *words, size_t count) {
    uint8_t *data = arena_alloc(arena, count, 4);
    for (size_t i = 0; i < count; i++) {
        put_u32(data + 4 * i, words[i]);
    }
    return (Bytes){data, 4 * count};
}

static Entry module_entry(Pool *pool, const Module *module, Bytes code) {
    Program *program = pool->program;
    const GoolSource *source = program->source;
    const uint32_t header[] = {source->id,
                               source->category << 8,
                               module->is_main,
                               (uint32_t)(GOOL_FIRST_VARIABLE + program->variable_count),
                               (uint32_t)program->events.count,
                               module->is_main ? (uint32_t)pool->eid_count : 0};
    Bytes items[GOOL_ITEM_COUNT] = {[GOOL_ITEM_HEADER] =
                                        words_item(program->arena, header, COUNT_OF(header)),
                                    [GOOL_ITEM_CODE] = code};
    if (module->is_main) {
        items[GOOL_ITEM_CONSTANTS] = words_item(program->arena, pool->words, pool->count);
        items[GOOL_ITEM_MAP] = map_item(program);
        items[GOOL_ITEM_STATES] = states_item(pool);
        items[GOOL_ITEM_ANIMATIONS] = source->animation_item;
    }
    Entry entry = entry_build(program->arena, module->eid, ENTRY_TYPE_GOOL, items,
                              module->is_main ? GOOL_ITEM_COUNT : GOOL_ITEM_CONSTANTS + 1);
    if (entry.bytes.size > ENTRY_LARGEST) {
        program_report(program, CHECK_ENTRY_SIZE, module->span,
                       "with its code, [%s] takes %zu bytes, and a chunk holds %d",
                       eid_name(module->eid).text, entry.bytes.size, ENTRY_LARGEST);
        program_cure(program, "move states into a #module, or animations into another entry");
    }
    return entry;
}

void lay_out(Program *program, GoolProgram *result) {
    Bytes *codes = ARENA_NEW(program->arena, Bytes, program->modules.count);
    Pool *pool = encode(program, codes);
    bool has_twins = false;
    for (size_t i = 0; i < program->modules.count && !program->has_stopped; i++) {
        has_twins |= find_twins(program, program->modules.items[i], codes[i]);
    }
    pool = has_twins ? encode(program, codes) : pool;
    for (size_t i = 0; i < program->modules.count && !program->has_stopped; i++) {
        *(i == 0 ? &result->entry : ARRAY_PUSH(program->arena, &result->modules)) =
            module_entry(pool, program->modules.items[i], codes[i]);
    }
}
