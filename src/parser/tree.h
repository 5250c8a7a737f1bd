/* A parsed file: its statements as they are written, with no name looked up and no number checked.
 * grammar.y shows which operands go where. */
#ifndef CRASHSPR_PARSER_TREE_H
#define CRASHSPR_PARSER_TREE_H

#include "lexer/directive.h"
#include "model/animator.h"
#include "model/field.h"
#include "parser/code_tree.h"

/* It lies in its statement's source. Zeroed, it was left out, or lost to a syntax error. */
typedef struct {
    union {
        /* With its sign; or an EID. */
        int64_t number;
        /* A name, a keyword, or a string without its quotes. */
        const char *text;
    };
    uint32_t offset, length;
} Operand;

typedef ARRAY_OF(Operand) OperandList;

static inline bool is_given(Operand operand) {
    return operand.length > 0;
}

/* #gool. The name is bare, or else an EID. */
typedef struct {
    Operand name, eid, id, category;
} GoolNode;

/* #sprite, #anim, #font, #text, #fraganim and #raw. */
typedef struct {
    Operand name, eid, model, count, miscounted, font, font_offset;
    /* What follows an #anim's count, or the strings. */
    OperandList rest;
} AnimationNode;

typedef struct {
    bool is_raw;
    /* The two numbers after '!'. */
    Operand orientation[2];
    /* The opening brace, and the eight numbers. */
    OperandList corners;
    /* A raw record's words, and a glyph's or fragment's own numbers. */
    OperandList numbers;
} FrameExtras;

/* #tex, #char and #frag. */
typedef struct {
    /* In the order of writing, which depends on the dialect. */
    Operand fields[FIELD_FLIP];
    /* NULL for the many lines that have none. */
    FrameExtras *extras;
} FrameNode;

/* #image and #reskin. */
typedef struct {
    Operand file, width, height, margin, spacing, tag, first, last, layer, key, chars;
    Operand keep_order, dither;
    Operand bits, blend, rgb;
    Operand entry, number, keep_palette, force;
} ArtNode;

typedef struct {
    Operand page, x, y, width, height;
} FreeNode;

/* A hidden state has no animation. */
typedef struct {
    Operand name, animation, first, last, tag, input, step, next;
    /* These four are the keywords. */
    Operand wait, reverse, pingpong, times;
    OperandList waits;
    Operand passes;
    bool is_hidden, has_ending;
    Ending ending;
} StateNode;

typedef struct {
    Operand number, name, input, step;
    OperandList states;
} ActionNode;

typedef struct {
    Operand input;
    /* "!", a comparison with its value, or NULL for the input alone. */
    const char *sign;
    Operand value;
} ConditionNode;

typedef ARRAY_OF(const ConditionNode *) ConditionNodes;

/* #variant, #swap, #clear and #layer. */
typedef struct {
    Operand state, target;
    /* What follows `in` or `outside`, up to a `when` in lower case. */
    ConditionNodes listed;
    ConditionNodes conditions;
} RuleNode;

typedef struct {
    BehaviourKind kind;
    Operand name, scale, wait, gives;
} BehaviourNode;

typedef struct {
    Operand file, page, bits, clut_x, clut_y, blend, digest;
    /* Four numbers for each. */
    OperandList rectangles;
} PictureNode;

/* #object, #move, #change and #delete. */
typedef struct {
    Operand label, which_id, which_program, program, subtype, behaviour, zone, id, like, flags;
    bool is_relative;
    /* Three numbers. */
    OperandList place;
    /* Each starts with its keyword, since it may be given and empty. */
    OperandList path, arguments, loads;
} ObjectNode;

/* #entry, #script, #load and #remove. */
typedef struct {
    Operand file, code, eid;
    /* Each in brackets, or bare. */
    OperandList zones;
} StepNode;

typedef struct {
    EventKind kind;
    Operand tick, name, number;
} EventNode;

typedef struct {
    /* These are narrow, since a large script's memory is mostly statements. */
    Directive directive : 8;
    Language language : 8;
    /* A syntax error in it has been reported, and the operands from there on are lost. */
    bool is_broken;
    /* Where a sign looks like arithmetic, which would explain a number too many; else 0. */
    uint32_t sum_offset;
    /* The directive's own word, and the whole statement. */
    Span word, span;
    union {
        GoolNode gool;
        AnimationNode animation;
        FrameNode frame;
        ArtNode art;
        FreeNode area;
        /* #animator, #input, #body and #tags. */
        OperandList names;
        StateNode state;
        ActionNode action;
        RuleNode rule;
        BehaviourNode behaviour;
        PictureNode picture;
        ObjectNode object;
        StepNode step;
        EventNode event;
    };
} Statement;

static inline Span sum_span(const Statement *statement) {
    return (Span){statement->word.source, statement->sum_offset, 1};
}

typedef ARRAY_OF(const Statement *) Statements;

typedef struct {
    /* The file as a whole. Its source carries what #allow has named. */
    Span span;
    Statements statements;
    /* Its object code, if that was read. A DIRECTIVE_CODE marks where each stretch stands. */
    CodeTree code;
    /* It has a conditional, so other settings may give other statements. */
    bool is_conditional;
    /* The directives of a recipe that only #iflev has kept out. */
    SpanList skipped_for_level;
} Tree;

#endif
