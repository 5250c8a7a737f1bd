/* Makes whole web pages of a report's bodies. */
#include "base/text.h"
#include "preview/assets.h"
#include "preview/writer.h"

#include <zlib.h>

static size_t index_number(const Report *report) {
    for (size_t i = 0; i < report->web_pages.count; i++) {
        if (report->web_pages.items[i].change_count) {
            return i;
        }
    }
    return 0;
}

static const char *file_name(const Report *report, size_t number, size_t index) {
    return number == index ? "index.html" : arena_printf(report->arena, "level-%zu.html", number);
}

static const char *links_between(const Report *report, size_t index) {
    if (report->web_pages.count == 1) {
        return "";
    }
    Buffer html = {.arena = report->arena};
    buffer_puts(&html, "<nav aria-label=\"Levels\">");
    for (size_t i = 0; i < report->web_pages.count; i++) {
        const ReportPage *page = &report->web_pages.items[i];
        buffer_printf(&html, "<a href=\"%s\">%s", file_name(report, i, index), page->title);
        if (page->change_count) {
            buffer_printf(&html, " <b>(%zu change%s)</b>", page->change_count,
                          plural(page->change_count));
        }
        buffer_puts(&html, "</a>\n");
    }
    buffer_puts(&html, "</nav>\n");
    return buffer_text(&html);
}

static unsigned long checksum_of(const Report *report) {
    unsigned long sum = 0;
    for (size_t i = 0; i < report->files.count; i++) {
        sum =
            crc32_z(sum, report->files.items[i].content.data, report->files.items[i].content.size);
    }
    for (size_t i = 0; i < report->web_pages.count; i++) {
        const char *body = report->web_pages.items[i].body;
        sum = crc32_z(sum, (const Bytef *)body, strlen(body));
    }
    return sum;
}

static Bytes whole_page(Arena *arena, const ReportPage *page, const char *links,
                        const char *stamp) {
    Buffer html = {.arena = arena};
    buffer_printf(&html,
                  "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
                  "<meta name=\"viewport\" content=\"width=device-width\">\n"
                  "<title>%s - crashspr preview</title>\n<style>\n%s</style>\n",
                  page->title, asset_page_css);
    if (stamp) {
        buffer_printf(&html,
                      "<script data-stamp=\"%s\">\n%s</script>\n"
                      "<noscript><meta http-equiv=\"refresh\" content=\"1\"></noscript>\n",
                      stamp, asset_follow_js);
    }
    buffer_printf(&html, "</head><body>\n%s", links);
    buffer_puts(&html, page->body);
    buffer_printf(&html,
                  "<footer>Drawn by crashspr in the console's 15-bit colour, without its "
                  "dithering. The game's code sets an object's size and an animation's speed."
                  "</footer>\n<script>\n%s%s</script>\n</body></html>\n",
                  asset_player_js, page->has_map ? asset_level_map_js : "");
    return buffer_bytes(&html);
}

void report_finish(Report *report, bool follows) {
    Arena *arena = report->arena;
    size_t index = index_number(report);
    const char *links = links_between(report, index);
    const char *stamp = follows ? arena_printf(arena, "%08lx", checksum_of(report)) : NULL;
    for (size_t i = 0; i < report->web_pages.count; i++) {
        *ARRAY_PUSH(arena, &report->files) =
            (ReportFile){file_name(report, i, index),
                         whole_page(arena, &report->web_pages.items[i], links, stamp)};
    }
    /* It comes last, so that an open page reloads only when all else is in place. */
    if (stamp) {
        Buffer script = {.arena = arena};
        buffer_printf(&script, "document.documentElement.dataset.stamp = \"%s\";\n", stamp);
        *ARRAY_PUSH(arena, &report->files) = (ReportFile){"stamp.js", buffer_bytes(&script)};
    }
}
