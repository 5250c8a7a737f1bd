#include "emit/dependencies.h"

#include "io/inputs.h"

typedef enum { AS_TARGET, AS_PREREQUISITE } Role;

/* Why GNU make would take the name for something else however it is escaped, or NULL. */
static const char *why_unwritable(const char *path) {
    size_t length = strlen(path);
    const char *last = path + length - (length > 0);
    for (const char *at = path; *at; at++) {
        if ((unsigned char)*at < ' ') {
            return "it has a tab, line end or other control character";
        }
        if (*at == '\\' && !os_is_separator(*at) && (at == last || strpbrk(path, " #:;|%*?["))) {
            return "its backslash would be read as an escape";
        }
    }
    return *last == ' '                                   ? "it ends in a space"
           : *path == '~' || strncmp(path, "./~", 3) == 0 ? "it would be read as a home folder"
           : *last == ')' && *path != '(' && strchr(path, '(')
               ? "it would be read as ARCHIVE(MEMBER)"
               : NULL;
}

static const char *escape_of(const char *path, const char *at, Role role) {
    switch (*at) {
    case ' ':
    case '#':
    case '*':
    case '?':
    case '[':
        return "\\";
    case ':':
        /* Make for Windows knows a drive. */
        return at == path + 1 && os_is_absolute(path) && !os_is_separator(*path) ? "" : "\\";
    case '%':
        return role == AS_TARGET ? "\\" : "";
    case '|':
        return role == AS_PREREQUISITE ? "\\" : "";
    case ';':
        /* Make looks for the recipe twice, and takes off one level of escapes each time. */
        return "\\\\\\";
    case '$':
        return "$";
    default:
        return "";
    }
}

static void append_name(Buffer *out, const char *path, Role role) {
    for (const char *at = path; *at; at++) {
        if (*at == '=') {
            /* No escape keeps this from making an assignment, but a function's result cannot. */
            buffer_puts(out, "$(strip =)");
        } else {
            buffer_puts(out, escape_of(path, at, role));
            buffer_u8(out, os_is_separator(*at) ? '/' : (uint8_t)*at);
        }
    }
    if (role == AS_TARGET) {
        /* "&:" would group targets. */
        buffer_puts(out, *path && path[strlen(path) - 1] == '&' ? " :" : ":");
    }
}

static void check_name(const Run *run, const char *path) {
    const char *reason = why_unwritable(path);
    if (reason) {
        diag_report(run->diag, CHECK_DEPENDENCY_NAME, span_of_file(run->arena, path),
                    "make cannot take this name in a dependency file: %s", reason);
        diag_cure(run->diag, "rename the file");
    }
}

Bytes dependency_rule(const Run *run, const char *target, const char *script, bool phony) {
    Buffer rule = {.arena = run->arena};
    Buffer empty_rules = {.arena = run->arena};
    StringList paths = inputs_paths(run->inputs, run->arena);
    check_name(run, target);
    append_name(&rule, target, AS_TARGET);
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i];
        check_name(run, path);
        buffer_puts(&rule, i ? " \\\n  " : " ");
        append_name(&rule, path, AS_PREREQUISITE);
        if (phony && strcmp(path, script) != 0) {
            append_name(&empty_rules, path, AS_TARGET);
            buffer_u8(&empty_rules, '\n');
        }
    }
    buffer_printf(&rule, "\n%s", buffer_text(&empty_rules));
    return buffer_bytes(&rule);
}
