/* From a code tree to a GOOL entry. */
#ifndef CRASHSPR_GOOL_COMPILE_H
#define CRASHSPR_GOOL_COMPILE_H

#include "archive/entry.h"
#include "base/buffer.h"
#include "model/game.h"
#include "parser/code_tree.h"

typedef struct {
    CodeName name;
    /* In bytes, from the start of the animation item. */
    size_t offset;
} GoolAnimation;

/* All that an entry is made of. */
typedef struct {
    const CodeTree *tree;
    Game game;
    /* As in ScriptSettings: NULL and 0 mean the defaults. */
    const char *region;
    char level;
    /* From #gool. */
    Eid eid;
    uint32_t id, category;
    Span span;
    ARRAY_OF(GoolAnimation) animations;
    Bytes animation_item;
} GoolSource;

typedef struct GoolProgram {
    Entry entry;
    ARRAY_OF(Entry) modules;
} GoolProgram;

/* Reports every fault, an entry too large for a chunk included, and returns false after an error.
 * The result lives in the arena of `diag`. */
bool gool_compile(Diag *diag, const GoolSource *source, GoolProgram *result);

/* Appends the macros by which other scripts spawn this program. Only the tree, the game, the name
 * and the id of `source` are read. */
void gool_write_header(Buffer *out, const GoolSource *source);

#endif
