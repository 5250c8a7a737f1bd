/* A growing run of bytes or text in an arena. Start one as `Buffer out = {.arena = arena};`. */
#ifndef CRASHSPR_BASE_BUFFER_H
#define CRASHSPR_BASE_BUFFER_H

#include "base/arena.h"
#include "base/bytes.h"

typedef struct {
    Arena *arena;
    uint8_t *data;
    size_t size;
    size_t capacity;
} Buffer;

/* Adds `size` zero bytes and returns their address, which holds until the buffer next grows. */
uint8_t *buffer_extend(Buffer *buffer, size_t size);
void buffer_append(Buffer *buffer, const void *data, size_t size);
void buffer_u8(Buffer *buffer, uint8_t value);
void buffer_u16(Buffer *buffer, uint16_t value);
void buffer_u32(Buffer *buffer, uint32_t value);
/* Pads with zeros to a multiple of `step`. */
void buffer_align(Buffer *buffer, size_t step);
void buffer_puts(Buffer *buffer, const char *text);
void buffer_printf(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);

Bytes buffer_bytes(const Buffer *buffer);
/* The content as a string. */
const char *buffer_text(const Buffer *buffer);

#endif
