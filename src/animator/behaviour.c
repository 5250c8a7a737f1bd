#include "animator/behaviour.h"

#include "base/text.h"

#include <stdlib.h>

enum {
    USUAL_WAIT = 3,
    FULL_SCALE = 4096,
    /* A sprite is 400 units wide at full scale, so this makes 32 texels 300 units. */
    SCALE_PER_TEXEL = 96,
    /* The same for fragments cut from art, which have 6 units a texel. */
    FRAGMENT_SCALE = SCALE_PER_TEXEL * 400 / 6,
    /* The engine halves the scales once for each so much of x, and keeps 16 bits of them. */
    SCALE_PER_HALVING = 27279,
    MOST_HALVINGS = 3,
};

const Animator *behaviour_animator(const Script *script, const Behaviour *behaviour) {
    for (size_t i = 0; script->animators && i < script->animators->count; i++) {
        if (strcmp(script->animators->items[i].name, behaviour->name) == 0) {
            return &script->animators->items[i];
        }
    }
    return NULL;
}

ShownAnimations behaviour_animations(Arena *arena, const Script *script,
                                     const Behaviour *behaviour) {
    const Animator *animator = behaviour_animator(script, behaviour);
    bool *is_played = ARENA_NEW(arena, bool, script->animations.count);
    for (size_t i = 0; animator && i < animator->bodies.count; i++) {
        const Body *body = &animator->bodies.items[i];
        for (size_t k = 0; k < body->states.count; k++) {
            if (body->states.items[k].animation != NO_ANIMATION) {
                is_played[body->states.items[k].animation] = true;
            }
        }
    }
    ShownAnimations shown = {0};
    for (size_t i = 0; i < script->animations.count; i++) {
        const Animation *animation = &script->animations.items[i];
        if (animator ? is_played[i] : strcmp(animation->name, behaviour->name) == 0) {
            *ARRAY_PUSH(arena, &shown) = animation;
        }
    }
    return shown;
}

typedef struct {
    int width, height;
} Size;

static int texels_between(Point a, Point b) {
    return MAX(abs(a.x - b.x), abs(a.y - b.y)) + 1;
}

/* A texture may lie turned in its page. */
static Size shown_size(const Texture *texture) {
    Point corners[CORNER_COUNT];
    texture_corners(texture, corners);
    return (Size){texels_between(corners[TOP_LEFT], corners[TOP_RIGHT]),
                  texels_between(corners[TOP_LEFT], corners[BOTTOM_LEFT])};
}

static int32_t scaled(const Behaviour *behaviour, int scale) {
    int64_t percent = behaviour->scale.is_given ? behaviour->scale.value : 100;
    return (int32_t)((scale * percent + 50) / 100);
}

Scales behaviour_scales(const Behaviour *behaviour, const Animation *animation, size_t frame) {
    if (animation->type == ANIMATION_SPRITE) {
        Size size = shown_size(&animation->frames.items[frame].texture);
        return (Scales){scaled(behaviour, size.width * SCALE_PER_TEXEL),
                        scaled(behaviour, size.height * SCALE_PER_TEXEL)};
    }
    int32_t scale =
        scaled(behaviour, animation->type == ANIMATION_FRAGMENTS ? FRAGMENT_SCALE : FULL_SCALE);
    return (Scales){scale, scale};
}

unsigned behaviour_ticks(const Behaviour *behaviour, const Animation *animation, size_t frame) {
    if (behaviour->wait.is_given) {
        return (unsigned)behaviour->wait.value;
    }
    uint64_t duration = frame < animation->durations.count ? animation->durations.items[frame] : 0;
    return duration ? (unsigned)MAX((duration * TICKS_PER_SECOND + 500) / 1000, 1) : USUAL_WAIT;
}

static bool check_option(Diag *diag, CheckId check, const char *word, BehaviourOption option,
                         int least, int most, const char *unit) {
    if (option.is_given && (option.value < least || option.value > most)) {
        diag_report(diag, check, option.span, "'%s %lld' is out of range", word,
                    (long long)option.value);
        diag_cure(diag, "give %d to %d %s", least, most, unit);
        return false;
    }
    return true;
}

static void refuse_name(Diag *diag, const Script *script, const Behaviour *behaviour) {
    Suggestion suggestion = {.word = behaviour->name};
    for (size_t i = 0; i < script->animations.count; i++) {
        suggestion_offer(&suggestion, script->animations.items[i].name);
    }
    for (size_t i = 0; script->animators && i < script->animators->count; i++) {
        suggestion_offer(&suggestion, script->animators->items[i].name);
    }
    diag_report(diag, CHECK_UNKNOWN_NAME, behaviour->name_span,
                "there is no animation or animator '%s'", behaviour->name);
    if (suggestion.best) {
        diag_cure(diag, "did you mean '%s'?", suggestion.best);
    } else {
        diag_cure(diag, "name a #sprite, #fraganim or #animator of this script");
    }
}

static void check_animation(Diag *diag, const Behaviour *behaviour, const Animation *animation,
                            bool has_errors) {
    if (animation->type != ANIMATION_SPRITE && animation->type != ANIMATION_FRAGMENTS) {
        diag_report(diag, CHECK_BEHAVIOR, behaviour->name_span,
                    "'%s' is a %s record, which a behaviour cannot play", behaviour->name,
                    animation_type_name(animation->type));
        diag_cure(diag, "name a #sprite, #fraganim or #animator");
    } else if (!animation_frame_count(animation) && !has_errors) {
        diag_report(diag, CHECK_BEHAVIOR, behaviour->name_span, "'%s' has no frame to show",
                    behaviour->name);
        diag_cure(diag, "give it an #image line");
    }
}

static bool engine_can_draw(Scales scales) {
    int halvings = scales.x / SCALE_PER_HALVING;
    return halvings <= MOST_HALVINGS && scales.y >> halvings <= INT16_MAX;
}

static bool all_can_be_drawn(const Behaviour *behaviour, const ShownAnimations *shown) {
    for (size_t i = 0; i < shown->count; i++) {
        for (size_t k = 0; k < animation_frame_count(shown->items[i]); k++) {
            if (!engine_can_draw(behaviour_scales(behaviour, shown->items[i], k))) {
                return false;
            }
        }
    }
    return true;
}

static void check_size(Diag *diag, const Behaviour *behaviour, const ShownAnimations *shown) {
    if (all_can_be_drawn(behaviour, shown)) {
        return;
    }
    /* What can be drawn is no single range, so this only finds a scale that works. */
    Behaviour smaller = *behaviour;
    smaller.scale = (BehaviourOption){true, behaviour->scale.value, behaviour->span};
    while (smaller.scale.value > 1 && !all_can_be_drawn(&smaller, shown)) {
        smaller.scale.value = smaller.scale.value * 9 / 10;
    }
    diag_report(diag, CHECK_RANGE,
                behaviour->scale.is_given ? behaviour->scale.span : behaviour->name_span,
                "'%s' would be too large for the engine to draw", behaviour->name);
    diag_cure(diag, "give a smaller scale, such as %d", (int)MAX(smaller.scale.value, 1));
}

/* After other errors an animator or art may be missing that the script does have. */
static void check_behaviour(Diag *diag, const Script *script, const Behaviour *behaviour,
                            bool has_errors) {
    const Animator *animator = behaviour_animator(script, behaviour);
    ShownAnimations shown = behaviour_animations(diag->arena, script, behaviour);
    if (!animator && shown.count) {
        check_animation(diag, behaviour, shown.items[0], has_errors);
    } else if (!animator && !(has_errors && script->animators)) {
        refuse_name(diag, script, behaviour);
    }
    if (check_option(diag, CHECK_RANGE, "scale", behaviour->scale, 1, LIMIT_SCALE_PERCENT,
                     "per cent") &&
        !has_errors) {
        check_size(diag, behaviour, &shown);
    }
    if (animator && behaviour->wait.is_given) {
        diag_report(diag, CHECK_BEHAVIOR, behaviour->wait.span,
                    "'%s' is an animator, whose states have their own waits", behaviour->name);
        diag_cure(diag, "put 'wait' on its #state lines");
    } else {
        check_option(diag, CHECK_WAIT, "wait", behaviour->wait, 1, LONGEST_WAIT, "ticks of 1/30 s");
    }
    if (behaviour->kind == BEHAVIOUR_DECORATION && behaviour->gives.is_given) {
        diag_report(diag, CHECK_BEHAVIOR, behaviour->gives.span, "a decoration gives nothing");
        diag_cure(diag, "make it a pickup, or leave 'gives' out");
    } else {
        check_option(diag, CHECK_RANGE, "gives", behaviour->gives, 0, LIMIT_FRUIT, "fruit");
    }
}

static void note_stretched_art(Diag *diag, const Animation *animation) {
    for (size_t i = 0; animation->type == ANIMATION_SPRITE && i < animation->frames.count; i++) {
        const Frame *frame = &animation->frames.items[i];
        Size size = frame->written ? (Size){0} : shown_size(&frame->texture);
        if (size.width != size.height) {
            diag_report(diag, CHECK_STRETCHED, animation->span,
                        "the game draws a sprite square, so it will stretch these %d by %d texels",
                        size.width, size.height);
            diag_cure(diag, "add '#behavior decoration %s', or have code set scalex and scaley",
                      animation->name);
            return;
        }
    }
}

void behaviours_check(Diag *diag, const Script *script) {
    const BehaviourList *list = &script->behaviours;
    bool has_errors = diag->error_count > 0;
    bool has_code = list->count || script->animators || script->code_span.source;
    for (size_t i = 0; !has_code && !has_errors && i < script->animations.count; i++) {
        note_stretched_art(diag, &script->animations.items[i]);
    }
    for (size_t i = 0; i < MIN(list->count, (size_t)LIMIT_BEHAVIOURS); i++) {
        check_behaviour(diag, script, &list->items[i], has_errors);
    }
    if (list->count > LIMIT_BEHAVIOURS) {
        diag_report(diag, CHECK_LIMIT, list->items[LIMIT_BEHAVIOURS].span,
                    "a script can have at most %d behaviours", LIMIT_BEHAVIOURS);
        diag_cure(diag, "share them among several scripts");
    }
    if (list->count && script->game != GAME_CRASH1) {
        diag_report(diag, CHECK_UNCONFIRMED, list->items[0].span,
                    "the code of a behaviour is unconfirmed for %s", game_info(script->game)->name);
        diag_cure(diag, "it follows Crash 1's rules; try it, then add '#allow unconfirmed'");
    }
}
