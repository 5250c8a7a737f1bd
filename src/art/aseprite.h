/* The JSON data of an Aseprite sheet export. */
#ifndef CRASHSPR_ART_ASEPRITE_H
#define CRASHSPR_ART_ASEPRITE_H

#include "art/sheet.h"

/* Gives the frames in the file's order, the tags, and the path of the picture. */
bool aseprite_read(Diag *diag, Arena *arena, const char *path, Bytes file, Span span, CelList *cut,
                   const char **picture);

#endif
