#include "base/arena.h"

#include "base/os_memory.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define SANITIZED
#endif
#endif

struct ArenaBlock {
    struct ArenaBlock *next;
    /* Its size if it came from os_allocate_large(), else 0. */
    size_t large_size;
    max_align_t data[];
};

/* AddressSanitizer only sees an overrun when each allocation has a block of its own. */
#if defined(SANITIZED) || defined(__SANITIZE_ADDRESS__)
static const size_t largest_block = 0;
#else
static const size_t largest_block = OS_LARGE_PAGE - sizeof(struct ArenaBlock);
#endif

void out_of_memory(void) {
    fputs("crashspr: error: out of memory\n", stderr);
    exit(1);
}

static char *add_block(Arena *arena, size_t size) {
    size += sizeof(struct ArenaBlock);
    bool is_large = largest_block > 0 && size >= OS_LARGE_PAGE;
    struct ArenaBlock *block = is_large ? os_allocate_large(size) : calloc(1, size);
    if (!block) {
        out_of_memory();
    }
    block->large_size = is_large ? size : 0;
    block->next = arena->blocks;
    arena->blocks = block;
    return (char *)block->data;
}

void *arena_alloc_in_new_block(Arena *arena, size_t count, size_t size) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 2) {
        out_of_memory();
    }
    if (bytes >= largest_block / 2) {
        return add_block(arena, bytes);
    }
    /* Blocks start small, since many arenas are scratch space for one small job. */
    bytes = arena_padded(bytes);
    size_t wanted = MAX(MAX(arena->block_size, bytes) * 8, 4096);
    /* One large page costs less than the faults of half as much memory in small ones. */
    arena->block_size = wanted > largest_block / 2 ? largest_block : wanted;
    char *memory = add_block(arena, arena->block_size);
    arena->next = memory + bytes;
    arena->room = arena->block_size - bytes;
    return memory;
}

void arena_expect(Arena *arena, size_t bytes) {
    if (bytes > largest_block / 4) {
        arena->block_size = largest_block;
    }
}

void arena_free(Arena *arena) {
    while (arena->blocks) {
        struct ArenaBlock *block = arena->blocks;
        arena->blocks = block->next;
        if (block->large_size) {
            os_free_large(block, block->large_size);
        } else {
            free(block);
        }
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

void *arena_grow(Arena *arena, const void *items, size_t *capacity, size_t needed, size_t size) {
    size_t old_capacity = *capacity;
    *capacity = MAX(MAX(old_capacity * 2, needed), 4);
    void *grown = arena_alloc(arena, *capacity, size);
    return items ? memcpy(grown, items, old_capacity * size) : grown;
}
