#include "base/buffer.h"

#include <stdio.h>

uint8_t *buffer_extend(Buffer *buffer, size_t size) {
    /* One spare byte keeps the content NUL-ended. */
    if (!buffer->data || size >= buffer->capacity - buffer->size) {
        buffer->capacity = MAX(buffer->capacity * 2, buffer->size + size + 64);
        uint8_t *grown = arena_alloc(buffer->arena, buffer->capacity, 1);
        buffer->data = buffer->data ? memcpy(grown, buffer->data, buffer->size) : grown;
    }
    buffer->size += size;
    return buffer->data + buffer->size - size;
}

void buffer_append(Buffer *buffer, const void *data, size_t size) {
    if (size) {
        memcpy(buffer_extend(buffer, size), data, size);
    }
}

void buffer_u8(Buffer *buffer, uint8_t value) {
    *buffer_extend(buffer, 1) = value;
}

void buffer_u16(Buffer *buffer, uint16_t value) {
    put_u16(buffer_extend(buffer, 2), value);
}

void buffer_u32(Buffer *buffer, uint32_t value) {
    put_u32(buffer_extend(buffer, 4), value);
}

void buffer_align(Buffer *buffer, size_t step) {
    buffer_extend(buffer, align_up(buffer->size, step) - buffer->size);
}

void buffer_puts(Buffer *buffer, const char *text) {
    buffer_append(buffer, text, strlen(text));
}

void buffer_printf(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    size_t size = (size_t)MAX(length, 0);
    va_start(arguments, format);
    vsnprintf((char *)buffer_extend(buffer, size), size + 1, format, arguments);
    va_end(arguments);
}

Bytes buffer_bytes(const Buffer *buffer) {
    return (Bytes){(const uint8_t *)buffer_text(buffer), buffer->size};
}

const char *buffer_text(const Buffer *buffer) {
    return buffer->data ? (const char *)buffer->data : "";
}
