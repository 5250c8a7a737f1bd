/* The three languages: scripts, recipes and events files. Conditionals, #include, #game and #allow
 * are the preprocessor's. Each directive's rule fills the node that tree.h has for it. */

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
#define PUSH(list, item) (*ARRAY_PUSH(ARENA, &NODE.list) = (item))
#define PUSH_ALL(list, ...)                                                                        \
    push_all(ARENA, &NODE.list, (Operand[]){__VA_ARGS__}, COUNT_OF(((Operand[]){__VA_ARGS__})))
#define ONCE(was_given, keyword) ((was_given) ? parser_refuse_repeat(parser, keyword) : (void)0)
#define OPTION(field, keyword, value) (ONCE(is_given(NODE.field), keyword), NODE.field = (value))
#define RECOVER(report) (report, yyclearin, yyerrok, (Operand){0})
#define MISSING(kind, what) RECOVER(parser_miss(parser, TOKEN_##kind, what))
#define BY_DIALECT(spr, gooc) (NODE.language == LANGUAGE_GOOC ? (gooc) : (spr))

static void push_all(Arena *arena, OperandList *list, const Operand *operands, size_t count) {
    for (size_t i = 0; i < count; i++) {
        *ARRAY_PUSH(arena, list) = operands[i];
    }
}

#define AT(span) ((CodeAt){ARENA, span})
#define APPEND(list, item) (*ARRAY_PUSH(ARENA, &(list)) = (item))
#define DECLARE(kind, name, span) code_declare(AT(span), &parser->tree.code, DECL_##kind, name)
#define BINARY(op, left, right) build_binary(parser, CODE_##op, left, right)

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

/* Object code has tokens of its own, also for the few spellings that it shares. */
%token C_PLAIN C_AMOUNT C_UPDATE C_NAME
       C_SUB "sub" C_INLINE "inline" C_VAR "var" C_EXPR "expr" C_ARRAY "array" C_STATE "state"
       C_CODE C_EVENT "event" C_RETURN "return" C_RETURN_SUP "return_sup" C_IF "if"
       C_UNLESS "unless" C_ELSE "else" C_DO "do" C_WHILE "while" C_UNTIL "until" C_BREAK "break"
       C_CONTINUE "continue" C_SAVE "save" C_GOTO "goto" C_MIPS "mips" C_ONCE C_NOFIRST "nofirst"
       C_NIL "nil" C_MARK_MIPS "__mips" C_MARK_TRANS "__trans" C_MARK_ARGS "__args"
       C_MARK_TRANSARGS "__transargs" C_ACCEVIF "accevif" C_OPEN "(" C_CLOSE ")" C_OPEN_BRACE
       C_CLOSE_BRACE C_OPEN_INDEX "[" C_CLOSE_INDEX "]" C_COMMA "," C_SEMICOLON ";"
       C_QUESTION "?" C_COLON ":" C_ARROW "->" C_GIVES "=>" C_ASSIGN C_PLUS "+" C_MINUS "-"
       C_TIMES "*" C_DIVIDE "/" C_REMAINDER "%" C_EQUAL "==" C_UNEQUAL "!=" C_LESS "<"
       C_AT_MOST "<=" C_GREATER ">" C_AT_LEAST ">=" C_AND "&&" C_OR "||" C_BIT_AND "&"
       C_BIT_OR "|" C_BIT_XOR "^" C_HAS_BITS "\\" C_LEFT "<<" C_RIGHT ">>" C_NOT C_COMPLEMENT "~"

%left "?" ":"
%right "||"
%right "&&"
%left "|"
%left "^"
%left "&"
%left "\\"
%left "==" "!="
%left "<" "<=" ">" ">="
%left "<<" ">>"
%right "+" "-"
%left "*" "/" "%"
%precedence UNARY

%nterm <text> identifier
%nterm <expr> expression primary call named word plain element
%nterm <exprs> expressions bracketed elements
%nterm <names> parameters identifiers
%nterm <stmt> block statements statement simple body locals local if else test conditions_of
%nterm <block> routine lender heading_of_sub
%nterm <decl> state_parts
%nterm <op> unary
%nterm <flag> native if_word loop_word

/* Where these may be a name or a keyword, and neither reading fits, the keyword's error is told. */
%precedence "by" "step" "set" "start"
%precedence error

%nterm <operand> plain_name name any_name comparison animation_name played font animator_name
       input_name body_name state_name action_name played_name label page animation_entry entry
       entry_or_page program zone file bytes tag layer_name characters digest program_id category
       frame_count rgb color_mode blend_mode tex_x tex_y clut_x clut_y tex_w tex_h flip wind corner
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

/* `numbers` are a record's words, as many as the game has, then #char's advance and rise or
 * #frag's x1 y1 x2 y2. */
texture:
  fields orientation corners numbers
| "raw" numbers  { NODE.frame.is_raw = true; }
;

/* In .gooc the palette stands before the texels, and wind before flip. */
fields:
  rgb color_mode blend_mode tex_x tex_y clut_x clut_y tex_w tex_h {
      Operand *to = NODE.frame.fields;
      to[0] = $1, to[1] = $2, to[2] = $3, to[3] = $4, to[4] = $5;
      to[5] = $6, to[6] = $7, to[7] = $8, to[8] = $9;
  }
;

orientation:
  %empty
| "!" flip wind  { NODE.frame.fields[FIELD_FLIP] = $2; NODE.frame.fields[FIELD_WIND] = $3; }
;

corners: %empty | "{" { PUSH(frame.corners, $1); } point point point point close;
point: corner corner  { PUSH_ALL(frame.corners, $1, $2); };
close: "}" | error    { MISSING(NAME, "'}' after eight coordinates"); };
numbers: %empty | numbers NUMBER  { PUSH(frame.numbers, $2); };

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

/* Recipes */

recipe_directive:
  "#entry" file                { NODE.step.file = $2; }
| "#script" file               { NODE.step.file = $2; }
| "#script" file "code"        { NODE.step.file = $2; NODE.step.code = $3; }
| "#reskin" entry animation_number file reskin_options
      { NODE.art.entry = $2; NODE.art.number = $3; NODE.art.file = $4; }
| "#load" entry_or_page zones  { NODE.step.eid = $2; }
| "#remove" entry_or_page      { NODE.step.eid = $2; }
| "#picture" file page bits clut_x clut_y blend digest rectangles {
      NODE.picture = (PictureNode){$2, $3, $4, $5, $6, $7, $8, NODE.picture.rectangles};
  }
| "#object" label kind at place object_options  { NODE.object.label = $2; }
| "#move" object_id way place optional_zone     { NODE.object.which_id = $2; }
| "#change" which change_options
| "#delete" which
;

reskin_options:
  %empty
| reskin_options art_option
| reskin_options "dither"        { NODE.art.dither = $2; }
| reskin_options "keep_palette"  { NODE.art.keep_palette = $2; }
| reskin_options "force"         { NODE.art.force = $2; }
;

zones:
  %empty
| zones EID   { PUSH(step.zones, $2); }
| zones name  { PUSH(step.zones, $2); }
;

rectangles:
  x y w h                  { PUSH_ALL(picture.rectangles, $1, $2, $3, $4); }
| rectangles NUMBER y w h  { PUSH_ALL(picture.rectangles, $2, $3, $4, $5); }
;

which:
  object_id  { NODE.object.which_id = $1; }
| EID        { NODE.object.which_program = $1; }
;

kind: program subtype  { NODE.object.program = $1; };

subtype:
  NUMBER    { NODE.object.subtype = $1; }
| any_name  { NODE.object.behaviour = $1; }
| error     { MISSING(NAME, "the subtype"); }
;

at: "at" | error  { MISSING(NAME, "'at' with a position"); };
way: "to" | "by"  { NODE.object.is_relative = true; } | error  { MISSING(NAME, "'by' or 'to'"); };
place: x y z      { PUSH_ALL(object.place, $1, $2, $3); };

optional_zone: %empty | "in" zone  { NODE.object.zone = $2; };

object_options:
  %empty
| object_options property
| object_options "in" zone         { OPTION(object.zone, @2, $3); }
| object_options "id" object_id    { OPTION(object.id, @2, $3); }
| object_options "like" object_id  { OPTION(object.like, @2, $3); }
;

change_options:
  %empty
| change_options property
| change_options "to" { ONCE(is_given(NODE.object.program), @2); } kind
;

property:
  "flags" flags  { OPTION(object.flags, @1, $2); }
| "path"  { ONCE(NODE.object.path.count, @1); PUSH(object.path, $1); } points
| "args"  { ONCE(NODE.object.arguments.count, @1); PUSH(object.arguments, $1); } arguments
| "loads" { ONCE(NODE.object.loads.count, @1); PUSH(object.loads, $1); } loads
;

points: %empty | points NUMBER y z     { PUSH_ALL(object.path, $2, $3, $4); };
arguments: %empty | arguments NUMBER   { PUSH(object.arguments, $2); };
loads: %empty | loads EID              { PUSH(object.loads, $2); };

/* Events files */

event:
  %empty
| tick happening        { NODE.event.tick = $1; }
| tick happening fault
;

happening:
  "set" action    { NODE.event.kind = EVENT_SET; }
| "start" action  { NODE.event.kind = EVENT_START; }
| name "=" value  { NODE.event.kind = EVENT_INPUT; NODE.event.name = $1; NODE.event.number = $3; }
| name COMPARISON { parser_fail(parser, @2, arena_printf(ARENA, "expected '=', not '%s'", $2.text)); }
| name error {
      RECOVER(parser_fail(parser, @1, arena_printf(ARENA,
          "'%s' is neither set nor start, and no '=' follows it", span_text(ARENA, @1))));
  }
| error           { MISSING(NAME, "set, start or an input"); }
;

action:
  action_name  { NODE.event.name = $1; }
| NUMBER       { NODE.event.number = $1; }
;

/* Object code. Statements have no terminator: none starts with a token that could go on the last. */

code_directive:
  "#spawn" identifier identifier  { DECLARE(SPAWN, $2, @2)->target = (CodeName){$3, @3}; }
| "#module" EID            { DECLARE(MODULE, "", @2)->value = code_eid(AT(@2), (Eid)$2.number); }
| "#module" C_NAME         { build_keyword(parser, @2, "default"); DECLARE(MODULE, "", @2); }
| "#purge" GOOC_WORD       { DECLARE(PURGE, $2.text, @2); }
| "#interruptcount" plain  { DECLARE(EVENT_COUNT, "", @2)->value = $2; }
;

declaration:
  "var" identifiers                    { build_variables(parser, $2); }
| "expr" identifier C_ASSIGN expression  { DECLARE(MACRO, $2, @2)->value = $4; }
| "array" identifier C_ASSIGN C_OPEN_BRACE elements C_CLOSE_BRACE
      { DECLARE(ARRAY, $2, @2)->elements = *$5; }
| "sub" identifier heading_of_sub block           { $3->body = $4; DECLARE(SUB, $2, @2)->block = *$3; }
| "inline" "sub" identifier heading_of_sub block  { $4->body = $5; DECLARE(INLINE, $3, @3)->block = *$4; }
| "event" identifier "=>" lender                  { DECLARE(EVENT, $2, @2)->block = *$4; }
| "event" identifier "=>" routine                 { DECLARE(EVENT, $2, @2)->block = *$4; }
| state_parts C_CLOSE_BRACE
;

state_parts:
  "state" identifier C_OPEN_BRACE  { $$ = DECLARE(STATE, $2, @2); }
| state_parts C_CODE routine       { code_add_part(AT(@2), $1, PART_CODE, NULL)->block = *$3; }
| state_parts C_CODE "=>" lender   { code_add_part(AT(@2), $1, PART_CODE, NULL)->block = *$4; }
| state_parts "event" routine      { code_add_part(AT(@2), $1, PART_EVENT, NULL)->block = *$3; }
| state_parts "event" "=>" lender  { code_add_part(AT(@2), $1, PART_EVENT, NULL)->block = *$4; }
| state_parts "__transargs"        { code_add_part(AT(@2), $1, PART_TRANSARGS, NULL); }
/* trans, stateflag and statusc are also the names of fields. */
| state_parts C_NAME native block  { build_trans(parser, $1, @2, build_block(AT(@2), $3, NULL, $4)); }
| state_parts C_NAME "=>" lender   { build_trans(parser, $1, @2, $4); }
| state_parts C_NAME plain         { build_flags(parser, $1, @2, $3); }
;

lender:
  "sub" identifier    { $$ = build_lender(AT(@2), BLOCK_OF_SUB, $2); }
| "state" identifier  { $$ = build_lender(AT(@2), BLOCK_OF_STATE, $2); }
;

routine: native parameters block  { $$ = build_block(AT($1 ? @1 : @2), $1, $2, $3); };
native: %empty { $$ = false; } | "__mips" { $$ = true; };

heading_of_sub:
  native parameters            { $$ = build_block(AT($1 ? @1 : @2), $1, $2, NULL); }
| heading_of_sub "__trans"     { $1->is_trans = true; }
| heading_of_sub "__args" parameters  { build_arguments(parser, $1, @2, $3); }
;

parameters: "(" ")" { $$ = ARENA_NEW(ARENA, CodeNames, 1); } | "(" identifiers ")" { $$ = $2; };

identifiers:
  identifier                  { $$ = ARENA_NEW(ARENA, CodeNames, 1); APPEND(*$$, ((CodeName){$1, @1})); }
| identifiers "," identifier  { APPEND(*$1, ((CodeName){$3, @3})); }
;

elements: element { $$ = build_list(ARENA, $1); } | elements "," element { APPEND(*$1, $3); };
element: plain | "+" plain { $$ = $2; } | "-" plain { $$ = $2; $$->value = (int32_t)-(int64_t)$2->value; };

block: C_OPEN_BRACE statements C_CLOSE_BRACE  { $$ = $2; $$->span = @1; };
body: block | simple ";";

statements:
  %empty                { $$ = code_stmt(AT(@$), STMT_BLOCK); }
| statements statement  { APPEND($1->statements, $2); }
| statements ";"
;

statement:
  simple | block | locals | if
| loop_word test body          { $$ = build_control($2, STMT_WHILE, @1, $1, $3); }
| "do" body loop_word test     { $$ = build_do(parser, $4, @1, $3, NULL, $2); }
| "do" "(" statements ")" body loop_word test  { $$ = build_do(parser, $7, @1, $6, $3, $5); }
| "save" bracketed body        { $$ = code_loop(AT(@1), STMT_SAVE, *$2, $3); }
| C_ONCE body                  { $$ = code_stmt(AT(@1), STMT_ONCE); $$->body = $2; }
| "nofirst" body               { $$ = code_stmt(AT(@1), STMT_NOFIRST); $$->body = $2; }
| "mips" body                  { $$ = code_stmt(AT(@1), STMT_MIPS); $$->body = $2; }
| "accevif" "(" expression ")" body else  { $$ = build_answer(AT(@1), $3, $5, $6); }
| identifier ":"               { $$ = code_stmt(AT(@1), STMT_LABEL); $$->name = $1; }
;

simple:
  named C_ASSIGN expression  { $$ = code_assign(AT(@$), $1, CODE_COPY, $3); }
| named C_UPDATE expression  { $$ = code_assign(AT(@$), $1, update_operator(@2), $3); }
| call                       { $$ = code_stmt(AT(@1), STMT_CALL); $$->value = $1; }
| "break"                    { $$ = code_stmt(AT(@1), STMT_BREAK); }
| "continue"                 { $$ = code_stmt(AT(@1), STMT_CONTINUE); }
| "return"                   { $$ = code_stmt(AT(@1), STMT_RETURN); }
| "return_sup"               { $$ = code_stmt(AT(@1), STMT_RETURN_SUP); }
| "goto" identifier          { $$ = code_stmt(AT(@2), STMT_GOTO); $$->name = $2; }
;

locals:
  "var" local       { $$ = code_stmt(AT(@1), STMT_VAR); APPEND($$->statements, $2); }
| locals "," local  { APPEND($1->statements, $3); }
;

local:
  identifier                      { $$ = code_stmt(AT(@1), STMT_LOCAL); $$->name = $1; }
| identifier C_ASSIGN expression  { $$ = code_stmt(AT(@1), STMT_LOCAL); $$->name = $1; $$->value = $3; }
;

if: if_word test body else  { $$ = build_control($2, STMT_IF, @1, $1, $3); $$->otherwise = $4; };
else: %empty { $$ = NULL; } | "else" body { $$ = $2; } | "else" if { $$ = $2; };
if_word: "if" { $$ = false; } | "unless" { $$ = true; };
loop_word: "while" { $$ = false; } | "until" { $$ = true; };

test:
  "(" conditions_of ")"             { $$ = $2; }
| "(" locals ";" conditions_of ")"  { $$ = $4; $$->test.header = $2; }
| "(" block ";" conditions_of ")"   { $$ = $4; $$->test.header = $2; }
;

conditions_of: expressions  { $$ = code_stmt(AT(@1), STMT_IF); $$->test.conditions = *$1; };

expression:
  primary
| unary expression %prec UNARY  { $$ = code_unary(AT(@$), $1, $2); }
| expression "?" expression ":" expression  { $$ = build_choice(parser, $1, $3, $5); }
| expression "||" expression  { $$ = BINARY(OR, $1, $3); }
| expression "&&" expression  { $$ = BINARY(AND, $1, $3); }
| expression "|" expression   { $$ = BINARY(BIT_OR, $1, $3); }
| expression "^" expression   { $$ = BINARY(BIT_XOR, $1, $3); }
| expression "&" expression   { $$ = BINARY(BIT_AND, $1, $3); }
| expression "\\" expression  { $$ = BINARY(HAS_BITS, $1, $3); }
| expression "==" expression  { $$ = BINARY(EQUAL, $1, $3); }
| expression "!=" expression  { $$ = BINARY(UNEQUAL, $1, $3); }
| expression "<" expression   { $$ = BINARY(LESS, $1, $3); }
| expression "<=" expression  { $$ = BINARY(AT_MOST, $1, $3); }
| expression ">" expression   { $$ = BINARY(GREATER, $1, $3); }
| expression ">=" expression  { $$ = BINARY(AT_LEAST, $1, $3); }
| expression "<<" expression  { $$ = BINARY(SHIFT_LEFT, $1, $3); }
| expression ">>" expression  { $$ = BINARY(SHIFT_RIGHT, $1, $3); }
| expression "+" expression   { $$ = BINARY(ADD, $1, $3); }
| expression "-" expression   { $$ = BINARY(SUBTRACT, $1, $3); }
| expression "*" expression   { $$ = BINARY(MULTIPLY, $1, $3); }
| expression "/" expression   { $$ = BINARY(DIVIDE, $1, $3); }
| expression "%" expression   { $$ = BINARY(REMAINDER, $1, $3); }
;

unary:
  "-" { $$ = CODE_NEGATE; } | "+" { $$ = CODE_PLUS; } | "&" { $$ = CODE_ADDRESS; }
| C_NOT { $$ = CODE_NOT; } | "~" { $$ = CODE_COMPLEMENT; }
;

primary:
  plain | named | call
| C_AMOUNT            { $$ = build_number(parser, @1); }
| EID                 { $$ = code_eid(AT(@1), (Eid)$1.number); }
| "(" expression ")"  { $$ = $2; $$->is_bracketed = true; $$->span = @$; }
;

named:
  word
| "nil"                     { $$ = code_expr(AT(@1), EXPR_NIL, (CodeExprs){0}); }
| word "->" word            { $$ = code_expr(AT(@$), EXPR_MEMBER, CODE_EXPRS($1, $3)); }
| named "[" expression "]"  { $$ = code_expr(AT(@$), EXPR_INDEX, CODE_EXPRS($1, $3)); }
;

call: identifier bracketed  { $$ = code_function(AT(@$), $1, *$2); };
bracketed: "(" ")" { $$ = ARENA_NEW(ARENA, CodeExprs, 1); } | "(" expressions ")" { $$ = $2; };
expressions: expression { $$ = build_list(ARENA, $1); } | expressions "," expression { APPEND(*$1, $3); };
plain: C_PLAIN  { $$ = build_number(parser, @1); };
word: identifier  { $$ = code_name(AT(@1), $1); };

identifier: spelling  { $$ = arena_copy(ARENA, @1.source->text + @1.offset, @1.length); };
spelling: C_NAME | C_ONCE | "nofirst";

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
color_mode:       NUMBER | error { $$ = MISSING(NUMBER, "color-mode"); };
blend_mode:       NUMBER | error { $$ = MISSING(NUMBER, "blend-mode"); };
tex_x:            NUMBER | error { $$ = MISSING(NUMBER, BY_DIALECT("tex-x", "clut-x")); };
tex_y:            NUMBER | error { $$ = MISSING(NUMBER, BY_DIALECT("tex-y", "clut-y")); };
clut_x:           NUMBER | error { $$ = MISSING(NUMBER, BY_DIALECT("clut-x", "tex-x")); };
clut_y:           NUMBER | error { $$ = MISSING(NUMBER, BY_DIALECT("clut-y", "tex-y")); };
tex_w:            NUMBER | error { $$ = MISSING(NUMBER, "tex-w"); };
tex_h:            NUMBER | error { $$ = MISSING(NUMBER, "tex-h"); };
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
tick:             NUMBER | error { $$ = MISSING(NUMBER, "the tick"); };
pixels:           NUMBER | error { $$ = MISSING(NUMBER, "the number of pixels"); };
first:            NUMBER | error { $$ = MISSING(NUMBER, "the first frame"); };
colour:           NUMBER | error { $$ = MISSING(NUMBER, "the colour"); };
percent:          NUMBER | error { $$ = MISSING(NUMBER, "the percentage"); };
fruit:            NUMBER | error { $$ = MISSING(NUMBER, "the number of fruit"); };
object_id:        NUMBER | error { $$ = MISSING(NUMBER, "the object's id"); };
flags:            NUMBER | error { $$ = MISSING(NUMBER, "the value of the flags"); };
x:                NUMBER | error { $$ = MISSING(NUMBER, "x"); };
z:                NUMBER | error { $$ = MISSING(NUMBER, "z"); };

%%

static int word_symbol(const Parser *parser, const char *word) {
#define WORD(id, name) T_K_##id,
    static const int symbols[] = {KEYWORDS(WORD) T_NAME};
    return parser->language == LANGUAGE_GOOC ? T_GOOC_WORD
           : strcmp(word, "when") == 0       ? T_RESERVED_WHEN
                                             : symbols[keyword_find(word)];
}

#undef WORD
#define WORD(id, text) T_C_##id,
static const int code_symbols[] = {CODE_WORDS(WORD)};

/* Only errors in object code are worded here. */
static int yyreport_syntax_error(const yypcontext_t *context, Parser *parser) {
    yysymbol_kind_t symbols[YYNTOKENS];
    int count = parser_is_in_code(parser) ? yypcontext_expected_tokens(context, symbols, YYNTOKENS) : 0;
    bool is_expected[COUNT_OF(code_symbols)] = {0};
    for (int i = 0; i < count; i++) {
        for (size_t k = 0; k < COUNT_OF(code_symbols); k++) {
            is_expected[k] |= code_symbols[k] == (int)symbols[i];
        }
    }
    if (count > 0) {
        refuse_in_code(parser, is_expected);
    }
    return 0;
}

static int grammar_lex(GRAMMAR_STYPE *value, Span *span, Parser *parser) {
#define ROW(id, name, languages, mode, operands) T_D_##id,
    static const int directives[] = {GRAMMAR_DIRECTIVES(ROW)[DIRECTIVE_UNKNOWN] = T_UNKNOWN_DIRECTIVE};
    static const int symbols[] = {
        [TOKEN_NUMBER] = T_NUMBER,         [TOKEN_EID] = T_EID,
        [TOKEN_STRING] = T_STRING,         [TOKEN_BANG] = T_BANG,
        [TOKEN_OPEN_BRACE] = T_OPEN,       [TOKEN_CLOSE_BRACE] = T_CLOSE,
        [TOKEN_EQUALS] = T_EQUALS,         [TOKEN_COMPARISON] = T_COMPARISON,
        [TOKEN_NEWLINE] = T_NEWLINE,       [TOKEN_END_OF_FILE] = T_YYEOF,
        [TOKEN_BOUNDARY] = T_BOUNDARY,     [TOKEN_REFUSED] = T_REFUSED};
    if (!parser->has_started) {
        Language language = parser->input.includes.file.language;
        parser->has_started = true;
        return language == LANGUAGE_RECIPE   ? T_START_RECIPE
               : language == LANGUAGE_EVENTS ? T_START_EVENTS
                                             : T_START_SCRIPT;
    }
    const Token *token = parser_advance(parser);
    *span = token->span;
    /* The same bytes hold a number or a text. */
    value->operand = (Operand){{token->number}, span->offset, span->length};
    if (token->kind == TOKEN_CODE) {
        return code_symbols[token->number];
    }
    if (token->kind == TOKEN_DIRECTIVE && directive_is_code((Directive)token->number) &&
        !parser_reads_code(parser)) {
        return T_BOUNDARY;
    }
    return token->kind == TOKEN_DIRECTIVE ? directives[token->number]
           : token->kind == TOKEN_NAME    ? word_symbol(parser, token->text)
                                          : symbols[token->kind];
}
