#include "level/vacancies.h"

Vacancies vacancies_new(Arena *arena, size_t most_chunks) {
    size_t leaves = 1;
    while (leaves < most_chunks) {
        leaves *= 2;
    }
    return (Vacancies){ARENA_NEW(arena, Vacancy, 2 * leaves), leaves};
}

void vacancies_set(Vacancies *vacancies, size_t chunk, Vacancy vacancy) {
    Vacancy *nodes = vacancies->nodes;
    size_t node = vacancies->first_leaf + chunk;
    nodes[node] = vacancy;
    for (node /= 2; node > 0; node /= 2) {
        Vacancy left = nodes[2 * node];
        Vacancy right = nodes[2 * node + 1];
        nodes[node] = (Vacancy){MAX(left.room, right.room), MAX(left.preference, right.preference)};
    }
}

size_t vacancies_find(const Vacancies *vacancies, size_t size, TakesEntry takes,
                      const void *context) {
    const Vacancy *nodes = vacancies->nodes;
    size_t first_leaf = vacancies->first_leaf;
    size_t best = 0;
    for (size_t node = 1; node > 0;) {
        bool promises =
            nodes[node].room >= size && (!best || nodes[node].preference > nodes[best].preference);
        if (promises && node < first_leaf) {
            node *= 2;
            continue;
        }
        if (promises && takes(context, node - first_leaf)) {
            best = node;
        }
        /* On to the next subtree: up from right children, which the root counts as, then right. */
        while (node % 2) {
            node /= 2;
        }
        node += node > 0;
    }
    return best ? best - first_leaf : NO_VACANCY;
}
