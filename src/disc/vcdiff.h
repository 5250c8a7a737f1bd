/* Writes the part of VCDIFF (RFC 3284) that xdelta3 and browser patchers both apply: no secondary
 * compression, no application header, and xdelta3's Adler-32 on every window.
 *
 * Describe the target from start to end, and end a window before it passes VCDIFF_WINDOW_BYTES. */
#ifndef CRASHSPR_DISC_VCDIFF_H
#define CRASHSPR_DISC_VCDIFF_H

#include "base/buffer.h"

/* xdelta3 3.0 refuses a window above 16 MiB. */
enum { VCDIFF_WINDOW_BYTES = 8 << 20 };

typedef struct {
    uint64_t source_size;
    /* Of the current window. */
    size_t target_size;
    uint32_t checksum;
    Buffer data, instructions, addresses;
    /* A copy waits here, since the next may continue it. */
    uint64_t copy_from;
    size_t copy_size;
    Buffer window;
} Vcdiff;

/* Returns the patch's first bytes. */
Bytes vcdiff_start(Vcdiff *patch, Arena *arena, uint64_t source_size);

void vcdiff_add(Vcdiff *patch, Bytes bytes);
void vcdiff_copy(Vcdiff *patch, uint64_t from, size_t size);
/* Enters the bytes that those two describe, in the same order, in the window's checksum. */
void vcdiff_sum(Vcdiff *patch, Bytes target);

/* Returns the window's bytes, which last until the next one ends. */
Bytes vcdiff_end_window(Vcdiff *patch);

#endif
