#include "disc/iso.h"

#include "base/map.h"

#include <stdlib.h>

enum { VOLUME_SIZE_AT = 80, TABLE_SIZE_AT = 132, TABLES_AT = 140, ROOT_AT = 156 };
enum {
    ATTRIBUTE_LENGTH_AT = 1,
    FIRST_AT = 2,
    SIZE_AT = 10,
    FLAGS_AT = 25,
    UNIT_SIZE_AT = 26,
    NAME_LENGTH_AT = 32,
    NAME_AT = 33,
};
enum { IS_FOLDER = 0x02, HAS_MORE_EXTENTS = 0x80 };
enum { XA_ATTRIBUTES_AT = 4, XA_MARK_AT = 6, XA_BYTES = 14, XA_AUDIO = 0x40 };

#define NO_FILE SIZE_MAX

typedef struct {
    Extent extent;
    size_t file;
} Use;

typedef struct {
    Arena *arena;
    const Track *track;
    Volume *volume;
    VolumeFault *fault;
    Map folder_sectors;
    size_t folder_sector_count;
    ARRAY_OF(Use) uses;
} Walker;

PRINTF_LIKE(2, 3) static bool refuse(Walker *walker, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    walker->fault->text = arena_vprintf(walker->arena, format, arguments);
    va_end(arguments);
    return false;
}

static bool read_sectors(Walker *walker, const char *owner, Extent extent, uint8_t *raw) {
    if (!walker->track->read(walker->track->context, extent.first, extent.count, raw)) {
        return false;
    }
    for (uint32_t i = 0; i < extent.count; i++) {
        const char *fault = sector_fault(raw + (size_t)i * RAW_SECTOR_BYTES);
        if (fault) {
            return refuse(walker, "sector %u, of %s, %s", (unsigned)(extent.first + i), owner,
                          fault);
        }
    }
    return true;
}

static bool lies_in_track(const Track *track, Extent extent) {
    return extent.first <= track->sector_count &&
           extent.count <= track->sector_count - extent.first;
}

static bool add_use(Walker *walker, const char *owner, Extent extent, size_t file) {
    if (!extent.count) {
        return true;
    }
    if (!lies_in_track(walker->track, extent)) {
        uint64_t end = (uint64_t)extent.first + extent.count;
        walker->fault->lies_past_end = end <= LIMIT_DISC_SECTORS;
        return refuse(walker, "%s needs %llu sectors, and the data track has %u", owner,
                      (unsigned long long)end, (unsigned)walker->track->sector_count);
    }
    *ARRAY_PUSH(walker->arena, &walker->uses) = (Use){extent, file};
    walker->volume->end = MAX(walker->volume->end, extent_end(extent));
    return true;
}

/* A name that could lead out of a folder is marked, since files get written under these names. */
static const char *name_of(Arena *arena, const uint8_t *record, const char **oddity) {
    size_t length = record[NAME_LENGTH_AT];
    const uint8_t *version = memchr(record + NAME_AT, ';', length);
    length = version ? (size_t)(version - record - NAME_AT) : length;
    char *name = arena_copy(arena, record + NAME_AT, length);
    bool is_plain = strspn(name, ". ") < length;
    for (size_t i = 0; i < length; i++) {
        if ((unsigned char)name[i] < ' ' || strchr("/\\:", name[i])) {
            name[i] = '?';
            is_plain = false;
        }
    }
    *oddity = is_plain ? *oddity : "has a name that no file may have";
    return name;
}

static DiscFile file_of(Arena *arena, const DiscFile *folder, const uint8_t *record) {
    DiscFile file = {.first = get_u32(record + FIRST_AT),
                     .size = get_u32(record + SIZE_AT),
                     .oddity = folder->oddity};
    const char *name = name_of(arena, record, &file.oddity);
    file.path = *folder->path ? arena_printf(arena, "%s/%s", folder->path, name) : name;
    size_t xa = align_up((size_t)NAME_AT + record[NAME_LENGTH_AT], 2);
    file.is_audio = xa + XA_BYTES <= record[0] && memcmp(record + xa + XA_MARK_AT, "XA", 2) == 0 &&
                    record[xa + XA_ATTRIBUTES_AT] & XA_AUDIO;
    if (file.is_audio || record[ATTRIBUTE_LENGTH_AT] || record[UNIT_SIZE_AT] ||
        record[FLAGS_AT] & HAS_MORE_EXTENTS) {
        file.oddity = "is not stored as one run of data sectors";
    }
    return file;
}

static bool read_folder(Walker *walker, const DiscFile *folder, int depth);

static bool read_records(Walker *walker, const DiscFile *folder, const char *owner, uint32_t number,
                         int depth) {
    uint8_t raw[RAW_SECTOR_BYTES];
    if (!read_sectors(walker, owner, (Extent){number, 1}, raw)) {
        return false;
    }
    const uint8_t *data = raw + SECTOR_DATA_AT;
    for (uint32_t at = 0; at < SECTOR_DATA_BYTES && data[at]; at += data[at]) {
        const uint8_t *record = data + at;
        if (record[0] <= NAME_AT || at + record[0] > SECTOR_DATA_BYTES || !record[NAME_LENGTH_AT] ||
            NAME_AT + record[NAME_LENGTH_AT] > record[0]) {
            return refuse(walker, "%s has a broken record at byte %u of sector %u", owner,
                          (unsigned)at, (unsigned)number);
        }
        if (record[NAME_LENGTH_AT] == 1 && record[NAME_AT] <= 1) {
            continue;
        }
        DiscFile file = file_of(walker->arena, folder, record);
        file.record_sector = number;
        file.record_offset = at;
        if (record[FLAGS_AT] & IS_FOLDER) {
            if (!read_folder(walker, &file, depth + 1)) {
                return false;
            }
            continue;
        }
        size_t place = walker->volume->files.count;
        *ARRAY_PUSH(walker->arena, &walker->volume->files) = file;
        if (!file.is_audio && !add_use(walker, file.path, file_extent(&file), place)) {
            return false;
        }
    }
    return true;
}

static bool read_folder(Walker *walker, const DiscFile *folder, int depth) {
    Extent extent = file_extent(folder);
    const char *owner =
        depth ? arena_printf(walker->arena, "the folder %s", folder->path) : "the root folder";
    if (depth > LIMIT_DISC_FOLDER_DEPTH) {
        return refuse(walker, "folders lie more than %d deep", LIMIT_DISC_FOLDER_DEPTH);
    }
    if (extent.count > LIMIT_DISC_FOLDER_SECTORS - walker->folder_sector_count) {
        return refuse(walker, "with %s, the folders take more than %d sectors", owner,
                      LIMIT_DISC_FOLDER_SECTORS);
    }
    if (!add_use(walker, owner, extent, NO_FILE)) {
        return false;
    }
    walker->folder_sector_count += extent.count;
    size_t visit = walker->uses.count;
    for (uint32_t number = extent.first; number < extent_end(extent); number++) {
        const void *key = arena_copy(walker->arena, &number, sizeof number);
        if (map_keep_first(&walker->folder_sectors, key, sizeof number, visit) != visit) {
            return refuse(walker, "%s leads back to sector %u, which another folder has", owner,
                          (unsigned)number);
        }
        if (!read_records(walker, folder, owner, number, depth)) {
            return false;
        }
    }
    return true;
}

/* Nothing here reads the path tables, so wrong places are no fault; right ones must be spared. */
static void add_path_tables(Walker *walker, const uint8_t *descriptor) {
    for (size_t i = 0; i < 4; i++) {
        uint32_t first = get_u32(descriptor + TABLES_AT + 4 * i);
        Extent extent = {i < 2 ? first : __builtin_bswap32(first),
                         sectors_for(get_u32(descriptor + TABLE_SIZE_AT))};
        if (first && lies_in_track(walker->track, extent)) {
            add_use(walker, "a path table", extent, NO_FILE);
        }
    }
}

static int by_first_sector(const void *left, const void *right) {
    uint32_t a = ((const Use *)left)->extent.first;
    uint32_t b = ((const Use *)right)->extent.first;
    return (a > b) - (a < b);
}

static void mark_shared_files(Walker *walker) {
    Use *uses = walker->uses.items;
    size_t count = walker->uses.count;
    qsort(uses, count, sizeof *uses, by_first_sector);
    uint32_t reach = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t end = extent_end(uses[i].extent);
        if (uses[i].file != NO_FILE) {
            walker->volume->files.items[uses[i].file].is_shared =
                uses[i].extent.first < reach || (i + 1 < count && uses[i + 1].extent.first < end);
        }
        reach = MAX(reach, end);
    }
}

static int upper_case(char c) {
    return c >= 'a' && c <= 'z' ? c - 'a' + 'A' : (unsigned char)c;
}

static int by_path(const void *left, const void *right) {
    const char *a = ((const DiscFile *)left)->path;
    const char *b = ((const DiscFile *)right)->path;
    for (; *a && upper_case(*a) == upper_case(*b); b++) {
        a++;
    }
    return upper_case(*a) - upper_case(*b);
}

static void sort_files(Volume *volume) {
    DiscFile *files = volume->files.items;
    if (volume->files.count) {
        qsort(files, volume->files.count, sizeof *files, by_path);
    }
    for (size_t i = 1; i < volume->files.count; i++) {
        if (by_path(&files[i - 1], &files[i]) == 0) {
            files[i - 1].oddity = files[i].oddity = "is in its folder twice";
        }
    }
}

bool volume_read(Arena *arena, const Track *track, Volume *volume, VolumeFault *fault) {
    static const char owner[] = "the volume descriptor";
    Walker walker = {arena, track, volume, fault, .folder_sectors.arena = arena};
    *volume = (Volume){0};
    *fault = (VolumeFault){0};
    uint8_t raw[RAW_SECTOR_BYTES];
    if (!add_use(&walker, owner, (Extent){0, DESCRIPTOR_SECTOR + 1}, NO_FILE) ||
        !read_sectors(&walker, owner, (Extent){DESCRIPTOR_SECTOR, 1}, raw)) {
        return false;
    }
    const uint8_t *descriptor = raw + SECTOR_DATA_AT;
    if (memcmp(descriptor, "\1CD001\1", 7) != 0) {
        return refuse(&walker, "sector %d holds no ISO 9660 volume descriptor", DESCRIPTOR_SECTOR);
    }
    add_path_tables(&walker, descriptor);
    DiscFile root = {.path = "",
                     .first = get_u32(descriptor + ROOT_AT + FIRST_AT),
                     .size = get_u32(descriptor + ROOT_AT + SIZE_AT)};
    if (!read_folder(&walker, &root, 0)) {
        return false;
    }
    mark_shared_files(&walker);
    sort_files(volume);
    return true;
}

const DiscFile *volume_find(const Volume *volume, const char *path) {
    return volume->files.count ? bsearch(&(DiscFile){.path = path}, volume->files.items,
                                         volume->files.count, sizeof(DiscFile), by_path)
                               : NULL;
}

bool volume_read_file(Arena *arena, const Track *track, const DiscFile *file, uint8_t *data,
                      VolumeFault *fault) {
    enum { SECTORS_PER_READ = 32 };
    Walker walker = {.arena = arena, .track = track, .fault = fault};
    *fault = (VolumeFault){0};
    if (file->oddity) {
        return refuse(&walker, "%s %s", file->path, file->oddity);
    }
    uint8_t raw[SECTORS_PER_READ * RAW_SECTOR_BYTES];
    size_t left = file->size;
    for (Extent part = {file->first, 0}; left; part.first += part.count) {
        part.count = MIN(sectors_for(left), SECTORS_PER_READ);
        if (!read_sectors(&walker, file->path, part, raw)) {
            return false;
        }
        for (size_t i = 0; i < part.count; i++) {
            size_t size = MIN(left, SECTOR_DATA_BYTES);
            memcpy(data + file->size - left, raw + i * RAW_SECTOR_BYTES + SECTOR_DATA_AT, size);
            left -= size;
        }
    }
    return true;
}

static void put_in_both_orders(uint8_t *at, uint32_t value) {
    put_u32(at, value);
    put_u32(at + 4, __builtin_bswap32(value));
}

void record_set_place(uint8_t *data, const DiscFile *file, uint32_t first, uint32_t size) {
    put_in_both_orders(data + file->record_offset + FIRST_AT, first);
    put_in_both_orders(data + file->record_offset + SIZE_AT, size);
}

void descriptor_add_sectors(uint8_t *data, uint32_t count) {
    put_in_both_orders(data + VOLUME_SIZE_AT, get_u32(data + VOLUME_SIZE_AT) + count);
}
