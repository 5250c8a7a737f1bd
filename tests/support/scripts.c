#include "support/scripts.h"

#include "base/buffer.h"
#include "compile/compile.h"

Script compile_bytes(Run *in, Game game, Dialect dialect, Bytes text) {
    const char *path = "test";
    CompileOptions options = {.settings = {.game = {game, "-g"}, .dialect = dialect},
                              .text = &text};
    Compilation result;
    compile_scripts(in, &options, &(StringList){&path, 1, 1}, &result);
    return result.scripts.items[0];
}

Script compile_text(Run *in, Game game, Dialect dialect, const char *text) {
    return compile_bytes(in, game, dialect, (Bytes){(const uint8_t *)text, strlen(text)});
}

const char *hex_of(Bytes bytes) {
    Buffer text = {.arena = run->arena};
    for (size_t i = 0; i < bytes.size; i++) {
        buffer_printf(&text, "%s%02x", i && i % 4 == 0 ? " " : "", bytes.data[i]);
    }
    return buffer_text(&text);
}
