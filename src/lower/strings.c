#include "lower/strings.h"

#include "base/text.h"
#include "model/charset.h"

/* The byte that two digits give, or -1. */
static int hex_byte(const char *text) {
    int high = hex_digit(text[0]);
    int low = high < 0 ? -1 : hex_digit(text[1]);
    return low < 0 ? -1 : high << 4 | low;
}

/* Each returns how many bytes of source it used, or 0 to give up on the string. */

static size_t read_escape(Diag *diag, Span at, bool has_hex, Buffer *out) {
    const char *text = at.source->text + at.offset;
    if (text[1] == '"' || text[1] == '\\') {
        buffer_u8(out, (uint8_t)text[1]);
        return 2;
    }
    int byte = has_hex && text[1] == 'x' ? hex_byte(text + 2) : -1;
    if (byte > 0) {
        buffer_u8(out, (uint8_t)byte);
        return 4;
    }
    at.length = 2;
    diag_report(diag, CHECK_SYNTAX, at, "there is no such escape");
    diag_cure(diag, "the escapes are \\\" and \\\\%s; the game's line break is ~n",
              has_hex ? ", and \\x01 to \\xFF" : "");
    return 1;
}

static size_t read_letter(Diag *diag, Span at, Buffer *out) {
    const char *text = at.source->text + at.offset;
    uint32_t letter;
    at.length = (uint32_t)utf8_decode(text, at.source->size - at.offset, &letter);
    if (at.length == 0) {
        diag_report(diag, CHECK_CHARSET, at, "this string is not UTF-8: it has the byte 0x%02X",
                    (unsigned)letter);
        diag_cure(diag, "the file may be in Shift-JIS or Latin-1; save it as UTF-8");
    } else if (!charset_encode(out, letter)) {
        diag_report(diag, CHECK_CHARSET, at, "the game has no letter '%.*s' (U+%04X)",
                    (int)at.length, text, (unsigned)letter);
        diag_cure(diag, "text can hold ASCII, hiragana, katakana and some Japanese punctuation");
    }
    return at.length;
}

/* This walks the source rather than the token's text, so that a message can point at one letter. */
const char *lower_game_text(const Line *line, Operand string) {
    Diag *diag = line->diag;
    Buffer out = {.arena = diag->arena};
    Span at = {line->statement->word.source, string.offset + 1, 0};
    for (size_t used = 1; used && at.source->text[at.offset] != '"'; at.offset += (uint32_t)used) {
        used = at.source->text[at.offset] == '\\'
                   ? read_escape(diag, at, line->statement->language == LANGUAGE_SPR, &out)
                   : read_letter(diag, at, &out);
    }
    return buffer_text(&out);
}

void lower_hex_bytes(const Line *line, Operand string, Buffer *out) {
    for (const char *at = string.text; *(at += strspn(at, " \t\xC2\xA0")); at += 2) {
        int byte = hex_byte(at);
        if (byte < 0) {
            diag_report(line->diag, CHECK_SYNTAX, line_span(line, string),
                        "this is not a run of hexadecimal bytes");
            diag_cure(line->diag, "write two digits for each byte, as in \"0200 ff7f\"");
            return;
        }
        buffer_u8(out, (uint8_t)byte);
    }
}
