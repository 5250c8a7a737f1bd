#include "lower/art.h"

#include "base/limits.h"
#include "tpage/page.h"

ArtOptions lower_art_options(Line *line) {
    const ArtNode *node = &line->statement->art;
    ArtOptions art = {.tag = node->tag.text};
    if (is_given(node->width)) {
        art.width =
            (unsigned)line_number(line, node->width, CHECK_RANGE, "the width", 1, LIMIT_IMAGE_SIDE);
        art.height = (unsigned)line_number(line, node->height, CHECK_RANGE, "the height", 1,
                                           LIMIT_IMAGE_SIDE);
    }
    return art;
}

static Depth lower_depth(Line *line, Operand bits) {
    for (Depth depth = 0; depth < DEPTH_COUNT; depth++) {
        if (!is_given(bits) || bits.number == depth_bits(depth)) {
            return depth;
        }
    }
    diag_report(line->diag, CHECK_COLOR_MODE, line_span(line, bits), "there is no such depth");
    diag_cure(line->diag, "write bits 4, 8 or 16");
    line->has_failed = true;
    return DEPTH_4_BIT;
}

ImageLine lower_image(Line *line, Run *run) {
    const ArtNode *node = &line->statement->art;
    ImageLine image = {.path = line_path(line, run, node->file),
                       .span = line->statement->span,
                       .path_span = line_span(line, node->file),
                       .art = lower_art_options(line),
                       .has_depth = is_given(node->bits),
                       .blend = BLEND_SOLID,
                       .dither = is_given(node->dither)};
    image.depth = lower_depth(line, node->bits);
    if (is_given(node->blend)) {
        image.blend =
            (Blend)line_number(line, node->blend, CHECK_BLEND_MODE, "blend", 0, BLEND_SOLID);
    }
    int64_t rgb = is_given(node->rgb) ? line_number(line, node->rgb, CHECK_RGB, "rgb", 0, 0xFFFFFF)
                                      : 0x808080;
    line_check_colour(line, node->rgb);
    image.red = (uint8_t)(rgb >> 16);
    image.green = (uint8_t)(rgb >> 8);
    image.blue = (uint8_t)rgb;
    return image;
}

FreeLine lower_free(Line *line) {
    const FreeNode *node = &line->statement->area;
    FreeLine area = {.page = operand_eid(node->page),
                     .width = PAGE_ROW_WORDS,
                     .height = PAGE_ROWS,
                     .has_rectangle = is_given(node->x),
                     .span = line->statement->span};
    if (area.has_rectangle) {
        area.x = (unsigned)line_number(line, node->x, CHECK_RANGE, "x, in 16-bit words,", 0,
                                       PAGE_ROW_WORDS - 1);
        area.y = (unsigned)line_number(line, node->y, CHECK_RANGE, "y", 0, PAGE_ROWS - 1);
        area.width = (unsigned)line_number(line, node->width, CHECK_RANGE, "w, in 16-bit words,", 1,
                                           PAGE_ROW_WORDS - area.x);
        area.height =
            (unsigned)line_number(line, node->height, CHECK_RANGE, "h", 1, PAGE_ROWS - area.y);
    }
    return area;
}
