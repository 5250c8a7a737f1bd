#include "lexer/mistaken.h"

#include "base/path.h"

#define USE_IMAGE "name it on an #image line of a script, or repaint with 'crashspr reskin'"

typedef struct {
    const char *extension; /* required too, where the signature alone could be text */
    size_t offset;
    const char *signature;
    size_t size;
    const char *what;
    const char *cure;
} Kind;

static const Kind kinds[] = {
    {NULL, 0, "\x89PNG", 4, "a picture", USE_IMAGE},
    {NULL, 0, "\x10\0\0\0", 4, "a picture", USE_IMAGE},
    {".json", 0, "{", 1, "JSON data", USE_IMAGE},
    {NULL, 0, "\xFF\xFF\0\1", 4, "a compiled entry", "'crashspr decompile' makes a script of it"},
    {".nschunk", 0, "\x34\x12", 2, "a texture page", "pack it, or pass it with --against"},
    {".nsf", 1, "\x12", 1, "a level", "'crashspr decompile --entry' makes a script of an entry"},
};

static bool is_of_kind(const Kind *kind, const char *path, Bytes content) {
    return content.size >= kind->offset + kind->size &&
           memcmp(content.data + kind->offset, kind->signature, kind->size) == 0 &&
           (!kind->extension || path_has_extension(path, kind->extension));
}

bool report_mistaken_file(Diag *diag, const char *path, Bytes content) {
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (is_of_kind(&kinds[i], path, content)) {
            diag_report(diag, CHECK_FILE, span_of_file(diag->arena, path),
                        "this is %s, not a script", kinds[i].what);
            diag_cure(diag, "%s", kinds[i].cure);
            return true;
        }
    }
    return false;
}
