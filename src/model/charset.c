#include "model/charset.h"

enum { HALF_VOICED_MARK = 0xBC, VOICED_MARK = 0xBD, SECOND_VOICED_MARK = 0xBE };

/* Bytes 0x80 to 0xFF in order; '.' is a byte that no letter gives. */
static const uint_least16_t letters[] =
    u"あいうえおかきくけこさしすせそたちつてとなにぬねのはひふへほまみむめも"
    u"やゆよらりるれろわをんぁぃぅぇぉゃゅょっー「」。、゜゛.."
    u"アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモ"
    u"ヤユヨラリルレロワヲンァィゥェォャュョッ１２３..／？！　";
_Static_assert(COUNT_OF(letters) == 128 + 1, "one letter for each byte");

/* Letters written as a plain kana and a mark. Unicode puts the plain one `step` places earlier. */
static const struct {
    const uint_least16_t *letters;
    uint8_t step;
    uint8_t mark;
} marked[] = {
    {u"がぎぐげござじぜぞだぢづどばびぶべぼガギグゲゴザジズゼゾダヂヅデドバビブベボ", 1,
     VOICED_MARK},
    {u"でず", 1, SECOND_VOICED_MARK},
    {u"ぱぴぷぺぽパピプペポ", 2, HALF_VOICED_MARK},
};

static int position_in(const uint_least16_t *list, uint32_t code_point) {
    for (int i = 0; list[i]; i++) {
        if (list[i] == code_point) {
            return i;
        }
    }
    return -1;
}

/* Spellings that look the same on screen: a pasted no-break space, and macOS's combining marks. */
static uint32_t usual_spelling(uint32_t code_point) {
    switch (code_point) {
    case 0xA0:
    case 0x202F:
        return ' ';
    case 0x3099:
        return u'゛';
    case 0x309A:
        return u'゜';
    default:
        return code_point;
    }
}

/* A combining mark after a kana must give what the composed letter gives. */
static bool composes_with_second_mark(const Buffer *out, uint32_t code_point) {
    uint8_t last = out->size ? out->data[out->size - 1] : 0;
    return code_point == 0x3099 && last >= 0x80 &&
           position_in(marked[1].letters, letters[last - 0x80] + 1U) >= 0;
}

bool charset_encode(Buffer *out, uint32_t code_point) {
    if (composes_with_second_mark(out, code_point)) {
        buffer_u8(out, SECOND_VOICED_MARK);
        return true;
    }
    code_point = usual_spelling(code_point);
    if (code_point < 0x80) {
        buffer_u8(out, (uint8_t)code_point);
        return true;
    }
    int position = position_in(letters, code_point);
    if (position >= 0) {
        buffer_u8(out, (uint8_t)(0x80 + position));
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(marked); i++) {
        if (position_in(marked[i].letters, code_point) >= 0) {
            buffer_u8(out, (uint8_t)(0x80 + position_in(letters, code_point - marked[i].step)));
            buffer_u8(out, marked[i].mark);
            return true;
        }
    }
    return false;
}

size_t charset_decode(const char *text, uint32_t *code_point) {
    uint8_t byte = (uint8_t)text[0];
    *code_point = byte < 0x80 ? byte : letters[byte - 0x80];
    if (byte < 0x80) {
        return byte >= ' ' && byte != 0x7F;
    }
    for (size_t i = 0; i < COUNT_OF(marked); i++) {
        if ((uint8_t)text[1] == marked[i].mark &&
            position_in(marked[i].letters, *code_point + marked[i].step) >= 0) {
            *code_point += marked[i].step;
            return 2;
        }
    }
    return *code_point != '.';
}
