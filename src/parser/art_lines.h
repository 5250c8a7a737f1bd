/* #image and #free. */
#ifndef CRASHSPR_PARSER_ART_LINES_H
#define CRASHSPR_PARSER_ART_LINES_H

#include "model/script.h"
#include "parser/syntax.h"

/* Each returns false after an error. */
bool read_image_line(Diag *diag, const Statement *statement, ImageLine *image);
bool read_free_line(Diag *diag, const Statement *statement, FreeLine *area);

/* A file named in a statement: relative to that statement's file, and in any letter case. If
 * there is none, the name as written, so that reading it reports the fault. */
const char *path_named_by(Arena *arena, const Statement *statement, const char *name);

#endif
