#include "image/palette.h"

#include "image/cluster.h"

#include <math.h>
#include <stdlib.h>

/* Further than any two colours lie apart. */
enum { BLENDING_DISTANCE = 64 * AXIS_STEP };

typedef struct {
    uint32_t *weights;
    ARRAY_OF(Colour) colours;
} Census;

static int by_value(const void *a, const void *b) {
    return *(const Colour *)a - *(const Colour *)b;
}

static Census take_census(Arena *arena, PictureSet pictures) {
    Census census = {.weights = ARENA_NEW(arena, uint32_t, COLOUR_COUNT)};
    for (size_t p = 0; p < pictures.count; p++) {
        const Picture *picture = &pictures.items[p];
        for (size_t i = 0, count = (size_t)picture->width * picture->height; i < count; i++) {
            if (census.weights[picture->values[i]]++ == 0) {
                *ARRAY_PUSH(arena, &census.colours) = picture->values[i];
            }
        }
    }
    if (census.colours.count) {
        qsort(census.colours.items, census.colours.count, sizeof(Colour), by_value);
    }
    return census;
}

size_t count_colours(PictureSet pictures) {
    Arena scratch = {0};
    size_t count = take_census(&scratch, pictures).colours.count;
    arena_free(&scratch);
    return count;
}

static Position position_of(Colour colour, Ink ink) {
    Position position = {
        {0, 0, 0, ink != INK_SOLID && colour & COLOUR_STP ? BLENDING_DISTANCE : 0}};
    for (unsigned channel = 0; channel < 3; channel++) {
        position.at[channel] = (int32_t)colour_channel(colour, channel) * AXIS_STEP;
    }
    return position;
}

static Colour colour_at(Position position, Ink ink) {
    Colour rgb =
        colour_of((unsigned)position.at[0] / AXIS_STEP, (unsigned)position.at[1] / AXIS_STEP,
                  (unsigned)position.at[2] / AXIS_STEP);
    return position.at[3] ? rgb | COLOUR_STP : colour_opaque(rgb, ink);
}

static void reduce(Arena *scratch, const Census *census, Ink ink, size_t capacity,
                   Palette *palette) {
    bool has_clear = census->weights[COLOUR_CLEAR] > 0;
    size_t count = census->colours.count - has_clear;
    Sample *samples = ARENA_NEW(scratch, Sample, count);
    for (size_t i = 0; i < count; i++) {
        Colour colour = census->colours.items[i + has_clear];
        samples[i] = (Sample){position_of(colour, ink), census->weights[colour], 0};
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
    if (census.colours.count > capacity) {
        reduce(&scratch, &census, pictures.ink, capacity, &palette);
    } else {
        for (; palette.count < census.colours.count; palette.count++) {
            palette.colours[palette.count] = census.colours.items[palette.count];
        }
    }
    arena_free(&scratch);
    return palette;
}

typedef struct {
    const Palette *palette;
    Ink ink;
    Centres visible;
    /* For each colour, its entry plus one; 0 until it is first asked for. */
    uint16_t entries[COLOUR_COUNT];
} Matcher;

static uint16_t match(Matcher *matcher, Colour colour) {
    if (!matcher->entries[colour]) {
        const Centres *visible = &matcher->visible;
        size_t nearest =
            centres_nearest(visible, position_of(colour, matcher->ink), visible->count / 2);
        matcher->entries[colour] = (uint16_t)(visible->items[nearest].label + 1);
    }
    return (uint16_t)(matcher->entries[colour] - 1);
}

static void add_loss(Loss *loss, Colour wanted, Colour shown) {
    loss->pixel_count += wanted != COLOUR_CLEAR;
    for (unsigned channel = 0; wanted != shown && channel < 3; channel++) {
        int error = (int)colour_channel(wanted, channel) - (int)colour_channel(shown, channel);
        loss->squared_error += (uint64_t)(error * error);
    }
}

/* Floyd and Steinberg's error diffusion; the rows hold sixteenths of AXIS_STEP units. */
static uint16_t match_dithered(Matcher *matcher, Colour colour, Position *here, Position *below) {
    Position wanted = position_of(colour, matcher->ink);
    Position rounded = wanted;
    for (size_t c = 0; c < 3; c++) {
        wanted.at[c] = MIN(MAX(wanted.at[c] + here->at[c] / 16, 0), 31 * AXIS_STEP);
        rounded.at[c] = wanted.at[c] + AXIS_STEP / 2;
    }
    uint16_t entry = match(matcher, colour_at(rounded, matcher->ink));
    Position shown = position_of(matcher->palette->colours[entry], matcher->ink);
    for (size_t c = 0; c < 3; c++) {
        int32_t error = wanted.at[c] - shown.at[c];
        here[1].at[c] += 7 * error;
        below[-1].at[c] += 3 * error;
        below[0].at[c] += 5 * error;
        below[1].at[c] += error;
    }
    return entry;
}

static void map_picture(Matcher *matcher, Picture *picture, bool dither, Loss *loss) {
    Arena scratch = {0};
    size_t stride = picture->width + 2;
    Position *errors =
        dither ? ARENA_NEW(&scratch, Position, stride * (picture->height + 1)) : NULL;
    for (unsigned y = 0; y < picture->height; y++) {
        for (unsigned x = 0; x < picture->width; x++) {
            uint16_t *value = picture_at(picture, x, y);
            Colour colour = *value;
            Position *here = errors && colour != COLOUR_CLEAR ? &errors[y * stride + x + 1] : NULL;
            *value = here ? match_dithered(matcher, colour, here, here + stride)
                          : match(matcher, colour);
            add_loss(loss, colour, matcher->palette->colours[*value]);
        }
    }
    arena_free(&scratch);
}

bool palette_apply(const Palette *palette, PictureSet pictures, bool dither, Loss *loss) {
    Arena scratch = {0};
    Matcher *matcher = ARENA_NEW(&scratch, Matcher, 1);
    matcher->palette = palette;
    matcher->ink = pictures.ink;
    for (size_t i = palette->count; i-- > 0;) {
        Colour colour = palette->colours[i];
        matcher->entries[colour] = (uint16_t)(i + 1);
        if (colour != COLOUR_CLEAR) {
            matcher->visible.items[matcher->visible.count++] =
                (struct Centre){position_of(colour, pictures.ink), 0, (uint32_t)i};
        }
    }
    centres_sort(&matcher->visible);
    Census census = take_census(&scratch, pictures);
    bool is_possible = true;
    bool is_exact = true;
    for (size_t i = 0; i < census.colours.count; i++) {
        Colour colour = census.colours.items[i];
        is_exact &= matcher->entries[colour] > 0;
        is_possible &=
            colour == COLOUR_CLEAR ? matcher->entries[colour] > 0 : matcher->visible.count > 0;
    }
    *loss = (Loss){.colour_count = census.colours.count};
    for (size_t i = 0; is_possible && i < pictures.count; i++) {
        map_picture(matcher, &pictures.items[i], dither && !is_exact, loss);
    }
    arena_free(&scratch);
    return is_possible;
}

double loss_psnr(const Loss *loss) {
    return 10 * log10(31.0 * 31 * 3 * (double)loss->pixel_count / (double)loss->squared_error);
}
