#include "compile/files.h"

#include "archive/chunk.h"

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
