#include "fuzz/targets.h"

#include "animator/events.h"
#include "animator/print.h"
#include "archive/gool.h"
#include "archive/prelude.h"
#include "art/export.h"
#include "art/repaint.h"
#include "base/path.h"
#include "compile/entries.h"
#include "diag/render.h"
#include "emit/json.h"
#include "emit/print.h"
#include "image/png_write.h"
#include "level/edit.h"
#include "level/verify.h"
#include "preview/draw.h"
#include "recipe/recipe.h"

#include <stdlib.h>

#define REQUIRE(promise) ((promise) ? (void)0 : (fputs("broken: " #promise "\n", stderr), abort()))

static Bytes bytes_of(const char *text) {
    return (Bytes){(const uint8_t *)text, strlen(text)};
}

static const char *save(Run *run, const char *folder, const char *name, Bytes content) {
    const char *path = path_join(run->arena, folder, name);
    os_remove(path);
    FILE *file = os_open(path, "wb");
    REQUIRE(file && (!content.size || fwrite(content.data, content.size, 1, file) == 1));
    fclose(file);
    return path;
}

/* "a.png", for inputs to name. */
static const char *supply_art(Run *run, const char *folder) {
    const char *path = path_join(run->arena, folder, "a.png");
    if (!os_file_info(path).exists) {
        Image image = image_new(run->arena, 32, 16);
        for (unsigned i = 0; i < 32 * 16; i++) {
            image.pixels[i] =
                (Pixel){(uint8_t)(i * 7), (uint8_t)i, (uint8_t)(i / 2), (uint8_t)(i * 37)};
        }
        save(run, folder, "a.png", png_encode(run->arena, &image));
    }
    return path;
}

static Compilation compile(Run *run, const char *folder, Dialect dialect, Bytes text) {
    const char *path = path_join(run->arena, folder, "input");
    text.data = arena_copy(run->arena, text.data, text.size);
    CompileOptions options = {.settings.dialect = dialect, .text = &text};
    Compilation result;
    compile_scripts(run, &options, &(StringList){&path, 1, 1}, &result);
    return result;
}

/* Whatever has records can be said in .spr, and that gives the same records. */
static void require_round_trip(Run *run, const char *folder, const Script *script) {
    Run *trial = run_new(NULL);
    Buffer text = {.arena = run->arena};
    script_print(trial->diag, script, DIALECT_SPR, &text);
    Compilation again = compile(trial, folder, DIALECT_SPR, buffer_bytes(&text));
    REQUIRE(trial->diag->error_count == 0);
    REQUIRE(bytes_equal(again.scripts.items[0].item, script->item));
    script_print(trial->diag, script, DIALECT_GOOC, &text);
    animators_print(trial->diag, script, DIALECT_GOOC, &text);
    animators_print(trial->diag, script, DIALECT_SPR, &text);
    json_write(&text, script_to_json(run->arena, script));
    run_free(trial);
}

static bool read_script(Run *run, const char *folder, Bytes input) {
    bool is_accepted = false;
    supply_art(run, folder);
    for (Dialect dialect = DIALECT_SPR; dialect <= DIALECT_GOOC; dialect++) {
        Run *trial = run_new(NULL);
        Compilation result = compile(trial, folder, dialect, input);
        if (trial->diag->error_count == 0) {
            require_round_trip(trial, folder, &result.scripts.items[0]);
            is_accepted = true;
        }
        run_absorb(run, trial);
    }
    return is_accepted;
}

static bool read_recipe(Run *run, const char *folder, Bytes input) {
    recipe_read(run, &(ScriptSettings){.level = '9'}, save(run, folder, "a.level", input));
    return run->diag->error_count == 0;
}

static bool read_events(Run *run, const char *folder, Bytes input) {
    Compilation result = compile(
        run, folder, DIALECT_SPR,
        bytes_of(
            "#anim A [Wk10V] 9 #animator H #input talk rise #body B #state S A 0 3 loop "
            "#state T A 4 5 wait 2 once #state U A 6 8 pingpong #action 0 idle S "
            "#action 5 climb by rise step 128 T U #action 17 resume keep #variant S U when talk"));
    REQUIRE(run->diag->error_count == 0);
    const Animator *animator = result.scripts.items[0].animators->items;
    EventList events = {0};
    if (!events_read(run, animator, save(run, folder, "a.events", input), &events)) {
        return false;
    }
    Player player = player_new(animator, events);
    for (int tick = 0; tick < 40; tick++) {
        Shown shown = player_tick(&player);
        REQUIRE(shown.frame >= shown.state->first && shown.frame <= shown.state->last);
    }
    return true;
}

static void use_pictures(Run *run, const char *folder, const Script *script) {
    static const uint8_t blank[PAGE_BYTES] = {[PAGE_ROW_BYTES] = 1};
    const Animation *animation = script->animations.items;
    PageList pages = {&(Page){animation->eid, blank}, 1, 1};
    Stage stage = stage_of(script, 0);
    Exported exported;
    Sheet sheet;
    /* Large pictures only make the fuzzer slow. */
    if (stage.width * stage.height > 128 * 128 || animation->frames.count > 16) {
        return;
    }
    stage_draw(run->arena, &stage, 0, &pages, (Pixel){0});
    if (export_animation(run->diag, animation, blank, &exported) &&
        sheet_load(run, run->arena, supply_art(run, folder), (Span){0}, &sheet)) {
        repaint_animation(run, &(Repaint){.sheet = &sheet}, animation, blank,
                          ARENA_NEW(run->arena, Patch, 1));
    }
}

static bool read_entry(Run *run, const char *folder, Bytes input) {
    Entry entry;
    if (entry_parse(input, &entry) || entry.bytes.size > ENTRY_LARGEST - GOOL_BARE_SIZE) {
        return false;
    }
    entry_game(&entry);
    for (Game game = GAME_CRASH1; game <= GAME_CRASH3; game++) {
        Script script =
            script_from_entry(run->arena, &entry, game, span_of_file(run->arena, "entry"));
        script_check_records(run->diag, &script, NULL);
        require_round_trip(run, folder, &script);
        if (script.animations.count) {
            use_pictures(run, folder, &script);
        }
    }
    return true;
}

static Bytes take_stretch(Reader *reader) {
    size_t size = read_u16(reader);
    size = MIN(size, reader->bytes.size - reader->offset);
    Bytes stretch = {reader->bytes.data + reader->offset, size};
    reader->offset += size;
    return stretch;
}

static void edit_level(Run *run, const Level *level) {
    LevelEdit *edit = edit_begin(run, level);
    Span where = span_of_file(run->arena, "input");
    if (!edit) {
        return;
    }
    Entry added = gool_build(run->arena, 0x7492AACD, 63, 3, (Bytes){0});
    edit_put_entry(edit, &added, where);
    edit_load(edit, added.eid, NULL, 0, where);
    if (level->entries.count % 2) {
        edit_remove(edit, level->entries.items[0].entry.eid, where);
    }
    if (edit_finish(edit, true)) {
        Buffer nsf = {.arena = run->arena};
        for (size_t i = 0; i < edit_nsf(edit)->count; i++) {
            buffer_append(&nsf, edit_nsf(edit)->items[i].data, edit_nsf(edit)->items[i].size);
        }
        const Level *again = level_read(run, "b.NSF", buffer_bytes(&nsf), "b.NSD", edit_nsd(edit),
                                        &(GameChoice){level->game, "-g"});
        REQUIRE(again && level_find_entry(again, added.eid));
    }
}

/* The NSD and then each chunk, as a 16-bit length and that many bytes. Zeros fill each chunk up,
 * which keeps inputs small. */
static bool read_level(Run *run, const char *folder, Bytes input) {
    enum { MOST_CHUNKS = 8 };
    Reader reader = {.bytes = input};
    Bytes nsd = take_stretch(&reader);
    uint8_t *chunks = arena_alloc(run->arena, MOST_CHUNKS, CHUNK_BYTES);
    size_t size = 0;
    for (; input.data && size < MOST_CHUNKS * CHUNK_BYTES && reader.offset + 2 < input.size;
         size += CHUNK_BYTES) {
        Bytes chunk = take_stretch(&reader);
        memcpy(chunks + size, chunk.data, chunk.size);
    }
    Bytes nsf = {arena_copy(run->arena, chunks, size), size};
    nsd.data = arena_copy(run->arena, nsd.data, nsd.size);
    const Level *level = level_read(run, path_join(run->arena, folder, "a.NSF"), nsf, "a.NSD", nsd,
                                    &(GameChoice){0});
    if (level) {
        Run *editor = run_new(NULL);
        level_verify(run, level);
        edit_level(editor, level);
        run_absorb(run, editor);
    }
    return level != NULL;
}

static bool read_prelude(Run *run, const char *folder, Bytes input) {
    (void)folder;
    uint8_t *chunk = arena_alloc(run->arena, CHUNK_BYTES, 1);
    uint8_t *again = arena_alloc(run->arena, CHUNK_BYTES, 1);
    Buffer block = {.arena = run->arena};
    buffer_append(&block, input.data, input.size);
    buffer_align(&block, SECTOR_BYTES);
    if (prelude_expand(buffer_bytes(&block), chunk)) {
        return false;
    }
    block = (Buffer){.arena = run->arena};
    if (prelude_compress(chunk, &block)) {
        REQUIRE(!prelude_expand(buffer_bytes(&block), again) &&
                memcmp(chunk, again, CHUNK_BYTES) == 0);
    }
    return true;
}

static bool read_tim(Run *run, const char *folder, Bytes input) {
    save(run, folder, "a.tim", input);
    compile(run, folder, DIALECT_SPR,
            bytes_of("#fraganim A [PageT] #image \"a.tim\" blend 0 bits 4 dither"));
    return run->diag->error_count == 0;
}

static bool read_aseprite(Run *run, const char *folder, Bytes input) {
    supply_art(run, folder);
    save(run, folder, "a.json", input);
    compile(
        run, folder, DIALECT_SPR,
        bytes_of("#sprite A [PageT] #image \"a.json\" #font F [PageT] #image \"a.json\" tag \"t\" "
                 "#animator H #body B #tags A"));
    return run->diag->error_count == 0;
}

static const struct {
    const char *name;
    bool (*read)(Run *run, const char *folder, Bytes input);
} targets[FUZZ_TARGET_COUNT] = {{"script", read_script}, {"recipe", read_recipe},
                                {"events", read_events}, {"entry", read_entry},
                                {"level", read_level},   {"prelude", read_prelude},
                                {"tim", read_tim},       {"aseprite", read_aseprite}};

const char *fuzz_target_name(size_t target) {
    return targets[target].name;
}

bool fuzz_target_run(size_t target, const char *folder, Bytes input) {
    Run *run = run_new(NULL);
    bool is_accepted = targets[target].read(run, folder, input);
    Buffer messages = {.arena = run->arena};
    diag_render_text(run->diag, false, &messages);
    diag_render_json(run->diag, &messages);
    for (size_t i = 0; i < messages.size; i++) {
        REQUIRE(messages.data[i] >= ' ' || messages.data[i] == '\n');
    }
    run_free(run);
    return is_accepted;
}
