/* Variance splitting gives the first centres, and k-means refines them. A small palette starts
 * from too many and merges the closest, which escapes the poor early cuts that splitting makes. */
#include "image/cluster.h"

#include <stdbool.h>
#include <stdlib.h>

enum { FREE_ROUNDS = 7, SNAPPED_ROUNDS = 2, SMALL_PALETTE = 16, SURPLUS_FACTOR = 4, STEPS = 65 };

typedef struct {
    int64_t weight;
    int64_t sums[AXIS_COUNT];
} Total;

/* A stretch of the samples, with the best way to cut it in two. */
typedef struct {
    size_t first, count;
    int64_t gain;
    unsigned axis;
    int32_t cut;
} Box;

static void total_add(Total *total, const Sample *sample) {
    total->weight += sample->weight;
    for (size_t a = 0; a < AXIS_COUNT; a++) {
        total->sums[a] += (int64_t)sample->weight * sample->position.at[a];
    }
}

static void total_merge(Total *total, const Total *other, int sign) {
    total->weight += sign * other->weight;
    for (size_t a = 0; a < AXIS_COUNT; a++) {
        total->sums[a] += sign * other->sums[a];
    }
}

static Position mean_of(const Total *total, int step) {
    Position mean;
    for (size_t a = 0; a < AXIS_COUNT; a++) {
        int64_t unit = total->weight * step;
        mean.at[a] = (int32_t)((total->sums[a] + unit / 2) / unit * step);
    }
    return mean;
}

static int32_t distance(Position a, Position b) {
    int32_t sum = 0;
    for (size_t i = 0; i < AXIS_COUNT; i++) {
        sum += (a.at[i] - b.at[i]) * (a.at[i] - b.at[i]);
    }
    return sum;
}

/* How much squared error a split removes. */
static int64_t gain_of(const Total *low, const Total *high) {
    int64_t weight = low->weight * high->weight * 16 / (low->weight + high->weight);
    return weight * distance(mean_of(low, 1), mean_of(high, 1));
}

static Box plan_cut(const Sample *samples, size_t first, size_t count) {
    Box box = {.first = first, .count = count};
    for (unsigned axis = AXIS_COUNT; axis-- > 0;) {
        Total slices[STEPS] = {{0}};
        Total high = {0};
        Total low = {0};
        for (size_t i = first; i < first + count; i++) {
            total_add(&slices[samples[i].position.at[axis] / AXIS_STEP], &samples[i]);
            total_add(&high, &samples[i]);
        }
        for (int32_t step = 0; step < STEPS && slices[step].weight < high.weight; step++) {
            total_merge(&low, &slices[step], 1);
            total_merge(&high, &slices[step], -1);
            /* Colours that blend never share a centre with those that do not. */
            int64_t gain = !slices[step].weight     ? 0
                           : axis == AXIS_COUNT - 1 ? INT64_MAX
                                                    : gain_of(&low, &high);
            if (gain > box.gain) {
                box = (Box){first, count, gain, axis, (step + 1) * AXIS_STEP};
            }
        }
    }
    return box;
}

/* Returns how many samples lie on the low side. */
static size_t partition(Sample *samples, const Box *box) {
    size_t low = box->first;
    for (size_t i = box->first; i < box->first + box->count; i++) {
        if (samples[i].position.at[box->axis] < box->cut) {
            Sample moved = samples[i];
            samples[i] = samples[low];
            samples[low++] = moved;
        }
    }
    return low - box->first;
}

static void split(Arena *scratch, Sample *samples, size_t count, size_t wanted) {
    Box *boxes = ARENA_NEW(scratch, Box, wanted);
    size_t box_count = 1;
    boxes[0] = plan_cut(samples, 0, count);
    while (box_count < wanted) {
        Box *best = boxes;
        for (size_t i = 1; i < box_count; i++) {
            best = boxes[i].gain > best->gain ? &boxes[i] : best;
        }
        if (best->gain == 0) {
            break;
        }
        size_t low = partition(samples, best);
        boxes[box_count++] = plan_cut(samples, best->first + low, best->count - low);
        *best = plan_cut(samples, best->first, low);
    }
    for (size_t b = 0; b < box_count; b++) {
        for (size_t i = 0; i < boxes[b].count; i++) {
            samples[boxes[b].first + i].centre = (uint32_t)b;
        }
    }
}

static int32_t brightness_of(Position position) {
    return position.at[0] + position.at[1] + position.at[2];
}

static int by_brightness(const void *left, const void *right) {
    const struct Centre *a = left;
    const struct Centre *b = right;
    return a->brightness != b->brightness ? a->brightness - b->brightness
                                          : (int)a->label - (int)b->label;
}

void centres_sort(Centres *centres) {
    for (size_t i = 0; i < centres->count; i++) {
        centres->items[i].brightness = brightness_of(centres->items[i].position);
    }
    qsort(centres->items, centres->count, sizeof centres->items[0], by_brightness);
}

size_t centres_nearest(const Centres *centres, Position position, size_t guess) {
    int32_t brightness = brightness_of(position);
    size_t nearest = guess;
    int32_t least = distance(centres->items[guess].position, position);
    for (int direction = -1; direction <= 1; direction += 2) {
        for (size_t i = guess + (size_t)direction; i < centres->count; i += (size_t)direction) {
            /* A gap of g in brightness means a squared distance of at least g * g / 3. */
            int32_t gap = (centres->items[i].brightness - brightness) * direction;
            if (gap > 0 && gap * gap > 3 * least) {
                break;
            }
            int32_t candidate = distance(centres->items[i].position, position);
            /* Ties go to the lower index, so that the answer does not depend on the guess. */
            if (candidate < least || (candidate == least && i < nearest)) {
                least = candidate;
                nearest = i;
            }
        }
    }
    return nearest;
}

/* Moves each centre to the mean of its samples, and each sample to its nearest centre. */
static void refine(Sample *samples, size_t count, int step, Centres *centres) {
    Total totals[MOST_CENTRES] = {{0}};
    size_t index_of[MOST_CENTRES] = {0};
    for (size_t i = 0; i < count; i++) {
        total_add(&totals[samples[i].centre], &samples[i]);
    }
    centres->count = 0;
    for (uint32_t label = 0; label < MOST_CENTRES; label++) {
        if (totals[label].weight) {
            centres->items[centres->count++] =
                (struct Centre){mean_of(&totals[label], step), 0, label};
        }
    }
    centres_sort(centres);
    for (size_t i = 0; i < centres->count; i++) {
        index_of[centres->items[i].label] = i;
    }
    for (size_t i = 0; i < count; i++) {
        samples[i].centre =
            (uint32_t)centres_nearest(centres, samples[i].position, index_of[samples[i].centre]);
    }
}

/* The two centres whose merging adds the least error. */
static void find_closest(const Total *totals, size_t count, size_t *kept, size_t *dropped) {
    int64_t least = INT64_MAX;
    for (size_t a = 0; a < count; a++) {
        for (size_t b = a + 1; totals[a].weight && b < count; b++) {
            bool blend_alike = !totals[a].sums[AXIS_COUNT - 1] == !totals[b].sums[AXIS_COUNT - 1];
            int64_t cost =
                totals[b].weight && blend_alike ? gain_of(&totals[a], &totals[b]) : INT64_MAX;
            if (cost < least) {
                least = cost;
                *kept = a;
                *dropped = b;
            }
        }
    }
}

static void merge(Sample *samples, size_t count, size_t centre_count, size_t wanted) {
    Total totals[MOST_CENTRES] = {{0}};
    uint32_t heirs[MOST_CENTRES] = {0};
    size_t alive = 0;
    for (size_t i = 0; i < count; i++) {
        alive += totals[samples[i].centre].weight == 0;
        heirs[samples[i].centre] = samples[i].centre;
        total_add(&totals[samples[i].centre], &samples[i]);
    }
    for (; alive > wanted; alive--) {
        size_t kept = 0;
        size_t dropped = 0;
        find_closest(totals, centre_count, &kept, &dropped);
        total_merge(&totals[kept], &totals[dropped], 1);
        totals[dropped].weight = 0;
        for (size_t i = 0; i < centre_count; i++) {
            heirs[i] = heirs[i] == dropped ? (uint32_t)kept : heirs[i];
        }
    }
    for (size_t i = 0; i < count; i++) {
        samples[i].centre = heirs[samples[i].centre];
    }
}

void cluster(Arena *scratch, Sample *samples, size_t count, size_t wanted, Centres *centres) {
    bool is_small = wanted <= SMALL_PALETTE;
    split(scratch, samples, count, is_small ? wanted * SURPLUS_FACTOR : wanted);
    if (is_small) {
        refine(samples, count, 1, centres);
        merge(samples, count, centres->count, wanted);
    }
    for (int round = is_small ? 2 * FREE_ROUNDS : FREE_ROUNDS; round > -SNAPPED_ROUNDS; round--) {
        refine(samples, count, round > 0 ? 1 : AXIS_STEP, centres);
    }
}
