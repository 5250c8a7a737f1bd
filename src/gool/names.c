#include "gool/names.h"

#include <stdlib.h>
#include <string.h>

enum { NO = -1, MOST_DIGITS = 4 };

const GoolName gool_names[] = {
#define FIELD(name, number) {#name, NAME_FIELD, {number, number}},
#define COLOUR(name, first, later) {#name, NAME_COLOUR, {first, later}},
#define GLOBAL(name, first, later) {#name, NAME_GLOBAL, {first, later}},
#define EVENT(name, first, later) {#name, NAME_EVENT, {first, later}},
#include "gool/names.def"
};

const size_t gool_name_count = COUNT_OF(gool_names);

static bool is_numbered(const char *text, const char *prefix, int32_t *number) {
    if (strncmp(text, prefix, strlen(prefix)) != 0) {
        return false;
    }
    const char *digits = text + strlen(prefix);
    size_t count = strspn(digits, "0123456789");
    if (count == 0 || count > MOST_DIGITS || digits[count]) {
        return false;
    }
    *number = (int32_t)strtol(digits, NULL, 10);
    return true;
}

GoolNameKind gool_numbered_name(const char *text, int32_t *number) {
    return is_numbered(text, "GLOBAL_", number) ? NAME_GLOBAL
           : is_numbered(text, "Event", number) ? NAME_EVENT
                                                : NAME_NONE;
}

const char *gool_name_of(Game game, GoolNameKind kind, int32_t number) {
    for (size_t i = 0; i < gool_name_count && number >= 0; i++) {
        if (gool_names[i].kind == kind && gool_name_number(&gool_names[i], game) == number) {
            return gool_names[i].text;
        }
    }
    return NULL;
}

const char *gool_name_kind_text(GoolNameKind kind) {
    static const char *const texts[] = {[NAME_NONE] = "name",
                                        [NAME_FIELD] = "field",
                                        [NAME_COLOUR] = "colour",
                                        [NAME_GLOBAL] = "global",
                                        [NAME_EVENT] = "event"};
    return texts[kind];
}
