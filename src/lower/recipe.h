/* The steps of a .level recipe. */
#ifndef CRASHSPR_LOWER_RECIPE_H
#define CRASHSPR_LOWER_RECIPE_H

#include "io/run.h"
#include "model/object_line.h"
#include "model/picture_line.h"
#include "model/reskin.h"
#include "parser/tree.h"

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
    /* The line ends in `code`. */
    bool compiles_code;
    /* For #load and #remove. */
    Eid eid;
    ARRAY_OF(NamedZone) zones;
    Reskin reskin;
    PictureLine picture;
    /* For #object, #move, #change and #delete. */
    ObjectLine object;
} RecipeStep;

typedef struct {
    ARRAY_OF(RecipeStep) steps;
    /* The words of lines that #iflev keeps from this level. */
    SpanList skipped;
    /* Another level may give other steps. */
    bool is_conditional;
} Recipe;

/* Faulty lines are reported and left out. */
Recipe lower_recipe(Run *run, const Tree *tree);

#endif
