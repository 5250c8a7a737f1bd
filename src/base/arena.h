/* Memory that is freed all at once, and growable arrays that live in it. */
#ifndef CRASHSPR_BASE_ARENA_H
#define CRASHSPR_BASE_ARENA_H

#include <stdarg.h>
#include <stddef.h>

#ifdef __MINGW32__
#define PRINTF_LIKE(format_index, first) __attribute__((format(gnu_printf, format_index, first)))
#else
#define PRINTF_LIKE(format_index, first) __attribute__((format(printf, format_index, first)))
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

/* A zeroed Arena is empty and ready. One thread uses it at a time. */
typedef struct {
    struct ArenaBlock *blocks;
    char *next;
    size_t room;
    size_t block_size;
} Arena;

__attribute__((returns_nonnull)) void *arena_alloc_in_new_block(Arena *arena, size_t count,
                                                                size_t size);

static inline size_t arena_padded(size_t bytes) {
    return (bytes + _Alignof(max_align_t) - 1) & ~(_Alignof(max_align_t) - 1);
}

/* Returns zeroed memory, never NULL: without memory the program ends with status 1. */
static inline void *arena_alloc(Arena *arena, size_t count, size_t size) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes >= arena->room || !arena->next) {
        return arena_alloc_in_new_block(arena, count, size);
    }
    char *memory = arena->next;
    arena->next += arena_padded(bytes);
    arena->room -= arena_padded(bytes);
    return memory;
}

/* Says that about that much is about to be allocated. One large page then takes the place of
 * several growing blocks, whose page faults cost more. */
void arena_expect(Arena *arena, size_t bytes);

void arena_free(Arena *arena);
_Noreturn void out_of_memory(void);

/* The copy is followed by a NUL, so a copied stretch of text is a string. */
void *arena_copy(Arena *arena, const void *data, size_t size);
char *arena_string(Arena *arena, const char *text);
char *arena_printf(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
char *arena_vprintf(Arena *arena, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

#define ARENA_NEW(arena, Type, count) ((Type *)arena_alloc(arena, count, sizeof(Type)))

/* A zeroed array is empty. Pushing may move the items. */
#define ARRAY_OF(Type)                                                                             \
    struct {                                                                                       \
        Type *items; /* NOLINT(bugprone-macro-parentheses): a type cannot be bracketed */          \
        size_t count;                                                                              \
        size_t capacity;                                                                           \
    }

/* Makes room for that many items in all. */
#define ARRAY_RESERVE(arena, array, total)                                                         \
    ((array)->items = (total) <= (array)->capacity                                                 \
                          ? (array)->items                                                         \
                          : arena_grow(arena, (array)->items, &(array)->capacity, total,           \
                                       sizeof(*(array)->items)))

/* Adds one item and gives its address. The item is zeroed unless `count` was lowered before. */
#define ARRAY_PUSH(arena, array)                                                                   \
    (ARRAY_RESERVE(arena, array, (array)->count + 1), &(array)->items[(array)->count++])

__attribute__((returns_nonnull)) void *arena_grow(Arena *arena, const void *items, size_t *capacity,
                                                  size_t needed, size_t size);

typedef ARRAY_OF(const char *) StringList;

#endif
