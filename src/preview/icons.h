/* The pictures that stand for objects on a level's map. */
#ifndef CRASHSPR_PREVIEW_ICONS_H
#define CRASHSPR_PREVIEW_ICONS_H

#include "preview/writer.h"

typedef struct {
    Writer *writer;
    /* From a program's name to its script, and from that and an animation to a place in `names`. */
    Map scripts, known;
    StringList names;
} Icons;

Icons icons_start(Writer *writer);

/* The file with the first frame of what that subtype shows, or NULL if that is no sprite. */
const char *icon_of(Icons *icons, Eid program, uint32_t subtype);

#endif
