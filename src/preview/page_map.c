#include "preview/page_map.h"

#include "base/text.h"
#include "image/png_write.h"
#include "preview/changes.h"
#include "preview/page_regions.h"

/* Lengths in the drawing are pixels of the page's picture. */
enum {
    SEGMENT_PIXELS = SEGMENT_WORDS * MAP_PIXELS_PER_WORD,
    /* Right of a segment and below it, so that what overhangs can be seen to. */
    MARGIN = 9,
    LETTER_WIDTH = 3,
    LABEL_HEIGHT = 6,
    /* One map's work, in pixels' worth. */
    MAP_COST = PAGE_SEGMENTS * SEGMENT_PIXELS * PAGE_ROWS,
};

typedef struct {
    Writer *writer;
    Arena *arena;
    const PageRegions *usage;
} Mapper;

static const char *fault_class(const Region *region) {
    return region->has_error ? " error" : region->has_warning ? " warning" : "";
}

/* An area that is empty or off the page is still given a place where it can be seen. */
static Area box_of(const Region *region) {
    Area area = region->area;
    return (Area){MIN(area.x, PAGE_ROW_WORDS) * MAP_PIXELS_PER_WORD, MIN(area.y, PAGE_ROWS),
                  MAX(area.width, 1) * MAP_PIXELS_PER_WORD, area.height ? area.height : CELL_ROWS};
}

static bool shows_in(Area box, unsigned segment) {
    return MIN(box.x / SEGMENT_PIXELS, PAGE_SEGMENTS - 1) <= segment &&
           box.x + box.width > segment * SEGMENT_PIXELS;
}

static const char *short_name(const Mapper *mapper, const Use *use) {
    if (!use->frame) {
        return user_name(mapper->arena, use);
    }
    bool has_entries = mapper->writer->input->scripts.count > 1;
    return arena_printf(mapper->arena, "%s%s%.64s", has_entries ? eid_name(use->entry).text : "",
                        has_entries ? " " : "", use->script->animations.items[use->animation].name);
}

static const char *describe(const Mapper *mapper, const Region *region) {
    Buffer out = {.arena = mapper->arena};
    Area area = region->area;
    if (!region->use) {
        buffer_printf(&out, "#free: %u x %u words at %u, %u", area.width, area.height, area.x,
                      area.y);
        return buffer_text(&out);
    }
    const Texture *texture = &region->use->texture;
    buffer_puts(&out, short_name(mapper, region->use));
    if (region->use->frame) {
        buffer_printf(&out, ", frame %zu", region->use->frame_number);
    }
    if (region->use_count > 1) {
        buffer_printf(&out, " (and %zu more)", region->use_count - 1);
    }
    if (region->kind == REGION_PALETTE) {
        buffer_printf(&out, ": palette of %u colours at clut %u, %u", area.width, texture->clut_x,
                      texture->clut_y);
    } else if (!texture->width || !texture->height) {
        buffer_printf(&out, ": no valid size, at %u, %u", texture->x, texture->y);
    } else {
        buffer_printf(&out, ": %u x %u texels of %u bits at %u, %u", texture->width,
                      texture->height, depth_bits(texture->depth), texture->x, texture->y);
    }
    return html_text(mapper->arena, buffer_text(&out));
}

/* The longest of the region's labels that fits, or "". */
static const char *label_of(const Mapper *mapper, const Region *region, Area box) {
    size_t room = box.height >= LABEL_HEIGHT ? (box.width - 1) / LETTER_WIDTH : 0;
    if (region->kind != REGION_TEXELS) {
        return region->kind == REGION_FREE && room >= strlen("#free") ? "#free" : "";
    }
    const Use *use = region->use;
    const char *name = short_name(mapper, use);
    const char *labels[] = {
        use->frame ? arena_printf(mapper->arena, "%s %zu", name, use->frame_number) : name,
        use->frame ? arena_printf(mapper->arena, "%zu.%zu", use->animation, use->frame_number)
                   : arena_string(mapper->arena, eid_name(use->entry).text),
    };
    for (size_t i = 0; i < COUNT_OF(labels); i++) {
        if (strlen(labels[i]) <= room) {
            return html_text(mapper->arena, labels[i]);
        }
    }
    return "";
}

static void write_region(const Mapper *mapper, const Region *region, unsigned segment) {
    const char *class_name = !region->use                     ? "free"
                             : region->kind == REGION_PALETTE ? "palette"
                             : region->use->frame             ? "texels"
                                                              : user_kind_name(region->use->kind);
    Buffer *html = &mapper->writer->html;
    Area box = box_of(region);
    buffer_printf(html, "<a class=\"%s%s\"", class_name, fault_class(region));
    if (region->use && region->use->frame) {
        buffer_printf(html, " href=\"#anim-%zu-%zu\"",
                      (size_t)(region->use->script - mapper->writer->input->scripts.items),
                      region->use->animation);
    }
    buffer_printf(html, "><title>%s</title><rect x=\"%u\" y=\"%u\" width=\"%u\" height=\"%u\"/>",
                  describe(mapper, region), box.x, box.y, box.width, box.height);
    const char *label = label_of(mapper, region, box);
    if (*label && box.x >= segment * SEGMENT_PIXELS) {
        buffer_printf(html, "<text x=\"%u\" y=\"%u\">%s</text>", box.x + 1,
                      box.y + LABEL_HEIGHT - 1, label);
    }
    buffer_puts(html, "</a>\n");
}

/* Faulty regions come last, so that nothing covers them. */
static void write_regions(const Mapper *mapper, unsigned segment) {
    for (unsigned layer = 0; layer < 2 * REGION_KIND_COUNT; layer++) {
        for (size_t i = 0; i < mapper->usage->regions.count; i++) {
            const Region *region = &mapper->usage->regions.items[i];
            unsigned own = region->kind + (*fault_class(region) ? REGION_KIND_COUNT : 0U);
            if (own == layer && shows_in(box_of(region), segment)) {
                write_region(mapper, region, segment);
            }
        }
    }
}

static void write_segment(const Mapper *mapper, unsigned segment, const char *picture) {
    Buffer *html = &mapper->writer->html;
    unsigned left = segment * SEGMENT_PIXELS;
    buffer_printf(html,
                  "<figure><figcaption><b>Segment %u</b> starts at x = %u (4-bit), %u (8-bit), "
                  "%u (16-bit)</figcaption>\n<svg viewBox=\"%u -2 %d %d\">"
                  "<rect class=\"blank\" x=\"%u\" width=\"%d\" height=\"%d\"/>",
                  segment, left, left / 2, left / 4, left, SEGMENT_PIXELS + MARGIN,
                  PAGE_ROWS + MARGIN, left, SEGMENT_PIXELS, PAGE_ROWS);
    if (picture) {
        buffer_printf(html,
                      "<svg x=\"%u\" width=\"%d\" height=\"%d\" viewBox=\"%u 0 %d %d\">"
                      "<image href=\"%s\" width=\"%u\" height=\"%d\"/></svg>",
                      left, SEGMENT_PIXELS, PAGE_ROWS, left, SEGMENT_PIXELS, PAGE_ROWS, picture,
                      mapper->usage->picture.width, PAGE_ROWS);
    }
    if (segment == 0) {
        buffer_printf(html,
                      "<a class=\"page-header\"><title>The page's header</title>"
                      "<rect width=\"%d\" height=\"1\"/></a>",
                      PAGE_HEADER_WORDS * MAP_PIXELS_PER_WORD);
    }
    write_regions(mapper, segment);
    buffer_puts(html, "</svg></figure>\n");
}

/* Palettes are too thin to carry a label and faults matter most, so both are spelt out. */
static void write_list(const Mapper *mapper, bool lists_faults) {
    Buffer items = {.arena = mapper->arena};
    size_t count = 0;
    for (size_t i = 0; i < mapper->usage->regions.count; i++) {
        const Region *region = &mapper->usage->regions.items[i];
        if (lists_faults ? region->kind == REGION_TEXELS && *fault_class(region)
                         : region->kind == REGION_PALETTE) {
            buffer_printf(&items, "<li class=\"item%s\">%s</li>\n", fault_class(region),
                          describe(mapper, region));
            count++;
        }
    }
    if (count) {
        buffer_printf(&mapper->writer->html,
                      "<details%s><summary>%zu %s%s</summary><ul>\n%s</ul></details>\n",
                      count <= 12 ? " open" : "", count, lists_faults ? "faulty frame" : "palette",
                      plural(count), buffer_text(&items));
    }
}

static void write_share(Buffer *html, size_t words, const char *what) {
    enum { USABLE_WORDS = PAGE_ROWS * PAGE_ROW_WORDS - PAGE_HEADER_WORDS };
    size_t tenths = (words * 1000 + USABLE_WORDS / 2) / USABLE_WORDS;
    buffer_printf(html, "<li>%zu bytes %s (%zu.%zu%%)</li>", words * 2, what, tenths / 10,
                  tenths % 10);
}

static void write_doubts(const Mapper *mapper, const UsageMap *map, Eid eid) {
    for (size_t i = 0; i < map->doubts.count && writer_has_room(mapper->writer); i++) {
        const Doubt *doubt = &map->doubts.items[i];
        if (doubt_concerns(doubt, eid)) {
            buffer_printf(&mapper->writer->html,
                          "<p class=\"hint\">%s %s, and may use more of this page.</p>\n",
                          html_text(mapper->arena, eid_name(doubt->entry).text),
                          html_text(mapper->arena, doubt->reason));
        }
    }
}

static void paint_map(Arena *arena, const void *image, Bytes *pngs) {
    *pngs = png_encode_quickly(arena, image);
}

void page_map_write(Writer *writer, const UsageMap *map, Eid eid, size_t number) {
    Arena scratch = {0};
    Buffer *html = &writer->html;
    PageRegions usage = page_regions(&writer->job_arena, writer->input, map, eid);
    Mapper mapper = {writer, &scratch, &usage};
    EidName name = eid_name(eid);
    const char *picture = NULL;
    writer->report->pixels += MAP_COST;
    buffer_printf(html, "<article id=\"page-%08x\"><header><h3>%s</h3><ul class=\"facts\">",
                  (unsigned)eid, html_text(&scratch, name.text));
    write_share(html, usage.used_words, "used here");
    if (page_find(&writer->input->pages, eid)) {
        const char *stem =
            writer_stem(writer, arena_printf(&scratch, "page-%zu", number), name.text);
        writer_add_job(writer, paint_map,
                       arena_copy(&writer->job_arena, &usage.picture, sizeof(Image)));
        picture = writer_add_picture(writer, stem, "map");
        write_share(html, usage.other_words, "of other data");
        write_share(html, usage.blank_words, "blank");
    }
    buffer_printf(html, "%s</ul></header>\n",
                  change_badge(writer, change_of(writer, DIFFERENCE_PAGE, eid, 0)));
    if (!picture) {
        buffer_puts(html, "<p class=\"absent\">This page is not supplied, so only its layout is "
                          "shown. Name it with <code>--against FILE</code>.</p>\n");
    }
    write_doubts(&mapper, map, eid);
    buffer_puts(html, "<div class=\"map\">\n");
    for (unsigned segment = 0; segment < PAGE_SEGMENTS; segment++) {
        write_segment(&mapper, segment, picture);
    }
    buffer_puts(html, "</div>\n");
    write_list(&mapper, true);
    write_list(&mapper, false);
    writer_leave_out(writer, usage.unlisted_count, "outline");
    buffer_puts(html, "</article>\n");
    arena_free(&scratch);
    writer_paint_batch(writer);
}

void page_map_write_legend(Writer *writer) {
    buffer_puts(&writer->html,
                "<ul class=\"legend\"><li class=\"texels\">sprite</li>"
                "<li class=\"model\">model</li><li class=\"scenery\">scenery</li>"
                "<li class=\"palette\">palette</li><li class=\"free\">#free area</li>"
                "<li class=\"page-header\">header</li><li class=\"other\">other data</li>"
                "<li class=\"blank\">blank</li><li class=\"error\">error</li>"
                "<li class=\"warning\">warning</li></ul>\n"
                "<p class=\"hint\">Point at an outline for its position. A label such as 2.5 is "
                "animation 2, frame 5. Only the preview of a whole level shows every user of a "
                "page.</p>\n");
}
