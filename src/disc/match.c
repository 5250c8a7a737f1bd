#include "disc/match.h"

/* Any stretch that holds a whole aligned block of the old content is found through the index. A
 * shorter one is found where it goes on as the latest match did, as between repainted texels. */
enum { BLOCK_BYTES = 16, SHORTEST_MATCH = 4 };

/* A slot holds a unit's number plus one, below some bits of its hash that spare most comparisons.
 * Content that crowds one place in the table loses matches and no time. */
enum { NUMBER_BITS = 25, NUMBER_MASK = (1 << NUMBER_BITS) - 1, MOST_PROBES = 16 };

/* Of a sector, eight places stand for the whole. */
static inline uint64_t hash_of(const uint8_t *data, size_t size) {
    uint64_t hash = 0;
    for (size_t at = 0; at < size; at += MAX(size / 8, 8)) {
        uint64_t word = get_u32(data + at) | (uint64_t)get_u32(data + at + 4) << 32;
        hash = (hash ^ word) * 0x9E3779B97F4A7C15;
        hash ^= hash >> 29;
    }
    return hash;
}

static uint32_t tag_of(uint64_t hash) {
    return (uint32_t)(hash >> 32) & ~(uint32_t)NUMBER_MASK;
}

/* The slot that holds this content, or else a free one, or else NULL. */
static inline uint32_t *slot_for(const Matcher *matcher, MatchIndex index, const uint8_t *data,
                                 size_t size, uint64_t hash) {
    for (size_t i = 0; i < MOST_PROBES; i++) {
        uint32_t *slot = &index.slots[(hash + i) & index.mask];
        size_t number = *slot ^ tag_of(hash);
        if (!*slot || (number <= NUMBER_MASK &&
                       memcmp(matcher->old.data + (number - 1) * size, data, size) == 0)) {
            return slot;
        }
    }
    return NULL;
}

static inline MatchIndex index_units(const Matcher *matcher, size_t size, size_t count) {
    enum { GROUP = 64 };
    count = MIN(count, NUMBER_MASK);
    MatchIndex index = {.mask = MOST_PROBES - 1};
    while (index.mask < count + count / 2) {
        index.mask = index.mask * 2 + 1;
    }
    index.slots = ARENA_NEW(matcher->arena, uint32_t, index.mask + 1);
    /* The table is larger than the cache, so a group's slots are all fetched before any is used. */
    uint64_t hashes[GROUP];
    for (size_t first = 0; first < count; first += GROUP) {
        const uint8_t *data = matcher->old.data + first * size;
        size_t length = MIN(count - first, GROUP);
        for (size_t i = 0; i < length; i++) {
            hashes[i] = hash_of(data + i * size, size);
            __builtin_prefetch(&index.slots[hashes[i] & index.mask], 1);
        }
        for (size_t i = 0; i < length; i++) {
            uint32_t *slot = slot_for(matcher, index, data + i * size, size, hashes[i]);
            if (slot && !*slot) {
                *slot = tag_of(hashes[i]) | (uint32_t)(first + i + 1);
            }
        }
    }
    return index;
}

/* The offset of a unit with this content, or SIZE_MAX. */
static inline size_t look_up(const Matcher *matcher, MatchIndex index, const uint8_t *data,
                             size_t size) {
    const uint32_t *slot = slot_for(matcher, index, data, size, hash_of(data, size));
    return slot && *slot ? ((*slot & NUMBER_MASK) - 1) * size : SIZE_MAX;
}

static bool is_sector_at(const Matcher *matcher, size_t at, Bytes data, bool ends_file) {
    Bytes old = matcher->old;
    return at % SECTOR_DATA_BYTES == 0 && bytes_hold(old, at, data.size) &&
           (at + data.size == old.size) == ends_file &&
           (old.data + at == data.data || memcmp(old.data + at, data.data, data.size) == 0);
}

static size_t find_sector(Matcher *matcher, size_t offset, Bytes data, bool ends_file) {
    if (is_sector_at(matcher, offset, data, ends_file)) {
        return offset;
    }
    if (is_sector_at(matcher, offset + matcher->shift, data, ends_file)) {
        return offset + matcher->shift;
    }
    if (ends_file) {
        size_t last = matcher->old.size - data.size;
        return is_sector_at(matcher, last, data, true) ? last : SIZE_MAX;
    }
    if (!matcher->sectors.slots) {
        size_t before_last = MAX(sectors_for(matcher->old.size), 1) - 1;
        matcher->sectors = index_units(matcher, SECTOR_DATA_BYTES, before_last);
    }
    return look_up(matcher, matcher->sectors, data.data, SECTOR_DATA_BYTES);
}

bool match_sector(Matcher *matcher, size_t offset, Bytes data, bool ends_file, uint32_t *number) {
    size_t found = find_sector(matcher, offset, data, ends_file);
    if (found == SIZE_MAX) {
        return false;
    }
    matcher->shift = found - offset;
    *number = (uint32_t)(found / SECTOR_DATA_BYTES);
    return true;
}

static Match extend(Bytes old, Bytes data, size_t from, Match match) {
    while (match.at + match.length < data.size && match.old_offset + match.length < old.size &&
           data.data[match.at + match.length] == old.data[match.old_offset + match.length]) {
        match.length++;
    }
    while (match.at > from && match.old_offset &&
           data.data[match.at - 1] == old.data[match.old_offset - 1]) {
        match = (Match){match.at - 1, match.length + 1, match.old_offset - 1};
    }
    return match;
}

static size_t find_bytes(Matcher *matcher, size_t offset, const uint8_t *data, size_t size) {
    Bytes old = matcher->old;
    size_t expected = offset + matcher->shift;
    if (bytes_hold(old, expected, SHORTEST_MATCH) &&
        memcmp(old.data + expected, data, SHORTEST_MATCH) == 0) {
        return expected;
    }
    if (size < BLOCK_BYTES) {
        return SIZE_MAX;
    }
    if (!matcher->blocks.slots) {
        matcher->blocks = index_units(matcher, BLOCK_BYTES, old.size / BLOCK_BYTES);
    }
    return look_up(matcher, matcher->blocks, data, BLOCK_BYTES);
}

bool match_bytes(Matcher *matcher, size_t offset, Bytes data, size_t from, Match *match) {
    for (size_t at = from; at + SHORTEST_MATCH <= data.size; at++) {
        size_t found = find_bytes(matcher, offset + at, data.data + at, data.size - at);
        if (found != SIZE_MAX) {
            *match = extend(matcher->old, data, from, (Match){at, 0, found});
            /* One block of a single byte, such as padding, says nothing of what follows it. */
            if (match->length >= 2 * (size_t)BLOCK_BYTES ||
                memcmp(data.data + match->at, data.data + match->at + 1, match->length - 1) != 0) {
                matcher->shift = found - (offset + at);
            }
            return true;
        }
    }
    return false;
}
