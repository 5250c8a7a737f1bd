/* What the compiler of object code takes, and what it gives. */
#ifndef CRASHSPR_GOOL_SOURCE_H
#define CRASHSPR_GOOL_SOURCE_H

#include "archive/entry.h"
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

#endif
