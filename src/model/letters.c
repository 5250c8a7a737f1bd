#include "model/letters.h"

enum {
    GLYPH_SIDE = 400,
    LONGEST_NUMBER = 7,
    /* Far more than the engines' own buffers hold. */
    LONGEST_TEXT = 1024,
    /* So that a short string cannot ask for much work. */
    WIDEST_FIELD = 16,
};

typedef struct {
    char bytes[LONGEST_TEXT + 1];
    size_t size;
} Formatted;

typedef struct {
    const Animation *font;
    /* Crash 2 and 3 have more escapes. */
    bool is_later_game;
    /* y is up, as in the game. */
    int64_t x, y;
    /* Of the next glyph. */
    int64_t width, height;
} Pen;

static int64_t read_digits(const char **text) {
    int64_t value = 0;
    for (size_t i = 0; i < LONGEST_NUMBER && **text >= '0' && **text <= '9'; i++) {
        value = value * 10 + (*(*text)++ - '0');
    }
    return value;
}

static void put(Formatted *out, char byte) {
    if (out->size < LONGEST_TEXT) {
        out->bytes[out->size++] = byte;
    }
}

/* `text` follows a percent sign. Returns what follows the conversion. */
static const char *format_zero(Formatted *out, const char *text) {
    size_t flags = strspn(text, "-+ #0");
    bool pads_right = memchr(text, '-', flags) != NULL;
    bool pads_with_zeros = !pads_right && memchr(text, '0', flags) != NULL;
    const char *at = text + flags;
    int64_t width = read_digits(&at);
    at += strspn(at, ".0123456789hl");
    if (!*at || !strchr("diuoxXcs", *at)) {
        put(out, '%');
        return text + (*text == '%');
    }
    bool is_number = *at != 'c' && *at != 's';
    size_t size = (size_t)MAX(MIN(width, WIDEST_FIELD), is_number);
    for (size_t i = 0; i < size; i++) {
        bool is_digit = pads_with_zeros || i == (pads_right ? 0 : size - 1);
        put(out, is_number && is_digit ? '0' : ' ');
    }
    return at + 1;
}

static const char *format_string(Formatted *out, const char *text) {
    while (*text && out->size < LONGEST_TEXT) {
        if (*text == '%') {
            text = format_zero(out, text + 1);
        } else {
            put(out, *text++);
        }
    }
    while (out->size && out->bytes[out->size - 1] == ' ') {
        out->size--;
    }
    out->bytes[out->size] = 0;
    return out->bytes;
}

/* A number and its closing tilde. */
static int64_t read_operand(const char **text) {
    bool is_negative = **text == '-';
    *text += is_negative;
    int64_t value = read_digits(text);
    *text += **text == '~';
    return is_negative ? -value : value;
}

static void drop_line(Pen *pen) {
    pen->y -= pen->font->frames.count ? pen->font->frames.items[0].rise : 0;
}

static void start_line(Pen *pen) {
    pen->x = 0;
    drop_line(pen);
}

/* `text` follows a tilde. Returns what follows the escape. */
static const char *obey_escape(Pen *pen, const char *text) {
    char letter = *text;
    text += letter != 0;
    if (letter == 'n' || letter == '%') {
        start_line(pen);
    } else if (letter == 'c' || letter == 'p') {
        /* The object's tint is taken as neutral, and no argument is 1. */
        text += *text != 0;
    } else if (letter == 's' && (*text == 'x' || *text == 'y')) {
        int64_t *side = *text++ == 'x' ? &pen->width : &pen->height;
        *side = read_operand(&text);
    } else if (pen->is_later_game && (letter == 'x' || letter == 'y')) {
        *(letter == 'x' ? &pen->x : &pen->y) += read_operand(&text);
    } else if (pen->is_later_game && letter == 'l') {
        drop_line(pen);
    }
    return text;
}

static void set_glyph(Arena *arena, Pen *pen, uint8_t byte, LetterList *letters) {
    bool is_in_font = byte >= FIRST_GLYPH && (size_t)(byte - FIRST_GLYPH) < pen->font->frames.count;
    const Frame *glyph = is_in_font ? &pen->font->frames.items[byte - FIRST_GLYPH] : NULL;
    *ARRAY_PUSH(arena, letters) = (Letter){byte, glyph, pen->x, pen->y, pen->width, pen->height};
    pen->x += glyph ? glyph->advance : 0;
    pen->width = pen->height = GLYPH_SIDE;
}

LetterList letters_of(Arena *arena, const Animation *font, Game game, const char *string) {
    LetterList letters = {0};
    Pen pen = {font, game > GAME_CRASH1, 0, 0, GLYPH_SIDE, GLYPH_SIDE};
    Formatted formatted = {0};
    const char *text = format_string(&formatted, string);
    while (*text && !(pen.is_later_game && *text == '&')) {
        char next = *text++;
        if (next == '~') {
            text = obey_escape(&pen, text);
        } else if (next == '\n' && pen.is_later_game) {
            start_line(&pen);
        } else {
            set_glyph(arena, &pen, (uint8_t)next, &letters);
        }
    }
    return letters;
}
