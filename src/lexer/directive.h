/* The table of directives, for every language that the scanner reads. */
#ifndef CRASHSPR_LEXER_DIRECTIVE_H
#define CRASHSPR_LEXER_DIRECTIVE_H

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    LANGUAGE_SPR = 1 << 0,
    LANGUAGE_GOOC = 1 << 1,
    LANGUAGE_RECIPE = 1 << 2,
    LANGUAGE_EVENTS = 1 << 3,
} Language;

/* Who deals with a directive, and which rule of the grammar it starts. */
typedef enum {
    ROLE_PLAIN,
    ROLE_FRAME,
    ROLE_ANIMATOR,
    ROLE_CODE,
    ROLE_SETTING,
    ROLE_CONDITIONAL,
} Role;

enum { ANY_NAMES = 255 };

/* Identifier, name, role, languages, how many bare names it takes, and its operands for messages.
 * In .gooc a further name starts object code. */
#define DIRECTIVE_TABLE(ROW)                                                                       \
    ROW(TEX, "tex", FRAME, SCRIPTS, 0, "")                                                         \
    ROW(CHAR, "char", FRAME, SCRIPTS, 0, " advance rise")                                          \
    ROW(FRAG, "frag", FRAME, SCRIPTS, 0, " x1 y1 x2 y2")                                           \
    ROW(SPRITE, "sprite", PLAIN, SCRIPTS, 1, " NAME [PAGE]")                                       \
    ROW(ANIM, "anim", PLAIN, SCRIPTS, 1, " NAME [ENTRY] frames")                                   \
    ROW(FONT, "font", PLAIN, SCRIPTS, 1, " NAME [PAGE]")                                           \
    ROW(TEXT, "text", PLAIN, SCRIPTS, 2, " NAME FONT [PAGE] \"STRING\"...")                        \
    ROW(FRAGANIM, "fraganim", PLAIN, SCRIPTS, 1, " NAME [PAGE] fragments-per-frame")               \
    ROW(GOOL, "gool", PLAIN, SCRIPTS, 1, " NAME id category")                                      \
    ROW(RAW, "raw", PLAIN, SPR, 1, " NAME \"HEX BYTES\"...")                                       \
    ROW(IMAGE, "image", PLAIN, SPR, ANY_NAMES,                                                     \
        " \"FILE\", then any of: size W H, tag \"NAME\", bits 4|8|16, blend N, rgb N, dither")     \
    ROW(FREE, "free", PLAIN, SPR, 0, " [PAGE], or #free [PAGE] x y w h")                           \
    ROW(ANIMATOR, "animator", ANIMATOR, SPR, ANY_NAMES, " NAME")                                   \
    ROW(INPUT, "input", ANIMATOR, SPR, ANY_NAMES, " NAME...")                                      \
    ROW(BODY, "body", ANIMATOR, SPR, ANY_NAMES, " NAME")                                           \
    ROW(STATE, "state", ANIMATOR, SPR, ANY_NAMES,                                                  \
        " NAME ANIMATION first last [wait N] (loop | pingpong | hold | once [NEXT] | by INPUT), "  \
        "or #state NAME hidden")                                                                   \
    ROW(TAGS, "tags", ANIMATOR, SPR, ANY_NAMES, " ANIMATION")                                      \
    ROW(ACTION, "action", ANIMATOR, SPR, ANY_NAMES,                                                \
        " number NAME (STATE | keep | by INPUT step N STATE...)")                                  \
    ROW(VARIANT, "variant", ANIMATOR, SPR, ANY_NAMES,                                              \
        " STATE SHOWN [in BODY...] when CONDITION...")                                             \
    ROW(SWAP, "swap", ANIMATOR, SPR, ANY_NAMES, " BODY when CONDITION...")                         \
    ROW(CLEAR, "clear", ANIMATOR, SPR, ANY_NAMES, " INPUT (when CONDITION... | outside STATE...)") \
    ROW(LAYER, "layer", ANIMATOR, SPR, ANY_NAMES, " number [when CONDITION...]")                   \
    ROW(ENTRY, "entry", PLAIN, RECIPE, 0, " \"FILE\"")                                             \
    ROW(SCRIPT, "script", PLAIN, RECIPE, 0, " \"FILE\"")                                           \
    ROW(RESKIN, "reskin", PLAIN, RECIPE, ANY_NAMES,                                                \
        " [ENTRY] number \"ART\", then any of: tag \"NAME\", dither, keep_palette, force")         \
    ROW(LOAD, "load", PLAIN, RECIPE, ANY_NAMES, " [NAME], then any [ZONE]...")                     \
    ROW(REMOVE, "remove", PLAIN, RECIPE, 0, " [NAME]")                                             \
    ROW(SPAWN, "spawn", CODE, GOOC, 0, "")                                                         \
    ROW(MODULE, "module", CODE, GOOC, 0, "")                                                       \
    ROW(PURGE, "purge", CODE, GOOC, 0, "")                                                         \
    ROW(INTERRUPTCOUNT, "interruptcount", CODE, GOOC, 0, "")                                       \
    ROW(INCLUDE, "include", SETTING, ALL, 0, " \"FILE\"")                                          \
    ROW(GAME, "game", SETTING, ALL, 0, " 1|2|3")                                                   \
    ROW(ALLOW, "allow", SETTING, ALL, 0, " CHECK...")                                              \
    ROW(IFREG, "ifreg", CONDITIONAL, ALL, 0, " \"REGION\"")                                        \
    ROW(IFNREG, "ifnreg", CONDITIONAL, ALL, 0, " \"REGION\"")                                      \
    ROW(IFVER, "ifver", CONDITIONAL, ALL, 0, " 1|2|3")                                             \
    ROW(IFNVER, "ifnver", CONDITIONAL, ALL, 0, " 1|2|3")                                           \
    ROW(IFLEV, "iflev", CONDITIONAL, ALL, 0, " CHARACTERS")                                        \
    ROW(IFNLEV, "ifnlev", CONDITIONAL, ALL, 0, " CHARACTERS")                                      \
    ROW(ELIFREG, "elifreg", CONDITIONAL, ALL, 0, " \"REGION\"")                                    \
    ROW(ELIFNREG, "elifnreg", CONDITIONAL, ALL, 0, " \"REGION\"")                                  \
    ROW(ELIFVER, "elifver", CONDITIONAL, ALL, 0, " 1|2|3")                                         \
    ROW(ELIFNVER, "elifnver", CONDITIONAL, ALL, 0, " 1|2|3")                                       \
    ROW(ELIFLEV, "eliflev", CONDITIONAL, ALL, 0, " CHARACTERS")                                    \
    ROW(ELIFNLEV, "elifnlev", CONDITIONAL, ALL, 0, " CHARACTERS")                                  \
    ROW(ELSE, "else", CONDITIONAL, ALL, 0, "")                                                     \
    ROW(ENDIF, "endif", CONDITIONAL, ALL, 0, "")

#define DIRECTIVE_IDENTIFIER(id, name, role, languages, names, operands) DIRECTIVE_##id,
typedef enum {
    DIRECTIVE_TABLE(DIRECTIVE_IDENTIFIER)
    /* The rest have no spelling: a stretch of object code, a line of an events file, and a
     * directive that was refused. */
    DIRECTIVE_CODE,
    DIRECTIVE_EVENT,
    DIRECTIVE_UNKNOWN,
} Directive;
#undef DIRECTIVE_IDENTIFIER

typedef struct {
    const char *name;
    Role role;
    unsigned languages;
    unsigned name_count;
    const char *operands;
} DirectiveInfo;

const DirectiveInfo *directive_info(Directive directive);
/* `name` has no '#' and matches in any letter case. */
Directive directive_find(const char *name);
/* What a misspelt name probably means in that language, or DIRECTIVE_UNKNOWN. */
Directive directive_suggest(const char *name, Language language);

#endif
