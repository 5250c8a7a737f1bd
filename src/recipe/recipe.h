/* A .level recipe as it reads for one level. */
#ifndef CRASHSPR_RECIPE_RECIPE_H
#define CRASHSPR_RECIPE_RECIPE_H

#include "level/reskin.h"
#include "parser/syntax.h"

typedef struct {
    Eid eid;
    Span span;
} NamedZone;

typedef struct {
    Directive directive;
    /* The directive's own word, which is the line's identity from level to level. */
    Span word;
    Span span;
    /* For #entry and #script. */
    const char *path;
    /* For #load and #remove. */
    Eid eid;
    ARRAY_OF(NamedZone) zones;
    Reskin reskin;
} RecipeStep;

typedef struct {
    ARRAY_OF(RecipeStep) steps;
    /* The words of lines that #iflev keeps from this level. */
    SpanList skipped;
} Recipe;

/* Faulty lines are reported and left out. */
Recipe recipe_read(Run *run, ScriptSettings *settings, const char *path);

#endif
