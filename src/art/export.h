/* An animation's texels as a sheet that #image and reskin read back. */
#ifndef CRASHSPR_ART_EXPORT_H
#define CRASHSPR_ART_EXPORT_H

#include "image/image.h"
#include "model/animation.h"

typedef struct {
    /* Without pixels if the animation draws nothing. */
    Image image;
    /* The options with which #image gives these frames again. */
    const char *options;
    /* Its frames differ in blend mode or tint, which one #image line cannot say. */
    bool is_mixed;
} Exported;

/* Returns false after reporting a sheet that would be too large. */
bool export_animation(Diag *diag, const Animation *animation, const uint8_t *page,
                      Exported *exported);

#endif
