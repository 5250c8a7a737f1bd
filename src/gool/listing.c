#include "gool/listing.h"

#include "archive/gool.h"
#include "gool/names.h"
#include "gool/opcodes.h"

enum { HEADER_EVENT_SLOTS = 16, HEADER_EID_COUNT = 20 };

typedef struct {
    Buffer *out;
    Game game;
    /* The entry that holds the pool, the map and the states; NULL if that is not known. */
    const Entry *program;
    const Entry *entry;
} Listing;

static const char *const block_names[] = {"event", "trans", "code"};

static Bytes program_item(const Listing *listing, size_t number) {
    return listing->program ? entry_item(listing->program, number) : (Bytes){0};
}

/* 0 past the end. */
static uint32_t word_at(Bytes item, size_t offset) {
    return read_u32(&(Reader){.bytes = item, .offset = offset});
}

static int32_t with_sign(uint32_t bits, unsigned width) {
    return (int32_t)(bits & ((1U << width) - 1)) - (int32_t)((bits >> (width - 1) & 1) << width);
}

static void put_name(const Listing *listing, GoolNameKind kind, const char *prefix,
                     int32_t number) {
    const char *name = gool_name_of(listing->game, kind, number);
    if (name) {
        buffer_puts(listing->out, name);
    } else {
        buffer_printf(listing->out, kind == NAME_EVENT ? "%s%02d" : "%s%d", prefix, number);
    }
}

static void put_field(const Listing *listing, uint32_t field) {
    put_name(listing, NAME_FIELD, "field_", (int32_t)field);
}

/* As a script would write it. */
static void put_number(Buffer *out, int32_t number) {
    bool is_whole = number != 0 && number % 256 == 0;
    buffer_printf(out, is_whole ? "%d.0" : "%d", is_whole ? number / 256 : number);
}

static void put_constant(const Listing *listing, uint32_t operand) {
    bool is_own = operand >= OPERAND_MODULE_POOL;
    size_t index = operand % OPERAND_MODULE_POOL;
    Bytes pool = is_own ? entry_item(listing->entry, GOOL_ITEM_CONSTANTS)
                        : program_item(listing, GOOL_ITEM_CONSTANTS);
    Bytes header = is_own ? entry_item(listing->entry, GOOL_ITEM_HEADER)
                          : program_item(listing, GOOL_ITEM_HEADER);
    uint32_t word = word_at(pool, 4 * index);
    if (!bytes_hold(pool, 4 * index, 4)) {
        buffer_printf(listing->out, "%spool[%zu]", is_own ? "module_" : "", index);
    } else if (index < word_at(header, HEADER_EID_COUNT) && eid_is_valid(word)) {
        buffer_printf(listing->out, "[%s]", eid_name(word).text);
    } else {
        put_number(listing->out, (int32_t)word);
    }
}

static void put_operand(const Listing *listing, uint32_t operand) {
    Buffer *out = listing->out;
    if (operand < OPERAND_WHOLE) {
        put_constant(listing, operand);
    } else if (operand < OPERAND_FRACTION) {
        put_number(out, 256 * with_sign(operand, 9));
    } else if (operand < OPERAND_FRAME) {
        put_number(out, 16 * with_sign(operand, 8));
    } else if (operand < OPERAND_FRAME + 0x80) {
        buffer_printf(out, "fp[%d]", with_sign(operand, 7));
    } else if (operand < OPERAND_LINKED) {
        buffer_printf(out,
                      operand == OPERAND_NIL        ? "nil"
                      : operand == OPERAND_TWO_MORE ? "sp, sp"
                                                    : "0x%03X",
                      operand);
    } else if (operand < OPERAND_OWN) {
        put_field(listing, (operand - OPERAND_LINKED) / 64);
        buffer_puts(out, "->");
        put_field(listing, operand % 64);
    } else {
        put_field(listing, operand - OPERAND_OWN);
    }
}

static void put_offset(const Listing *listing, uint32_t reference) {
    bool is_marked = listing->game != GAME_CRASH1 && reference & GOOL_IN_MODULE;
    buffer_printf(listing->out, "%s%u", is_marked ? "module:" : "", reference & GOOL_NO_BLOCK);
}

/* Jumps, returns and changes of state, with only the parts that count. */
static void put_control(const Listing *listing, Opcode opcode, uint32_t word, size_t offset) {
    Buffer *out = listing->out;
    const Bits *parts = opcode_format(opcode, listing->game)->parts;
    uint32_t target = bits_get(&parts[CONTROL_TARGET], word);
    uint32_t pops = bits_get(&parts[CONTROL_POPS], word);
    uint32_t test = bits_get(&parts[CONTROL_TEST], word);
    uint32_t action = bits_get(&parts[CONTROL_ACTION], word);
    bool answers = opcode == OP_ACCEPT || opcode == OP_REJECT;
    if (!answers && opcode != OP_RETURN) {
        action = opcode < OP_STATE ? ACTION_JUMP : ACTION_STATE;
        test = opcode - (action == ACTION_JUMP ? OP_JUMP : OP_STATE);
    }
    bool only_pops = opcode == OP_JUMP && target == 0 && pops > 0;
    buffer_puts(out, only_pops ? "pop" : opcode_table[opcode].name);
    const char *separator = " ";
    if (test != TEST_ALWAYS) {
        bool is_unless = test == TEST_ZERO && (answers || opcode == OP_RETURN);
        buffer_puts(out, is_unless ? " !" : " ");
        put_field(listing, bits_get(&parts[CONTROL_FIELD], word));
        separator = ", ";
    }
    if (only_pops) {
        buffer_printf(out, " %u", pops);
    } else if (action == ACTION_STATE) {
        buffer_printf(out, pops ? "%sstate %u, arguments %u" : "%sstate %u", separator, target,
                      pops);
    } else if (action == ACTION_JUMP && (!answers || target || pops)) {
        buffer_printf(out, pops ? "%s%sto %ld, pop %u" : "%s%sto %ld", separator,
                      answers ? "else " : "", (long)offset + 1 + with_sign(target, 10), pops);
    } else if (action == ACTION_RETURN && answers) {
        buffer_printf(out, "%sreturn", separator);
    }
}

static void put_part(const Listing *listing, Opcode opcode, const Bits *bits, uint32_t word) {
    uint32_t value = bits_get(bits, word);
    bool is_global = (opcode == OP_GET_GLOBAL || opcode == OP_SET_GLOBAL) && bits->shift == 0;
    bool is_event =
        (opcode == OP_SEND || opcode == OP_BROADCAST || opcode == OP_CASCADE) && bits->shift == 0;
    bool is_colour =
        (opcode == OP_GET_COLOUR || opcode == OP_SET_COLOUR) && bits->kind == BITS_NUMBER;
    if (is_global && value >= OPERAND_WHOLE && value < OPERAND_WHOLE + 256) {
        put_name(listing, NAME_GLOBAL, "GLOBAL_", (int32_t)(value - OPERAND_WHOLE));
    } else if (is_event && value >= OPERAND_WHOLE && value < OPERAND_WHOLE + 256) {
        put_name(listing, NAME_EVENT, "Event", (int32_t)(value - OPERAND_WHOLE));
    } else if (is_colour) {
        put_name(listing, NAME_COLOUR, "colour ", (int32_t)value);
    } else if (bits->kind == BITS_OPERAND || bits->kind == BITS_DESTINATION) {
        put_operand(listing, value);
    } else if (bits->kind == BITS_CODE) {
        put_offset(listing, value);
    } else if (bits->kind == BITS_LINK || bits->kind == BITS_RESULT_FIELD) {
        put_field(listing, value);
    } else if (bits->kind == BITS_FIELD) {
        buffer_printf(listing->out, "%s ", bits->name);
        put_field(listing, value);
    } else {
        buffer_printf(listing->out, bits->kind == BITS_ANIMATION ? "%s at byte %u" : "%s %u",
                      bits->name, bits->kind == BITS_ANIMATION ? 4 * value : value);
    }
}

static void put_instruction(const Listing *listing, uint32_t word, size_t offset) {
    Opcode opcode = opcode_decode(word, listing->game);
    if (opcode == OP_COUNT) {
        buffer_puts(listing->out, "unknown");
        return;
    }
    const Format *format = opcode_format(opcode, listing->game);
    if (format->parts[0].kind == BITS_TARGET) {
        put_control(listing, opcode, word, offset);
        return;
    }
    size_t count = format->count;
    while (count > 0 && format->parts[count - 1].kind == BITS_OPERAND &&
           bits_get(&format->parts[count - 1], word) == OPERAND_NIL &&
           format->parts[0].kind != BITS_DESTINATION) {
        count--;
    }
    buffer_puts(listing->out, opcode_table[opcode].name);
    for (size_t i = 0; i < count; i++) {
        /* Field 0 stands for no condition, or no voice. */
        if (format->parts[i].kind == BITS_FIELD && bits_get(&format->parts[i], word) == GOOL_SELF) {
            continue;
        }
        buffer_puts(listing->out, i ? ", " : " ");
        put_part(listing, opcode, &format->parts[i], word);
    }
}

/* Appends to the heading of the instruction at `offset`, if the code has one. */
static Buffer *heading_at(const Listing *listing, Buffer *headings, size_t offset) {
    if (4 * offset + 4 > entry_item(listing->entry, GOOL_ITEM_CODE).size) {
        return NULL;
    }
    headings[offset].arena = listing->out->arena;
    buffer_puts(&headings[offset], headings[offset].size ? ", " : "");
    return &headings[offset];
}

static void list_map(const Listing *listing, Buffer *headings) {
    Buffer *out = listing->out;
    Bytes map = entry_item(listing->entry, GOOL_ITEM_MAP);
    size_t events = word_at(entry_item(listing->entry, GOOL_ITEM_HEADER), HEADER_EVENT_SLOTS);
    for (size_t i = 0; 2 * i + 2 <= map.size; i++) {
        unsigned slot = get_u16(map.data + 2 * i);
        if (slot == GOOL_NO_STATE) {
            continue;
        }
        if (i >= events) {
            /* The zeros that pad the item look the same as a spawn of state 0. */
            bool may_pad = slot == 0 && i % 2 && 2 * i + 2 == map.size;
            buffer_printf(out, "spawn %zu: state %u%s\n", i - events, slot,
                          may_pad ? " (or padding)" : "");
            continue;
        }
        buffer_puts(out, "event ");
        put_name(listing, NAME_EVENT, "Event", (int32_t)i);
        bool is_sub = slot & GOOL_HANDLER;
        buffer_printf(out, is_sub ? ": sub at %u\n" : ": state %u\n", slot % GOOL_HANDLER);
        Buffer *heading = is_sub ? heading_at(listing, headings, slot % GOOL_HANDLER) : NULL;
        if (heading) {
            buffer_printf(heading, "event %zu", i);
        }
    }
}

static void list_states(const Listing *listing, Buffer *headings) {
    Bytes states = program_item(listing, GOOL_ITEM_STATES);
    for (size_t i = 0; GOOL_STATE_SIZE * (i + 1) <= states.size; i++) {
        const uint8_t *state = states.data + GOOL_STATE_SIZE * i;
        Eid module = word_at(program_item(listing, GOOL_ITEM_CONSTANTS), 4 * get_u16(state + 8));
        bool is_here = module == listing->entry->eid;
        if (!is_here && listing->entry != listing->program) {
            continue;
        }
        buffer_printf(listing->out, "state %zu: stateflag 0x%X, statusc 0x%X", i, get_u32(state),
                      get_u32(state + 4));
        if (!is_here && eid_is_valid(module)) {
            buffer_printf(listing->out, ", in [%s]", eid_name(module).text);
        }
        for (size_t k = COUNT_OF(block_names); k-- > 0;) {
            uint32_t block = get_u16(state + 10 + 2 * k);
            if (block == GOOL_NO_BLOCK) {
                continue;
            }
            buffer_printf(listing->out, ", %s at ", block_names[k]);
            put_offset(listing, block);
            bool is_in_module = listing->game == GAME_CRASH1 || block & GOOL_IN_MODULE;
            Buffer *heading = (is_in_module ? is_here : listing->entry == listing->program)
                                  ? heading_at(listing, headings, block & GOOL_NO_BLOCK)
                                  : NULL;
            if (heading) {
                buffer_printf(heading, "state %zu %s", i, block_names[k]);
            }
        }
        buffer_puts(listing->out, "\n");
    }
}

static void mark_subs(const Listing *listing, Buffer *headings, Bytes code) {
    for (size_t at = 0; at + 4 <= code.size; at += 4) {
        uint32_t word = get_u32(code.data + at);
        Opcode opcode = opcode_decode(word, listing->game);
        if (opcode != OP_CALL && opcode != OP_CODE_ADDRESS) {
            continue;
        }
        uint32_t target = bits_get(&opcode_format(opcode, listing->game)->parts[0], word);
        size_t offset = target & GOOL_NO_BLOCK;
        bool is_here = (listing->entry != listing->program) == (target >= GOOL_IN_MODULE);
        if (is_here && offset < code.size / 4 && !headings[offset].size) {
            buffer_puts(heading_at(listing, headings, offset), "sub");
        }
    }
}

void gool_list(Buffer *out, Game game, const Entry *entry, const Entry *program) {
    bool is_program = entry->item_count > GOOL_ITEM_STATES;
    Listing listing = {out, game ? game : GAME_CRASH1, is_program ? entry : program, entry};
    Bytes code = entry_item(entry, GOOL_ITEM_CODE);
    Buffer *headings = ARENA_NEW(out->arena, Buffer, code.size / 4);
    list_map(&listing, headings);
    list_states(&listing, headings);
    mark_subs(&listing, headings, code);
    for (size_t i = 0; i < code.size / 4; i++) {
        uint32_t word = get_u32(code.data + 4 * i);
        if (headings[i].size) {
            buffer_printf(out, "\n%s:\n", buffer_text(&headings[i]));
        }
        buffer_printf(out, "%6zu  %08X  ", i, word);
        put_instruction(&listing, word, i);
        buffer_puts(out, "\n");
    }
}

Game gool_code_game(const Entry *entry, Game assumed) {
    Bytes code = entry_item(entry, GOOL_ITEM_CODE);
    size_t known[GAME_CRASH3 + 1] = {0};
    for (Game game = GAME_CRASH1; game <= GAME_CRASH3; game++) {
        for (size_t at = 0; at + 4 <= code.size; at += 4) {
            known[game] += opcode_decode(get_u32(code.data + at), game) != OP_COUNT;
        }
    }
    for (Game game = GAME_CRASH1; game <= GAME_CRASH3; game++) {
        assumed = known[game] > known[assumed] ? game : assumed;
    }
    return assumed;
}
