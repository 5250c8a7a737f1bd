#include "compile/files.h"

#include "archive/chunk.h"
#include "base/path.h"
#include "io/file.h"
#include "model/game.h"

static FileKind kind_by_content(const char *path) {
    enum { PAGE_MAGIC = 0x00011234 };
    uint8_t start[4] = {0};
    /* A pipe cannot be read twice. */
    FILE *file = os_file_info(path).is_regular ? os_open(path, "rb") : NULL;
    uint32_t magic = file && fread(start, sizeof start, 1, file) == 1 ? get_u32(start) : 0;
    if (file) {
        fclose(file);
    }
    if (magic == ENTRY_MAGIC || magic == PAGE_MAGIC) {
        return magic == ENTRY_MAGIC ? FILE_ENTRY : FILE_PAGE;
    }
    return path_has_extension(path, ".bin") ? FILE_ITEM : FILE_SCRIPT;
}

FileKind file_kind(const char *path) {
    static const struct {
        const char *extension;
        FileKind kind;
    } known[] = {{".nsentry", FILE_ENTRY},
                 {".nschunk", FILE_PAGE},
                 {".nsf", FILE_LEVEL},
                 {".nsd", FILE_LEVEL},
                 {".level", FILE_RECIPE}};
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (path_has_extension(path, known[i].extension)) {
            return known[i].kind;
        }
    }
    return dialect_of_path(path) ? FILE_SCRIPT : kind_by_content(path);
}

const char *part_file_name(Arena *arena, Eid eid, size_t repeat, bool is_page) {
    return arena_printf(arena, "%s%s.%s", eid_name(eid).text,
                        repeat ? arena_printf(arena, "-%zu", repeat + 1) : "",
                        is_page ? "nschunk" : "nsentry");
}

static bool refuse(Run *run, const char *path, const char *what, const char *fault) {
    diag_report(run->diag, CHECK_ARCHIVE, span_of_file(run->arena, path), "this is not %s: %s",
                what, fault);
    diag_cure(run->diag, "make it with 'crashspr compile', 'crashspr unpack', gooc or CrashEdit");
    return false;
}

/* Large enough that an entry too big for a chunk is read, and told what it is. */
enum { LARGEST_FILE = 16 * CHUNK_BYTES };

bool read_entry_file(Run *run, const char *path, Span named_at, Entry *entry) {
    Bytes bytes;
    if (!file_read(run, path, LARGEST_FILE, named_at, &bytes)) {
        return false;
    }
    const char *fault = entry_parse(bytes, entry);
    return !fault || refuse(run, path, "an entry", fault);
}

bool read_page_file(Run *run, const char *path, Span named_at, Page *page) {
    Bytes bytes;
    if (!file_read(run, path, LARGEST_FILE, named_at, &bytes)) {
        return false;
    }
    const char *fault = page_parse(bytes, page);
    return !fault || refuse(run, path, "a texture page", fault);
}
