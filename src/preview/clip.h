/* Frames of one animation on light and on dark ground: moving, and side by side. */
#ifndef CRASHSPR_PREVIEW_CLIP_H
#define CRASHSPR_PREVIEW_CLIP_H

#include "preview/draw.h"
#include "preview/writer.h"

enum { GROUND_COUNT = 2, MOST_CLIP_FRAMES = 1024 };

/* Frame `frames[i]` lasts `delays[i]` / `per_second` seconds. */
typedef struct {
    const size_t *frames;
    const unsigned *delays;
    size_t count;
    unsigned per_second;
} Timeline;

typedef struct {
    const Stage *stage;
    /* The first frames of the timeline: as many as the report's bounds allow, and at least one. */
    Timeline timeline;
    Image *images[GROUND_COUNT];
    /* Where the images are. The caller frees it. */
    Arena arena;
} Clip;

/* The timeline has at least one frame. */
Clip clip_draw(Writer *writer, const Stage *stage, Timeline timeline);

/* Writes the two moving pictures. `label` is HTML. */
void clip_write_loops(Writer *writer, Clip *clip, const char *stem, const char *label);

/* HTML for one cell of a strip. */
typedef struct {
    const char *class_name, *text;
} Caption;

/* Writes the two strips, with a caption under each frame. */
void clip_write_strip(Writer *writer, Clip *clip, const char *stem, const Caption *captions);

#endif
