#include "base/arena.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define SANITIZED
#endif
#endif

/* AddressSanitizer only sees an overrun when each allocation has a block of its own. */
#if defined(SANITIZED) || defined(__SANITIZE_ADDRESS__)
static const size_t largest_block = 0;
#else
static const size_t largest_block = 256 << 10;
#endif

struct ArenaBlock {
    struct ArenaBlock *next;
    max_align_t data[];
};

void out_of_memory(void) {
    fputs("crashspr: error: out of memory\n", stderr);
    exit(1);
}

static char *add_block(Arena *arena, size_t size) {
    struct ArenaBlock *block = calloc(1, sizeof *block + size);
    if (!block) {
        out_of_memory();
    }
    block->next = arena->blocks;
    arena->blocks = block;
    return (char *)block->data;
}

void *arena_alloc(Arena *arena, size_t count, size_t size) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 2) {
        out_of_memory();
    }
    if (bytes >= largest_block / 4) {
        return add_block(arena, bytes);
    }
    bytes = (MAX(bytes, 1) + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    if (bytes > arena->room) {
        /* Blocks start small, since many arenas are scratch space for one small job. */
        arena->block_size = MIN(MAX(arena->block_size * 4, 4096), largest_block);
        arena->room = MAX(arena->block_size, bytes);
        arena->next = add_block(arena, arena->room);
    }
    char *memory = arena->next;
    arena->next += bytes;
    arena->room -= bytes;
    return memory;
}

void arena_free(Arena *arena) {
    while (arena->blocks) {
        struct ArenaBlock *block = arena->blocks;
        arena->blocks = block->next;
        free(block);
    }
    *arena = (Arena){0};
}

void *arena_copy(Arena *arena, const void *data, size_t size) {
    void *copy = arena_alloc(arena, size + 1, 1);
    return size ? memcpy(copy, data, size) : copy;
}

char *arena_string(Arena *arena, const char *text) {
    return arena_copy(arena, text, strlen(text));
}

char *arena_vprintf(Arena *arena, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    size_t size = (size_t)MAX(length, 0) + 1;
    char *text = arena_alloc(arena, size, 1);
    vsnprintf(text, size, format, arguments);
    return text;
}

char *arena_printf(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vprintf(arena, format, arguments);
    va_end(arguments);
    return text;
}

void *arena_grow(Arena *arena, const void *items, size_t *capacity, size_t size) {
    size_t old_capacity = *capacity;
    *capacity = MAX(old_capacity * 2, 4);
    void *grown = arena_alloc(arena, *capacity, size);
    return items ? memcpy(grown, items, old_capacity * size) : grown;
}
