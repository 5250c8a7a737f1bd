#include "preview/pack_index.h"

#include "base/path.h"
#include "base/text.h"
#include "preview/assets.h"
#include "preview/writer.h"

static const char *const headings[] = {"Sprites", "Fonts", "Fragments", "Models", "Scenery"};

static const char grid_style[] =
    "section { display: grid; gap: 12px; grid-template-columns: repeat(auto-fill, minmax(210px, "
    "1fr)); }\n"
    "section article { margin: 0; overflow-wrap: anywhere; font-size: 13px; }\n"
    "section p { margin: 4px 0 0; }\n"
    "section img { display: block; max-width: 100%; height: auto; margin-bottom: 8px;\n"
    "  background: repeating-conic-gradient(#777 0 25%, #999 0 50%) 0 0 / 16px 16px; }\n";

static void write_list(Buffer *html, const StringList *texts) {
    for (size_t i = 0; i < texts->count; i++) {
        buffer_printf(html, "%s%s", i ? ", " : "", html_text(html->arena, texts->items[i]));
    }
}

static void write_file(Buffer *html, const PackFile *file) {
    enum { SHOWN_SIDE = 128 };
    TexelBox box = picture_box(file->lines.items[0]);
    unsigned zoom = MAX(SHOWN_SIDE / MAX(box.width, box.height), 1);
    buffer_printf(html,
                  "<article><a href=\"%s\"><img src=\"%s\" width=\"%u\" height=\"%u\" "
                  "loading=\"lazy\" alt=\"\">%s</a>\n<p>",
                  file->name, file->name, box.width * zoom, box.height * zoom,
                  path_name(file->name));
    write_list(html, &file->users);
    buffer_printf(html, "</p>\n<p class=\"hint\">%u by %u", box.width, box.height);
    for (size_t i = 0; i < file->lines.count; i++) {
        const PictureLine *line = file->lines.items[i];
        buffer_printf(html, "; %u bits in %s", depth_bits(line->depth), eid_name(line->page).text);
        if (line->depth != DEPTH_16_BIT) {
            buffer_printf(html, ", palette %u %u", line->clut_x, line->clut_y);
        }
    }
    buffer_printf(html, "</p>\n<details><summary>%zu level%s</summary>", file->levels.count,
                  plural(file->levels.count));
    write_list(html, &file->levels);
    buffer_puts(html, "</details></article>\n");
}

Bytes pack_index(Arena *arena, const TexturePack *pack, const char *title) {
    Buffer html = {.arena = arena};
    const PackFile *files = pack->files.items;
    title = html_text(arena, title);
    buffer_printf(&html,
                  "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
                  "<meta name=\"viewport\" content=\"width=device-width\">\n"
                  "<title>%s - texture pack</title>\n<style>\n%s%s</style>\n</head><body>\n"
                  "<h1>%s</h1>\n<p class=\"hint\">%zu picture%s of %zu level%s. Pictures with the "
                  "same page and palette share its colours: 16 at 4 bits, and 256 at 8.</p>\n<nav>",
                  title, asset_page_css, grid_style, title, pack->files.count,
                  plural(pack->files.count), pack->level_count, plural(pack->level_count));
    for (size_t i = 0; i < pack->files.count; i++) {
        if (i == 0 || files[i].kind != files[i - 1].kind) {
            buffer_printf(&html, "<a href=\"#%s\">%s</a>\n", user_kind_name(files[i].kind),
                          headings[files[i].kind]);
        }
    }
    buffer_puts(&html, "</nav>\n");
    for (size_t i = 0; i < pack->files.count; i++) {
        if (i == 0 || files[i].kind != files[i - 1].kind) {
            buffer_printf(&html, "%s<h2 id=\"%s\">%s</h2>\n<section>\n", i ? "</section>\n" : "",
                          user_kind_name(files[i].kind), headings[files[i].kind]);
        }
        write_file(&html, &files[i]);
    }
    buffer_printf(&html, "%s</body></html>\n", pack->files.count ? "</section>\n" : "");
    return buffer_bytes(&html);
}
