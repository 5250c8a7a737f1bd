/* The console's colours: five bits each of red, green and blue from the low end, then STP. */
#ifndef CRASHSPR_IMAGE_COLOUR_H
#define CRASHSPR_IMAGE_COLOUR_H

#include <stdint.h>

typedef uint16_t Colour;

enum {
    /* Draws nothing, in every blend mode. */
    COLOUR_CLEAR = 0,
    /* Only a texel with this bit blends. */
    COLOUR_STP = 0x8000,
    COLOUR_COUNT = 65536,
};

/* Channel 0 is red, 1 green and 2 blue. */
static inline unsigned colour_channel(Colour colour, unsigned channel) {
    return (unsigned)colour >> 5 * channel & 31;
}

static inline Colour colour_of(unsigned red, unsigned green, unsigned blue) {
    return (Colour)(red | green << 5 | blue << 10);
}

/* From five bits to eight, so that 31 is 255. */
static inline uint8_t channel_widen(unsigned value) {
    return (uint8_t)(value << 3 | value >> 2);
}

#endif
