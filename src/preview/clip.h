/* Frames of one animation on light and on dark ground: moving, and side by side. */
#ifndef CRASHSPR_PREVIEW_CLIP_H
#define CRASHSPR_PREVIEW_CLIP_H

#include "preview/draw.h"
#include "preview/writer.h"

typedef enum { GROUND_LIGHT, GROUND_DARK, GROUND_COUNT } Ground;

enum { MOST_CLIP_FRAMES = 1024 };

/* Frame `frames[i]` lasts `delays[i]` / `per_second` seconds. */
typedef struct {
    const size_t *frames;
    const unsigned *delays;
    size_t count;
    unsigned per_second;
} Timeline;

typedef struct {
    Stage stage;
    /* The first frames of the timeline: as many as the report's bounds allow, and at least one. */
    Timeline timeline;
    const PageList *pages;
    /* Of the strips; 0 if there are none. */
    unsigned columns;
    /* The names of its files. */
    const char *loops[GROUND_COUNT], *strips[GROUND_COUNT];
} Clip;

/* Adds the clip's pictures to the report. The timeline has at least one frame, and its lists lie in
 * the writer's `job_arena`, as the clip will. */
const Clip *clip_add(Writer *writer, const Stage *stage, Timeline timeline, const char *stem,
                     bool has_strips);

/* The attributes of an <img> that plays the clip, and that player.js can step through. */
const char *clip_image_attributes(Arena *arena, const Clip *clip, Ground ground);

/* Writes the two moving pictures. `label` is HTML. */
void clip_write_loops(Writer *writer, const Clip *clip, const char *label);

/* HTML for one cell of a strip. */
typedef struct {
    const char *class_name, *text;
} Caption;

/* Writes the two strips, with a caption under each frame. */
void clip_write_strip(Writer *writer, const Clip *clip, const Caption *captions);

#endif
