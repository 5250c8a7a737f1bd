/* A script's statements, all but those of animators. */
#include "base/limits.h"
#include "base/path.h"
#include "base/text.h"
#include "lower/art.h"
#include "lower/frame.h"
#include "lower/lower.h"
#include "lower/strings.h"

typedef struct {
    size_t text;
    const char *font;
    Span span;
} FontUse;

typedef struct {
    Run *run;
    Diag *diag;
    Script *script;
    Map names;
    ARRAY_OF(FontUse) font_uses;
    /* The animation that frames now belong to, or NULL. */
    Animation *open;
    /* Frames without a home have drawn their one message. */
    bool has_reported_stray;
} Lowering;

static void register_name(Lowering *lowering, const Statement *statement, Animation *animation) {
    const AnimationList *list = &lowering->script->animations;
    size_t number = list->count - 1;
    size_t first =
        map_keep_first(&lowering->names, animation->name, strlen(animation->name), number);
    if (first != number) {
        bool is_gooc = statement->language == LANGUAGE_GOOC;
        diag_report_as(lowering->diag, is_gooc ? SEVERITY_WARNING : SEVERITY_ERROR,
                       CHECK_DUPLICATE_NAME, animation->span, "there already is an animation '%s'",
                       animation->name);
        diag_cure(lowering->diag, "rename one%s", is_gooc ? "; code only reaches the first" : "");
        diag_note(lowering->diag, list->items[first].span, "the first is here");
    }
}

static void lower_vertex(Line *line, Animation *animation, const GameInfo *game) {
    const AnimationNode *node = &line->statement->animation;
    bool has_model = is_given(node->model);
    size_t next = 0;
    if (!game->vertex_names_model) {
        line_refuse(line, node->model, "names a model, which this game's #anim does not");
    }
    animation->vertex.has_model = has_model;
    animation->vertex.model = (Eid)node->model.number;
    animation->vertex.frame_count = (uint16_t)line_number(line, node->count, CHECK_RANGE,
                                                          "the number of frames", 0, UINT16_MAX);
    if (game->vertex_interpolates) {
        /* In the long form, a larger value could not be told from the short form's EID. */
        animation->vertex.interpolate = (uint32_t)line_needed_number(
            line, operand_at(&node->rest, next++), "interpolate", 0, has_model ? 1 : UINT32_MAX);
    }
    if (has_model) {
        animation->vertex.number = (uint32_t)line_needed_number(
            line, operand_at(&node->rest, next++), "the last number", 0, UINT32_MAX);
    }
    line_refuse_surplus(line, operand_at(&node->rest, next));
    if (line->is_broken && !line->statement->is_broken) {
        diag_cure(line->diag, "%s takes #anim NAME [ENTRY] %s; -g or #game picks the game",
                  game->name,
                  game->vertex_names_model    ? "[MODEL] frames interpolate number"
                  : game->vertex_interpolates ? "frames interpolate"
                                              : "frames");
    }
}

static void lower_text(Lowering *lowering, Line *line, Animation *animation) {
    const AnimationNode *node = &line->statement->animation;
    Arena *arena = lowering->diag->arena;
    if (line->statement->language == LANGUAGE_GOOC) {
        line_refuse(line, node->font_offset, "is no font's name");
    }
    animation->text.font = NO_ANIMATION;
    animation->text.font_offset = (uint32_t)line_number(line, node->font_offset, CHECK_RANGE,
                                                        "the font's offset", 0, UINT32_MAX);
    if (is_given(node->font)) {
        *ARRAY_PUSH(arena, &lowering->font_uses) = (FontUse){
            lowering->script->animations.count - 1, node->font.text, line_span(line, node->font)};
    }
    for (size_t i = 0; i < node->rest.count; i++) {
        *ARRAY_PUSH(arena, &animation->text.strings) = lower_game_text(line, node->rest.items[i]);
    }
}

/* Art is cut into as many fragments as it needs, so a .spr script may leave the count to it. */
static void lower_fragment_count(Line *line, Animation *animation) {
    const AnimationNode *node = &line->statement->animation;
    const char *what = "the number of fragments in a frame";
    line_require(line, is_given(node->count) || line->statement->language == LANGUAGE_SPR, what);
    if (is_given(node->count)) {
        animation->fragments_per_frame =
            (uint32_t)line_number(line, node->count, CHECK_FRAG_COUNT, what, 1, UINT16_MAX);
    }
    animation->has_gooc_count = is_given(node->miscounted);
    if (animation->fragments_per_frame != 1) {
        line_refuse(line, node->miscounted, "only goes with a count of 1");
    }
}

static void lower_animation(Lowering *lowering, Line *line) {
    static const AnimationType types[] = {
        [DIRECTIVE_ANIM] = ANIMATION_VERTEX,        [DIRECTIVE_SPRITE] = ANIMATION_SPRITE,
        [DIRECTIVE_FONT] = ANIMATION_FONT,          [DIRECTIVE_TEXT] = ANIMATION_TEXT,
        [DIRECTIVE_FRAGANIM] = ANIMATION_FRAGMENTS, [DIRECTIVE_RAW] = ANIMATION_RAW};
    AnimationType type = types[line->statement->directive];
    const AnimationNode *node = &line->statement->animation;
    Animation *animation = ARRAY_PUSH(lowering->diag->arena, &lowering->script->animations);
    animation->type = type;
    animation->name = is_given(node->name) ? node->name.text : "";
    animation->span = line_span(line, node->name);
    if (*animation->name) {
        register_name(lowering, line->statement, animation);
    }
    if (type == ANIMATION_RAW) {
        Buffer bytes = {.arena = line->diag->arena};
        for (size_t i = 0; i < node->rest.count && is_given(node->rest.items[i]); i++) {
            lower_hex_bytes(line, node->rest.items[i], &bytes);
        }
        animation->raw = buffer_bytes(&bytes);
    } else {
        animation->eid = operand_eid(node->eid);
        animation->eid_span = line_span(line, node->eid);
    }
    if (type == ANIMATION_VERTEX) {
        lower_vertex(line, animation, game_info(lowering->script->game));
    } else if (type == ANIMATION_TEXT) {
        lower_text(lowering, line, animation);
    } else if (type == ANIMATION_FRAGMENTS) {
        lower_fragment_count(line, animation);
    }
    animation->has_error = line->has_failed;
    lowering->open = animation;
    lowering->has_reported_stray = false;
}

static void lower_gool(Line *line, Script *script) {
    const GoolNode *node = &line->statement->gool;
    if (script->has_name) {
        diag_report(line->diag, CHECK_ENTRY_NAME, line->statement->word,
                    "a script can only name one entry");
        diag_cure(line->diag, "remove this #gool, or move it to a script of its own");
        diag_note(line->diag, script->name_span, "the first #gool is here");
        return;
    }
    script->has_name = true;
    script->eid = is_given(node->eid) ? operand_eid(node->eid) : line_bare_eid(line, node->name);
    script->name_span = line_span(line, is_given(node->eid) ? node->eid : node->name);
    script->id = (uint32_t)line_number(line, node->id, CHECK_RANGE, "the program id", 0,
                                       game_info(script->game)->program_count - 1);
    script->category =
        (uint32_t)line_number(line, node->category, CHECK_RANGE, "the category", 0, 0xFFFFFF);
}

static void report_stray(Lowering *lowering, const Statement *statement, const char *home) {
    const char *name = directive_info(statement->directive)->name;
    if (!lowering->has_reported_stray) {
        diag_report(lowering->diag, CHECK_SYNTAX, statement->word, "#%s is not under a %s", name,
                    home);
        diag_cure(lowering->diag,
                  "put a %s line above it; #tex goes with #sprite, #char with #font "
                  "and #frag with #fraganim",
                  home);
    }
    lowering->has_reported_stray = true;
    if (lowering->open) {
        lowering->open->has_error = true;
    }
}

static void add_frame(Lowering *lowering, const Statement *statement, AnimationType type,
                      const char *home) {
    if (lowering->open && lowering->open->type == type) {
        Frame *frame = ARRAY_PUSH(lowering->diag->arena, &lowering->open->frames);
        lower_frame(lowering->diag, statement, lowering->script->game, frame);
    } else {
        report_stray(lowering, statement, home);
    }
}

static void add_image(Lowering *lowering, Line *line) {
    Script *script = lowering->script;
    if (!lowering->open || !animation_has_page(lowering->open)) {
        report_stray(lowering, line->statement, "#sprite, #font or #fraganim");
        return;
    }
    if (script->images.count == LIMIT_IMAGE_LINES) {
        diag_report(line->diag, CHECK_LIMIT, line->statement->word, "more than %d #image lines",
                    LIMIT_IMAGE_LINES);
        diag_cure(line->diag, "that is more than an entry holds; split the script");
        line->has_failed = true;
    }
    ImageLine image = lower_image(line, lowering->run);
    image.animation = script->animations.count - 1;
    image.position = lowering->open->frames.count;
    if (!line->has_failed) {
        *ARRAY_PUSH(line->diag->arena, &script->images) = image;
    }
    lowering->open->has_error |= line->has_failed;
}

static void add_free(Line *line, Script *script) {
    FreeLine area = lower_free(line);
    if (!line->has_failed) {
        *ARRAY_PUSH(line->diag->arena, &script->free_areas) = area;
    }
}

static BehaviourOption lower_option(const Line *line, Operand number) {
    return (BehaviourOption){is_given(number), number.number, line_span(line, number)};
}

static void add_behaviour(const Line *line, Script *script) {
    const BehaviourNode *node = &line->statement->behaviour;
    if (!line->has_failed) {
        *ARRAY_PUSH(line->diag->arena, &script->behaviours) =
            (Behaviour){.kind = node->kind,
                        .name = node->name.text,
                        .span = line->statement->span,
                        .name_span = line_span(line, node->name),
                        .scale = lower_option(line, node->scale),
                        .wait = lower_option(line, node->wait),
                        .gives = lower_option(line, node->gives)};
    }
}

/* Code and animators are lowered apart; here only their first place is noted. */
static void pass_over(Lowering *lowering, const Statement *statement) {
    Script *script = lowering->script;
    Span *first =
        statement->language == LANGUAGE_GOOC ? &script->code_span : &script->animator_span;
    /* A header that gooc generated only names another object's parts. */
    if (!first->source && !path_has_extension(statement->word.source->path, ".gooh")) {
        *first = statement->word;
    }
    lowering->open = NULL;
}

static void lower_statement(Lowering *lowering, const Statement *statement) {
    Line line = line_of(lowering->diag, statement);
    switch (statement->directive) {
    case DIRECTIVE_TEX:
        add_frame(lowering, statement, ANIMATION_SPRITE, "#sprite");
        break;
    case DIRECTIVE_CHAR:
        add_frame(lowering, statement, ANIMATION_FONT, "#font");
        break;
    case DIRECTIVE_FRAG:
        add_frame(lowering, statement, ANIMATION_FRAGMENTS, "#fraganim");
        break;
    case DIRECTIVE_ANIM:
    case DIRECTIVE_SPRITE:
    case DIRECTIVE_FONT:
    case DIRECTIVE_TEXT:
    case DIRECTIVE_FRAGANIM:
    case DIRECTIVE_RAW:
        lower_animation(lowering, &line);
        break;
    case DIRECTIVE_GOOL:
        lower_gool(&line, lowering->script);
        break;
    case DIRECTIVE_IMAGE:
        add_image(lowering, &line);
        break;
    case DIRECTIVE_FREE:
        add_free(&line, lowering->script);
        break;
    case DIRECTIVE_BEHAVIOR:
    case DIRECTIVE_BEHAVIOUR:
        add_behaviour(&line, lowering->script);
        break;
    case DIRECTIVE_UNKNOWN:
        /* It may have been a header or a frame, so neither lack is worth a second message. */
        lowering->has_reported_stray = true;
        if (lowering->open) {
            lowering->open->has_error = true;
        }
        break;
    default:
        pass_over(lowering, statement);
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

static void link_fonts(Lowering *lowering) {
    AnimationList *list = &lowering->script->animations;
    for (size_t i = 0; i < lowering->font_uses.count; i++) {
        const FontUse *use = &lowering->font_uses.items[i];
        size_t font;
        if (map_find(&lowering->names, use->font, strlen(use->font), &font) &&
            list->items[font].type == ANIMATION_FONT) {
            list->items[use->text].text.font = font;
        } else {
            report_unknown_font(lowering->diag, list, use);
        }
    }
}

/* Frames are large, so their array is sized once and not grown. */
static void reserve_frames(Lowering *lowering, const Tree *tree, size_t first) {
    size_t end = first;
    while (end < tree->statements.count &&
           directive_is_frame(tree->statements.items[end]->directive)) {
        end++;
    }
    ARRAY_RESERVE(lowering->diag->arena, &lowering->open->frames, end - first);
}

void lower_script(Run *run, const Tree *tree, Script *script) {
    Lowering lowering = {
        .run = run, .diag = run->diag, .script = script, .names.arena = run->arena};
    for (size_t i = 0; i < tree->statements.count; i++) {
        lower_statement(&lowering, tree->statements.items[i]);
        if (lowering.open && lowering.open->frames.capacity == 0) {
            reserve_frames(&lowering, tree, i + 1);
        }
    }
    link_fonts(&lowering);
    script->span = tree->span;
    script->is_conditional = tree->is_conditional;
    script->allowed = check_set_union(run->diag->allowed, *tree->span.source->waivers);
}
