#include "image/palette.h"

#include "image/cluster.h"

#include <math.h>
#include <stdlib.h>

enum {
    BRIGHTEST = 31 * AXIS_STEP,
    /* Further than any two colours lie apart. */
    BLENDING_DISTANCE = 64 * AXIS_STEP,
    MEMORY_BITS = 14,
};

typedef struct {
    Colour colour;
    uint32_t weight;
    /* Of its pixels' eight-bit channels. */
    uint64_t sums[3];
} Tally;

/* The colours in use, ascending. */
typedef ARRAY_OF(Tally) Census;

/* Also orders tallies, which start with their colour. */
static int by_value(const void *a, const void *b) {
    return *(const Colour *)a - *(const Colour *)b;
}

static size_t pixel_count(const Picture *picture) {
    return (size_t)picture->width * picture->height;
}

static Census take_census(Arena *arena, PictureSet pictures) {
    Census census = {0};
    uint32_t *numbers = ARENA_NEW(arena, uint32_t, COLOUR_COUNT);
    for (size_t p = 0; p < pictures.count; p++) {
        for (size_t i = 0; i < pixel_count(&pictures.items[p]); i++) {
            FineColour fine = pictures.items[p].values[i];
            uint32_t *number = &numbers[(Colour)fine];
            Tally *tally =
                *number && census.items ? &census.items[*number - 1] : ARRAY_PUSH(arena, &census);
            *number = (uint32_t)(tally - census.items) + 1;
            tally->colour = (Colour)fine;
            tally->weight++;
            for (unsigned channel = 0; channel < 3; channel++) {
                tally->sums[channel] += fine_channel(fine, channel);
            }
        }
    }
    if (census.count) {
        qsort(census.items, census.count, sizeof(Tally), by_value);
    }
    return census;
}

size_t count_colours(PictureSet pictures) {
    Arena scratch = {0};
    size_t count = take_census(&scratch, pictures).count;
    arena_free(&scratch);
    return count;
}

static Position position_of(FineColour colour, Ink ink) {
    Position position = {
        {0, 0, 0, ink != INK_SOLID && colour & COLOUR_STP ? BLENDING_DISTANCE : 0}};
    for (unsigned channel = 0; channel < 3; channel++) {
        position.at[channel] = (int32_t)(fine_channel(colour, channel) * BRIGHTEST + 127) / 255;
    }
    return position;
}

static Sample sample_of(const Tally *tally, Ink ink) {
    Sample sample = {position_of(tally->colour, ink), tally->weight, 0};
    uint64_t whole = 255 * (uint64_t)tally->weight;
    for (unsigned channel = 0; channel < 3; channel++) {
        sample.position.at[channel] =
            (int32_t)((tally->sums[channel] * BRIGHTEST + whole / 2) / whole);
    }
    return sample;
}

static Colour colour_at(Position position, Ink ink) {
    Colour rgb =
        colour_of((unsigned)position.at[0] / AXIS_STEP, (unsigned)position.at[1] / AXIS_STEP,
                  (unsigned)position.at[2] / AXIS_STEP);
    return position.at[3] ? rgb | COLOUR_STP : colour_opaque(rgb, ink);
}

static void reduce(Arena *scratch, const Census *census, Ink ink, size_t capacity,
                   Palette *palette) {
    bool has_clear = census->items[0].colour == COLOUR_CLEAR;
    size_t count = census->count - has_clear;
    Sample *samples = ARENA_NEW(scratch, Sample, count);
    for (size_t i = 0; i < count; i++) {
        samples[i] = sample_of(&census->items[i + has_clear], ink);
    }
    Centres *centres = ARENA_NEW(scratch, Centres, 1);
    cluster(scratch, samples, count, capacity - has_clear, centres);
    palette->count = has_clear;
    for (size_t i = 0; i < centres->count; i++) {
        palette->colours[palette->count++] = colour_at(centres->items[i].position, ink);
    }
    qsort(palette->colours, palette->count, sizeof(Colour), by_value);
}

Palette palette_choose(PictureSet pictures, size_t capacity) {
    Arena scratch = {0};
    Census census = take_census(&scratch, pictures);
    Palette palette = {0};
    if (census.count > capacity) {
        reduce(&scratch, &census, pictures.ink, capacity, &palette);
    } else {
        for (; palette.count < census.count; palette.count++) {
            palette.colours[palette.count] = census.items[palette.count].colour;
        }
    }
    arena_free(&scratch);
    return palette;
}

typedef struct {
    Ink ink;
    Centres visible;
    FineColour entry_colours[MOST_CENTRES];
    /* For each colour of the palette, its entry plus one. */
    uint16_t entries[COLOUR_COUNT];
    /* For each colour, the `visible` centre found for it last, where its next search starts. */
    uint8_t guesses[COLOUR_COUNT];
    /* Recent answers, as entries. */
    struct {
        FineColour colour;
        uint32_t nearest;
    } memory[1 << MEMORY_BITS];
} Matcher;

static uint32_t match_position(Matcher *matcher, FineColour colour, Position position) {
    uint8_t *guess = &matcher->guesses[(Colour)colour];
    *guess = (uint8_t)centres_nearest(&matcher->visible, position, *guess);
    return matcher->visible.items[*guess].label;
}

static uint32_t match(Matcher *matcher, FineColour colour) {
    size_t slot = colour * 0x9E3779B1U >> (32 - MEMORY_BITS);
    if (matcher->memory[slot].colour != colour) {
        matcher->memory[slot].colour = colour;
        matcher->memory[slot].nearest =
            match_position(matcher, colour, position_of(colour, matcher->ink));
    }
    return matcher->memory[slot].nearest;
}

/* Floyd and Steinberg's error diffusion; the rows hold sixteenths. */
static uint32_t match_dithered(Matcher *matcher, FineColour colour, Position *here,
                               Position *below) {
    Position wanted = position_of(colour, matcher->ink);
    for (size_t c = 0; c < 3; c++) {
        wanted.at[c] = MIN(MAX(wanted.at[c] + here->at[c] / 16, 0), BRIGHTEST);
    }
    uint32_t entry = match_position(matcher, colour, wanted);
    Position shown = position_of(matcher->entry_colours[entry], matcher->ink);
    for (size_t c = 0; c < 3; c++) {
        int32_t error = wanted.at[c] - shown.at[c];
        here[1].at[c] += 7 * error;
        below[-1].at[c] += 3 * error;
        below[0].at[c] += 5 * error;
        below[1].at[c] += error;
    }
    return entry;
}

static void add_loss(Loss *loss, FineColour wanted, FineColour shown) {
    loss->pixel_count++;
    for (unsigned channel = 0; channel < 3; channel++) {
        int error = (int)fine_channel(wanted, channel) - (int)fine_channel(shown, channel);
        loss->squared_error += (uint64_t)(error * error);
    }
}

static void map_picture(Matcher *matcher, Picture *picture, bool is_exact, bool dither,
                        Loss *loss) {
    Arena scratch = {0};
    size_t stride = picture->width + 2;
    Position *errors =
        dither ? ARENA_NEW(&scratch, Position, stride * (picture->height + 1)) : NULL;
    for (unsigned y = 0; y < picture->height; y++) {
        for (unsigned x = 0; x < picture->width; x++) {
            uint32_t *value = picture_at(picture, x, y);
            FineColour colour = *value;
            if (is_exact || colour == COLOUR_CLEAR) {
                *value = matcher->entries[(Colour)colour] - 1U;
                continue;
            }
            Position *here = errors ? &errors[y * stride + x + 1] : NULL;
            *value = here ? match_dithered(matcher, colour, here, here + stride)
                          : match(matcher, colour);
            add_loss(loss, colour, matcher->entry_colours[*value]);
        }
    }
    arena_free(&scratch);
}

static Matcher *matcher_for(Arena *arena, const Palette *palette, Ink ink) {
    Matcher *matcher = ARENA_NEW(arena, Matcher, 1);
    matcher->ink = ink;
    for (uint32_t i = 0; i < palette->count; i++) {
        Colour colour = palette->colours[i];
        matcher->entry_colours[i] = colour_refined(colour);
        if (!matcher->entries[colour] && colour != COLOUR_CLEAR) {
            matcher->visible.items[matcher->visible.count++] =
                (struct Centre){position_of(colour_refined(colour), ink), 0, i};
        }
        matcher->entries[colour] =
            matcher->entries[colour] ? matcher->entries[colour] : (uint16_t)(i + 1);
    }
    centres_sort(&matcher->visible);
    return matcher;
}

bool palette_apply(const Palette *palette, PictureSet pictures, bool dither, Loss *loss) {
    Arena scratch = {0};
    Matcher *matcher = matcher_for(&scratch, palette, pictures.ink);
    Census census = take_census(&scratch, pictures);
    bool is_possible = true;
    bool is_exact = true;
    for (size_t i = 0; i < census.count; i++) {
        Colour colour = census.items[i].colour;
        is_exact &= matcher->entries[colour] > 0;
        is_possible &=
            colour == COLOUR_CLEAR ? matcher->entries[colour] > 0 : matcher->visible.count > 0;
    }
    *loss = (Loss){.colour_count = census.count};
    for (size_t i = 0; is_possible && i < pictures.count; i++) {
        map_picture(matcher, &pictures.items[i], is_exact, dither, loss);
    }
    arena_free(&scratch);
    return is_possible;
}

double loss_psnr(const Loss *loss) {
    return 10 * log10(255.0 * 255 * 3 * (double)loss->pixel_count / (double)loss->squared_error);
}
