#include "io/disc.h"

#include "base/path.h"
#include "base/text.h"
#include "diag/encoding.h"
#include "disc/boot.h"

static const char copy_cure[] = "copy or download it again, or dump the disc again as BIN/CUE";

static bool read_raw_sectors(void *context, uint32_t first, size_t count, uint8_t *raw) {
    const DiscReader *reader = context;
    return large_file_read(reader->run, &reader->disc->files.items[0],
                           (uint64_t)first * RAW_SECTOR_BYTES, raw, count * RAW_SECTOR_BYTES);
}

Track disc_track(DiscReader *reader) {
    return (Track){reader->disc->data_sectors, read_raw_sectors, reader};
}

static bool refuse_volume(Run *run, const Disc *disc, VolumeFault fault) {
    if (fault.text) {
        diag_report(run->diag, CHECK_DISC, span_of_file(run->arena, disc->files.items[0].path),
                    "this image is %s: %s", fault.lies_past_end ? "cut short" : "damaged",
                    fault.text);
        diag_cure(run->diag, "%s",
                  fault.lies_past_end && disc->sheet.data_end
                      ? "the data track ends where the cue sheet starts the next; check that time"
                      : copy_cure);
    }
    return false;
}

static Span span_in(const Source *sheet, CueSpan span) {
    return (Span){sheet, (uint32_t)span.offset, (uint32_t)span.length};
}

static const Source *read_sheet(Run *run, Disc *disc) {
    Bytes content;
    const Source *source = file_read(run, disc->path, LIMIT_CUE_BYTES, (Span){0}, &content)
                               ? source_decode(run->diag, disc->path, content)
                               : NULL;
    CueFault fault;
    if (source && !cue_parse(run->arena, source->text, &disc->sheet, &fault)) {
        diag_report(run->diag, CHECK_CUE_SHEET, span_in(source, fault.span), "%s", fault.text);
        diag_cure(run->diag, "%s", fault.cure);
        return NULL;
    }
    return source;
}

/* People rename a pair and leave the sheet's text, and some sheets hold the whole path that the
 * image once had. `suffix` follows each name that is tried. */
static const char *find_named_file(Run *run, const Disc *disc, size_t number, const char *suffix) {
    const CueFile *file = &disc->sheet.files.items[number];
    const char *own = path_with_extension(run->arena, path_name(disc->path), ".bin");
    const char *names[] = {file->name, number == 0 ? own : file->name, file->bare_name};
    const char *found = NULL;
    for (size_t i = 0; !found && i < COUNT_OF(names); i++) {
        found = file_find(run, path_folder(run->arena, disc->path),
                          arena_printf(run->arena, "%s%s", names[i], suffix));
    }
    return found;
}

static bool refuse_other_forms(Run *run, const char *path, Span named_at) {
    FileKind kind = file_kind_of(run, path);
    bool is_other = kind_is_disc(kind) ? kind != FILE_DISC : kind == FILE_ZIP;
    return !is_other || file_refuse_kind(run, path, named_at, "a raw disc image");
}

static bool open_file(Run *run, Disc *disc, const char *path, Span named_at) {
    return large_file_open(run, path, named_at, ARRAY_PUSH(run->arena, &disc->files)) &&
           refuse_other_forms(run, path, named_at);
}

static const char *cure_for_missing(const char *name) {
    uint32_t character;
    for (size_t at = 0, size = strlen(name), step; at < size; at += step) {
        step = utf8_decode(name + at, size - at, &character);
        if (!step) {
            return "this name is not in UTF-8; save the cue sheet as UTF-8";
        }
        if (!at && (character == '\'' || (character >= 0x2018 && character <= 0x201F))) {
            return "put the name between plain double quotes, as \"game.bin\"";
        }
    }
    return "put it beside the cue sheet, or correct the name here";
}

static bool open_named_files(Run *run, Disc *disc, const Source *source) {
    for (size_t i = 0; i < disc->sheet.files.count; i++) {
        const CueFile *file = &disc->sheet.files.items[i];
        Span span = span_in(source, file->span);
        const char *path = find_named_file(run, disc, i, "");
        path = path ? path : find_named_file(run, disc, i, ".ecm");
        if (!path) {
            diag_report(run->diag, CHECK_CUE_SHEET, span, "there is no file '%s'", file->name);
            diag_cure(run->diag, "%s", cure_for_missing(file->name));
            return false;
        }
        if (!open_file(run, disc, path, span)) {
            return false;
        }
    }
    return true;
}

static bool open_files(Run *run, Disc *disc) {
    if (file_kind_of(run, disc->path) != FILE_CUE) {
        disc->sheet = cue_of_one_track(run->arena);
        return open_file(run, disc, disc->path, (Span){0});
    }
    const Source *source = read_sheet(run, disc);
    return source && open_named_files(run, disc, source);
}

static bool measure_file(Run *run, Disc *disc, const LargeFile *file, const CueFile *named) {
    Span span = span_of_file(run->arena, file->path);
    uint64_t count = file->info.size / RAW_SECTOR_BYTES;
    disc->total_sectors += count;
    if (count > LIMIT_DISC_SECTORS) {
        diag_report(run->diag, CHECK_LIMIT, span, "this image has more than %d sectors",
                    LIMIT_DISC_SECTORS);
        diag_cure(run->diag, "no CD is that long; check that this is the right file");
        return false;
    }
    if (named->is_raw && file->info.size % RAW_SECTOR_BYTES) {
        diag_report(run->diag, CHECK_DISC, span,
                    "this image is cut short: its %llu bytes are not whole sectors of %d",
                    (unsigned long long)file->info.size, RAW_SECTOR_BYTES);
    } else if (named->is_raw && named->last_index > count) {
        diag_report(run->diag, CHECK_DISC, span,
                    "this image is cut short: it has %u sectors, and the cue sheet names sector %u",
                    (unsigned)count, (unsigned)named->last_index);
    } else {
        return true;
    }
    diag_cure(run->diag, "%s", copy_cure);
    return false;
}

static bool read_directory(Run *run, Disc *disc) {
    disc->total_sectors = disc->sheet.unstored_sectors;
    for (size_t i = 0; i < disc->files.count; i++) {
        if (!measure_file(run, disc, &disc->files.items[i], &disc->sheet.files.items[i])) {
            return false;
        }
    }
    disc->data_sectors = disc->sheet.data_end
                             ? disc->sheet.data_end
                             : (uint32_t)(disc->files.items[0].info.size / RAW_SECTOR_BYTES);
    DiscReader reader = {run, disc};
    Track track = disc_track(&reader);
    VolumeFault fault;
    return volume_read(run->arena, &track, &disc->volume, &fault) ||
           refuse_volume(run, disc, fault);
}

/* The console reads one sector of this file. */
static bool read_region(Run *run, Disc *disc) {
    const DiscFile *file = volume_find(&disc->volume, "SYSTEM.CNF");
    if (!file) {
        return true;
    }
    DiscFile start = *file;
    start.size = MIN(start.size, SECTOR_DATA_BYTES);
    Bytes text;
    if (!disc_read_file(run, disc, &start, SECTOR_DATA_BYTES, &text)) {
        return false;
    }
    disc->region = boot_region(run->arena, (const char *)text.data);
    return true;
}

Disc *disc_open(Run *run, const char *path) {
    Disc *disc = ARENA_NEW(run->arena, Disc, 1);
    disc->path = path;
    if (open_files(run, disc) && read_directory(run, disc) && read_region(run, disc)) {
        return disc;
    }
    disc_close(disc);
    return NULL;
}

void disc_close(Disc *disc) {
    for (size_t i = 0; disc && i < disc->files.count; i++) {
        large_file_close(&disc->files.items[i]);
    }
}

bool disc_read_file(Run *run, const Disc *disc, const DiscFile *file, size_t limit,
                    Bytes *content) {
    if (file->size > limit) {
        diag_report(run->diag, CHECK_LIMIT, span_of_file(run->arena, disc->path),
                    "'%s' is larger than %zu bytes", file->path, limit);
        diag_cure(run->diag, "that is the limit for its kind; check that this is the right disc");
        return false;
    }
    uint8_t *data = arena_alloc(run->arena, (size_t)file->size + 1, 1);
    DiscReader reader = {run, disc};
    Track track = disc_track(&reader);
    VolumeFault fault;
    *content = (Bytes){data, file->size};
    return volume_read_file(run->arena, &track, file, data, &fault) ||
           refuse_volume(run, disc, fault);
}
