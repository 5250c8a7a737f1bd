#include "archive/gool.h"
#include "base/path.h"
#include "fuzz/shared.h"
#include "gool/compile.h"
#include "gool/listing.h"
#include "gool/opcodes.h"

/* Every word is an instruction of the game, and every jump lands inside the code. */
static void require_sound_code(Game game, const Entry *entry) {
    Bytes code = entry_item(entry, GOOL_ITEM_CODE);
    const Bits *target = &opcode_format(OP_JUMP, game)->parts[CONTROL_TARGET];
    for (size_t i = 0; i < code.size / 4; i++) {
        uint32_t word = get_u32(code.data + 4 * i);
        Opcode opcode = opcode_decode(word, game);
        REQUIRE(opcode != OP_COUNT);
        if (opcode == OP_JUMP || opcode == OP_JUMP_IF || opcode == OP_JUMP_UNLESS) {
            size_t half = (size_t)1 << (target->width - 1);
            REQUIRE(i + 1 + (bits_get(target, word) ^ half) - half < code.size / 4);
        }
    }
}

static bool compile_for(Run *run, const char *folder, Bytes input, Game game) {
    const char *path = path_join(run->arena, folder, "input");
    input.data = arena_copy(run->arena, input.data, input.size);
    CompileOptions options = {
        .settings = {.assumed_game = game, .dialect = DIALECT_GOOC, .reads_code = true},
        .text = &input};
    Compilation result;
    if (!compile_scripts(run, &options, &(StringList){&path, 1, 1}, &result)) {
        return false;
    }
    const Script *script = &result.scripts.items[0];
    const GoolProgram *program = script->program;
    for (size_t i = 0; program && i <= program->modules.count; i++) {
        const Entry *entry = i == 0 ? &program->entry : &program->modules.items[i - 1];
        Entry parsed;
        REQUIRE(entry_parse(entry->bytes, &parsed) == NULL);
        require_sound_code(script->game, entry);
    }
    return true;
}

static bool read_code(Run *run, const char *folder, Bytes input) {
    bool is_accepted = false;
    for (Game game = GAME_CRASH1; game <= GAME_CRASH3; game++) {
        Run *trial = run_new(NULL);
        is_accepted |= compile_for(trial, folder, input, game);
        run_absorb(run, trial);
    }
    return is_accepted;
}

static bool read_listing(Run *run, const char *folder, Bytes input) {
    (void)folder;
    Entry entry;
    if (entry_parse(input, &entry) != NULL) {
        return false;
    }
    for (Game game = GAME_CRASH1; game <= GAME_CRASH3; game++) {
        gool_list(&(Buffer){.arena = run->arena}, gool_code_game(&entry, game), &entry, &entry);
    }
    return true;
}

const FuzzTarget code_targets[] = {{"code", read_code}, {"listing", read_listing}, {0}};
