#include "preview/level_map.h"

#include "base/text.h"
#include "preview/level_view.h"

enum {
    /* In world units. */
    SHORTEST_SIDE = 1000,
    SHORTEST_ZOOMED_LENGTH = 1000,
    /* The style sheet has a rule for each power of two up to this. */
    LARGEST_ZOOM = 256,
    /* A side is at least this part of the longest. */
    THINNEST_PART = 32,
    MOST_GRID_LINES = 9,
    /* With more side by side in the window, there is no room for labels. */
    MOST_LABELLED_ZONES = 10,
};

static int64_t length_along(const Scene *scene, WorldAxis axis) {
    return coordinate(scene->high, axis) - coordinate(scene->low, axis);
}

static ViewSide side_along(const Scene *scene, WorldAxis axis, int64_t longest, bool descends) {
    int64_t lack = MAX(SHORTEST_SIDE, longest / THINNEST_PART) - length_along(scene, axis);
    int64_t low = coordinate(scene->low, axis) - MAX(lack, 0) / 2;
    int64_t high = coordinate(scene->high, axis) + MAX(lack, 0) / 2;
    return (ViewSide){axis, descends ? high : low, descends ? low : high};
}

/* 1, 2 or 5 times a power of ten. */
static int64_t grid_step_for(int64_t length) {
    static const int64_t factors[] = {1, 2, 5};
    for (int64_t power = 100;; power *= 10) {
        for (size_t i = 0; i < COUNT_OF(factors); i++) {
            if (length <= MOST_GRID_LINES * power * factors[i]) {
                return power * factors[i];
            }
        }
    }
}

static unsigned roomy_zoom(const Scene *scene, int64_t longest, unsigned largest) {
    int64_t sum = 0;
    for (size_t i = 0; i < scene->zones.count; i++) {
        WorldPoint size = scene->zones.items[i].zone.size;
        sum += MAX(MAX(size.x, size.y), size.z);
    }
    unsigned zoom = 1;
    while (zoom < largest &&
           longest / zoom > MOST_LABELLED_ZONES * (sum / (int64_t)MAX(scene->zones.count, 1))) {
        zoom *= 2;
    }
    return zoom;
}

/* Radio buttons, so that the style sheet alone can zoom. */
static void write_zoom(Buffer *html, unsigned largest) {
    for (unsigned zoom = 1; zoom <= largest; zoom *= 2) {
        buffer_printf(html,
                      "<input class=\"zoom\" type=\"radio\" name=\"zoom\" id=\"zoom-%u\"%s>"
                      "<label for=\"zoom-%u\">%u&times;</label>",
                      zoom, zoom == 1 ? " checked" : "", zoom, zoom);
    }
    buffer_puts(html, "\n");
}

/* The level's longer way runs to the right in both views. The way ahead is towards smaller z. */
static void write_views(Writer *writer, const Scene *scene) {
    Buffer *html = &writer->html;
    bool runs_along_z = length_along(scene, AXIS_Z) > length_along(scene, AXIS_X);
    WorldAxis along = runs_along_z ? AXIS_Z : AXIS_X;
    int64_t longest =
        MAX(MAX(length_along(scene, along), length_along(scene, AXIS_Y)), SHORTEST_SIDE);
    View view = {.across = side_along(scene, along, longest, runs_along_z),
                 .down = side_along(scene, runs_along_z ? AXIS_X : AXIS_Z, longest, false),
                 .grid_step = grid_step_for(longest),
                 .largest_zoom = 2,
                 .carries_data = true};
    while (view.largest_zoom < LARGEST_ZOOM &&
           longest / view.largest_zoom / 2 >= SHORTEST_ZOOMED_LENGTH) {
        view.largest_zoom *= 2;
    }
    view.roomy_zoom = roomy_zoom(scene, longest, view.largest_zoom);
    write_zoom(html, view.largest_zoom);
    buffer_puts(
        html,
        "<figure class=\"view\"><figcaption><b>From above</b>, in world units</figcaption>\n");
    view_write(writer, scene, &view);
    view.down = side_along(scene, AXIS_Y, longest, true);
    view.carries_data = false;
    buffer_puts(
        html, "</figure>\n<figure class=\"view\"><figcaption><b>From the side</b></figcaption>\n");
    view_write(writer, scene, &view);
    buffer_puts(html, "</figure>\n");
}

static void write_placing(Writer *writer, const Scene *scene) {
    Buffer *html = &writer->html;
    buffer_puts(html, "<div class=\"controls place\" hidden><output>Click the map for an #object "
                      "line.</output><select aria-label=\"What to place\">"
                      "<option value=\"\">Like the nearest object</option>");
    for (size_t i = 0; i < scene->kinds.count; i++) {
        buffer_printf(html, "<option>%s</option>", html_text(writer->arena, scene->kinds.items[i]));
    }
    buffer_puts(html, "</select><input readonly aria-label=\"The line for a recipe\">"
                      "<button disabled>Copy</button></div>\n");
}

static void write_legend(Writer *writer) {
    buffer_printf(
        &writer->html,
        "<ul class=\"legend\"><li class=\"zone\">zone</li><li class=\"camera\">camera "
        "path</li><li class=\"object\">object and its path</li><li class=\"player\">"
        "player</li>%s<li class=\"error\">error</li><li class=\"warning\">warning</li></ul>\n",
        writer->subject->before ? "<li class=\"added\">added or changed</li>"
                                  "<li class=\"removed\">former place</li>"
                                : "");
}

/* Without a script or a pointer, this is where the coordinates can be read. */
static void write_table(Writer *writer, const Scene *scene) {
    Buffer *html = &writer->html;
    Arena *arena = writer->arena;
    buffer_puts(html,
                "<details><summary>The objects as a table</summary><table class=\"objects\">\n"
                "<tr><th>Id<th>Program<th>Subtype<th>At<th>Zone\n");
    for (size_t i = 0; i < scene->objects.count && writer_has_room(writer); i++) {
        const SceneObject *object = &scene->objects.items[i];
        const Entity *entity = object->entity;
        if (!object->is_former) {
            buffer_printf(html, "<tr class=\"item%s\"><td>%u<td>%s<td>%u<td>%s<td>%s\n",
                          marks_class(arena, &object->marks), (unsigned)entity->id,
                          html_text(arena, object->program), (unsigned)entity->subtype,
                          world_text(arena, entity->path.items[0]),
                          html_text(arena, eid_name(object->zone).text));
        }
    }
    buffer_puts(html, "</table></details>\n");
}

bool level_map_write(Writer *writer) {
    Scene scene = scene_of(writer);
    if (scene.zones.count == 0) {
        return false;
    }
    buffer_puts(&writer->html, "<h2>Map</h2>\n<article id=\"level\">");
    write_views(writer, &scene);
    write_placing(writer, &scene);
    write_legend(writer);
    if (scene.objects.count) {
        write_table(writer, &scene);
    }
    buffer_puts(&writer->html, "</article>\n");
    return true;
}
