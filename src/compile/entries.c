#include "compile/entries.h"

#include "animator/code.h"
#include "archive/gool.h"
#include "check/layout.h"
#include "check/records.h"
#include "check/script.h"
#include "compile/code.h"
#include "compile/mark.h"
#include "emit/item.h"
#include "emit/texture_record.h"

Script script_from_entry(Arena *arena, const Entry *entry, Game game, Span where) {
    GoolHeader header = {0};
    bool has_header = gool_header(entry, &header);
    Bytes item = entry_item(entry, GOOL_ITEM_ANIMATIONS);
    return (Script){.span = where,
                    .dialect = DIALECT_GOOC,
                    .game = game,
                    .has_name = has_header && header.id < game_info(game)->program_count,
                    .eid = entry->eid,
                    .id = header.id,
                    .category = header.category >> 8,
                    .name_span = where,
                    .code_span = gool_has_code(entry) ? where : (Span){0},
                    .animations = item_decode(arena, game, item, where),
                    .item = item};
}

/* Higher is better. With unknown bytes, it is how many bytes are sound textured records. */
typedef size_t Fit;
enum { FIT_BY_SIZE = 1 << 30, FIT_BY_CONTENT };

/* Sizes alone can mislead: two Crash 1 sprites may fill exactly what one Crash 2 sprite does. */
static Fit fit_of(const Entry *entry, Game game) {
    Arena scratch = {0};
    AnimationList list =
        item_decode(&scratch, game, entry_item(entry, GOOL_ITEM_ANIMATIONS), (Span){0});
    Fit fit = FIT_BY_CONTENT;
    size_t sound_bytes = 0;
    bool has_unknown = false;
    for (size_t a = 0; a < list.count; a++) {
        const Animation *animation = &list.items[a];
        bool is_usual = true;
        for (size_t i = 0; i < animation->frames.count; i++) {
            is_usual &= texture_record_is_usual(animation->frames.items[i].texture.record, game);
        }
        fit = is_usual ? fit : FIT_BY_SIZE;
        sound_bytes += is_usual && animation->frames.count ? animation->size : 0;
        has_unknown |= animation->type == ANIMATION_RAW;
    }
    arena_free(&scratch);
    return has_unknown ? sound_bytes : fit;
}

Game entry_game(const Entry *entry) {
    Fit first = fit_of(entry, GAME_CRASH1);
    /* Crash 3 reads all that Crash 2 does, and the same way. */
    Fit later = fit_of(entry, GAME_CRASH3);
    if (entry->type != ENTRY_TYPE_GOOL || first == later) {
        return GAME_UNKNOWN;
    }
    return first > later                         ? GAME_CRASH1
           : fit_of(entry, GAME_CRASH2) == later ? GAME_CRASH2
                                                 : GAME_CRASH3;
}

bool entry_suits_game(Run *run, const Entry *entry, GameChoice game, Span where) {
    Game other = entry_game(entry);
    if (other == GAME_UNKNOWN || fit_of(entry, game.game) >= fit_of(entry, other)) {
        return true;
    }
    diag_report(run->diag, CHECK_GAME, where,
                "the animations of %s have the record sizes of %s, but %s is for %s",
                eid_name(entry->eid).text,
                other == GAME_CRASH2 ? "Crash 2 and 3" : game_info(other)->name, game.reason,
                game_info(game.game)->name);
    diag_cure(run->diag, "compile its script again with -g %d, or correct the game",
              (int)game.game);
    return false;
}

void script_check_records(Diag *diag, Script *script, const PageList *pages) {
    for (size_t a = 0; a < script->animations.count; a++) {
        Animation *animation = &script->animations.items[a];
        for (size_t i = 0; i < animation->frames.count; i++) {
            mark_frame(diag, script->game, animation, &animation->frames.items[i]);
        }
        if (animation->type == ANIMATION_RAW) {
            diag_report(diag, CHECK_UNREAD_BYTES, animation->span,
                        "the %zu bytes from offset %zu are no %s record, so they are not checked",
                        animation->size, animation->offset, game_info(script->game)->name);
            diag_cure(diag, "check the game; 'crashspr decompile' shows the bytes");
        }
    }
    mark_animations(diag, script);
    check_record_use(diag, script, NULL);
    if (pages) {
        check_pages_exist(diag, script, pages, NULL);
    }
}

void entry_check(Run *run, const Entry *entry, Game game, const PageList *pages, Span where) {
    if (entry->type == ENTRY_TYPE_GOOL) {
        Arena scratch = {0};
        Script script = script_from_entry(&scratch, entry, game, where);
        script_check_records(run->diag, &script, pages);
        arena_free(&scratch);
    }
}

static bool fits_entry(Diag *diag, const Script *script, const Entry *existing) {
    EidName name = eid_name(existing->eid);
    GoolHeader header;
    if (!gool_header(existing, &header) || !header.is_program) {
        diag_report(diag, CHECK_ENTRY_NAME, script->has_name ? script->name_span : script->span,
                    "%s is not a GOOL program, so it has no animations to replace", name.text);
        diag_cure(diag, "name the object's main entry, or a new one");
        return false;
    }
    if (script->has_name && script->eid != existing->eid) {
        diag_report(diag, CHECK_ENTRY_NAME, script->name_span,
                    "the script is for %s, but the entry is %s", eid_name(script->eid).text,
                    name.text);
        diag_cure(diag, "use that script's entry, or correct the name after #gool");
        return false;
    }
    if (script->has_name && (script->id != header.id || script->category != header.category >> 8)) {
        diag_report_as(diag, SEVERITY_NOTE, CHECK_ENTRY_NAME, script->name_span,
                       "%s keeps its id %u and category %u; only its animations are replaced",
                       name.text, (unsigned)header.id, (unsigned)(header.category >> 8));
    }
    return true;
}

bool script_into_entry(Run *run, const Script *script, const Entry *existing, Entry *entry) {
    Diag *diag = run->diag;
    size_t errors = diag->error_count;
    if (!fits_entry(diag, script, existing)) {
        return false;
    }
    CheckSet allowed = diag->allowed;
    diag->allowed = check_set_union(allowed, script->allowed);
    Script old = script_from_entry(run->arena, existing, script->game, (Span){0});
    AnimationList records = item_decode(run->arena, script->game, script->item, (Span){0});
    check_layout(diag, &old, &records, script);
    diag->allowed = allowed;
    *entry = entry_with_item(run->arena, existing, GOOL_ITEM_ANIMATIONS, script->item);
    check_entry_size(diag, script, entry->bytes.size - align_up(script->item.size, 4));
    return diag->error_count == errors;
}

bool script_to_entry(Run *run, const Script *script, const Entry *existing, GoolProgram *result) {
    Diag *diag = run->diag;
    GoolHeader header;
    *result = script->program ? *script->program : (GoolProgram){0};
    bool is_whole = script->program || script_makes_code(script);
    /* Nothing can depend on the layout of a program without code, so that is simply rebuilt. */
    if (existing && (!gool_header(existing, &header) || !header.is_program ||
                     (gool_has_code(existing) && !is_whole))) {
        bool is_sound = script_into_entry(run, script, existing, &result->entry);
        if (is_sound) {
            report_skipped_code(diag, SEVERITY_WARNING, script,
                                arena_printf(run->arena, "%s keeps the code that it has",
                                             eid_name(existing->eid).text));
        }
        return is_sound;
    }
    if (existing && script_makes_code(script)) {
        warn_of_foreign_code(diag, script, existing);
    }
    if (script_has_code(script)) {
        return script->program || script_compile_code(run, script, result);
    }
    result->entry = gool_build(run->arena, script->eid, script->id, script->category, script->item);
    return !script_needs_name(diag, script);
}
