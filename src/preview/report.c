#include "preview/report.h"

#include "base/map.h"
#include "base/text.h"
#include "diag/render.h"
#include "preview/changes.h"
#include "preview/gallery.h"
#include "preview/level_map.h"
#include "preview/page_map.h"
#include "preview/page_regions.h"
#include "preview/states.h"

enum { MOST_MAPS = 256, MOST_LINKS = 200 };

typedef struct {
    ARRAY_OF(Eid) names;
    Map known;
} PageNames;

static void name_page(Writer *writer, PageNames *pages, const Eid *eid) {
    size_t count = pages->names.count;
    bool is_shown = !writer->subject->before || change_of(writer, DIFFERENCE_PAGE, *eid, 0);
    if (is_shown && map_keep_first(&pages->known, eid, sizeof *eid, count) == count) {
        *ARRAY_PUSH(writer->arena, &pages->names) = *eid;
        writer->report->missing_page_count += !page_find(&writer->input->pages, *eid);
    }
}

/* In the order of their first use. */
static PageNames pages_to_map(Writer *writer) {
    const Input *input = writer->input;
    PageNames pages = {.known.arena = writer->arena};
    for (size_t s = 0; s < input->scripts.count; s++) {
        const Script *script = &input->scripts.items[s];
        for (size_t i = 0; i < script->animations.count; i++) {
            const Animation *animation = &script->animations.items[i];
            /* Art that failed to import leaves no frames, and its page is not one to supply. */
            if (animation->frames.count ? eid_is_valid(animation->eid)
                                        : page_find(&input->pages, animation->eid) != NULL) {
                name_page(writer, &pages, &animation->eid);
            }
        }
        for (size_t i = 0; i < script->free_areas.count; i++) {
            name_page(writer, &pages, &script->free_areas.items[i].page);
        }
    }
    for (size_t i = 0; writer->subject->is_whole && i < input->pages.count; i++) {
        name_page(writer, &pages, &input->pages.items[i].eid);
    }
    return pages;
}

static void write_count(Buffer *html, const char *class_name, size_t count, const char *thing) {
    if (count) {
        buffer_printf(html, "<li class=\"%s\">%zu %s%s</li>", class_name, count, thing,
                      plural(count));
    }
}

static void write_top(Writer *writer, const char *title, size_t animations, size_t pages) {
    const ReportSubject *subject = writer->subject;
    Buffer *html = &writer->html;
    buffer_printf(html, "<h1>%s</h1><ul class=\"facts\">", title);
    if (writer->input->game) {
        buffer_printf(html, "<li>%s</li>", game_info(writer->input->game)->name);
    }
    write_count(html, "changed", subject->changes.count, "change");
    write_count(html, "count", animations, "animation");
    write_count(html, "count", pages, "page");
    write_count(html, "error", subject->faults->error_count, "error");
    write_count(html, "warning", subject->faults->warning_count, "warning");
    buffer_puts(html, "</ul>\n");
}

/* To a level's entries, or else to the animations of the one script. */
static void write_links(Writer *writer, bool has_pages) {
    const Input *input = writer->input;
    Buffer *html = &writer->html;
    bool has_entries = input->scripts.count > 1;
    buffer_puts(html, "<nav>");
    for (size_t s = 0; s < MIN(input->scripts.count, MOST_LINKS); s++) {
        const Script *script = &input->scripts.items[s];
        size_t links_left = has_entries ? 1 : MOST_LINKS;
        for (size_t i = 0; links_left && i < script->animations.count; i++) {
            if (gallery_shows(writer, script, i)) {
                links_left--;
                buffer_printf(html, "<a href=\"#anim-%zu-%zu\">%s</a>\n", s, i,
                              html_text(writer->arena, has_entries
                                                           ? eid_name(script->eid).text
                                                           : script->animations.items[i].name));
            }
        }
    }
    buffer_puts(html, has_pages ? "<a href=\"#pages\">Texture pages</a>" : "");
    buffer_puts(html, "</nav>\n");
}

/* As the terminal shows it. */
static void write_message(Writer *writer, Message message) {
    static const char *const classes[] = {"note", "warning", "error"};
    Diag alone = {.messages = {&message, 1, 1}};
    Buffer text = {.arena = writer->arena};
    diag_render_text(&alone, false, &text);
    buffer_printf(&writer->html, "<pre class=\"%s\">", classes[message.severity]);
    const char *line = buffer_text(&text);
    for (const char *end; (end = strchr(line, '\n')); line = end + 1) {
        const char *copy = arena_copy(writer->arena, line, (size_t)(end - line));
        buffer_printf(&writer->html, "%s\n", html_text(writer->arena, copy));
    }
    buffer_puts(&writer->html, "</pre>\n");
}

static void write_messages(Writer *writer, const Diag *faults) {
    if (faults->messages.count) {
        buffer_puts(&writer->html, "<h2>Messages</h2>\n");
    }
    for (size_t i = 0; i < faults->messages.count; i++) {
        write_message(writer, faults->messages.items[i]);
    }
    if (faults->unshown_count) {
        buffer_printf(&writer->html, "<p class=\"absent\">%zu more message%s not shown.</p>\n",
                      faults->unshown_count, plural(faults->unshown_count));
    }
}

static void write_scripts(Writer *writer, size_t animation_count) {
    const Input *input = writer->input;
    size_t left_out = 0;
    for (size_t i = 0; i < input->scripts.count; i++) {
        const Script *script = &input->scripts.items[i];
        size_t count = gallery_count(writer, script);
        if (count == 0 || !writer_has_room(writer)) {
            left_out += count;
            continue;
        }
        buffer_printf(&writer->html, "<h2>Animations%s%s</h2>\n", script->has_name ? " of " : "",
                      script->has_name ? html_text(writer->arena, eid_name(script->eid).text) : "");
        gallery_write(writer, i);
        states_write(writer, script);
    }
    writer_leave_out(writer, left_out, "animation");
    if (animation_count == 0 && input->kind != FILE_PAGE && !writer->subject->before) {
        buffer_puts(&writer->html, "<p class=\"absent\">There are no animations here.</p>\n");
    }
}

static void write_maps(Writer *writer, const PageNames *pages) {
    if (pages->names.count == 0) {
        return;
    }
    buffer_puts(&writer->html, "<h2 id=\"pages\">Texture pages</h2>\n");
    page_map_write_legend(writer);
    UsageMap map = input_usage(writer->arena, writer->input, writer->subject->level);
    size_t shown = 0;
    for (; shown < MIN(pages->names.count, MOST_MAPS) && writer_has_room(writer); shown++) {
        page_map_write(writer, &map, pages->names.items[shown], shown);
    }
    writer_leave_out(writer, pages->names.count - shown, "page");
}

void report_add(Report *report, const ReportSubject *subject) {
    Arena scratch = {0};
    const Input *input = subject->input;
    Writer writer = {.arena = &scratch,
                     .subject = subject,
                     .input = input,
                     .report = report,
                     .html.arena = &scratch};
    changes_index(&writer);
    PageNames pages = pages_to_map(&writer);
    size_t animation_count = 0;
    for (size_t i = 0; i < input->scripts.count; i++) {
        animation_count += gallery_count(&writer, &input->scripts.items[i]);
    }
    ReportPage page = {.title = html_text(report->arena, subject->title),
                       .change_count = subject->changes.count};
    write_top(&writer, page.title, animation_count, pages.names.count);
    write_links(&writer, pages.names.count > 0);
    write_messages(&writer, subject->faults);
    changes_write(&writer);
    page.has_map = subject->level && subject->is_whole && level_map_write(&writer);
    write_scripts(&writer, animation_count);
    write_maps(&writer, &pages);
    writer_paint(&writer);
    page.body = arena_string(report->arena, buffer_text(&writer.html));
    *ARRAY_PUSH(report->arena, &report->web_pages) = page;
    report->animation_count += animation_count;
    report->page_count += pages.names.count;
    arena_free(&scratch);
}
