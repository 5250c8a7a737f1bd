#include "preview/level_view.h"

#include <inttypes.h>
#include <stdlib.h>

/* Each eightfold zoom brings in a grid ten times as fine. */
enum { ZOOM_PER_GRID = 8, LINES_PER_GRID = 10 };

typedef struct {
    Writer *writer;
    Arena *arena;
    Buffer *html;
    const View *view;
} Drawing;

const char *marks_class(Arena *arena, const Marks *marks) {
    static const char *const classes[] = {"", " warning", " error"};
    return arena_printf(arena, "%s%s%s", *marks->change ? " " : "", marks->change,
                        classes[marks->severity]);
}

static double percent(const ViewSide *side, int64_t value) {
    return 100.0 * (double)llabs(value - side->from) / (double)llabs(side->to - side->from);
}

static double percent_of_point(const ViewSide *side, WorldPoint point) {
    return percent(side, coordinate(point, side->axis));
}

/* Percentages follow the drawing's size, while what stands at them keeps its own. */
static void open_at(const Drawing *drawing, double x, double y) {
    buffer_printf(drawing->html, "<svg x=\"%.4f%%\" y=\"%.4f%%\">", x, y);
}

static void write_line(const Drawing *drawing, const ViewSide *side, int64_t at) {
    double place = percent(side, at);
    buffer_printf(drawing->html,
                  side == &drawing->view->across
                      ? "<line x1=\"%.4f%%\" x2=\"%.4f%%\" y2=\"100%%\"/>\n"
                      : "<line y1=\"%.4f%%\" y2=\"%.4f%%\" x2=\"100%%\"/>\n",
                  place, place);
}

static void write_label(const Drawing *drawing, const ViewSide *side, int64_t at) {
    buffer_printf(drawing->html,
                  side == &drawing->view->across
                      ? "<text x=\"%.4f%%\" y=\"15\">%c %" PRId64 "</text>\n"
                      : "<text x=\"100%%\" y=\"%.4f%%\" dx=\"-4\" dy=\"4\">%c %" PRId64 "</text>\n",
                  percent(side, at), "xyz"[side->axis], at);
}

/* Writes a line or a label for each step of each grid that a coarser one lacks. */
static void write_steps(const Drawing *drawing, const ViewSide *side,
                        void (*write)(const Drawing *, const ViewSide *, int64_t)) {
    const View *view = drawing->view;
    int64_t low = MIN(side->from, side->to);
    int64_t step = view->grid_step;
    for (unsigned zoom = 1; zoom <= view->largest_zoom;
         zoom *= ZOOM_PER_GRID, step /= LINES_PER_GRID) {
        buffer_printf(drawing->html,
                      "<g class=\"grid\" style=\"opacity:calc(var(--zoom) - %u)\">\n", zoom - 1);
        for (int64_t at = (low / step + (low % step > 0)) * step; at <= MAX(side->from, side->to);
             at += step) {
            if (zoom == 1 || at % (step * LINES_PER_GRID)) {
                write(drawing, side, at);
            }
        }
        buffer_puts(drawing->html, "</g>\n");
    }
}

/* Apart from the drawing, so that it stays in the window when that is scrolled. */
static void write_ruler(const Drawing *drawing, const char *class_name, const ViewSide *side) {
    buffer_printf(drawing->html, "<svg class=\"ruler %s\">", class_name);
    write_steps(drawing, side, write_label);
    buffer_puts(drawing->html, "</svg>\n");
}

/* Ends a tooltip with the messages about its zone or object. */
static void end_title(const Drawing *drawing, const Marks *marks) {
    for (size_t i = 0; i < marks->faults.count; i++) {
        buffer_printf(drawing->html, "\n%s", html_text(drawing->arena, marks->faults.items[i]));
    }
    buffer_puts(drawing->html, "</title>");
}

static void write_zone(const Drawing *drawing, const SceneZone *shown) {
    const Zone *zone = &shown->zone;
    const View *view = drawing->view;
    Arena *arena = drawing->arena;
    WorldPoint end = world_add(zone->origin, zone->size);
    const char *name = html_text(arena, eid_name(zone->entry.eid).text);
    double x[] = {percent_of_point(&view->across, zone->origin),
                  percent_of_point(&view->across, end)};
    double y[] = {percent_of_point(&view->down, zone->origin), percent_of_point(&view->down, end)};
    double left = MIN(x[0], x[1]);
    double top = MIN(y[0], y[1]);
    buffer_printf(drawing->html, "<g class=\"zone%s\"", marks_class(drawing->arena, &shown->marks));
    if (view->carries_data) {
        buffer_printf(drawing->html, " data-name=\"%s\" data-box=\"%s %s\"", name,
                      world_text(arena, zone->origin), world_text(arena, end));
    }
    buffer_printf(drawing->html, "><title>%s: from %s to %s", name, world_text(arena, zone->origin),
                  world_text(arena, end));
    end_title(drawing, &shown->marks);
    buffer_printf(drawing->html,
                  "<rect x=\"%.4f%%\" y=\"%.4f%%\" width=\"%.4f%%\" height=\"%.4f%%\"/>"
                  "<text x=\"%.4f%%\" y=\"%.4f%%\" dx=\"3\" dy=\"11\">%s</text></g>\n",
                  left, top, MAX(x[0], x[1]) - left, MAX(y[0], y[1]) - top, left, top, name);
}

static void write_path(const Drawing *drawing, const WorldPath *path, const char *class_name) {
    const View *view = drawing->view;
    if (path->count < 2 || !writer_has_room(drawing->writer)) {
        return;
    }
    buffer_printf(drawing->html, "<polyline class=\"%s\" points=\"", class_name);
    for (size_t i = 0; i < path->count; i++) {
        WorldPoint point = path->items[i];
        buffer_printf(drawing->html, "%lld,%lld ",
                      llabs(coordinate(point, view->across.axis) - view->across.from),
                      llabs(coordinate(point, view->down.axis) - view->down.from));
    }
    buffer_puts(drawing->html, "\"/>\n");
}

static const char *object_class(const Drawing *drawing, const SceneObject *object) {
    return arena_printf(drawing->arena, "object%s%s", object->is_player ? " player" : "",
                        marks_class(drawing->arena, &object->marks));
}

static void write_paths(const Drawing *drawing, const Scene *scene) {
    const View *view = drawing->view;
    buffer_printf(drawing->html, "<svg viewBox=\"0 0 %lld %lld\" preserveAspectRatio=\"none\">\n",
                  llabs(view->across.to - view->across.from),
                  llabs(view->down.to - view->down.from));
    for (size_t z = 0; z < scene->zones.count; z++) {
        const Zone *zone = &scene->zones.items[z].zone;
        for (size_t i = 0; i < zone->cameras.count; i++) {
            write_path(drawing, &zone->cameras.items[i], "camera");
        }
    }
    for (size_t i = 0; i < scene->objects.count; i++) {
        const SceneObject *object = &scene->objects.items[i];
        write_path(drawing, &object->entity->path, object_class(drawing, object));
    }
    buffer_puts(drawing->html, "</svg>\n");
}

static void write_object(const Drawing *drawing, const SceneObject *object) {
    const View *view = drawing->view;
    const Entity *entity = object->entity;
    Buffer *html = drawing->html;
    WorldPoint start = entity->path.items[0];
    const char *at = world_text(drawing->arena, start);
    const char *program = html_text(drawing->arena, object->program);
    buffer_printf(html, "<g class=\"%s\"", object_class(drawing, object));
    if (view->carries_data && !object->is_former) {
        buffer_printf(html, " data-at=\"%s\"", at);
        if (object->is_placeable) {
            buffer_printf(html, " data-kind=\"[%s] %u\"", program, (unsigned)entity->subtype);
        }
    }
    buffer_printf(html, "><title>Object %u: %s, subtype %u, %s %s in %s", (unsigned)entity->id,
                  program, (unsigned)entity->subtype, object->is_former ? "was at" : "at", at,
                  html_text(drawing->arena, eid_name(object->zone).text));
    end_title(drawing, &object->marks);
    open_at(drawing, percent_of_point(&view->across, start), percent_of_point(&view->down, start));
    if (object->icon) {
        buffer_printf(html, "<image href=\"%s\" x=\"-12\" y=\"-12\" width=\"24\" height=\"24\"/>",
                      object->icon);
    } else {
        buffer_puts(html, "<circle r=\"4\"/>");
    }
    if (*object->marks.change || object->marks.faults.count) {
        buffer_puts(html, "<circle class=\"ring\" r=\"14\"/>");
    }
    buffer_printf(html, "<text y=\"24\">%u %s</text></svg></g>\n", (unsigned)entity->id, program);
}

static void write_side(Buffer *html, const char *name, const ViewSide *side) {
    buffer_printf(html, " data-%s=\"%d %" PRId64 " %" PRId64 "\"", name, (int)side->axis,
                  side->from, side->to);
}

void view_write(Writer *writer, const Scene *scene, const View *view) {
    Buffer *html = &writer->html;
    Drawing drawing = {writer, writer->arena, html, view};
    size_t zones = 0;
    size_t objects = 0;
    buffer_printf(html,
                  "<div class=\"window\" tabindex=\"0\"><div class=\"sheet\">"
                  "<svg class=\"drawing\" style=\"--shape:%.6f;--roomy:%u\"",
                  (double)llabs(view->across.to - view->across.from) /
                      (double)llabs(view->down.to - view->down.from),
                  view->roomy_zoom);
    write_side(html, "across", &view->across);
    write_side(html, "down", &view->down);
    buffer_puts(html, ">\n");
    write_steps(&drawing, &view->across, write_line);
    write_steps(&drawing, &view->down, write_line);
    for (; zones < scene->zones.count && writer_has_room(writer); zones++) {
        write_zone(&drawing, &scene->zones.items[zones]);
    }
    write_paths(&drawing, scene);
    for (; objects < scene->objects.count && writer_has_room(writer); objects++) {
        write_object(&drawing, &scene->objects.items[objects]);
    }
    buffer_puts(html,
                "<svg class=\"pin\" display=\"none\"><path d=\"M-9 0H9M0-9V9\"/></svg></svg>\n");
    write_ruler(&drawing, "down", &view->down);
    write_ruler(&drawing, "across", &view->across);
    buffer_puts(html, "</div></div>\n");
    writer_leave_out(writer, scene->zones.count - zones, "zone");
    writer_leave_out(writer, scene->objects.count - objects, "object");
}
