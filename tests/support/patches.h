/* Applies the VCDIFF that browser patchers take, for tests that make too many patches to run
 * xdelta3 on each. It lies in a header since the fuzzer links no test library. */
#ifndef CRASHSPR_TESTS_PATCHES_H
#define CRASHSPR_TESTS_PATCHES_H

#include "base/buffer.h"

#include <zlib.h>

static inline size_t patch_number(Reader *reader) {
    size_t number = 0;
    for (uint8_t digit = 0x80; digit & 0x80;) {
        digit = read_u8(reader);
        number = number << 7 | (digit & 0x7F);
    }
    return number;
}

static inline bool patch_follow(Reader sections[3], Bytes source, Buffer *target, Buffer *added) {
    uint8_t code = read_u8(&sections[1]);
    size_t size = code > 1 && code < 19 ? (size_t)code - 1 : patch_number(&sections[1]);
    if (code == 0) {
        memset(buffer_extend(target, size), read_u8(&sections[0]), size);
        return true;
    }
    Reader from = {source, code == 19 ? patch_number(&sections[2]) : 0, false};
    const uint8_t *bytes = read_bytes(code == 19 ? &from : &sections[0], size);
    if (bytes) {
        buffer_append(target, bytes, size);
        buffer_append(added, bytes, code == 19 ? 0 : size);
    }
    return bytes && code <= 19;
}

static inline bool patch_apply_window(Reader *reader, Bytes source, Buffer *target, Buffer *added) {
    bool is_sound =
        read_u8(reader) == 5 && patch_number(reader) == source.size && patch_number(reader) == 0;
    size_t end = patch_number(reader);
    end += reader->offset;
    size_t start = target->size;
    size_t size = patch_number(reader);
    is_sound &= read_u8(reader) == 0;
    Reader sections[3] = {0};
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        sections[i].bytes.size = patch_number(reader);
    }
    uint32_t checksum = __builtin_bswap32(read_u32(reader));
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        sections[i].bytes.data = read_bytes(reader, sections[i].bytes.size);
    }
    is_sound &= !reader->overrun && reader->offset == end;
    while (is_sound && sections[1].offset < sections[1].bytes.size) {
        is_sound = patch_follow(sections, source, target, added);
    }
    return is_sound && target->size - start == size &&
           adler32_z(1, target->data + start, size) == checksum;
}

/* `added` gets the bytes that the patch itself carries. */
static inline bool patch_apply(Bytes patch, Bytes source, Buffer *target, Buffer *added) {
    Reader reader = {.bytes = patch};
    bool is_sound = read_u32(&reader) == 0x00C4C3D6 && read_u8(&reader) == 0;
    while (is_sound && reader.offset < patch.size) {
        is_sound = patch_apply_window(&reader, source, target, added);
    }
    return is_sound;
}

#endif
