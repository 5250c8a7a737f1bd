#include "emit/print.h"

#include "base/map.h"
#include "base/text.h"
#include "emit/print_texture.h"
#include "model/charset.h"
#include "tpage/page.h"

typedef struct {
    Diag *diag;
    const Script *script;
    Dialect dialect;
    const char **names;
    Buffer body;
    /* The waivers without which the text would not compile. */
    CheckSet needed;
} Printer;

static void refuse(Printer *printer, Span span, const char *what) {
    diag_report(printer->diag, CHECK_DIALECT, span, "a %s .gooc script cannot express %s",
                game_info(printer->script->game)->name, what);
    diag_cure(
        printer->diag,
        "write a .spr script, which can; 'compile --into' puts its records into gooc's entry");
}

/* .gooc tolerates a name used twice and .spr does not, so later ones get a suffix there. */
static void choose_names(Printer *printer) {
    const AnimationList *list = &printer->script->animations;
    Arena *arena = printer->diag->arena;
    Map taken = {.arena = arena};
    printer->names = ARENA_NEW(arena, const char *, list->count);
    for (size_t i = 0; i < list->count; i++) {
        printer->names[i] = list->items[i].name;
        map_keep_first(&taken, printer->names[i], strlen(printer->names[i]), i);
    }
    for (size_t i = 0; printer->dialect == DIALECT_SPR && i < list->count; i++) {
        while (map_keep_first(&taken, printer->names[i], strlen(printer->names[i]), i) != i) {
            printer->names[i] = arena_printf(arena, "%s_%zu", printer->names[i], i);
        }
    }
}

static void note_waivers(Printer *printer, const Texture *texture) {
    if (texture_crosses_segment(texture)) {
        check_set_add(&printer->needed, CHECK_SEGMENT);
    }
    if (printer->dialect == DIALECT_SPR &&
        !(texture_side_is_standard(texture->width) && texture_side_is_standard(texture->height))) {
        check_set_add(&printer->needed, CHECK_TEX_SIZE);
    }
}

static void print_frame(Printer *printer, AnimationType type, const Frame *frame) {
    Buffer *out = &printer->body;
    Game game = printer->script->game;
    bool is_gooc = printer->dialect == DIALECT_GOOC;
    const char *obstacle = texture_obstacle(frame, type, game, printer->dialect);
    buffer_puts(out, type == ANIMATION_SPRITE ? "#tex"
                     : type == ANIMATION_FONT ? "#char"
                                              : "#frag");
    if (!obstacle) {
        texture_print_fields(out, frame, game, printer->dialect);
        note_waivers(printer, &frame->texture);
    } else if (is_gooc) {
        refuse(printer, frame->span, obstacle);
    } else {
        texture_print_raw(out, frame, game);
    }
    if (type == ANIMATION_FONT) {
        buffer_printf(out, "  %d %d", is_gooc ? (uint16_t)frame->advance : frame->advance,
                      is_gooc ? (uint16_t)frame->rise : frame->rise);
    } else if (type == ANIMATION_FRAGMENTS) {
        buffer_printf(out, "  %d %d %d %d", frame->x1, frame->y1, frame->x2, frame->y2);
    }
    if (obstacle) {
        buffer_printf(out, " // %s", frame->is_blank ? "blank" : obstacle);
    }
    buffer_u8(out, '\n');
}

static void print_string(Printer *printer, const Animation *animation, const char *text) {
    Buffer *out = &printer->body;
    buffer_u8(out, '"');
    while (*text) {
        uint32_t letter;
        size_t used = charset_decode(text, &letter);
        if (used || *text == '\t') {
            buffer_puts(out, letter == '"' || letter == '\\' ? "\\" : "");
            utf8_append(out, letter);
        } else if (printer->dialect == DIALECT_SPR) {
            buffer_printf(out, "\\x%02X", (uint8_t)*text);
        } else {
            refuse(printer, animation->span,
                   arena_printf(out->arena, "the byte 0x%02X in text", (uint8_t)*text));
            break;
        }
        text += MAX(used, 1);
    }
    buffer_puts(out, "\"\n");
}

static void print_text(Printer *printer, const Animation *animation, size_t number) {
    size_t font = animation->text.font;
    const char *font_name =
        font != NO_ANIMATION
            ? printer->names[font]
            : arena_printf(printer->diag->arena, "%u", (unsigned)animation->text.font_offset);
    if (font == NO_ANIMATION && printer->dialect == DIALECT_GOOC) {
        refuse(printer, animation->span, "a font offset at which no font starts");
    } else if (font > number && printer->dialect == DIALECT_GOOC) {
        refuse(printer, animation->span, "text that comes before its font");
    }
    buffer_printf(&printer->body, "#text %s %s [%s]\n", printer->names[number], font_name,
                  eid_name(animation->eid).text);
    for (size_t i = 0; i < animation->text.strings.count; i++) {
        print_string(printer, animation, animation->text.strings.items[i]);
    }
}

static void print_vertex(Printer *printer, const Animation *animation, const char *name) {
    Buffer *out = &printer->body;
    buffer_printf(out, "#anim %s [%s]", name, eid_name(animation->eid).text);
    if (animation->vertex.has_model) {
        buffer_printf(out, " [%s]", eid_name(animation->vertex.model).text);
    }
    buffer_printf(out, " %u", animation->vertex.frame_count);
    if (game_info(printer->script->game)->vertex_interpolates) {
        buffer_printf(out, " %u", (unsigned)animation->vertex.interpolate);
    }
    if (animation->vertex.has_model) {
        buffer_printf(out, " %u", (unsigned)animation->vertex.number);
    }
    buffer_u8(out, '\n');
}

static void print_raw(Printer *printer, const Animation *animation, const char *name) {
    enum { BYTES_PER_LINE = 32 };
    if (printer->dialect == DIALECT_GOOC) {
        refuse(printer, animation->span, "bytes that are no known record");
        return;
    }
    buffer_printf(&printer->body, "#raw %s\n\"", name);
    for (size_t i = 0; i < animation->raw.size; i++) {
        const char *gap = i == 0 || i % 4 ? "" : i % BYTES_PER_LINE ? " " : "\"\n\"";
        buffer_printf(&printer->body, "%s%02x", gap, animation->raw.data[i]);
    }
    buffer_puts(&printer->body, "\"\n");
}

/* Only #raw can say padding that is not zero, so the text stands above it as a comment. */
static void print_padded_text(Printer *printer, const Animation *animation, size_t number) {
    Printer plain = *printer;
    plain.body = (Buffer){.arena = printer->body.arena};
    print_text(&plain, animation, number);
    buffer_puts(&printer->body, "// To change this text, put these lines in place of the #raw.\n");
    for (const char *line = buffer_text(&plain.body); *line; line += strcspn(line, "\n") + 1) {
        buffer_printf(&printer->body, "// %.*s\n", (int)strcspn(line, "\n"), line);
    }
    print_raw(printer, animation, printer->names[number]);
}

static void print_textured(Printer *printer, const Animation *animation, const char *name) {
    Buffer *out = &printer->body;
    const char *page = arena_string(out->arena, eid_name(animation->eid).text);
    if (animation->type == ANIMATION_FRAGMENTS) {
        const char *count_note =
            printer->dialect == DIALECT_SPR
                ? " miscounted"
                : " // the entry has gooc's frame count, which is one too many";
        buffer_printf(out, "#fraganim %s [%s] %u%s\n", name, page,
                      (unsigned)animation->fragments_per_frame,
                      animation->has_gooc_count ? count_note : "");
    } else {
        buffer_printf(out, "#%s %s [%s]\n", animation_type_name(animation->type), name, page);
    }
    for (size_t i = 0; i < animation->frames.count; i++) {
        print_frame(printer, animation->type, &animation->frames.items[i]);
    }
}

/* gooc itself rejects #game and #allow, so there they become a comment. */
static void print_heading(const Printer *printer, Buffer *out) {
    const Script *script = printer->script;
    bool is_gooc = printer->dialect == DIALECT_GOOC;
    CheckSet waivers =
        is_gooc ? printer->needed : check_set_union(printer->needed, script->allowed);
    buffer_printf(out, is_gooc ? "// Compile with -c %d" : "#game %d", (int)script->game);
    for (CheckId check = 0; check < CHECK_COUNT; check++) {
        if (check_set_has(waivers, check)) {
            buffer_printf(out, is_gooc ? "; crashspr also needs -Wno-%s" : "\n#allow %s",
                          check_info(check)->name);
        }
    }
    buffer_u8(out, '\n');
    if (script->has_name) {
        buffer_printf(out, "#gool %s %u %u\n", eid_name(script->eid).text, (unsigned)script->id,
                      (unsigned)script->category);
    }
}

void script_print(Diag *diag, const Script *script, Dialect dialect, Buffer *out) {
    Printer printer = {
        .diag = diag, .script = script, .dialect = dialect, .body.arena = out->arena};
    choose_names(&printer);
    for (size_t i = 0; i < script->animations.count; i++) {
        const Animation *animation = &script->animations.items[i];
        bool is_vertex = animation->type == ANIMATION_VERTEX;
        bool follows_vertex = i > 0 && animation[-1].type == ANIMATION_VERTEX;
        buffer_puts(&printer.body, is_vertex && follows_vertex ? "" : "\n");
        if (is_vertex) {
            print_vertex(&printer, animation, printer.names[i]);
        } else if (animation->type == ANIMATION_TEXT) {
            (animation->raw.size ? print_padded_text : print_text)(&printer, animation, i);
        } else if (animation->type == ANIMATION_RAW) {
            print_raw(&printer, animation, printer.names[i]);
        } else {
            print_textured(&printer, animation, printer.names[i]);
        }
    }
    print_heading(&printer, out);
    buffer_append(out, printer.body.data, printer.body.size);
}
