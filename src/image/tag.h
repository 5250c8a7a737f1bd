/* Named ranges of frames, as Aseprite has them. */
#ifndef CRASHSPR_IMAGE_TAG_H
#define CRASHSPR_IMAGE_TAG_H

#include <stddef.h>

typedef enum { PLAY_FORWARD, PLAY_REVERSE, PLAY_PINGPONG, PLAY_PINGPONG_REVERSE } PlayDirection;

/* A tag of an Aseprite export, in the frame numbers of the animation that the art went into. */
typedef struct {
    const char *name;
    size_t first, last;
    PlayDirection direction;
    /* How often it plays; 0 is for ever. */
    unsigned repeat;
} Tag;

#endif
