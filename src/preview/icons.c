#include "preview/icons.h"

#include "archive/program.h"
#include "gool/opcodes.h"
#include "image/png_write.h"
#include "preview/draw.h"
#include "preview/quads.h"

/* How far into a state's code its animation is looked for. */
enum { MOST_WORDS_READ = 256, DEEPEST_CALL = 2 };

#define NO_OFFSET SIZE_MAX

typedef struct {
    Stage stage;
    const PageList *pages;
} Icon;

Icons icons_start(Writer *writer) {
    Icons icons = {.writer = writer, .scripts.arena = writer->arena, .known.arena = writer->arena};
    for (size_t i = 0; i < writer->input->scripts.count; i++) {
        map_keep_first(&icons.scripts, &writer->input->scripts.items[i].eid, sizeof(Eid), i);
    }
    return icons;
}

/* The value of the instruction's first part of that kind, which it must have. */
static uint32_t part_of(uint32_t word, Opcode opcode, Game game, BitsKind kind) {
    const Bits *part = opcode_format(opcode, game)->parts;
    while (part->kind != kind) {
        part++;
    }
    return bits_get(part, word);
}

/* In words. getanim takes 256 times that, from the instruction or from the pool. */
static size_t offset_in_operand(const Entry *program, uint32_t operand) {
    Bytes pool = entry_item(program, GOOL_ITEM_CONSTANTS);
    if (operand >= OPERAND_WHOLE && operand < OPERAND_FRACTION) {
        return operand - OPERAND_WHOLE;
    }
    return operand < MIN(pool.size / 4, OPERAND_MODULE_POOL)
               ? get_u32(pool.data + (size_t)operand * 4) / 256
               : NO_OFFSET;
}

/* The animation that the code from `start` names first, reading straight on and into calls. */
static size_t first_offset(const Entry *program, Game game, size_t start) {
    Bytes code = entry_item(program, GOOL_ITEM_CODE);
    size_t places[DEEPEST_CALL + 1] = {start};
    size_t depth = 0;
    for (size_t read = 0; read < MOST_WORDS_READ && places[depth] < code.size / 4; read++) {
        uint32_t word = get_u32(code.data + 4 * places[depth]++);
        Opcode opcode = opcode_decode(word, game);
        if (opcode == OP_PLAY_ANIMATION) {
            return part_of(word, opcode, game, BITS_ANIMATION);
        }
        if (opcode == OP_GET_ANIMATION) {
            return offset_in_operand(program, part_of(word, opcode, game, BITS_OPERAND));
        }
        if (opcode == OP_CALL && depth < DEEPEST_CALL) {
            places[++depth] = part_of(word, opcode, game, BITS_CODE);
        } else if (opcode == OP_RETURN &&
                   !bits_get(&opcode_format(opcode, game)->parts[CONTROL_TEST], word) &&
                   depth-- == 0) {
            break;
        }
    }
    return NO_OFFSET;
}

/* Where the code does not tell, a program's first animation is the best guess. */
static size_t animation_of(const Entry *program, const Script *script, uint32_t subtype) {
    ProgramState state;
    size_t offset = NO_OFFSET;
    if (program_state(program, program_first_state(program, subtype), &state) &&
        state.module == program->eid) {
        offset = first_offset(program, script->game, state.code);
    }
    for (size_t i = 0; offset != NO_OFFSET && i < script->animations.count; i++) {
        if (script->animations.items[i].offset / 4 == offset) {
            return i;
        }
    }
    return 0;
}

static void paint_icon(Arena *arena, const void *context, Bytes *pngs) {
    const Icon *icon = context;
    Image image = stage_draw(arena, &icon->stage, 0, icon->pages, (Pixel){0});
    *pngs = png_encode_quickly(arena, &image);
}

static const char *add_icon(Writer *writer, size_t script_number, size_t animation) {
    const Script *script = &writer->input->scripts.items[script_number];
    const Animation *source = quad_source(script, animation);
    Stage stage = stage_of(script, animation);
    if (stage.is_empty || !page_find(&writer->input->pages, source->eid) ||
        !writer_has_room(writer)) {
        return NULL;
    }
    Icon icon = {stage, &writer->input->pages};
    const char *numbers = arena_printf(writer->arena, "object-%zu-%zu", script_number, animation);
    writer->report->pixels += stage_cost(&stage, 0);
    writer_add_job(writer, paint_icon, arena_copy(&writer->job_arena, &icon, sizeof icon));
    return writer_add_picture(writer, writer_stem(writer, numbers, eid_name(script->eid).text),
                              "icon");
}

const char *icon_of(Icons *icons, Eid program, uint32_t subtype) {
    Writer *writer = icons->writer;
    const LevelEntry *held = level_find_entry(writer->subject->level, program);
    size_t key[2];
    if (!held || !map_find(&icons->scripts, &program, sizeof program, &key[0])) {
        return NULL;
    }
    key[1] = animation_of(&held->entry, &writer->input->scripts.items[key[0]], subtype);
    size_t number = map_keep_first(&icons->known, arena_copy(writer->arena, key, sizeof key),
                                   sizeof key, icons->names.count);
    if (number == icons->names.count) {
        *ARRAY_PUSH(writer->arena, &icons->names) = add_icon(writer, key[0], key[1]);
    }
    return icons->names.items[number];
}
