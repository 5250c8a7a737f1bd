#include "disc/vcdiff.h"

#include <zlib.h>

/* Instructions of the default code table. Those after ADD add 1 to 17 bytes, with no length. */
enum { RUN = 0, ADD = 1, LONGEST_SHORT_ADD = 17, COPY = 19 };
enum { HAS_SOURCE = 1, HAS_CHECKSUM = 4 };
enum { SHORTEST_RUN = 8 };

static size_t number_length(uint64_t number) {
    size_t length = 1;
    while (number >>= 7) {
        length++;
    }
    return length;
}

static void put_number(Buffer *out, uint64_t number) {
    size_t length = number_length(number);
    uint8_t *digits = buffer_extend(out, length);
    for (size_t i = 0; i < length; i++) {
        digits[length - 1 - i] = (uint8_t)((number >> 7 * i & 0x7F) | (i ? 0x80 : 0));
    }
}

Bytes vcdiff_start(Vcdiff *patch, Arena *arena, uint64_t source_size) {
    static const uint8_t header[] = {0xD6, 0xC3, 0xC4, 0, 0};
    *patch = (Vcdiff){.source_size = source_size,
                      .checksum = 1,
                      .data.arena = arena,
                      .instructions.arena = arena,
                      .addresses.arena = arena,
                      .window.arena = arena};
    return (Bytes){header, sizeof header};
}

static void end_copy(Vcdiff *patch) {
    if (patch->copy_size) {
        buffer_u8(&patch->instructions, COPY);
        put_number(&patch->instructions, patch->copy_size);
        put_number(&patch->addresses, patch->copy_from);
        patch->copy_size = 0;
    }
}

void vcdiff_copy(Vcdiff *patch, uint64_t from, size_t size) {
    if (patch->copy_from + patch->copy_size != from) {
        end_copy(patch);
        patch->copy_from = from;
    }
    patch->copy_size += size;
    patch->target_size += size;
}

static void add_literally(Vcdiff *patch, const uint8_t *data, size_t size) {
    if (size > LONGEST_SHORT_ADD) {
        buffer_u8(&patch->instructions, ADD);
        put_number(&patch->instructions, size);
    } else if (size) {
        buffer_u8(&patch->instructions, (uint8_t)(ADD + size));
    }
    buffer_append(&patch->data, data, size);
}

void vcdiff_add(Vcdiff *patch, Bytes bytes) {
    if (!bytes.size) {
        return;
    }
    end_copy(patch);
    size_t done = 0;
    for (size_t start = 0, end = 0; start < bytes.size; start = end) {
        while (end < bytes.size && bytes.data[end] == bytes.data[start]) {
            end++;
        }
        if (end - start >= SHORTEST_RUN) {
            add_literally(patch, bytes.data + done, start - done);
            buffer_u8(&patch->instructions, RUN);
            put_number(&patch->instructions, end - start);
            buffer_u8(&patch->data, bytes.data[start]);
            done = end;
        }
    }
    add_literally(patch, bytes.data + done, bytes.size - done);
    patch->target_size += bytes.size;
}

void vcdiff_sum(Vcdiff *patch, Bytes target) {
    patch->checksum = (uint32_t)adler32_z(patch->checksum, target.data, target.size);
}

Bytes vcdiff_end_window(Vcdiff *patch) {
    end_copy(patch);
    Buffer *sections[] = {&patch->data, &patch->instructions, &patch->addresses};
    size_t length = number_length(patch->target_size) + 1 + sizeof patch->checksum;
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        length += number_length(sections[i]->size) + sections[i]->size;
    }
    Buffer *out = &patch->window;
    out->size = 0;
    buffer_u8(out, HAS_SOURCE | HAS_CHECKSUM);
    put_number(out, patch->source_size);
    put_number(out, 0);
    put_number(out, length);
    put_number(out, patch->target_size);
    buffer_u8(out, 0);
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        put_number(out, sections[i]->size);
    }
    buffer_u32(out, __builtin_bswap32(patch->checksum));
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        buffer_append(out, sections[i]->data, sections[i]->size);
        sections[i]->size = 0;
    }
    patch->target_size = 0;
    patch->checksum = 1;
    return buffer_bytes(out);
}
