#!/usr/bin/env bash
# Faulty object code is an error on its line, and every limit holds from both sides.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/code.sh
source "$(dirname "$0")/../support/code.sh"

is_accepted() {
    write_code "$1" "$2"
    expect 0 compile -g "${GAME:-1}" a.gooc -o a.nsentry
}

test_unknown_names() {
    local body
    for body in 'if (Nope) { }' 'x = Nope' 'Nope = 1' 'Nope += 1' 'Nope()' 'changestate(Nope)' \
        'settrans(Nope)' 'x = parent->Nope' 'x = Nope(1)' 'goto Nope' 'while (0) { x = Nope }'; do
        is_refused unknown-name 3 '' "$body"
    done
    for body in 'event EventHit => sub Nope' 'event EventHit => state Nope' 'event Nope => state S' \
        'state T { code => sub Nope }' 'state T { code => state Nope }' \
        'sub F() { W() }  inline sub W() { }' 'sub F() { x = K }  expr K = 1' 'sub F() { V = 0 }  var V'; do
        is_refused unknown-name 2 "$body" ''
    done
}

test_what_is_never_used_may_name_anything() {
    is_accepted 'expr M = Nope + 1 / 0  inline sub W() { Nope(Nothing) }' ''
    equal "$(cat "$err")" ''
}

test_a_spawn_may_name_no_state() {
    is_accepted '#spawn A Nope #spawn A S' 'x = A'
    expect 0 list --code a.nsentry
    lacks "$out" 'spawn 0'
    holds "$out" 'spawn 1: state 0'
    holds "$out" 'copy x, 0'
}

test_only_places_are_assigned_to() {
    is_refused not-a-place 3 '' 'EventHit = 1'
    is_refused not-a-place 3 '#spawn A S' 'A = 1'
    is_refused not-a-place 3 '#anim WALK [Wk10V] 2' 'WALK = 1'
    is_refused not-a-place 3 'expr M = x' 'M = 1'
    is_refused not-a-place 2 'inline sub W(a) { a = 1 }' 'W(x)'
    is_refused not-a-place 3 '' 'save (1) { }'
    is_refused not-a-place 3 '' 'x = loopseek(LEVEL, 1.0)'
    is_refused not-a-place 3 'var V' 'x = V->y'
    is_refused not-a-place 3 'array A = { 1 }' 'x = A[0]'
}

test_only_simple_places_have_an_address() {
    local place
    for place in LEVEL colr1 'parent->V' '(y + z)' sp; do
        is_refused not-a-place 3 'var V' "x = &$place"
    done
}

test_bit_fields_take_constants_that_fit() {
    local body
    for body in 'playframe(0, x)' 'spawn(x, 0)' 'x = y[z]' 'sendevent(EventHit, x)' 'changestate(x)' \
        'playanim(x, 0)' 'x = buttonhold(y + 1)' 'settrans(S)'; do
        is_refused not-constant 3 '' "$body"
    done
    for body in 'playframe(0, 64)' 'playframe(0, -1)' 'playanim(1.0, 0)' 'playanim(0, 512.0)' \
        'playanim(0, 3)' 'spawn(256, 0)' 'x = y[16]' 'x = y[-17]' 'calcpath(0, 8)'; do
        is_refused operand-range 3 '' "$body"
    done
    is_accepted '' 'playframe(0, 63)  playanim(127, 511.0)  spawn(255, 63, 63)  x = y[15] + y[-16]'
}

test_built_ins_count_their_arguments() {
    local body
    for body in 'sendevent(EventHit)' 'loadfile()' 'soundstop(1)' 'x = abs(1, 2)' 'x = seek(1)' \
        'sendevent(0, self, 1, 2, 3, 4, 5, 6, 7, 8)' 'moveto2d(vec)'; do
        is_refused argument-count 3 '' "$body"
    done
    is_refused argument-count 3 'inline sub W(a) { }' 'W()'
    is_refused argument-count 3 'sub F(a) { }  sub F(a, b) { }' 'F()'
}

test_a_sub_may_be_given_other_arguments() {
    instructions_are 'sub F(a) { }' 'F(x, y)' 'return; push x, y; call 0, arguments 2'
    holds "$err" 'warning:'
}

test_each_game_has_its_own_built_ins() {
    local body
    for body in 'changestate(S, 1)' 'x = sin(y)' 'x = cos(y)' 'x = getins(S)' 'killvictims()' \
        'mips { }' 'y[0] = 1'; do
        is_refused game 3 '' "$body"
    done
    for body in 'x = atan2_obj(player)' 'x = pointclip(vec, player)' 'ins79(x, y)' 'y[0] = 1'; do
        GAME=2 is_refused game 3 '' "$body"
    done
    is_refused unknown-name 3 '' 'x = ANALOGDIR'
    holds "$err" 'Crash 1 does not have it'
}

test_names_are_declared_once() {
    local text
    for text in 'state T { } state T { }' 'sub F() { } sub F() { }' 'var A, A' 'expr A = 1 expr A = 2' \
        'inline sub W() { } inline sub W() { }' 'var speed' 'var EventHit' 'expr LEVEL = 1' \
        'sub F(a, a) { }' 'state T { code () { } code () { } }'; do
        is_refused duplicate-name 2 "$text" ''
    done
    is_refused duplicate-name 3 '' 'var a { var a }'
    is_refused duplicate-name 3 'expr a = 1' 'var a'
    is_refused duplicate-name 3 '' 'a: a:'
    is_accepted 'expr EventHit = 1  sub F(a) { var a, speed }' '{ var a } { var a }'
}

test_statements_have_their_places() {
    local body
    for body in break continue return_sup 'once { }' 'nofirst { }' 'rand(1)' 'goto a  var b  a:' \
        'save (x) { goto a }  a:'; do
        is_refused misplaced 3 '' "$body"
    done
    is_refused misplaced 2 'sub T() __trans { once { } once { } }' ''
    is_refused misplaced 2 'inline sub W() { W() }' 'W()'
    is_refused misplaced 2 'state T { __transargs code () { } }  var V' ''
    is_accepted '' 'var once, nofirst  once = nofirst'
}

test_division_by_zero() {
    is_refused divide-by-zero 3 '' 'x = 1 / 0'
    is_refused divide-by-zero 3 '' 'x = 1 % 0'
    is_refused divide-by-zero 3 '' 'x = sin(1, 0)'
    instructions_are '' 'x = 0x80000000 / -1  y = 0x80000000 % -1' 'copy x, -8388608.0; copy y, 0'
}

test_modules_keep_to_themselves() {
    local module='#module [Mod1C] sub F() { } state T { code () { } } #module default'
    is_refused module 3 "$module" 'F()'
    is_refused module 3 "$module" 'settrans(F)'
    is_refused module 2 "$module state U { code => state T }" ''
    is_refused module 2 'sub F() { } #module [Mod1C] state T { code => sub F }' ''
    is_refused module 2 "$module event EventHit => sub F" ''
    is_refused module 2 '#purge a' ''
    is_refused module 2 '#module [CaseC]' ''
    GAME=2 is_refused module 3 "$module #module [Mod2C]" 'F()'
}

test_a_borrowed_block_must_exist() {
    is_refused borrowed-block 2 'state T { code => state T }' ''
    is_refused borrowed-block 2 'state T { code () { } trans => state S }' ''
}

test_syntax() {
    local body
    for body in 'if () { }' 'x =' 'if (x) y = 0' 'x = 1.5G' 'x = "a"' 'do { } while (var a; x)'; do
        is_refused syntax 3 '' "$body"
    done
    is_refused range 3 '' 'x = 4294967296'
    is_refused range 3 '' 'x = 42000m'
    is_refused unknown-directive 2 '#nope' ''
    echo 'state S { code () { } }' >b.gooc
    expect 1 compile b.gooc -o b.nsentry
    holds "$err" '[entry-name]'
}

test_a_jump_reaches_511_forwards_and_512_back() {
    is_accepted '' "if (x) { $(repeat 511 'nop() ') }  do { $(repeat 511 'nop() ') } while (x)"
    is_refused code-size 3 '' "if (x) { $(repeat 512 'nop() ') }"
    is_refused code-size 3 '' "do { $(repeat 512 'nop() ') } while (x)"
}

test_the_pool_holds_1024_words() {
    is_accepted '' "$(repeat 1023 'x = %d1 ')"
    is_refused code-size 3 '' "$(repeat 1024 'x = %d1 ')"
    is_refused code-size 2 "array A = { $(repeat 1023 '%d, ') 0 }" ''
}

test_limits_on_locals() {
    local scopes
    is_accepted '' "$(repeat 15 'var a%d ')"
    is_refused code-size 3 '' "$(repeat 16 'var a%d ')"
    scopes=$(repeat 61 '{ var a%d ')
    is_accepted '' "$scopes $(repeat 61 '}')"
    is_refused code-size 3 '' "$scopes save (x) { } $(repeat 61 '}')"
}

test_limits_on_declarations() {
    is_accepted "$(repeat 448 'var V%d ')" ''
    is_refused code-size 2 "$(repeat 449 'var V%d ')" ''
    is_accepted "sub F($(repeat 63 'a%d, ') b) { }" ''
    is_refused code-size 2 "sub F($(repeat 64 'a%d, ') b) { }" ''
    is_accepted "sub F($(repeat 14 'a%d, ') b) { }" "F($(repeat 14 '%d, ') 0)"
    is_refused argument-count 3 "sub F($(repeat 15 'a%d, ') b) { }" "F($(repeat 15 '%d, ') 0)"
    is_accepted "$(repeat 1023 'state T%d { code => state S } ')" ''
    holds "$err" "'T256' is state 255"
    is_refused code-size 3 "$(repeat 1024 'state T%d { code => state S } ')" ''
    is_accepted 'event Event9999 => state S #interruptcount 10000' ''
    is_refused operand-range 2 '#interruptcount 10001' ''
    is_refused operand-range 2 'event EventHit => state S #interruptcount 3' ''
}

test_code_must_fit_its_entry() {
    is_accepted '' "$(repeat 16355 'nop() ')"
    is_refused entry-size 1 '' "$(repeat 16356 'nop() ')"
    is_refused code-size 3 '' "$(repeat 16383 'nop() ')"
}

test_nesting_is_limited() {
    is_accepted '' "x = $(repeat 250 '~')y  $(repeat 250 '{') $(repeat 250 '}')"
    is_refused limit 3 '' "x = $(repeat 257 '~')y"
    is_refused limit 3 '' "x = y $(repeat 20000 '| y ')"
    is_refused limit 3 '' "$(repeat 257 '{') $(repeat 257 '}')"
    is_refused limit 3 '' "x = $(repeat 20000 '(')"
    is_refused limit 2 "inline sub W0() { } $(repeat 300 'inline sub W%d() { W%d() } ')" 'W300()'
    is_accepted "expr M0 = 0 $(repeat 5000 'expr M%d = M%d + 1 ')" 'x = M5000'
}

test_growth_is_limited() {
    local macros
    macros="expr M0 = y $(repeat 60 'expr M%d = M%d * M%d ')"
    is_accepted "$macros" 'x = M13'
    is_refused limit 2 "$macros" 'x = M60'
    is_refused limit 2 "inline sub W0(a) { x = a } $(repeat 60 'inline sub W%d(a) { W%d(a * a) } ')" 'W60(y)'
    is_refused limit 2 "inline sub W0() { } $(repeat 60 'inline sub W%d() { W%d() W%d() } ')" 'W60()'
    is_refused limit 3 '' "$(repeat 1000000 ';')"
}

run_tests
