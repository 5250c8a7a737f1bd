/* Part of grammar.y: object code. */

%code {
#define AT(span) ((CodeAt){ARENA, span})
#define TEXT(span) arena_copy(ARENA, (span).source->text + (span).offset, (span).length)
#define DECLARE(kind, name, span) code_declare(AT(span), &parser->tree.code, DECL_##kind, name)
#define BINARY(op, left, right) build_binary(parser, CODE_##op, left, right)
};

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
       C_BIT_OR "|" C_BIT_XOR "^" C_HAS_BITS "\\" C_LEFT "<<" C_RIGHT ">>" C_NOT C_COMPLEMENT "~";

%left "?" ":";
%right "||";
%right "&&";
%left "|";
%left "^";
%left "&";
%left "\\";
%left "==" "!=";
%left "<" "<=" ">" ">=";
%left "<<" ">>";
%right "+" "-";
%left "*" "/" "%";
%precedence UNARY;

%nterm <text> identifier;
%nterm <expr> expression call named word plain element;
%nterm <exprs> expressions bracketed elements;
%nterm <names> parameters identifiers;
%nterm <stmt> block statements statement simple body locals local if else test conditions_of;
%nterm <block> routine lender heading_of_sub;
%nterm <decl> state_parts;
%nterm <op> unary;
%nterm <flag> native if_word loop_word;

/* Statements have no terminator: none starts with a token that could go on the last. */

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
  plain | named | call
| C_AMOUNT            { $$ = build_number(parser, @1); }
| EID                 { $$ = code_eid(AT(@1), (Eid)$1.number); }
| "(" expression ")"  { $$ = $2; $$->is_bracketed = true; $$->span = @$; }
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

named:
  identifier                { $$ = code_name(AT(@1), $1); }
| "nil"                     { $$ = code_expr(AT(@1), EXPR_NIL, (CodeExprs){0}); }
| word "->" word            { $$ = code_expr(AT(@$), EXPR_MEMBER, CODE_EXPRS($1, $3)); }
| named "[" expression "]"  { $$ = code_expr(AT(@$), EXPR_INDEX, CODE_EXPRS($1, $3)); }
;

call: identifier bracketed  { $$ = code_function(AT(@$), $1, *$2); };
bracketed: "(" ")" { $$ = ARENA_NEW(ARENA, CodeExprs, 1); } | "(" expressions ")" { $$ = $2; };
expressions: expression { $$ = build_list(ARENA, $1); } | expressions "," expression { APPEND(*$1, $3); };
plain: C_PLAIN  { $$ = build_number(parser, @1); };
word: identifier  { $$ = code_name(AT(@1), $1); };

identifier: C_NAME { $$ = TEXT(@1); } | C_ONCE { $$ = TEXT(@1); } | "nofirst" { $$ = TEXT(@1); };
