/* Part of grammar.y: recipes and events files. */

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

tick:
  NUMBER  { parser_begin(parser, DIRECTIVE_EVENT); }
| error   { parser_begin(parser, DIRECTIVE_EVENT); $$ = MISSING(NUMBER, "the tick"); }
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
