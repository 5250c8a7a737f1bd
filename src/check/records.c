#include "check/records.h"

#include "base/text.h"
#include "model/charset.h"
#include "model/letters.h"

enum { IDEOGRAPHIC_SPACE = 0xFF, MOST_LETTERS_SHOWN = 12 };

/* The Japanese release has kana in its texts and in none of its fonts, so it has them elsewhere. */
static bool lacks_glyph(const Letter *letter, bool has_own_kana) {
    bool is_space = letter->byte == ' ' || letter->byte == IDEOGRAPHIC_SPACE;
    return letter->glyph ? letter->glyph->is_blank && !is_space
                         : !has_own_kana || letter->byte < 0x80;
}

static void append_letter(Buffer *out, uint8_t byte) {
    uint32_t code_point;
    buffer_u8(out, '\'');
    if (charset_decode((const char[]){(char)byte, 0}, &code_point)) {
        utf8_append(out, code_point);
    } else {
        buffer_printf(out, "\\x%02X", byte);
    }
    buffer_u8(out, '\'');
}

typedef struct {
    bool has[256];
    size_t count;
    Buffer names;
    /* The first string that has one. */
    size_t string;
    bool any_past_the_end, all_have_capitals;
} Missing;

static void add_missing(Missing *missing, const Animation *font, const Letter *letter) {
    size_t capital = (size_t)letter->byte - 'a' + 'A' - FIRST_GLYPH;
    missing->has[letter->byte] = true;
    missing->any_past_the_end |= !letter->glyph;
    missing->all_have_capitals &= letter->byte >= 'a' && letter->byte <= 'z' &&
                                  capital < font->frames.count &&
                                  !font->frames.items[capital].is_blank;
    if (missing->count < MOST_LETTERS_SHOWN) {
        buffer_puts(&missing->names, missing->count ? ", " : "");
        append_letter(&missing->names, letter->byte);
    } else if (missing->count == MOST_LETTERS_SHOWN) {
        buffer_puts(&missing->names, " and more");
    }
    missing->count++;
}

static void check_glyphs(Diag *diag, const Script *script, const Animation *text,
                         bool has_own_kana) {
    const Animation *font = &script->animations.items[text->text.font];
    Missing missing = {.names.arena = diag->arena, .all_have_capitals = true};
    /* An empty font has a message of its own. */
    for (size_t s = 0; font->frames.count && s < text->text.strings.count; s++) {
        Arena scratch = {0};
        LetterList letters = letters_of(&scratch, font, script->game, text->text.strings.items[s]);
        for (size_t i = 0; i < letters.count; i++) {
            if (lacks_glyph(&letters.items[i], has_own_kana) &&
                !missing.has[letters.items[i].byte]) {
                missing.string = missing.count ? missing.string : s;
                add_missing(&missing, font, &letters.items[i]);
            }
        }
        arena_free(&scratch);
    }
    if (missing.count == 0) {
        return;
    }
    diag_report(diag, CHECK_MISSING_GLYPH, text->span,
                "font '%s' has no glyph for %s, which '%s' uses from string %zu on", font->name,
                buffer_text(&missing.names), text->name, missing.string);
    diag_cure(diag, "%s, or the game draws %s",
              missing.all_have_capitals ? "write in capitals"
                                        : "reword the text or give the font what it lacks",
              missing.any_past_the_end ? "whatever lies outside the font" : "a gap");
}

static void check_vertex_form(Diag *diag, Game game, const Animation *animation) {
    if (game_info(game)->vertex_names_model && !animation->vertex.has_model) {
        diag_report(diag, CHECK_SHORT_ANIM, animation->span,
                    "'%s' has the 12 bytes of Crash 2's vertex records, where those of %s have 20",
                    animation->name, game_info(game)->name);
        diag_cure(diag, "name the model too: #anim NAME [ENTRY] [MODEL] frames interpolate number");
    }
}

void check_record_use(Diag *diag, const Script *script, const char *region) {
    /* After an error, a string or a font may be incomplete. */
    bool checks_texts = diag->error_count == 0;
    bool has_own_kana = !region || strcmp(region, "ntsc-j") == 0;
    for (size_t i = 0; i < script->animations.count; i++) {
        const Animation *animation = &script->animations.items[i];
        if (animation->type == ANIMATION_VERTEX && !animation->has_error) {
            check_vertex_form(diag, script->game, animation);
        } else if (animation->type == ANIMATION_TEXT && animation->text.font != NO_ANIMATION &&
                   checks_texts) {
            check_glyphs(diag, script, animation, has_own_kana);
        }
    }
}
