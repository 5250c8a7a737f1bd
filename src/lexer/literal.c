#include "lexer/literal.h"

#include "model/eid.h"

#include <stdlib.h>
#include <string.h>

bool region_is_pal(const char *region) {
    return region && strcmp(region, "pal") == 0;
}

/* In doubles and in this order, as gooc works: 2.3m is one less than its exact value. */
static double in_unit(double number, char unit, bool is_pal) {
    switch (unit) {
    case 'm':
    case 'M':
        return number * 102400;
    case 's':
        return number * (is_pal ? 25 : 30);
    case 'S':
        return number * 4096;
    case 'v':
    case 'V':
        return number * 16383;
    case 'd':
        return number / 180 * 2048;
    case 'h':
    case 'H':
        return number / 11025 * 1024;
    default:
        return number * 256;
    }
}

bool literal_value(const char *text, bool is_pal, int32_t *value) {
    double number;
    if (text[0] == 't' || text[0] == 'f') {
        number = text[0] == 't' ? 256 : 0;
    } else if (text[1] == '\'') {
        number = 256 * eid_character_value(text[2]);
    } else if (text[0] == 'G' || text[0] == 'g' || text[0] == 'S') {
        number = in_unit((double)strtoull(text + 1, NULL, 16), text[0], is_pal);
    } else if (text[0] == '0' && text[1] && strchr("xXbB", text[1])) {
        number = (double)strtoull(text + 2, NULL, strchr("xX", text[1]) ? 16 : 2);
    } else {
        char *unit;
        number = strtod(text, &unit);
        number = *unit || strchr(text, '.') ? in_unit(number, *unit, is_pal) : number;
    }
    bool fits = number < 4294967296.0;
    *value = fits ? (int32_t)(uint32_t)number : 0;
    return fits;
}
