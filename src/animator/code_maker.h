/* Shared by the files that turn animators and behaviours into a code tree. */
#ifndef CRASHSPR_ANIMATOR_CODE_MAKER_H
#define CRASHSPR_ANIMATOR_CODE_MAKER_H

#include "animator/animator.h"
#include "parser/code_tree.h"

typedef struct {
    CodeAt at;
    CodeTree *tree;
    const Script *script;
    /* Code has one name space, so every identifier is this, _ and a word. */
    const char *prefix;
    /* Every identifier so far. */
    Map *taken;
} Maker;

typedef struct {
    const char **inputs, **actions, **bodies, **states;
    /* Variables. */
    const char *action, *state, *body, *shown, *step, *elapsed, *layer;
    /* Constants. */
    const char *none, *loop, *hold;
    /* Subroutines. */
    const char *init, *start, *set, *tick, *enter, *show, *advance, *choose_body, *choose_state,
        *choose_layer;
} AnimatorNames;

typedef struct {
    Maker maker;
    const Animator *animator;
    AnimatorNames names;
} AnimatorMaker;

/* code_maker.c */
/* A new identifier, PREFIX_kindword, with a number after it if that one is taken. */
const char *new_name(const Maker *maker, const char *kind, const char *word);
/* Declares a sub, and gives the list that its statements go to. `parameters` ends with NULL. */
CodeStmts *add_sub(const Maker *maker, const char *name, const char *const *parameters);
void add_statement(const Maker *maker, CodeStmts *list, const CodeStmt *statement);
void add_constant(const Maker *maker, const char *name, int32_t value);
/* Declares the next subtype, whose state runs `code`. */
CodeDecl *add_object(const Maker *maker, CodeStmts code);

/* NAME = value */
const CodeStmt *set_to(const Maker *maker, const char *name, const CodeExpr *value);
/* NAME op value */
const CodeExpr *name_with(const Maker *maker, const char *name, CodeOperator op,
                          const CodeExpr *value);
/* NAME op OTHER */
const CodeExpr *names_with(const Maker *maker, const char *name, CodeOperator op,
                           const char *other);
/* if (tests) { statement }, and with `returns` a return after it. The statement may be NULL. */
const CodeStmt *when(const Maker *maker, CodeExprs tests, const CodeStmt *statement, bool returns);
/* do { statements } while (1) */
const CodeStmt *forever(const Maker *maker, CodeStmts statements);
/* A count of frames or fruit, which the engine holds in 256ths. */
const CodeExpr *whole(const Maker *maker, size_t count);
/* getanim(ANIMATION) */
const CodeExpr *animation_address(const Maker *maker, const Animation *animation);

/* code_rules.c: declares all that docs/animators.md promises, but the object. */
AnimatorMaker make_animator(Maker maker, const Animator *animator);
/* code_states.c: declares the subs that show and advance the states, and names the one to call. */
const char *make_body(const AnimatorMaker *owner, const Body *body);
/* code_behaviour.c: `animator` is NULL if the line names an animation. */
void make_behaviour(const Maker *maker, const Behaviour *behaviour, const AnimatorMaker *animator);

#endif
