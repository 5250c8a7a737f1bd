/* #image, #free and #picture, and the options that #reskin shares. */
#ifndef CRASHSPR_LOWER_ART_H
#define CRASHSPR_LOWER_ART_H

#include "lower/line.h"
#include "model/picture_line.h"

ArtOptions lower_art_options(Line *line);
ImageLine lower_image(Line *line, Run *run);
FreeLine lower_free(Line *line);
PictureLine lower_picture(Line *line, Run *run);

#endif
