#include "archive/chunk.h"

enum { SUM_START = 0x12345678, SUM_LANES = 4, SOUND_ALIGNMENT = 16 };

const char *chunk_type_name(unsigned type) {
    static const char *const names[CHUNK_TYPE_COUNT] = {"normal", "texture",  "old-sound",
                                                        "sound",  "wavebank", "speech"};
    return type < CHUNK_TYPE_COUNT ? names[type] : "unknown";
}

static uint32_t sum_step(uint32_t sum, uint8_t byte) {
    sum += byte;
    return sum << 3 | sum >> 29;
}

static uint32_t sum_header(const uint8_t *bytes) {
    uint32_t sum = SUM_START;
    for (size_t i = 0; i < CHUNK_HEADER_BYTES; i++) {
        sum = sum_step(sum, i < CHUNK_SUM_AT ? bytes[i] : 0);
    }
    return sum;
}

uint32_t chunk_checksum(const uint8_t *bytes) {
    uint32_t sum = sum_header(bytes);
    for (size_t i = CHUNK_HEADER_BYTES; i < CHUNK_BYTES; i++) {
        sum = sum_step(sum, bytes[i]);
    }
    return sum;
}

/* Each step waits for the one before, so four sums together take little longer than one. */
static void sum_lanes(const uint8_t *const *chunks, uint32_t *sums) {
    uint32_t a = sum_header(chunks[0]);
    uint32_t b = sum_header(chunks[1]);
    uint32_t c = sum_header(chunks[2]);
    uint32_t d = sum_header(chunks[3]);
    for (size_t i = CHUNK_HEADER_BYTES; i < CHUNK_BYTES; i += 2) {
        a = sum_step(sum_step(a, chunks[0][i]), chunks[0][i + 1]);
        b = sum_step(sum_step(b, chunks[1][i]), chunks[1][i + 1]);
        c = sum_step(sum_step(c, chunks[2][i]), chunks[2][i + 1]);
        d = sum_step(sum_step(d, chunks[3][i]), chunks[3][i + 1]);
    }
    sums[0] = a;
    sums[1] = b;
    sums[2] = c;
    sums[3] = d;
}

void chunk_checksums(const uint8_t *const *chunks, size_t count, uint32_t *sums) {
    size_t done = 0;
    for (; count - done >= SUM_LANES; done += SUM_LANES) {
        sum_lanes(chunks + done, sums + done);
    }
    for (; done < count; done++) {
        sums[done] = chunk_checksum(chunks[done]);
    }
}

static size_t table_end(size_t count) {
    return CHUNK_HEADER_BYTES + 4 * (count + 1);
}

const char *chunk_read_entries(Arena *arena, const uint8_t *bytes, EntryList *entries) {
    size_t count = get_u32(bytes + CHUNK_COUNT_AT);
    if (count >= (CHUNK_BYTES - CHUNK_HEADER_BYTES) / 4) {
        return arena_printf(arena, "it claims %zu entries, more than can fit", count);
    }
    for (size_t i = 0; i < count; i++) {
        size_t start = get_u32(bytes + CHUNK_HEADER_BYTES + 4 * i);
        size_t end = get_u32(bytes + CHUNK_HEADER_BYTES + 4 * (i + 1));
        if (start < table_end(count) || start > end || end > CHUNK_BYTES) {
            return arena_printf(arena, "its table puts entry number %zu at 0x%zX to 0x%zX", i,
                                start, end);
        }
        Entry entry = {0};
        const char *fault = entry_parse((Bytes){bytes + start, end - start}, &entry);
        if (fault) {
            return arena_printf(arena, "%s at 0x%zX is unreadable: %s",
                                eid_is_valid(entry.eid) ? eid_name(entry.eid).text : "the entry",
                                start, fault);
        }
        *ARRAY_PUSH(arena, entries) = entry;
    }
    return NULL;
}

/* It is item 0 that is aligned, not the entry's header. */
size_t chunk_entry_start(unsigned type, size_t end, const Entry *entry) {
    size_t lead = (size_t)(entry_item(entry, 0).data - entry->bytes.data);
    return type == CHUNK_NORMAL ? align_up(end, 4) : align_up(end + lead, SOUND_ALIGNMENT) - lead;
}

size_t chunk_size(unsigned type, const Entry *entries, size_t count) {
    size_t end = table_end(count);
    for (size_t i = 0; i < count; i++) {
        end = chunk_entry_start(type, end, &entries[i]) + entries[i].bytes.size;
    }
    return end;
}

static void seal(uint8_t *bytes, unsigned type, uint32_t id, uint32_t count) {
    put_u16(bytes, CHUNK_MAGIC);
    put_u16(bytes + CHUNK_TYPE_AT, (uint16_t)type);
    put_u32(bytes + CHUNK_ID_AT, id);
    put_u32(bytes + CHUNK_COUNT_AT, count);
    put_u32(bytes + CHUNK_SUM_AT, chunk_checksum(bytes));
}

const uint8_t *chunk_build(Arena *arena, unsigned type, size_t number, const Entry *entries,
                           size_t count) {
    uint8_t *bytes = arena_alloc(arena, CHUNK_BYTES, 1);
    size_t end = table_end(count);
    for (size_t i = 0; i < count; i++) {
        size_t start = chunk_entry_start(type, end, &entries[i]);
        put_u32(bytes + CHUNK_HEADER_BYTES + 4 * i, (uint32_t)start);
        memcpy(bytes + start, entries[i].bytes.data, entries[i].bytes.size);
        end = start + entries[i].bytes.size;
    }
    put_u32(bytes + CHUNK_HEADER_BYTES + 4 * count, (uint32_t)end);
    seal(bytes, type, chunk_id(number), (uint32_t)count);
    return bytes;
}

void page_seal(uint8_t *bytes, Eid eid) {
    seal(bytes, CHUNK_TEXTURE, eid, ENTRY_TYPE_PAGE);
}

const char *page_parse(Bytes bytes, Page *page) {
    if (bytes.size != PAGE_BYTES) {
        return "it is not 65536 bytes long";
    }
    if (get_u16(bytes.data) != CHUNK_MAGIC) {
        return "it does not start with a chunk's magic number";
    }
    if (get_u16(bytes.data + CHUNK_TYPE_AT) != CHUNK_TEXTURE) {
        return "it is a chunk of entries, not of texels";
    }
    *page = (Page){get_u32(bytes.data + CHUNK_ID_AT), bytes.data};
    return eid_is_valid(page->eid) ? NULL : "its name is not a valid EID";
}
