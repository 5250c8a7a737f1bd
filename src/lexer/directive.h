/* The keyword table: the directives of every language, and the words among their operands. */
#ifndef CRASHSPR_LEXER_DIRECTIVE_H
#define CRASHSPR_LEXER_DIRECTIVE_H

#include "lexer/token.h"

typedef enum {
    LANGUAGE_SPR = 1 << 0,
    LANGUAGE_GOOC = 1 << 1,
    LANGUAGE_RECIPE = 1 << 2,
    LANGUAGE_EVENTS = 1 << 3,
} Language;

#define CUTTING_FORM                                                                               \
    "size W H, margin N, spacing N, tag \"NAME\", frames A B, layer \"NAME\", key 0xRRGGBB, "      \
    "chars \"TEXT\", keep_order, dither"
#define PROPERTY_FORM "path X Y Z..., args N..., flags N, loads [NAME]..."
#define BEHAVIOUR_FORM                                                                             \
    " decoration|pickup NAME, then any of: scale PERCENT, wait TICKS, gives FRUIT"

/* Identifier, name, languages, how its operands are scanned, and their form for messages. */
#define GRAMMAR_DIRECTIVES(ROW)                                                                    \
    ROW(TEX, "tex", SCRIPTS, TOKENS, "")                                                           \
    ROW(CHAR, "char", SCRIPTS, TOKENS, " advance rise")                                            \
    ROW(FRAG, "frag", SCRIPTS, TOKENS, " x1 y1 x2 y2")                                             \
    ROW(SPRITE, "sprite", SCRIPTS, TOKENS, " NAME [PAGE]")                                         \
    ROW(ANIM, "anim", SCRIPTS, TOKENS, " NAME [ENTRY] frames")                                     \
    ROW(FONT, "font", SCRIPTS, TOKENS, " NAME [PAGE]")                                             \
    ROW(TEXT, "text", SCRIPTS, TOKENS, " NAME FONT [PAGE] \"STRING\"...")                          \
    ROW(FRAGANIM, "fraganim", SCRIPTS, TOKENS, " NAME [PAGE] fragments-per-frame")                 \
    ROW(GOOL, "gool", SCRIPTS, WORD, " NAME id category")                                          \
    ROW(RAW, "raw", SPR, TOKENS, " NAME \"HEX BYTES\"...")                                         \
    ROW(IMAGE, "image", SPR, TOKENS,                                                               \
        " \"FILE\", then any of: bits 4|8|16, blend N, rgb N, " CUTTING_FORM)                      \
    ROW(FREE, "free", SPR, TOKENS, " [PAGE], or #free [PAGE] x y w h")                             \
    ROW(ANIMATOR, "animator", SPR, TOKENS, " NAME")                                                \
    ROW(INPUT, "input", SPR, TOKENS, " NAME...")                                                   \
    ROW(BODY, "body", SPR, TOKENS, " NAME")                                                        \
    ROW(STATE, "state", SPR, TOKENS,                                                               \
        " NAME ANIMATION first last [wait N] (loop | pingpong | hold | once [NEXT] | by INPUT), "  \
        "or #state NAME hidden")                                                                   \
    ROW(TAGS, "tags", SPR, TOKENS, " ANIMATION")                                                   \
    ROW(ACTION, "action", SPR, TOKENS, " number NAME (STATE | keep | by INPUT step N STATE...)")   \
    ROW(VARIANT, "variant", SPR, TOKENS, " STATE SHOWN [in BODY...] when CONDITION...")            \
    ROW(SWAP, "swap", SPR, TOKENS, " BODY when CONDITION...")                                      \
    ROW(CLEAR, "clear", SPR, TOKENS, " INPUT (when CONDITION... | outside STATE...)")              \
    ROW(LAYER, "layer", SPR, TOKENS, " number [when CONDITION...]")                                \
    ROW(BEHAVIOR, "behavior", SPR, TOKENS, BEHAVIOUR_FORM)                                         \
    ROW(BEHAVIOUR, "behaviour", SPR, TOKENS, BEHAVIOUR_FORM)                                       \
    ROW(ENTRY, "entry", RECIPE, TOKENS, " \"FILE\"")                                               \
    ROW(SCRIPT, "script", RECIPE, TOKENS, " \"FILE\" [code]")                                      \
    ROW(RESKIN, "reskin", RECIPE, TOKENS,                                                          \
        " [ENTRY] number \"ART\", then any of: keep_palette, force, " CUTTING_FORM)                \
    ROW(PICTURE, "picture", RECIPE, TOKENS,                                                        \
        " \"FILE\" [PAGE] bits clut-x clut-y blend \"DIGEST\" x y w h...")                         \
    ROW(OBJECT, "object", RECIPE, TOKENS,                                                          \
        " NAME [PROGRAM] SUBTYPE at X Y Z, then any of: in [ZONE], id N, like ID, " PROPERTY_FORM) \
    ROW(MOVE, "move", RECIPE, TOKENS, " ID (by DX DY DZ | to X Y Z), then perhaps in [ZONE]")      \
    ROW(CHANGE, "change", RECIPE, TOKENS,                                                          \
        " (ID | [PROGRAM]), then any of: to [PROGRAM] SUBTYPE, " PROPERTY_FORM)                    \
    ROW(DELETE, "delete", RECIPE, TOKENS, " ID, or #delete [PROGRAM]")                             \
    ROW(LOAD, "load", RECIPE, WORDS, " [NAME], then any [ZONE]...")                                \
    ROW(REMOVE, "remove", RECIPE, TOKENS, " [NAME]")                                               \
    ROW(SPAWN, "spawn", GOOC, CODE, " NAME STATE")                                                 \
    ROW(MODULE, "module", GOOC, CODE, " [NAME], or #module default")                               \
    ROW(PURGE, "purge", GOOC, WORD, " CHARACTERS")                                                 \
    ROW(INTERRUPTCOUNT, "interruptcount", GOOC, CODE, " number")

/* These never reach the grammar: three settings, then the conditionals. */
#define PREPROCESSOR_DIRECTIVES(ROW)                                                               \
    ROW(INCLUDE, "include", ALL, TOKENS, " \"FILE\"")                                              \
    ROW(GAME, "game", ALL, TOKENS, " 1|2|3")                                                       \
    ROW(ALLOW, "allow", ALL, WORD, " CHECK...")                                                    \
    ROW(IFREG, "ifreg", ALL, TOKENS, " \"REGION\"")                                                \
    ROW(IFNREG, "ifnreg", ALL, TOKENS, " \"REGION\"")                                              \
    ROW(IFVER, "ifver", ALL, TOKENS, " 1|2|3")                                                     \
    ROW(IFNVER, "ifnver", ALL, TOKENS, " 1|2|3")                                                   \
    ROW(IFLEV, "iflev", ALL, WORD, " CHARACTERS")                                                  \
    ROW(IFNLEV, "ifnlev", ALL, WORD, " CHARACTERS")                                                \
    ROW(ELIFREG, "elifreg", ALL, TOKENS, " \"REGION\"")                                            \
    ROW(ELIFNREG, "elifnreg", ALL, TOKENS, " \"REGION\"")                                          \
    ROW(ELIFVER, "elifver", ALL, TOKENS, " 1|2|3")                                                 \
    ROW(ELIFNVER, "elifnver", ALL, TOKENS, " 1|2|3")                                               \
    ROW(ELIFLEV, "eliflev", ALL, WORD, " CHARACTERS")                                              \
    ROW(ELIFNLEV, "elifnlev", ALL, WORD, " CHARACTERS")                                            \
    ROW(ELSE, "else", ALL, TOKENS, "")                                                             \
    ROW(ENDIF, "endif", ALL, TOKENS, "")

/* They take any letter case, and may also be names. A .gooc script has none. */
/* clang-format off */
#define KEYWORDS(WORD)                                                                             \
    WORD(RAW, "raw") WORD(MISCOUNTED, "miscounted") WORD(SIZE, "size") WORD(TAG, "tag")            \
    WORD(BITS, "bits") WORD(BLEND, "blend") WORD(RGB, "rgb") WORD(DITHER, "dither")                \
    WORD(KEEP_PALETTE, "keep_palette") WORD(FORCE, "force") WORD(HIDDEN, "hidden")                 \
    WORD(WAIT, "wait") WORD(REVERSE, "reverse") WORD(PINGPONG, "pingpong") WORD(TIMES, "times")    \
    WORD(LOOP, "loop") WORD(HOLD, "hold") WORD(ONCE, "once") WORD(BY, "by") WORD(STEP, "step")     \
    WORD(IN, "in") WORD(OUTSIDE, "outside") WORD(WHEN, "when") WORD(SET, "set")                    \
    WORD(START, "start") WORD(MARGIN, "margin") WORD(SPACING, "spacing") WORD(KEY, "key")          \
    WORD(FRAMES, "frames") WORD(LAYER, "layer") WORD(KEEP_ORDER, "keep_order")                     \
    WORD(CHARS, "chars") WORD(DECORATION, "decoration") WORD(PICKUP, "pickup")                     \
    WORD(SCALE, "scale") WORD(GIVES, "gives") WORD(CODE, "code") WORD(AT, "at") WORD(TO, "to")     \
    WORD(ID, "id") WORD(LIKE, "like") WORD(PATH, "path") WORD(ARGS, "args") WORD(FLAGS, "flags")   \
    WORD(LOADS, "loads")
/* clang-format on */

#define ROW(id, name, languages, mode, operands) DIRECTIVE_##id,
typedef enum {
    GRAMMAR_DIRECTIVES(ROW) PREPROCESSOR_DIRECTIVES(ROW)
    /* The rest have no spelling: a stretch of object code, a line of an events file, and a
     * directive that was refused. */
    DIRECTIVE_CODE,
    DIRECTIVE_EVENT,
    DIRECTIVE_UNKNOWN,
} Directive;
#undef ROW

#define WORD(id, name) KEYWORD_##id,
typedef enum { KEYWORDS(WORD) KEYWORD_NONE } Keyword;
#undef WORD

typedef struct {
    const char *name;
    unsigned languages;
    ScanMode mode;
    const char *operands;
} DirectiveInfo;

const DirectiveInfo *directive_info(Directive directive);
/* `name` has no '#' and matches in any letter case. */
Directive directive_find(const char *name);
/* What a misspelt name probably means in that language, or DIRECTIVE_UNKNOWN. */
Directive directive_suggest(const char *name, Language language);

static inline bool directive_is_frame(Directive directive) {
    return directive <= DIRECTIVE_FRAG;
}

static inline bool directive_is_code(Directive directive) {
    return directive >= DIRECTIVE_SPAWN && directive <= DIRECTIVE_INTERRUPTCOUNT;
}

static inline bool directive_is_conditional(Directive directive) {
    return directive >= DIRECTIVE_IFREG && directive <= DIRECTIVE_ENDIF;
}

Keyword keyword_find(const char *word);
/* The keyword in the directive's form that a word comes near, or NULL. */
const char *keyword_suggest(const char *word, Directive directive);
/* Whether a declaration of object code starts with this word. */
bool word_starts_code(const char *word);

#endif
