#include "fuzz/shared.h"

#include "animator/print.h"
#include "base/path.h"
#include "emit/json.h"
#include "emit/print.h"
#include "image/png_write.h"
#include "io/inputs.h"

Bytes bytes_of(const char *text) {
    return (Bytes){(const uint8_t *)text, strlen(text)};
}

const char *fuzz_save(Run *run, const char *folder, const char *name, Bytes content) {
    const char *path = path_join(run->arena, folder, name);
    os_remove(path);
    inputs_expire(run->inputs);
    FILE *file = os_open(path, "wb");
    REQUIRE(file && (!content.size || fwrite(content.data, content.size, 1, file) == 1));
    fclose(file);
    return path;
}

const char *fuzz_supply_art(Run *run, const char *folder) {
    const char *path = path_join(run->arena, folder, "a.png");
    if (!os_file_info(path).exists) {
        Image image = image_new(run->arena, 32, 16);
        for (unsigned i = 0; i < 32 * 16; i++) {
            image.pixels[i] =
                (Pixel){(uint8_t)(i * 7), (uint8_t)i, (uint8_t)(i / 2), (uint8_t)(i * 37)};
        }
        fuzz_save(run, folder, "a.png", png_encode(run->arena, &image));
    }
    return path;
}

Compilation fuzz_compile(Run *run, const char *folder, Dialect dialect, Bytes text) {
    const char *path = path_join(run->arena, folder, "input");
    text.data = arena_copy(run->arena, text.data, text.size);
    CompileOptions options = {.settings.dialect = dialect, .text = &text};
    Compilation result;
    compile_scripts(run, &options, &(StringList){&path, 1, 1}, &result);
    return result;
}

void fuzz_require_round_trip(Run *run, const char *folder, const Script *script) {
    Run *trial = run_new(NULL);
    Buffer text = {.arena = run->arena};
    script_print(trial->diag, script, DIALECT_SPR, &text);
    Compilation again = fuzz_compile(trial, folder, DIALECT_SPR, buffer_bytes(&text));
    REQUIRE(trial->diag->error_count == 0);
    REQUIRE(bytes_equal(again.scripts.items[0].item, script->item));
    script_print(trial->diag, script, DIALECT_GOOC, &text);
    animators_print(trial->diag, script, DIALECT_GOOC, &text);
    animators_print(trial->diag, script, DIALECT_SPR, &text);
    json_write(&text, script_to_json(run->arena, script));
    run_free(trial);
}
