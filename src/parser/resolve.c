#include "parser/resolve.h"

#include "base/limits.h"
#include "base/map.h"
#include "base/path.h"
#include "base/text.h"
#include "parser/art_lines.h"
#include "parser/cursor.h"
#include "parser/frame_line.h"
#include "parser/strings.h"

typedef struct {
    size_t text;
    const char *font;
    Span span;
} FontUse;

typedef struct {
    Diag *diag;
    Script *script;
    Map names;
    ARRAY_OF(FontUse) font_uses;
    /* The animation that frames now belong to, or NULL. */
    Animation *open;
    /* Frames without a home have drawn their one message. */
    bool has_reported_stray;
} Resolver;

static void register_name(Resolver *resolver, const Statement *statement, Animation *animation) {
    const AnimationList *list = &resolver->script->animations;
    size_t number = list->count - 1;
    size_t first =
        map_keep_first(&resolver->names, animation->name, strlen(animation->name), number);
    if (first != number) {
        bool is_gooc = statement->language == LANGUAGE_GOOC;
        diag_report_as(resolver->diag, is_gooc ? SEVERITY_WARNING : SEVERITY_ERROR,
                       CHECK_DUPLICATE_NAME, animation->span, "there already is an animation '%s'",
                       animation->name);
        diag_cure(resolver->diag, "rename one%s", is_gooc ? "; code only reaches the first" : "");
        diag_note(resolver->diag, list->items[first].span, "the first is here");
    }
}

static Animation *begin_animation(Resolver *resolver, Cursor *cursor, AnimationType type) {
    Animation *animation = ARRAY_PUSH(resolver->diag->arena, &resolver->script->animations);
    animation->type = type;
    animation->name = cursor_name(cursor, "the animation's name");
    animation->span = cursor_span(cursor);
    if (*animation->name) {
        register_name(resolver, cursor->statement, animation);
    }
    resolver->open = animation;
    resolver->has_reported_stray = false;
    return animation;
}

static void read_eid(Cursor *cursor, Animation *animation, const char *what) {
    animation->eid = cursor_eid(cursor, what);
    animation->eid_span = cursor_span(cursor);
}

static void read_vertex(Cursor *cursor, Animation *animation, const GameInfo *game) {
    Diag *diag = cursor->diag;
    size_t errors = diag->error_count;
    read_eid(cursor, animation, "the animation entry");
    animation->vertex.has_model = game->vertex_names_model && cursor_sees(cursor, TOKEN_EID);
    if (animation->vertex.has_model) {
        animation->vertex.model = cursor_eid(cursor, "the model");
    }
    animation->vertex.frame_count =
        (uint16_t)cursor_number(cursor, CHECK_RANGE, "the number of frames", 0, UINT16_MAX);
    if (game->vertex_interpolates) {
        /* In the long form, a larger value could not be told from the short form's EID. */
        animation->vertex.interpolate = (uint32_t)cursor_number(
            cursor, CHECK_RANGE, "interpolate", 0, animation->vertex.has_model ? 1 : UINT32_MAX);
    }
    if (animation->vertex.has_model) {
        animation->vertex.number =
            (uint32_t)cursor_number(cursor, CHECK_RANGE, "the last number", 0, UINT32_MAX);
    }
    cursor_finish(cursor);
    if (cursor->is_lost && diag->error_count > errors) {
        diag_cure(diag, "%s takes #anim NAME [ENTRY] %s; -g or #game picks the game", game->name,
                  game->vertex_names_model    ? "[MODEL] frames interpolate number"
                  : game->vertex_interpolates ? "frames interpolate"
                                              : "frames");
    }
}

static void read_text(Resolver *resolver, Cursor *cursor, Animation *animation) {
    Arena *arena = resolver->diag->arena;
    animation->text.font = NO_ANIMATION;
    if (cursor->statement->language == LANGUAGE_SPR && cursor_sees(cursor, TOKEN_NUMBER)) {
        animation->text.font_offset =
            (uint32_t)cursor_number(cursor, CHECK_RANGE, "the font's offset", 0, UINT32_MAX);
    } else {
        const char *font = cursor_name(cursor, "the font's name");
        if (*font) {
            *ARRAY_PUSH(arena, &resolver->font_uses) =
                (FontUse){resolver->script->animations.count - 1, font, cursor_span(cursor)};
        }
    }
    read_eid(cursor, animation, "the page");
    while (cursor_sees(cursor, TOKEN_STRING)) {
        const Token *string = cursor_take(cursor, TOKEN_STRING, "a string");
        *ARRAY_PUSH(arena, &animation->text.strings) =
            read_game_text(resolver->diag, cursor->statement, string);
    }
}

static void read_fragment_count(Cursor *cursor, Animation *animation) {
    const char *what = "the number of fragments in a frame";
    int64_t count = cursor_number(cursor, CHECK_FRAG_COUNT, what, 1, UINT16_MAX);
    animation->fragments_per_frame = (uint32_t)count;
    if (count == 1 && cursor->statement->language == LANGUAGE_SPR) {
        animation->has_gooc_count = cursor_take_word(cursor, "miscounted");
    }
}

static void read_raw(Cursor *cursor, Animation *animation) {
    Buffer bytes = {.arena = cursor->diag->arena};
    do {
        const Token *string = cursor_take(cursor, TOKEN_STRING, "the bytes");
        if (string) {
            read_hex_bytes(cursor->diag, cursor->statement, string, &bytes);
        }
    } while (cursor_sees(cursor, TOKEN_STRING));
    animation->raw = buffer_bytes(&bytes);
}

static void read_animation(Resolver *resolver, const Statement *statement, AnimationType type) {
    Cursor cursor = cursor_on(resolver->diag, statement);
    Animation *animation = begin_animation(resolver, &cursor, type);
    if (type == ANIMATION_VERTEX) {
        read_vertex(&cursor, animation, game_info(resolver->script->game));
    } else if (type == ANIMATION_TEXT) {
        read_text(resolver, &cursor, animation);
    } else if (type == ANIMATION_RAW) {
        read_raw(&cursor, animation);
    } else {
        read_eid(&cursor, animation, "the page");
    }
    /* Art is cut into as many fragments as it needs, so the count may be left to it. */
    if (type == ANIMATION_FRAGMENTS &&
        (statement->language == LANGUAGE_GOOC || cursor_has_more(&cursor))) {
        read_fragment_count(&cursor, animation);
    }
    animation->has_error = !cursor_finish(&cursor);
}

static void read_gool(Resolver *resolver, const Statement *statement) {
    Diag *diag = resolver->diag;
    Script *script = resolver->script;
    Cursor cursor = cursor_on(diag, statement);
    if (script->has_name) {
        diag_report(diag, CHECK_ENTRY_NAME, statement->span, "a script can only name one entry");
        diag_cure(diag, "remove this #gool, or move it to a script of its own");
        diag_note(diag, script->name_span, "the first #gool is here");
        return;
    }
    if (cursor_sees(&cursor, TOKEN_EID)) {
        script->eid = cursor_eid(&cursor, "the entry's name");
    } else {
        const char *name = cursor_name(&cursor, "the entry's name");
        if (*name && !eid_parse(name, strlen(name), &script->eid)) {
            diag_report(diag, CHECK_SYNTAX, cursor_span(&cursor), "'%s' is not an entry's name",
                        name);
            diag_cure(diag, "write exactly five of 0-9, a-z, A-Z, _ and !, as in CoinC");
        }
    }
    script->has_name = true;
    script->name_span = cursor_span(&cursor);
    script->id = (uint32_t)cursor_number(&cursor, CHECK_RANGE, "the program id", 0,
                                         game_info(script->game)->program_count - 1);
    script->category = (uint32_t)cursor_number(&cursor, CHECK_RANGE, "the category", 0, 0xFFFFFF);
    cursor_finish(&cursor);
}

static void report_stray(Resolver *resolver, const Statement *statement, const char *home) {
    const char *name = directive_info(statement->directive)->name;
    if (!resolver->has_reported_stray) {
        diag_report(resolver->diag, CHECK_SYNTAX, statement->span, "#%s is not under a %s", name,
                    home);
        diag_cure(resolver->diag,
                  "put a %s line above it; #tex goes with #sprite, #char with #font "
                  "and #frag with #fraganim",
                  home);
    }
    resolver->has_reported_stray = true;
    if (resolver->open) {
        resolver->open->has_error = true;
    }
}

static void read_frame(Resolver *resolver, const Statement *statement, AnimationType type,
                       const char *home) {
    if (resolver->open && resolver->open->type == type) {
        Frame *frame = ARRAY_PUSH(resolver->diag->arena, &resolver->open->frames);
        read_frame_line(resolver->diag, statement, resolver->script->game, frame);
    } else {
        report_stray(resolver, statement, home);
    }
}

static void read_image(Resolver *resolver, const Statement *statement) {
    Script *script = resolver->script;
    ImageLine image;
    if (!resolver->open || !animation_has_page(resolver->open)) {
        report_stray(resolver, statement, "#sprite, #font or #fraganim");
    } else if (script->images.count == LIMIT_IMAGE_LINES) {
        diag_report(resolver->diag, CHECK_LIMIT, statement->span, "more than %d #image lines",
                    LIMIT_IMAGE_LINES);
        diag_cure(resolver->diag, "that is more than an entry holds; split the script");
        resolver->open->has_error = true;
    } else if (read_image_line(resolver->diag, statement, &image)) {
        image.animation = script->animations.count - 1;
        image.position = resolver->open->frames.count;
        *ARRAY_PUSH(resolver->diag->arena, &script->images) = image;
    } else {
        resolver->open->has_error = true;
    }
}

static void read_free(Resolver *resolver, const Statement *statement) {
    FreeLine area;
    if (read_free_line(resolver->diag, statement, &area)) {
        *ARRAY_PUSH(resolver->diag->arena, &resolver->script->free_areas) = area;
    }
}

static void note_code(Resolver *resolver, const Statement *statement) {
    /* A header that gooc generated only names another object's parts. */
    if (!resolver->script->code_span.source &&
        !path_has_extension(statement->span.source->path, ".gooh")) {
        resolver->script->code_span = statement->span;
    }
    resolver->open = NULL;
}

static void read_statement(Resolver *resolver, const Statement *statement) {
    switch (statement->directive) {
    case DIRECTIVE_TEX:
        read_frame(resolver, statement, ANIMATION_SPRITE, "#sprite");
        break;
    case DIRECTIVE_CHAR:
        read_frame(resolver, statement, ANIMATION_FONT, "#font");
        break;
    case DIRECTIVE_FRAG:
        read_frame(resolver, statement, ANIMATION_FRAGMENTS, "#fraganim");
        break;
    case DIRECTIVE_ANIM:
        read_animation(resolver, statement, ANIMATION_VERTEX);
        break;
    case DIRECTIVE_SPRITE:
        read_animation(resolver, statement, ANIMATION_SPRITE);
        break;
    case DIRECTIVE_FONT:
        read_animation(resolver, statement, ANIMATION_FONT);
        break;
    case DIRECTIVE_TEXT:
        read_animation(resolver, statement, ANIMATION_TEXT);
        break;
    case DIRECTIVE_FRAGANIM:
        read_animation(resolver, statement, ANIMATION_FRAGMENTS);
        break;
    case DIRECTIVE_RAW:
        read_animation(resolver, statement, ANIMATION_RAW);
        break;
    case DIRECTIVE_GOOL:
        read_gool(resolver, statement);
        break;
    case DIRECTIVE_IMAGE:
        read_image(resolver, statement);
        break;
    case DIRECTIVE_FREE:
        read_free(resolver, statement);
        break;
    case DIRECTIVE_CODE:
        note_code(resolver, statement);
        break;
    case DIRECTIVE_UNKNOWN:
        /* It may have been a header or a frame, so neither lack is worth a second message. */
        resolver->has_reported_stray = true;
        if (resolver->open) {
            resolver->open->has_error = true;
        }
        break;
    default:
        if (!resolver->script->animator_span.source) {
            resolver->script->animator_span = statement->span;
        }
        *ARRAY_PUSH(resolver->diag->arena, &resolver->script->animator_lines) = statement;
        resolver->open = NULL;
    }
}

static void report_unknown_font(Diag *diag, const AnimationList *list, const FontUse *use) {
    diag_report(diag, CHECK_UNKNOWN_FONT, use->span, "there is no font '%s'", use->font);
    Suggestion suggestion = {.word = use->font};
    for (size_t i = 0; diag->latest && i < list->count; i++) {
        if (list->items[i].type == ANIMATION_FONT) {
            suggestion_offer(&suggestion, list->items[i].name);
        }
    }
    if (suggestion.best) {
        diag_cure(diag, "did you mean '%s'?", suggestion.best);
    } else {
        diag_cure(diag, "define it with #font %s [PAGE]", use->font);
    }
}

static void link_fonts(Resolver *resolver) {
    AnimationList *list = &resolver->script->animations;
    for (size_t i = 0; i < resolver->font_uses.count; i++) {
        const FontUse *use = &resolver->font_uses.items[i];
        size_t font;
        if (map_find(&resolver->names, use->font, strlen(use->font), &font) &&
            list->items[font].type == ANIMATION_FONT) {
            list->items[use->text].text.font = font;
        } else {
            report_unknown_font(resolver->diag, list, use);
        }
    }
}

/* Frames are large, so their array is sized once and not grown. */
static void reserve_frames(Resolver *resolver, const Syntax *syntax, size_t first) {
    size_t end = first;
    while (end < syntax->statements.count &&
           directive_info(syntax->statements.items[end]->directive)->role == ROLE_FRAME) {
        end++;
    }
    ARRAY_RESERVE(resolver->diag->arena, &resolver->open->frames, end - first);
}

void resolve_script(Diag *diag, const Syntax *syntax, Script *script) {
    Resolver resolver = {.diag = diag, .script = script, .names.arena = diag->arena};
    for (size_t i = 0; i < syntax->statements.count; i++) {
        read_statement(&resolver, syntax->statements.items[i]);
        if (resolver.open && resolver.open->frames.capacity == 0) {
            reserve_frames(&resolver, syntax, i + 1);
        }
    }
    link_fonts(&resolver);
    script->is_conditional = syntax->is_conditional;
}
