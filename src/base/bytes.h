/* Views of bytes, little-endian access, and a reader that cannot leave its view. */
#ifndef CRASHSPR_BASE_BYTES_H
#define CRASHSPR_BASE_BYTES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    const uint8_t *data;
    size_t size;
} Bytes;

static inline bool bytes_equal(Bytes a, Bytes b) {
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

static inline bool bytes_hold(Bytes bytes, size_t offset, size_t size) {
    return offset <= bytes.size && size <= bytes.size - offset;
}

static inline size_t align_up(size_t value, size_t step) {
    return (value + step - 1) / step * step;
}

static inline uint16_t get_u16(const uint8_t *at) {
    return (uint16_t)(at[0] | at[1] << 8);
}

static inline uint32_t get_u32(const uint8_t *at) {
    return get_u16(at) | (uint32_t)get_u16(at + 2) << 16;
}

static inline void put_u16(uint8_t *at, uint16_t value) {
    at[0] = (uint8_t)value;
    at[1] = (uint8_t)(value >> 8);
}

static inline void put_u32(uint8_t *at, uint32_t value) {
    put_u16(at, (uint16_t)value);
    put_u16(at + 2, (uint16_t)(value >> 16));
}

/* A read past the end gives zero or NULL and sets `overrun`, so one test can follow many reads. */
typedef struct {
    Bytes bytes;
    size_t offset;
    bool overrun;
} Reader;

static inline const uint8_t *read_bytes(Reader *reader, size_t size) {
    if (!reader->bytes.data || !bytes_hold(reader->bytes, reader->offset, size)) {
        reader->overrun = true;
        return NULL;
    }
    reader->offset += size;
    return reader->bytes.data + reader->offset - size;
}

static inline uint8_t read_u8(Reader *reader) {
    const uint8_t *at = read_bytes(reader, 1);
    return at ? *at : 0;
}

static inline uint16_t read_u16(Reader *reader) {
    const uint8_t *at = read_bytes(reader, 2);
    return at ? get_u16(at) : 0;
}

static inline uint32_t read_u32(Reader *reader) {
    const uint8_t *at = read_bytes(reader, 4);
    return at ? get_u32(at) : 0;
}

#endif
