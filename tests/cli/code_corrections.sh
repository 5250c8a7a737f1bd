#!/usr/bin/env bash
# Sound scripts that gooc compiles wrongly, and the instructions that they must become.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/code.sh
source "$(dirname "$0")/../support/code.sh"

F='sub F(a) { }'
F2='sub F(a, b) { }'

test_a_local_is_not_read_by_the_push_that_makes_it() {
    instructions_are '' 'var a = x  var b = a' 'push x; push fp[3]; pop 2'
    instructions_are "$F" 'var a = x  F(a)' 'return; push x; push fp[3]; call 0, arguments 1; pop 1'
    instructions_are '' 'var a = x  if (var b = a; b) { }' 'push x; push fp[3]; push fp[4]; jumpifn sp, to 4; pop 1; pop 1'
    instructions_are '' 'var a  var b  var c = x, d = a' 'push 0, 0; push x, fp[3]; pop 4'
}

test_each_choice_has_labels_of_its_own() {
    instructions_are '' 'x = (y ? 1 : 2) + (z ? 3 : 4)' 'jumpifn y, to 3; push 1; jump to 4; push 2;
        jumpifn z, to 7; push 3; jump to 8; push 4; add sp, sp; copy x, sp'
    instructions_are '' 'x = y ? (z ? 1 : 2) : 3' 'jumpifn y, to 6; jumpifn z, to 4; push 1; jump to 5;
        push 2; jump to 7; push 3; copy x, sp'
}

test_a_jump_leaves_an_earlier_push_alone() {
    instructions_are "$F2" 'F(5, y ? 1 : 2)' 'return; push 5; jumpifn y, to 5; push 1; jump to 6; push 2; call 0, arguments 2'
    instructions_are '' 'if (var a = 0; y) { x = 0 }' 'push 0; jumpifn y, to 3; copy x, 0; pop 1'
    instructions_are '' 'var a = !z  x = y ? 1 : 2' 'not sp, z; jumpifn y, to 4; push 1; jump to 5; push 2; copy x, sp; pop 1'
}

test_the_push_after_a_constant_condition_stays() {
    instructions_are '' 'x = 1 ? y : z' 'push y; jump to 3; push z; copy x, sp'
    instructions_are "$F" 'if (1) F(x);' 'return; push x; call 0, arguments 1'
}

test_break_and_continue_pop_their_locals() {
    instructions_are '' 'while (x) { var a = y  if (a) { break } }' 'jump to 6; push y; push fp[3];
        jumpifn sp, to 5; jump to 7, pop 1; pop 1; jumpif x, to 1'
    instructions_are '' 'do { var a { var b  continue } } while (x)' 'push 0; push 0; jump to 5, pop 2; pop 1; pop 1; jumpif x, to 0'
}

test_break_restores_what_was_saved() {
    instructions_are '' 'do { var a  save (y) { var b  break } } while (x)' 'push 0, y; push 0; pop 1;
        copy y, sp; jump to 9, pop 1; pop 1; copy y, sp; pop 1; jumpif x, to 0'
}

test_break_can_leave_more_locals_than_one_jump_pops() {
    write_code '' "do { $(repeat 15 'var a%d ') { var b  break } } while (x)"
    expect 0 list --code a.gooc
    equal "$(grep -A1 -m1 'pop 1' "$out" | cut -c19- | tr -d '\r' | paste -sd ';')" 'pop 1;jump to 14, pop 15'
}

test_continue_runs_the_step() {
    instructions_are '' 'do { continue } while ({ y = 0 }; x)' 'jump to 1; copy y, 0; jumpif x, to 0'
}

test_a_loop_that_never_runs_leaves_nothing() {
    instructions_are '' 'while (0) { while (x) { } z = 0 }' ''
    instructions_are 'inline sub W() { while (0) { z = 0 } }' 'W()' ''
    instructions_are '' 'while (0, x) { z = 0 }  until (1, x) { z = 0 }' ''
}

test_saved_words_count_as_slots() {
    instructions_are '' 'var a = 1  save (x) { x = a }' 'push 1, x; copy x, fp[3]; copy x, sp; pop 1'
    instructions_are 'inline sub W() { var a  y = a }' 'save (x) { W() }' 'push x; push 0; copy y, fp[4]; pop 1; copy x, sp'
}

test_another_objects_variable_is_saved() {
    instructions_are 'var Var' 'save (parent->Var) { }' \
        'misc 64.0, parent, argument 0, operation 3; misc 64.0, parent, argument 0, operation 4'
}

test_an_inline_subs_slots_are_used_again() {
    instructions_are 'inline sub W() { { var a } { var b  y = b } }' 'W()' 'push 0; pop 1; push 0; copy y, fp[3]; pop 1'
}

test_return_from_an_inline_sub_pops_once() {
    instructions_are 'inline sub W() { var a  if (a) { return } }' 'W()' \
        'push 0; push fp[3]; jumpifn sp, to 4; jump to 5, pop 1; pop 1'
}

test_return_leaves_only_the_inner_inline_sub() {
    instructions_are 'inline sub A() { return  x = 0 }  inline sub B() { A()  y = 0 }' 'B()' 'jump to 2; copy x, 0; copy y, 0'
}

test_break_in_an_inline_sub_leaves_its_own_loop() {
    instructions_are 'inline sub W() { do { break } while (y) }' 'do { W()  z = 0 } while (x)' \
        'jump to 2; jumpif y, to 0; copy z, 0; jumpif x, to 0'
    is_refused misplaced 2 'inline sub W() { break }' 'while (x) { W() }'
}

test_a_subs_parameter_is_not_an_inline_subs() {
    instructions_are 'inline sub W(a, b) { y = b }  sub F(p, q) { W(7.0, p + 1.0) }' '' 'add fp[-2], 1.0; copy y, sp; return'
}

test_arrays_follow_the_names_in_the_pool() {
    words_are 'array A = { 1, 2, 3 }  array B = { 4 }' 'x = A  y = B  z = [Wk10V]' '14002E08 14005E09 11001E0A'
}

test_nofirst_starts_from_pc() {
    instructions_are 'sub T() __trans { nofirst { x = 0 } }' '' 'add pc, 8; copy tpc, sp; jump to 4; copy x, 0; return'
}

test_a_condition_lies_below_the_event() {
    instructions_are '' 'sendeventif(x + 1.0, parent, y > 0)' 'gt y, 0; add x, 1.0; sendevent sp, condition sp, arguments 0, parent'
    instructions_are '' 'soundpitch(x + 1.0, y + z)' 'add y, z; add x, 1.0; soundcontrol sp, voice sp, flags 0, kind 1'
}

test_a_constant_condition_is_no_field() {
    instructions_are '' 'changestateif(S, 0)' 'push 0; changestateif sp, state 0'
    instructions_are '' 'accev(false)' 'push 0; acceptevent sp'
    instructions_are '' 'sendeventif(EventHit, player, 0)' 'push 0; sendevent EventHit, condition sp, arguments 0, player'
}

test_a_global_or_colour_takes_an_address() {
    instructions_are '' 'GLOBALOBJ = &y' 'pushaddress y; setglobal GLOBALOBJ, sp'
    instructions_are '' 'colr1 = &y' 'pushaddress y; setcolor sp, self, colr1'
}

test_a_number_whose_address_is_taken_lies_in_the_pool() {
    words_are '' 'x = &5.0' '14001E08'
    instructions_are '' 'x = &5.0' 'address x, 5.0'
    instructions_are 'inline sub W(a) { x = &a }' 'W(y)' 'address x, y'
}

test_a_call_finds_the_sub_that_fits() {
    instructions_are 'sub F(a) { x = 0 }  sub F(a, b) { y = 0 }' 'F(1, 2)' \
        'copy x, 0; return; copy y, 0; return; push 1, 2; call 2, arguments 2'
}

test_a_sub_and_a_state_may_share_a_name() {
    instructions_are 'sub A() { x = 0 }  sub S() { y = 0 }' 'S()  settrans(S)  changestate(S)' \
        'copy x, 0; return; copy y, 0; return; call 2, arguments 0; codeaddress 2, tpc; changestate state 0'
}

test_trans_parameters_follow_every_variable() {
    instructions_are 'sub T(a) __trans { x = a }  var V' '' 'copy x, field_65; return'
}

test_getval_is_an_element_in_crash_2() {
    GAME=2 instructions_are '' 'x = getval(y, z)' 'getval y, z; copy x, sp'
}

test_getpayload_needs_addresses() {
    is_refused not-a-place 3 '' 'x = getpayload([Wk10V])'
}

test_an_events_number_is_read_whole() {
    instructions_are 'var Event1x' 'x = Event123  y = Event1x' 'copy x, 123.0; copy y, field_64'
}

test_mips_blocks_are_bytecode() {
    GAME=2 instructions_are '' 'mips { x = y - 1.0  x = y >= z  LEVEL = z }' \
        'sub y, 1.0; copy x, sp; ge y, z; copy x, sp; setglobal LEVEL, z'
    holds "$err" '[mips]'
    GAME=2 instructions_are 'sub M __mips (a) { x = a }' '' 'copy x, fp[-1]; return'
    holds "$err" '[mips]'
}

test_only_a_copy_writes_to_nil() {
    instructions_are '' 'nil = !x  null = y' 'not sp, x; copy nil, sp; copy nil, y'
}

run_tests
