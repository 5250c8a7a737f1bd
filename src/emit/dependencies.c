#include "emit/dependencies.h"

#include "base/map.h"

static void append_escaped(Buffer *out, const char *path) {
    for (; *path; path++) {
        buffer_puts(out, *path == '$' ? "$" : *path == ' ' || *path == '#' ? "\\" : "");
        buffer_u8(out, os_is_separator(*path) ? '/' : (uint8_t)*path);
    }
}

Bytes dependency_rule(const Run *run, const char *target, const char *script, bool phony) {
    Buffer rule = {.arena = run->arena};
    Buffer empty_rules = {.arena = run->arena};
    Map seen = {.arena = run->arena};
    append_escaped(&rule, target);
    buffer_u8(&rule, ':');
    for (size_t i = 0; i < run->inputs.count; i++) {
        const char *path = run->inputs.items[i].path;
        if (map_keep_first(&seen, path, strlen(path), i) != i) {
            continue;
        }
        buffer_puts(&rule, i ? " \\\n  " : " ");
        append_escaped(&rule, path);
        if (phony && strcmp(path, script) != 0) {
            append_escaped(&empty_rules, path);
            buffer_puts(&empty_rules, ":\n");
        }
    }
    buffer_printf(&rule, "\n%s", buffer_text(&empty_rules));
    return buffer_bytes(&rule);
}
