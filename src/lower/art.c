#include "lower/art.h"

#include "base/limits.h"
#include "base/text.h"
#include "tpage/page.h"

static uint32_t lower_colour(Line *line, Operand colour, const char *what) {
    uint32_t value = (uint32_t)line_number(line, colour, CHECK_RGB, what, 0, 0xFFFFFF);
    if (value != colour.number) {
        diag_cure(line->diag, "write three bytes, as 0xRRGGBB");
    }
    line_check_colour(line, colour);
    return value;
}

ArtOptions lower_art_options(Line *line) {
    const ArtNode *node = &line->statement->art;
    ArtOptions art = {.tag = node->tag.text,
                      .layer = node->layer.text,
                      .chars = node->chars.text,
                      .has_frames = is_given(node->first),
                      .has_key = is_given(node->key),
                      .keep_order = is_given(node->keep_order)};
    if (is_given(node->width)) {
        art.width =
            (unsigned)line_number(line, node->width, CHECK_RANGE, "the width", 1, LIMIT_IMAGE_SIDE);
        art.height = (unsigned)line_number(line, node->height, CHECK_RANGE, "the height", 1,
                                           LIMIT_IMAGE_SIDE);
    }
    art.margin =
        (unsigned)line_number(line, node->margin, CHECK_RANGE, "the margin", 0, LIMIT_IMAGE_SIDE);
    art.spacing =
        (unsigned)line_number(line, node->spacing, CHECK_RANGE, "the spacing", 0, LIMIT_IMAGE_SIDE);
    art.first_frame = (unsigned)line_number(line, node->first, CHECK_RANGE, "the first frame", 0,
                                            LIMIT_IMAGE_FRAMES);
    art.last_frame = (unsigned)line_number(line, node->last, CHECK_RANGE, "the last frame", 0,
                                           LIMIT_IMAGE_FRAMES);
    art.key = lower_colour(line, node->key, "the key");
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
    uint32_t rgb = is_given(node->rgb) ? lower_colour(line, node->rgb, "rgb") : 0x808080;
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

static uint64_t lower_digest(Line *line, Operand digest) {
    enum { DIGITS = 16 };
    uint64_t value = 0;
    size_t count = 0;
    for (; is_given(digest) && hex_digit(digest.text[count]) >= 0; count++) {
        value = value << 4 | (unsigned)hex_digit(digest.text[count]);
    }
    if (is_given(digest) && (count != DIGITS || digest.text[count])) {
        line_refuse(line, digest, "is no digest, which has 16 hexadecimal digits");
    }
    return value;
}

static TexelBox lower_rectangle(Line *line, const Operand numbers[4], Depth depth) {
    unsigned width = page_width(depth);
    TexelBox box = {.x = (unsigned)line_number(line, numbers[0], CHECK_RANGE, "x", 0, width - 1)};
    box.y = (unsigned)line_number(line, numbers[1], CHECK_RANGE, "y", 0, PAGE_ROWS - 1);
    box.width = (unsigned)line_number(line, numbers[2], CHECK_RANGE, "w", 1, width - box.x);
    box.height = (unsigned)line_number(line, numbers[3], CHECK_RANGE, "h", 1, PAGE_ROWS - box.y);
    return box;
}

PictureLine lower_picture(Line *line, Run *run) {
    const PictureNode *node = &line->statement->picture;
    PictureLine picture = {.path = line_path(line, run, node->file),
                           .page = operand_eid(node->page),
                           .span = line->statement->span};
    picture.depth = lower_depth(line, node->bits);
    picture.clut_x =
        (uint8_t)line_number(line, node->clut_x, CHECK_CLUT, "clut-x", 0, CLUT_COLUMNS - 1);
    picture.clut_y =
        (uint8_t)line_number(line, node->clut_y, CHECK_CLUT, "clut-y", 0, PAGE_ROWS - 1);
    picture.blend =
        (Blend)line_number(line, node->blend, CHECK_BLEND_MODE, "blend", 0, BLEND_SOLID);
    picture.digest = lower_digest(line, node->digest);
    for (size_t i = 0; i < node->rectangles.count; i += 4) {
        *ARRAY_PUSH(run->arena, &picture.rectangles) =
            lower_rectangle(line, &node->rectangles.items[i], picture.depth);
    }
    return picture;
}
