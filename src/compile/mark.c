#include "compile/mark.h"

#include "check/frame.h"
#include "check/overlap.h"
#include "check/script.h"

void mark_frame(Diag *diag, Game game, const Animation *animation, Frame *frame) {
    size_t errors = diag->error_count;
    size_t warnings = diag->warning_count;
    check_frame(diag, game, animation, frame);
    frame->has_error |= diag->error_count > errors;
    frame->has_warning |= diag->warning_count > warnings;
}

void mark_animations(Diag *diag, Script *script) {
    check_animations(diag, script);
    FramePlaces warned = check_palette_overlap(diag, &script->animations);
    for (size_t i = 0; i < warned.count; i++) {
        Animation *animation = &script->animations.items[warned.items[i].animation];
        animation->frames.items[warned.items[i].frame].has_warning = true;
    }
}
