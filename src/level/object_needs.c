/* Follows a program's references to all that its objects may need. */
#include "level/object_table.h"

#include "archive/geometry.h"
#include "archive/gool.h"
#include "archive/program.h"
#include "emit/item.h"

typedef struct {
    const LevelEdit *edit;
    WordList names;
} Needs;

/* One program serves many levels, and names what only some of them have. Returns an entry that is
 * new to the list, and else NULL. */
static const Entry *add(Needs *needs, Eid eid) {
    const Member *member = draft_find_present(needs->edit, eid);
    bool is_new = member && words_add(needs->edit->arena, &needs->names, eid);
    return is_new && !member->is_page ? &member->entry : NULL;
}

static void add_model(Needs *needs, Eid eid) {
    const Entry *model = edit_find_entry(needs->edit, eid);
    if (!model || model->type != GEOMETRY_MODEL || !add(needs, eid)) {
        return;
    }
    Arena scratch = {0};
    GeometryTextures textures = {0};
    geometry_textures(&scratch, model, needs->edit->level->game, &textures);
    for (size_t i = 0; i < textures.count; i++) {
        add(needs, textures.items[i].page);
    }
    arena_free(&scratch);
}

/* Each frame names its model, except in Crash 3, where the program's record does. */
static void add_frames(Needs *needs, Eid eid) {
    Game game = needs->edit->level->game;
    size_t model_at = game == GAME_CRASH1 ? 4 : 16;
    const Entry *frames = add(needs, eid);
    for (size_t i = 0; frames && game != GAME_CRASH3 && i < frames->item_count; i++) {
        Bytes frame = entry_item(frames, i);
        if (bytes_hold(frame, model_at, 4)) {
            add_model(needs, get_u32(frame.data + model_at));
        }
    }
}

WordList needs_of_program(const LevelEdit *edit, Eid program) {
    Needs needs = {.edit = edit};
    const Entry *entry = add(&needs, program);
    if (!entry) {
        return needs.names;
    }
    ProgramState state;
    for (size_t i = 0; program_state(entry, i, &state); i++) {
        add(&needs, state.module);
    }
    Arena scratch = {0};
    AnimationList animations = item_decode(&scratch, edit->level->game,
                                           entry_item(entry, GOOL_ITEM_ANIMATIONS), (Span){0});
    for (size_t i = 0; i < animations.count; i++) {
        const Animation *animation = &animations.items[i];
        if (animation_has_page(animation)) {
            add(&needs, animation->eid);
        } else if (animation->type == ANIMATION_VERTEX) {
            add_frames(&needs, animation->eid);
            add_model(&needs, animation->vertex.has_model ? animation->vertex.model : EID_NONE);
        }
    }
    arena_free(&scratch);
    return needs.names;
}
