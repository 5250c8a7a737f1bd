/* #object, #move, #change and #delete. */
#ifndef CRASHSPR_LOWER_OBJECT_H
#define CRASHSPR_LOWER_OBJECT_H

#include "lower/line.h"
#include "model/object_line.h"

ObjectLine lower_object(Line *line);

#endif
