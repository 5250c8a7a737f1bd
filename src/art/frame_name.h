/* What the name of an exported frame says. Aseprite's own form is "TITLE (LAYER) #TAG 12.aseprite",
 * of which only the title is always there; the artist may choose any other. */
#ifndef CRASHSPR_ART_FRAME_NAME_H
#define CRASHSPR_ART_FRAME_NAME_H

#include "base/map.h"

typedef struct {
    /* All before the number. */
    const char *stem;
    /* Of a name in Aseprite's own form, the stem without layer and tag. Otherwise NULL. */
    const char *title;
    /* NULL if it names none. */
    const char *layer, *tag;
    /* The tag follows a '#', so the frame was exported as part of it. */
    bool is_marked;
    /* It is numbered as Aseprite does unless told otherwise, which is from 0. */
    bool is_usual;
    bool has_number;
    size_t number;
} FrameName;

/* The keys of the maps are the file's names of tags and layers, without their NULs. */
FrameName frame_name_parse(Arena *arena, const char *name, const Map *tags, const Map *layers);

#endif
