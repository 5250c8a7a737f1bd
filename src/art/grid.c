#include "art/grid.h"

#include "image/colour.h"

#include <stdlib.h>

/* The sheet's columns, or its rows. */
typedef struct {
    const uint32_t *values;
    size_t count, length;
    size_t line_step, pixel_step;
} Lines;

static Lines lines_of(const Picture *sheet, bool are_rows) {
    return are_rows ? (Lines){sheet->values, sheet->height, sheet->width, sheet->width, 1}
                    : (Lines){sheet->values, sheet->width, sheet->height, 1, sheet->width};
}

static Colour colour_on(const Lines *lines, size_t line, size_t at) {
    return (Colour)lines->values[line * lines->line_step + at * lines->pixel_step];
}

/* The top left pixel is taken for the background, which need not be transparent. */
static bool is_ink(const Lines *lines, size_t line, size_t at) {
    Colour colour = colour_on(lines, line, at);
    return colour != COLOUR_CLEAR && colour != colour_on(lines, 0, 0);
}

static size_t ink_on_both(const Lines *lines, size_t one, size_t other) {
    size_t count = 0;
    for (size_t i = 0; i < lines->length; i++) {
        count += is_ink(lines, one, i) && is_ink(lines, other, i);
    }
    return count;
}

static size_t difference(const Lines *lines, size_t one, size_t other) {
    enum { CHANNEL_BITS = 5, BRIGHTEST = 31 };
    size_t sum = 0;
    for (size_t i = 0; i < lines->length; i++) {
        Colour a = colour_on(lines, one, i);
        Colour b = colour_on(lines, other, i);
        for (unsigned shift = 0; shift < 3 * CHANNEL_BITS; shift += CHANNEL_BITS) {
            sum += !a != !b ? BRIGHTEST
                            : (size_t)abs((a >> shift & BRIGHTEST) - (b >> shift & BRIGHTEST));
        }
    }
    return sum;
}

static size_t most_ink(const Lines *lines) {
    size_t most = 0;
    for (size_t line = 0; line < lines->count; line++) {
        size_t ink = ink_on_both(lines, line, line);
        most = MAX(most, ink);
    }
    return most;
}

/* Inside a drawing, neighbouring lines differ much less than lines half a cell apart. */
static bool cuts_drawings(Lines lines, size_t pitch) {
    size_t fullest = most_ink(&lines);
    for (size_t line = pitch; line + pitch <= lines.count; line += pitch) {
        size_t apart = difference(&lines, line - 1, line - 1 - (pitch - 1) / 2) +
                       difference(&lines, line, line + (pitch - 1) / 2);
        if (2 * ink_on_both(&lines, line - 1, line) > fullest &&
            4 * difference(&lines, line - 1, line) <= apart) {
            return true;
        }
    }
    return false;
}

bool grid_cuts_drawings(const Picture *sheet, unsigned width, unsigned height) {
    return cuts_drawings(lines_of(sheet, false), width) ||
           cuts_drawings(lines_of(sheet, true), height);
}

static bool has_gaps(const Lines *lines, size_t pitch, size_t stray_ink) {
    bool is_open = lines->count % pitch == 0;
    for (size_t line = pitch; is_open && line < lines->count; line += pitch) {
        is_open = ink_on_both(lines, line - 1, line) <= stray_ink;
    }
    return is_open;
}

/* Gaps that all lie on the grid, or a single one, may be chance, and count only if the grid cuts a
 * drawing. So do gaps across which the frames just touch. */
bool strip_has_other_pitch(const Picture *sheet, bool is_column, unsigned pitch) {
    Lines lines = lines_of(sheet, is_column);
    if (has_gaps(&lines, pitch, 0)) {
        return false;
    }
    bool is_cut = cuts_drawings(lines, pitch);
    size_t stray_ink = is_cut ? most_ink(&lines) / 8 : 0;
    for (size_t other = lines.count / 2; other > 0; other--) {
        bool may_be_chance = other % pitch == 0 || 2 * other == lines.count;
        if ((is_cut || !may_be_chance) && has_gaps(&lines, other, stray_ink)) {
            return true;
        }
    }
    return false;
}
