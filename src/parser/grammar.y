/* The three languages: scripts, recipes and events files. Conditionals, #include, #game and #allow
 * are the preprocessor's. Each directive's rule fills the node that tree.h has for it.
 *
 * bison has no #include, so make appends grammar_recipes.y, grammar_code.y and grammar_tokens.y. */

%require "3.6"
%define api.pure full
%define api.prefix {grammar_}
%define api.token.prefix {T_}
%define api.token.raw
%define api.location.type {Span}
%define parse.error custom
%locations
%param {Parser *parser}
%expect 0

%code requires {
#include "parser/code_builder.h"
}

%code {
#include "lexer/faults.h"
#include "parser/code_faults.h"

/* What bison generates is not written for our warnings. */
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wunused-but-set-variable"

static int grammar_lex(GRAMMAR_STYPE *value, Span *span, Parser *parser);
/* The rules for `error` word the messages, since they know which operand is meant. */
#define grammar_error(span, parser, message) ((void)0)

#define YYLLOC_DEFAULT(result, parts, count)                                                       \
    ((result) = (count) > 1 ? span_through(YYRHSLOC(parts, 1), YYRHSLOC(parts, count))             \
                            : YYRHSLOC(parts, count))

#define ARENA (parser->diag->arena)
#define NODE (*parser->statement)
#define EXTRAS (*extras_of(ARENA, &NODE.frame))
#define APPEND(list, item) (*ARRAY_PUSH(ARENA, &(list)) = (item))
#define PUSH(list, item) (parser_limit_operands(parser), APPEND(NODE.list, item))
#define PUSH_ALL(list, ...)                                                                        \
    push_all(parser, &NODE.list, (Operand[]){__VA_ARGS__}, COUNT_OF(((Operand[]){__VA_ARGS__})))
#define ONCE(was_given, keyword) ((was_given) ? parser_refuse_repeat(parser, keyword) : (void)0)
#define OPTION(field, keyword, value) (ONCE(is_given(NODE.field), keyword), NODE.field = (value))
#define RECOVER(report) (report, yyclearin, yyerrok, (Operand){0})
#define MISSING(kind, what) RECOVER(parser_miss(parser, TOKEN_##kind, what))
#define BY_DIALECT(spr, gooc) (NODE.language == LANGUAGE_GOOC ? (gooc) : (spr))

static FrameExtras *extras_of(Arena *arena, FrameNode *frame) {
    return frame->extras ? frame->extras : (frame->extras = ARENA_NEW(arena, FrameExtras, 1));
}

static void push_all(Parser *parser, OperandList *list, const Operand *operands, size_t count) {
    parser_limit_operands(parser);
    for (size_t i = 0; i < count; i++) {
        APPEND(*list, operands[i]);
    }
}

static const ConditionNode *condition(Arena *arena, Operand input, const char *sign, Operand value) {
    return arena_copy(arena, &(ConditionNode){input, sign, value}, sizeof(ConditionNode));
}
}

%union {
    Operand operand;
    const ConditionNode *condition;
    const char *text;
    CodeExpr *expr;
    CodeExprs *exprs;
    CodeNames *names;
    CodeStmt *stmt;
    CodeBlock *block;
    CodeDecl *decl;
    CodeOperator op;
    bool flag;
}

%token START_SCRIPT START_RECIPE START_EVENTS
%token NEWLINE BOUNDARY REFUSED UNKNOWN_DIRECTIVE
%token <operand> NUMBER NAME EID STRING COMPARISON EQUALS "=" BANG "!" OPEN "{" CLOSE "}"
/* Any word of a .gooc file, and `when` in lower case, which names nothing in an animator. */
%token <operand> GOOC_WORD RESERVED_WHEN

%token D_TEX "#tex" D_CHAR "#char" D_FRAG "#frag" D_SPRITE "#sprite" D_ANIM "#anim" D_FONT "#font"
       D_TEXT "#text" D_FRAGANIM "#fraganim" D_GOOL "#gool" D_RAW "#raw" D_IMAGE "#image"
       D_FREE "#free" D_ANIMATOR "#animator" D_INPUT "#input" D_BODY "#body" D_STATE "#state"
       D_TAGS "#tags" D_ACTION "#action" D_VARIANT "#variant" D_SWAP "#swap" D_CLEAR "#clear"
       D_LAYER "#layer" D_BEHAVIOR "#behavior" D_BEHAVIOUR "#behaviour" D_ENTRY "#entry"
       D_SCRIPT "#script" D_RESKIN "#reskin" D_PICTURE "#picture" D_OBJECT "#object" D_MOVE "#move"
       D_CHANGE "#change" D_DELETE "#delete" D_LOAD "#load" D_REMOVE "#remove" D_SPAWN "#spawn"
       D_MODULE "#module" D_PURGE "#purge" D_INTERRUPTCOUNT "#interruptcount"

%token <operand> K_RAW "raw" K_MISCOUNTED "miscounted" K_SIZE "size" K_TAG "tag" K_BITS "bits"
       K_BLEND "blend" K_RGB "rgb" K_DITHER "dither" K_KEEP_PALETTE "keep_palette" K_FORCE "force"
       K_HIDDEN "hidden" K_WAIT "wait" K_REVERSE "reverse" K_PINGPONG "pingpong" K_TIMES "times"
       K_LOOP "loop" K_HOLD "hold" K_ONCE "once" K_BY "by" K_STEP "step" K_IN "in"
       K_OUTSIDE "outside" K_WHEN "when" K_SET "set" K_START "start" K_MARGIN "margin"
       K_SPACING "spacing" K_KEY "key" K_FRAMES "frames" K_LAYER "layer" K_KEEP_ORDER "keep_order"
       K_CHARS "chars" K_DECORATION "decoration" K_PICKUP "pickup" K_SCALE "scale" K_GIVES "gives"
       K_CODE "code" K_AT "at" K_TO "to" K_ID "id" K_LIKE "like" K_PATH "path" K_ARGS "args"
       K_FLAGS "flags" K_LOADS "loads"

/* Where these may be a name or a keyword, and neither reading fits, the keyword's error is told. */
%precedence "by" "step" "set" "start"
%precedence error

%nterm <operand> plain_name name any_name comparison animation_name played font animator_name
       input_name body_name state_name action_name played_name label page animation_entry entry
       entry_or_page program zone file bytes tag layer_name characters digest program_id category
       frame_count rgb clut_x clut_y flip wind corner
       width height bits blend y w h last wait times step action_number layer value animation_number
       tick pixels first colour percent fruit object_id flags x z
%nterm <condition> condition

%%

language:
  START_SCRIPT script
| START_RECIPE recipe
| START_EVENTS events
;

script:
  %empty
| script script_directive  { NODE.span = @2; }
| script GOOC_WORD         { parser_enter_code(parser); }
| script declaration
| script between
;

recipe:
  %empty
| recipe recipe_directive  { NODE.span = @2; }
| recipe between
;

events: event | events NEWLINE event;

between: BOUNDARY | UNKNOWN_DIRECTIVE | fault;

fault:
  REFUSED                                          { parser_resume(parser); }
| error { RECOVER(parser_refuse(parser)); } REFUSED  { parser_resume(parser); }
;

/* Scripts */

script_directive:
  "#gool" entry_name program_id category  { NODE.gool.id = $3; NODE.gool.category = $4; }
| "#sprite" heading
| "#font" heading
| "#fraganim" heading fragment_count
| "#anim" new_animation animation_entry model frame_count vertex_numbers
      { NODE.animation.eid = $3; NODE.animation.count = $5; }
| "#text" new_animation text_font page strings  { NODE.animation.eid = $4; }
| "#raw" new_animation bytes { PUSH(animation.rest, $3); } strings
| "#tex" texture
| "#char" texture
| "#frag" texture
| "#image" file image_options  { NODE.art.file = $2; }
| "#free" page                 { NODE.area.page = $2; }
| "#free" page NUMBER y w h    { NODE.area = (FreeNode){$2, $3, $4, $5, $6}; }
| animator_directive
| behaviour_word behaviour_kind played_name behaviour_options  { NODE.behaviour.name = $3; }
| code_directive
;

entry_name:
  any_name  { NODE.gool.name = $1; }
| EID       { NODE.gool.eid = $1; }
| error     { MISSING(NAME, "the entry's name"); }
;

new_animation: animation_name  { NODE.animation.name = $1; };
heading: new_animation page    { NODE.animation.eid = $2; };

fragment_count:
  %empty
| NUMBER               { NODE.animation.count = $1; }
| NUMBER "miscounted"  { NODE.animation.count = $1; NODE.animation.miscounted = $2; }
;

/* The game, which a later #game may set, decides which of these an #anim takes. */
model: %empty | EID                             { NODE.animation.model = $1; };
vertex_numbers: %empty | vertex_numbers NUMBER  { PUSH(animation.rest, $2); };

text_font:
  font    { NODE.animation.font = $1; }
| NUMBER  { NODE.animation.font_offset = $1; }
;

strings: %empty | strings STRING  { PUSH(animation.rest, $2); };

/* The last numbers are #char's advance and rise or #frag's x1 y1 x2 y2. In a raw line the record's
 * words come before them, as many as the game has. */
texture:
  fields
| fields orientation
| fields corners
| fields orientation corners
| "raw"           { EXTRAS.is_raw = true; }
| texture NUMBER  { push_all(parser, &EXTRAS.numbers, &$2, 1); }
;

/* In .gooc the palette stands before the texels, and wind before flip. */
fields:
  NUMBER[rgb] NUMBER[color_mode] NUMBER[blend_mode] NUMBER[tex_x] NUMBER[tex_y]
  NUMBER[clut_x] NUMBER[clut_y] NUMBER[tex_w] NUMBER[tex_h] {
      Operand *to = NODE.frame.fields;
      to[0] = $rgb, to[1] = $color_mode, to[2] = $blend_mode, to[3] = $tex_x, to[4] = $tex_y;
      to[5] = $clut_x, to[6] = $clut_y, to[7] = $tex_w, to[8] = $tex_h;
  }
| error  { MISSING(NUMBER, field_name(field_at(NODE.language == LANGUAGE_GOOC, parser->operand_count - 1))); }
;

orientation:
  "!" flip wind  { EXTRAS.orientation[0] = $2; EXTRAS.orientation[1] = $3; }
;

corners: "{" { APPEND(EXTRAS.corners, $1); } point point point point close;
point: corner corner  { APPEND(EXTRAS.corners, $1); APPEND(EXTRAS.corners, $2); };
close: "}" | error    { MISSING(NAME, "'}' after eight coordinates"); };

image_options:
  %empty
| image_options art_option
| image_options "bits" bits    { OPTION(art.bits, @2, $3); }
| image_options "blend" blend  { OPTION(art.blend, @2, $3); }
| image_options "rgb" rgb      { OPTION(art.rgb, @2, $3); }
| image_options "dither"       { OPTION(art.dither, @2, $2); }
;

art_option:
  "size" width height  { OPTION(art.width, @1, $2); NODE.art.height = $3; }
| "margin" pixels      { OPTION(art.margin, @1, $2); }
| "spacing" pixels     { OPTION(art.spacing, @1, $2); }
| "tag" tag            { OPTION(art.tag, @1, $2); }
| "frames" first last  { OPTION(art.first, @1, $2); NODE.art.last = $3; }
| "layer" layer_name   { OPTION(art.layer, @1, $2); }
| "key" colour         { OPTION(art.key, @1, $2); }
| "chars" characters   { OPTION(art.chars, @1, $2); }
| "keep_order"         { OPTION(art.keep_order, @1, $1); }
;

behaviour_word: "#behavior" | "#behaviour";

behaviour_kind:
  "decoration"  { NODE.behaviour.kind = BEHAVIOUR_DECORATION; }
| "pickup"      { NODE.behaviour.kind = BEHAVIOUR_PICKUP; }
| error         { MISSING(NAME, "decoration or pickup"); }
;

behaviour_options:
  %empty
| behaviour_options "scale" percent  { OPTION(behaviour.scale, @2, $3); }
| behaviour_options "wait" wait      { OPTION(behaviour.wait, @2, $3); }
| behaviour_options "gives" fruit    { OPTION(behaviour.gives, @2, $3); }
;

/* Animators */

animator_directive:
  "#animator" animator_name  { PUSH(names, $2); }
| "#input" inputs
| "#body" body_name          { PUSH(names, $2); }
| "#tags" animation_name     { PUSH(names, $2); }
| "#state" state_name shown  { NODE.state.name = $2; }
| "#action" action_number action_name choice  { NODE.action.number = $2; NODE.action.name = $3; }
| "#variant" state_name state_name variant_guard  { NODE.rule.state = $2; NODE.rule.target = $3; }
| "#swap" body_name guard          { NODE.rule.target = $2; }
| "#clear" input_name clear_guard  { NODE.rule.target = $2; }
| "#layer" layer                   { NODE.rule.target = $2; }
| "#layer" layer when conditions   { NODE.rule.target = $2; }
;

inputs:
  input_name   { PUSH(names, $1); }
| inputs name  { PUSH(names, $2); }
;

/* An animation may itself be called `hidden`; frames then follow it. */
shown:
  "hidden" state_options ending  { NODE.state.is_hidden = true; }
| "hidden" frames manner         { NODE.state.animation = $1; }
| played frames manner           { NODE.state.animation = $1; }
| played error                   { MISSING(NUMBER, "the first frame"); }
;

frames:
  NUMBER last  { NODE.state.first = $1; NODE.state.last = $2; }
| "tag" tag    { NODE.state.tag = $2; }
;

manner:
  state_options ending
| "by" input_name              { NODE.state.input = $2; }
| "by" input_name "step" step  { NODE.state.input = $2; NODE.state.step = $4; }
;

state_options:
  %empty
| state_options "wait" waits   { OPTION(state.wait, @2, $2); }
| state_options "reverse"      { OPTION(state.reverse, @2, $2); }
| state_options "pingpong"     { OPTION(state.pingpong, @2, $2); }
| state_options "times" times  { OPTION(state.times, @2, $2); NODE.state.passes = $3; }
;

waits:
  wait          { PUSH(state.waits, $1); }
| waits NUMBER  { PUSH(state.waits, $2); }
;

ending: %empty | given_ending  { NODE.state.has_ending = true; };

given_ending:
  "loop"       { NODE.state.ending = END_LOOP; }
| "hold"       { NODE.state.ending = END_HOLD; }
| "once"       { NODE.state.ending = END_ONCE; }
| "once" name  { NODE.state.ending = END_ONCE; NODE.state.next = $2; }
;

/* `keep` stands as a state's name: in capitals it is one, if a state is called so. */
choice:
  state
| "by" input_name states              { NODE.action.input = $2; }
| "by" input_name "step" step states  { NODE.action.input = $2; NODE.action.step = $4; }
;

state: state_name             { PUSH(action.states, $1); };
states: state | states name   { PUSH(action.states, $2); };

variant_guard:
  guard
| "in" body_name { PUSH(rule.listed, condition(ARENA, $2, NULL, (Operand){0})); } listed
;

clear_guard:
  guard
| "outside" state_name { PUSH(rule.listed, condition(ARENA, $2, NULL, (Operand){0})); } listed
;

/* More names, and perhaps conditions. Whether a WHEN in capitals is one of the names depends on
 * what is declared, perhaps further down, so lowering divides such a list. */
listed: terms | terms RESERVED_WHEN conditions;
terms: %empty | terms condition  { PUSH(rule.listed, $2); };

guard: when conditions | error  { MISSING(NAME, "'when' with its conditions"); };
when: RESERVED_WHEN | "when";

conditions:
  condition             { PUSH(rule.conditions, $1); }
| conditions condition  { PUSH(rule.conditions, $2); }
| error                 { MISSING(NAME, "a condition"); }
;

condition:
  name                   { $$ = condition(ARENA, $1, NULL, (Operand){0}); }
| "!" input_name         { $$ = condition(ARENA, $2, "!", (Operand){0}); }
| name comparison value  { $$ = condition(ARENA, $1, $2.text, $3); }
;

comparison: COMPARISON | "=";

/* Names. No keyword is reserved, but for `when` in an animator. */

plain_name:
  NAME | "raw" | "miscounted" | "size" | "tag" | "bits" | "blend" | "rgb" | "dither"
| "keep_palette" | "force" | "wait" | "reverse" | "pingpong" | "times" | "loop" | "hold" | "once"
| "by" | "step" | "in" | "outside" | "when" | "set" | "start" | "margin" | "spacing" | "key"
| "frames" | "layer" | "keep_order" | "chars" | "decoration" | "pickup" | "scale" | "gives" | "code"
| "at" | "to" | "id" | "like" | "path" | "args" | "flags" | "loads"
;

name: plain_name | "hidden";
any_name: name | RESERVED_WHEN | GOOC_WORD;

/* Operands, each with what a message calls it */

animation_name:   any_name   | error { $$ = MISSING(NAME, "the animation's name"); };
played:           plain_name | error { $$ = MISSING(NAME, "the animation's name"); };
font:             any_name   | error { $$ = MISSING(NAME, "the font's name"); };
animator_name:    name       | error { $$ = MISSING(NAME, "the animator's name"); };
input_name:       name       | error { $$ = MISSING(NAME, "the input's name"); };
body_name:        name       | error { $$ = MISSING(NAME, "the body's name"); };
state_name:       name       | error { $$ = MISSING(NAME, "the state's name"); };
action_name:      name       | error { $$ = MISSING(NAME, "the action's name"); };
played_name:      any_name   | error { $$ = MISSING(NAME, "the animation's or animator's name"); };
label:            any_name | STRING | error { $$ = MISSING(NAME, "the object's name"); };
page:             EID    | error { $$ = MISSING(EID, "the page"); };
animation_entry:  EID    | error { $$ = MISSING(EID, "the animation entry"); };
entry:            EID    | error { $$ = MISSING(EID, "the entry"); };
entry_or_page:    EID    | error { $$ = MISSING(EID, "the entry or page"); };
program:          EID    | error { $$ = MISSING(EID, "the program"); };
zone:             EID    | error { $$ = MISSING(EID, "the zone"); };
file:             STRING | error { $$ = MISSING(STRING, "the file's name"); };
bytes:            STRING | error { $$ = MISSING(STRING, "the run of bytes"); };
tag:              STRING | error { $$ = MISSING(STRING, "the tag's name"); };
layer_name:       STRING | error { $$ = MISSING(STRING, "the layer's name"); };
characters:       STRING | error { $$ = MISSING(STRING, "the run of characters"); };
digest:           STRING | error { $$ = MISSING(STRING, "the digest"); };
program_id:       NUMBER | error { $$ = MISSING(NUMBER, "the program id"); };
category:         NUMBER | error { $$ = MISSING(NUMBER, "the category"); };
frame_count:      NUMBER | error { $$ = MISSING(NUMBER, "the number of frames"); };
rgb:              NUMBER | error { $$ = MISSING(NUMBER, "rgb"); };
clut_x:           NUMBER | error { $$ = MISSING(NUMBER, "clut-x"); };
clut_y:           NUMBER | error { $$ = MISSING(NUMBER, "clut-y"); };
flip:             NUMBER | error { $$ = MISSING(NUMBER, BY_DIALECT("flip", "wind")); };
wind:             NUMBER | error { $$ = MISSING(NUMBER, BY_DIALECT("wind", "flip")); };
corner:           NUMBER | error { $$ = MISSING(NUMBER, "one of the eight corner coordinates"); };
width:            NUMBER | error { $$ = MISSING(NUMBER, "the width"); };
height:           NUMBER | error { $$ = MISSING(NUMBER, "the height"); };
bits:             NUMBER | error { $$ = MISSING(NUMBER, "the number of bits"); };
blend:            NUMBER | error { $$ = MISSING(NUMBER, "blend"); };
y:                NUMBER | error { $$ = MISSING(NUMBER, "y"); };
w:                NUMBER | error { $$ = MISSING(NUMBER, "w"); };
h:                NUMBER | error { $$ = MISSING(NUMBER, "h"); };
last:             NUMBER | error { $$ = MISSING(NUMBER, "the last frame"); };
wait:             NUMBER | error { $$ = MISSING(NUMBER, "the wait in ticks"); };
times:            NUMBER | error { $$ = MISSING(NUMBER, "the number of times"); };
step:             NUMBER | error { $$ = MISSING(NUMBER, "the step"); };
action_number:    NUMBER | error { $$ = MISSING(NUMBER, "the action's number"); };
layer:            NUMBER | error { $$ = MISSING(NUMBER, "the layer"); };
value:            NUMBER | error { $$ = MISSING(NUMBER, "the input's value"); };
animation_number: NUMBER | error { $$ = MISSING(NUMBER, "the animation's number"); };
pixels:           NUMBER | error { $$ = MISSING(NUMBER, "the number of pixels"); };
first:            NUMBER | error { $$ = MISSING(NUMBER, "the first frame"); };
colour:           NUMBER | error { $$ = MISSING(NUMBER, "the colour"); };
percent:          NUMBER | error { $$ = MISSING(NUMBER, "the percentage"); };
fruit:            NUMBER | error { $$ = MISSING(NUMBER, "the number of fruit"); };
object_id:        NUMBER | error { $$ = MISSING(NUMBER, "the object's id"); };
flags:            NUMBER | error { $$ = MISSING(NUMBER, "the value of the flags"); };
x:                NUMBER | error { $$ = MISSING(NUMBER, "x"); };
z:                NUMBER | error { $$ = MISSING(NUMBER, "z"); };
