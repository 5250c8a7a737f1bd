#include "archive/prelude.h"

enum { BLOCK_MAGIC = 0x1235, BLOCK_HEADER_BYTES = 12, SECTOR_FIELD = 64 };

/* A token is a count and that many bytes, or two bytes that give a distance and a length. */
enum {
    MATCH_FLAG = 0x80,
    LONGEST_LITERAL = 127,
    FARTHEST = 4095,
    SHORTEST_MATCH = 3,
    LONGEST_SHORT_MATCH = 9,
    LONG_MATCH = 64,
    LONG_MATCH_CODE = 7,
};

static const char *expand_token(Reader *reader, uint8_t *chunk, size_t *done, size_t length) {
    size_t count = read_u8(reader);
    const uint8_t *from;
    if (count & MATCH_FLAG) {
        size_t word = (count - MATCH_FLAG) << 8 | read_u8(reader);
        if (word / 8 == 0 || word / 8 > *done) {
            return "it copies from outside the chunk";
        }
        from = chunk + *done - word / 8;
        count = word % 8 == LONG_MATCH_CODE ? LONG_MATCH : word % 8 + SHORTEST_MATCH;
    } else {
        from = read_bytes(reader, count);
    }
    if (!from || reader->overrun || count > length - *done) {
        return "its tokens do not give the stated length";
    }
    for (size_t i = 0; i < count; i++) {
        chunk[(*done)++] = from[i];
    }
    return NULL;
}

const char *prelude_expand(Bytes block, uint8_t *chunk) {
    Reader reader = {.bytes = block};
    uint32_t magic = read_u32(&reader);
    size_t length = read_u32(&reader);
    size_t skip = read_u32(&reader);
    if (block.size == CHUNK_BYTES && (uint16_t)magic == CHUNK_MAGIC) {
        memcpy(chunk, block.data, CHUNK_BYTES);
        return NULL;
    }
    if (reader.overrun || (uint16_t)magic != BLOCK_MAGIC || length > CHUNK_BYTES) {
        return "its header is damaged";
    }
    for (size_t done = 0; done < length;) {
        if (done + block.size > CHUNK_BYTES + reader.offset) {
            return "expanding it in place would overwrite what is still to be read";
        }
        const char *fault = expand_token(&reader, chunk, &done, length);
        if (fault) {
            return fault;
        }
    }
    read_bytes(&reader, skip);
    const uint8_t *rest = read_bytes(&reader, CHUNK_BYTES - length);
    if (!rest || reader.overrun) {
        return "it is cut short";
    }
    memcpy(chunk + length, rest, CHUNK_BYTES - length);
    return NULL;
}

enum { HASH_BITS = 13, MOST_TRIES = 32 };

/* The stream as it stood at the end of some token. */
typedef struct {
    size_t token_bytes;
    size_t length;
    size_t saved_sectors;
} Cut;

typedef struct {
    const uint8_t *chunk;
    /* Chains of earlier positions that start with the same three bytes, each plus one. */
    uint16_t latest[1 << HASH_BITS];
    uint16_t earlier[CHUNK_BYTES];
    Buffer tokens;
    Cut best;
} Compressor;

static uint16_t *chain_of(Compressor *compressor, size_t at) {
    uint32_t three = get_u16(compressor->chunk + at) | (uint32_t)compressor->chunk[at + 2] << 16;
    return &compressor->latest[three * 2654435761U >> (32 - HASH_BITS)];
}

static size_t find_match(Compressor *compressor, size_t at, size_t *distance) {
    const uint8_t *chunk = compressor->chunk;
    size_t most = MIN((size_t)LONG_MATCH, CHUNK_BYTES - at);
    size_t best = 0;
    size_t link = *chain_of(compressor, at);
    for (int tries = 0; link && at - (link - 1) <= FARTHEST && tries < MOST_TRIES && best < most;
         tries++) {
        size_t length = 0;
        while (length < most && chunk[link - 1 + length] == chunk[at + length]) {
            length++;
        }
        if (length > best) {
            best = length;
            *distance = at - (link - 1);
        }
        link = compressor->earlier[link - 1];
    }
    return best == LONG_MATCH ? best : MIN(best, (size_t)LONGEST_SHORT_MATCH);
}

static void put_literals(Compressor *compressor, size_t start, size_t end) {
    while (start < end) {
        size_t count = MIN(end - start, (size_t)LONGEST_LITERAL);
        buffer_u8(&compressor->tokens, (uint8_t)count);
        buffer_append(&compressor->tokens, compressor->chunk + start, count);
        start += count;
    }
}

/* Cutting where the most sectors are first saved keeps the output behind the input throughout. */
static void put_match(Compressor *compressor, size_t end, size_t length, size_t distance) {
    size_t word = 8 * distance + (length == LONG_MATCH ? LONG_MATCH_CODE : length - SHORTEST_MATCH);
    buffer_u8(&compressor->tokens, (uint8_t)(MATCH_FLAG | word >> 8));
    buffer_u8(&compressor->tokens, (uint8_t)word);
    size_t spent = BLOCK_HEADER_BYTES + compressor->tokens.size;
    if (end > spent && (end - spent) / SECTOR_BYTES > compressor->best.saved_sectors) {
        compressor->best = (Cut){compressor->tokens.size, end, (end - spent) / SECTOR_BYTES};
    }
}

static void tokenize(Compressor *compressor) {
    size_t written = 0;
    for (size_t at = 0; at + SHORTEST_MATCH <= CHUNK_BYTES; at++) {
        size_t distance = 0;
        size_t length = at < written ? 0 : find_match(compressor, at, &distance);
        if (length >= SHORTEST_MATCH) {
            put_literals(compressor, written, at);
            written = at + length;
            put_match(compressor, written, length, distance);
        }
        uint16_t *chain = chain_of(compressor, at);
        compressor->earlier[at] = *chain;
        *chain = (uint16_t)(at + 1);
    }
}

bool prelude_compress(const uint8_t *chunk, Buffer *out) {
    Arena scratch = {0};
    Compressor *compressor = ARENA_NEW(&scratch, Compressor, 1);
    compressor->chunk = chunk;
    compressor->tokens.arena = &scratch;
    tokenize(compressor);
    Cut cut = compressor->best;
    if (cut.saved_sectors) {
        size_t skip = (cut.length - BLOCK_HEADER_BYTES - cut.token_bytes) % SECTOR_BYTES;
        buffer_u32(out, BLOCK_MAGIC);
        buffer_u32(out, (uint32_t)cut.length);
        buffer_u32(out, (uint32_t)skip);
        buffer_append(out, compressor->tokens.data, cut.token_bytes);
        buffer_extend(out, skip);
        buffer_append(out, chunk + cut.length, CHUNK_BYTES - cut.length);
    }
    arena_free(&scratch);
    return cut.saved_sectors > 0;
}

static const char *block_fault(const Level *level, uint32_t word, size_t number, uint8_t *copy) {
    size_t start = (size_t)(word / SECTOR_FIELD);
    size_t length = word % SECTOR_FIELD;
    if (start + length > level->prelude.size / SECTOR_BYTES) {
        return "the NSD places it outside the prelude";
    }
    Bytes block = {level->prelude.data + start * SECTOR_BYTES, length * SECTOR_BYTES};
    const char *fault = prelude_expand(block, copy);
    if (!fault && memcmp(copy, level->chunks.items[number].bytes, CHUNK_BYTES) != 0) {
        return "it differs from the chunk, so the level would start with old content";
    }
    return fault;
}

const char *prelude_fault(const Level *level, int *chunk) {
    PreludeTable table = nsd_prelude(&level->nsd);
    *chunk = NO_CHUNK;
    if (table.count > MIN((size_t)PRELUDE_LONGEST, level->chunks.count)) {
        return "the NSD counts more compressed chunks than there can be";
    }
    Arena scratch = {0};
    uint8_t *copy = arena_alloc(&scratch, table.count ? CHUNK_BYTES : 1, 1);
    const char *fault = NULL;
    for (size_t i = 0; !fault && i < table.count; i++) {
        fault = block_fault(level, table.blocks[i], i, copy);
        *chunk = fault ? (int)i : NO_CHUNK;
    }
    arena_free(&scratch);
    return fault;
}

Bytes prelude_build(Arena *arena, const uint8_t *const *chunks, size_t count, PreludeTable *table) {
    Buffer out = {.arena = arena};
    *table = (PreludeTable){0};
    while (table->count < MIN(count, (size_t)PRELUDE_LONGEST) &&
           prelude_compress(chunks[table->count], &out)) {
        uint32_t end = (uint32_t)(out.size / SECTOR_BYTES);
        table->blocks[table->count++] = SECTOR_FIELD * table->sectors + (end - table->sectors);
        table->sectors = end;
    }
    return buffer_bytes(&out);
}
