/* A numbered series of files, such as "walk*.png". */
#ifndef CRASHSPR_ART_SERIES_H
#define CRASHSPR_ART_SERIES_H

#include "io/run.h"

/* Whether the file's own name has a star, and no file is really named so. */
bool is_series(const char *path);

/* The files that match, in any letter case, with numbers in their natural order. Finding none is
 * an error. */
bool series_find(Run *run, const char *pattern, Span span, StringList *paths);

#endif
