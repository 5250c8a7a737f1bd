/* Short lists of EIDs or chunk ids. */
#ifndef CRASHSPR_ARCHIVE_WORDS_H
#define CRASHSPR_ARCHIVE_WORDS_H

#include "base/arena.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef ARRAY_OF(uint32_t) WordList;

static inline bool words_hold(const WordList *list, uint32_t word) {
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i] == word) {
            return true;
        }
    }
    return false;
}

static inline size_t words_count(const WordList *list, uint32_t word) {
    size_t count = 0;
    for (size_t i = 0; i < list->count; i++) {
        count += list->items[i] == word;
    }
    return count;
}

static inline bool words_equal(const WordList *a, const WordList *b) {
    return a->count == b->count &&
           (!a->count || memcmp(a->items, b->items, a->count * sizeof *a->items) == 0);
}

/* Appends the word unless it is there. Returns whether the list changed. */
static inline bool words_add(Arena *arena, WordList *list, uint32_t word) {
    bool is_new = !words_hold(list, word);
    if (is_new) {
        *ARRAY_PUSH(arena, list) = word;
    }
    return is_new;
}

/* Takes out every copy of the word. Returns whether the list changed. */
static inline bool words_remove(WordList *list, uint32_t word) {
    size_t count = list->count;
    list->count = 0;
    for (size_t i = 0; i < count; i++) {
        if (list->items[i] != word) {
            list->items[list->count++] = list->items[i];
        }
    }
    return list->count < count;
}

/* Returns false to drop a word, and may change it. */
typedef bool (*WordFilter)(const void *context, uint32_t *word);

/* Returns whether the list changed. */
static inline bool words_filter(WordList *list, WordFilter filter, const void *context) {
    size_t count = list->count;
    bool changed = false;
    list->count = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t word = list->items[i];
        bool stays = filter(context, &word);
        changed |= !stays || word != list->items[i];
        if (stays) {
            list->items[list->count++] = word;
        }
    }
    return changed;
}

#endif
