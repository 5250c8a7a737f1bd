#include "disc/boot.h"

#include "base/text.h"
#include "disc/names.h"

/* A boot file is named after the disc's serial, whose letters give the publisher's region. */
static const char *region_of(const char *name) {
    static const struct {
        const char *prefix;
        const char *region;
    } serials[] = {{"SCUS", "ntsc-u"}, {"SLUS", "ntsc-u"}, {"SCES", "pal"},
                   {"SLES", "pal"},    {"SCED", "pal"},    {"SCPS", "ntsc-j"},
                   {"SLPS", "ntsc-j"}, {"SLPM", "ntsc-j"}, {"PCPX", "ntsc-j"}};
    for (size_t i = 0; i < COUNT_OF(serials); i++) {
        if (text_starts_with_ignoring_case(name, serials[i].prefix)) {
            return serials[i].region;
        }
    }
    return NULL;
}

const char *boot_region(Arena *arena, const char *configuration) {
    for (const char *line = configuration; *line; line += strcspn(line, "\r\n")) {
        line += strspn(line, " \t\r\n");
        if (text_starts_with_ignoring_case(line, "BOOT")) {
            line += strlen("BOOT");
            line += strspn(line, " \t=");
            return region_of(without_folders(arena_copy(arena, line, strcspn(line, " \t\r\n"))));
        }
    }
    return NULL;
}
