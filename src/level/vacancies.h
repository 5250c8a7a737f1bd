/* Finds the most preferred chunk that has room, without looking at every chunk. */
#ifndef CRASHSPR_LEVEL_VACANCIES_H
#define CRASHSPR_LEVEL_VACANCIES_H

#include "base/arena.h"

#include <stdbool.h>
#include <stdint.h>

#define NO_VACANCY SIZE_MAX

typedef struct {
    size_t room;
    uint64_t preference;
} Vacancy;

/* A binary tree whose leaves are the chunks. Every other node has the largest values below it. */
typedef struct {
    Vacancy *nodes;
    size_t first_leaf;
} Vacancies;

/* No chunk has room yet. */
Vacancies vacancies_new(Arena *arena, size_t most_chunks);
void vacancies_set(Vacancies *vacancies, size_t chunk, Vacancy vacancy);

typedef bool (*TakesEntry)(const void *context, size_t chunk);
/* Of the chunks with `size` bytes of room, which is not 0, that also pass the test: the most
 * preferred, and of equals the first. */
size_t vacancies_find(const Vacancies *vacancies, size_t size, TakesEntry takes,
                      const void *context);

#endif
