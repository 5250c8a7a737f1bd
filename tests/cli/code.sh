#!/usr/bin/env bash
# Object code on the command line: whole entries, --code, headers, modules and listings.
# tests/data/code/good/NAME.hex is what gooc makes of NAME.gooc. The first line of a script in bad/
# gives the line of its error.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/levels.sh
source "$(dirname "$0")/../support/levels.sh"
# shellcheck source=tests/support/code.sh
source "$(dirname "$0")/../support/code.sh"

CASES=$SOURCE_DIR/tests/data/code
STAGE=$SOURCE_DIR/examples/stage

read_flags() {
    read -ra flags < <(sed -n 's/^\/\/ flags: -c/-g/p' "$1")
}

gives_goocs_bytes() {
    read_flags "$1"
    expect 0 compile "$1" "${flags[@]}" -o made.nsentry
    equal "$(hex_of made.nsentry)" "$(tr -d ' \n' <"${1%.*}.hex")"
}

fails_on_its_line() {
    read_flags "$1"
    cp "$1" a.gooc
    expect 1 compile a.gooc "${flags[@]}" -o made.nsentry
    equal "$(sed -n '1s/^a.gooc:\([0-9]*\):[0-9]*: error: .*/\1/p' "$err")" \
        "$(sed -E '1!d; s/.*line ([0-9]+):.*/\1/' "$1")"
    absent made.nsentry
}

test_the_stages_scripts_give_its_entries() {
    local script count=0
    expect 0 unpack "$STAGE/S000000C.NSF" -o parts
    for script in "$STAGE"/*.gooc; do
        expect 0 compile "$script" -l c -o made.nsentry
        cmp made.nsentry "parts/$(sed -n 's/^#gool \([^ ]*\).*/\1/p' "$script").nsentry"
        count=$((count + 1))
    done
    equal "$count" 7
}

# p.gooc: Prg1C's animations, and the given code.
write_program() {
    expect 0 decompile "$LEVELS/crash1/S0000009.NSF" --entry Prg1C -o p.gooc
    echo "$1" >>p.gooc
}

test_code_that_is_left_out_need_not_parse_and_draws_a_message() {
    write_program 'state Spin { code () { playframe( } }'
    expect 0 pack "$LEVELS/crash1/S0000009.NSF" p.gooc -o S0000009.NSF
    holds "$err" 'warning: the object code is not compiled'
    holds "$err" '--code'
    cmp S0000009.NSF "$LEVELS/crash1/S0000009.NSF"
    expect 0 unpack S0000009.NSF -o parts
    expect 0 compile p.gooc --into parts/Prg1C.nsentry -o new.nsentry
    holds "$err" 'note: the object code is not compiled'
    expect 0 check p.gooc
    holds "$err" 'note: the object code is not compiled'
    expect 1 check p.gooc --code
    expect 1 compile p.gooc --code -o p.bin
    expect 1 pack S0000009.NSF p.gooc --code -o other.NSF
}

test_code_replaces_the_whole_entry_when_asked() {
    write_program '#spawn A Spin #spawn B Spin #spawn C Spin #spawn D Spin state Spin { code () { x = 1234 } }'
    expect 0 compile p.gooc -o want.nsentry
    expect 0 pack "$LEVELS/crash1/S0000009.NSF" p.gooc --code -o packed/S0000009.NSF
    lacks "$err" object-code
    expect 0 unpack packed/S0000009.NSF -o parts
    cmp want.nsentry parts/Prg1C.nsentry
    expect 0 unpack "$LEVELS/crash1/S0000009.NSF" -o old
    expect 0 compile p.gooc --code --into old/Prg1C.nsentry -o into.nsentry
    cmp want.nsentry into.nsentry
    echo '#script "p.gooc" code' >whole.level
    expect 0 build whole.level --from "$LEVELS/crash1" -o built
    cmp built/S0000009.NSF packed/S0000009.NSF
    echo '#script "p.gooc"' >art.level
    expect 0 build art.level --from "$LEVELS/crash1" --dry-run
    holds "$err" 'warning: the object code is not compiled'
}

test_a_new_program_brings_its_code_and_modules_into_a_level() {
    cp "$CASES/good/module.gooc" .
    expect 0 compile module.gooc -o out/main.nsentry
    expect 0 pack "$LEVELS/crash1/S0000009.NSF" module.gooc -o S0000009.NSF
    expect 0 unpack S0000009.NSF -o parts
    cmp out/main.nsentry parts/CaseC.nsentry
    cmp out/Cas2C.nsentry parts/Cas2C.nsentry
    expect 0 list S0000009.NSF --code --entry Cas2C
    holds "$out" 'paging [Wk10V], 1'
    lacks "$out" 'CaseC:'
    sed -i 's/1002/Nope/' module.gooc
    expect 1 pack "$LEVELS/crash1/S0000009.NSF" module.gooc -o other.NSF
    absent other.NSF
}

test_only_the_last_text_may_be_shortened() {
    local font='#font F [Tx19T] #char 0 0 0 0 0 0 0 4 4 400 400'
    write_program "$font"
    mv p.gooc base.gooc
    expect 0 unpack "$LEVELS/crash1/S0000009.NSF" -o .
    texts() {
        printf '#include "base.gooc"\n#text A F [Tx19T] %s\n#text B F [Tx19T] %s\n' "$1" "$2" >p.gooc
    }
    texts '"PRESS START"' '"PRESS START" "PLAY"'
    expect 0 compile p.gooc --into Prg1C.nsentry -o old.nsentry
    texts '"PRESS START"' '"GO" "ON"'
    expect 0 compile p.gooc --into old.nsentry -o new.nsentry
    texts '"PRESS START"' '"PRESS START OR SELECT"'
    expect 1 compile p.gooc --into old.nsentry -o new.nsentry
    holds "$err" '[layout-change]'
    texts '"GO"' '"PRESS START" "PLAY"'
    expect 1 compile p.gooc --into old.nsentry -o new.nsentry
    holds "$err" '[layout-change]'
}

# The bytes are gooc's.
test_a_module_is_an_entry_of_three_items() {
    expect 0 compile "$CASES/good/module.gooc" -o main.nsentry
    equal "$(hex_of Cas2C.nsentry)" \
        ffff00014d81534c0b0000000300000020000000380000005000000050000000280000000003000000000000400000000000000000000000096e0011008009860270008b004089820a5e001100408982
    expect 1 compile "$CASES/good/module.gooc" -o Cas2C.nsentry
}

test_purge_drops_a_modules_numbers_in_other_levels() {
    write_code '#module [Mod1C] #purge ab' 'x = 1001  y = 1.0  z = [Wk10V]'
    expect 0 list --code -l b a.gooc
    holds "$out" 'copy x, 1001'
    instructions_are '#module [Mod1C] #purge ab' 'x = 1001  y = 1.0  z = [Wk10V]' 'copy x, nil; copy y, 1.0; copy z, [Wk10V]'
}

test_crash_2_marks_offsets_into_a_module() {
    GAME=2 words_are 'sub F() { x = 0 } #module [Mod1C] sub G() { y = 0 }' 'F()  G()  settrans(G)' \
        '11800E08 31894000 11800E09 31894000 3B000000 3B004000 18884000'
    holds "$out" 'code at module:2'
}

test_a_header_names_the_id_and_the_spawns() {
    write_code '#spawn A S #spawn B Nope #spawn A S #ifreg "pal" #spawn P S #endif #spawn C S' ''
    expect 0 compile a.gooc -o a.gooh
    printf '%s\n' 'expr CaseC = 40' '' 'expr CaseC_A = 0' 'expr CaseC_B = 1' 'expr CaseC_C = 3' | cmp - a.gooh
    expect 0 compile a.gooc -r pal -g 3 --emit header -o pal.txt
    holds pal.txt "expr CaseC_C = $((40 * 65536 + 4))"
}

test_a_missing_header_is_worked_out_even_in_a_circle() {
    mkdir lib
    printf '%s\n' '#gool TwinC 41 3' '#include "../a.gooh"' '#spawn X T' '#spawn Y T' \
        'state T { code () { spawn(CaseC, CaseC_A) } }' >lib/twin.gooc
    instructions_are '#include "lib\twin.gooh" #spawn A S' 'spawn(TwinC, TwinC_Y)' \
        'spawn count 1, subtype 1, program 41, arguments 0'
    equal "$(cat "$err")" ''
    expect 0 compile a.gooc -o a.nsentry -MD
    holds a.d twin.gooc
    expect 0 pack --new a.gooc -o new.NSF
    printf '%s\n' 'expr TwinC = 42' 'expr TwinC_Y = 5' >lib/twin.gooh
    expect 0 list --code a.gooc
    holds "$out" 'subtype 5, program 42'
    rm lib/twin.gooh
    echo 'state {' >>lib/twin.gooc
    expect 1 check --code a.gooc
    holds "$err" 'twin.gooc:6:'
}

test_a_script_takes_its_art_from_an_included_file() {
    cp "$SOURCE_DIR/examples/art/coin.png" .
    printf '%s\n' '#anim WALK [Wk10V] 2' '#sprite COIN [CoinT]' '#image "coin.png" size 32 32' >art.spr
    instructions_are '#include "art.spr"' 'playanim(0, COIN)' 'playanim frame 0, animation at byte 8, wait 1, mirror 3'
}

test_written_code_can_use_an_animator() {
    cp "$SOURCE_DIR"/examples/animators/* .
    printf '%s\n' '#include "talker.spr"' 'sub Mine() { x = 1234 }' >both.gooc
    expect 0 list --code talker.spr
    lacks "$out" 'copy x, 1234'
    expect 0 pack --new both.gooc -o new.NSF
    expect 0 list --code new.NSF
    holds "$out" 'copy x, 1234'
    holds "$out" playframe
}

test_the_listing_shows_map_states_and_instructions() {
    cp "$CASES/good/events.gooc" .
    expect 0 compile events.gooc -o events.nsentry
    expect 0 list --code events.nsentry
    tr -d '\r' <"$out" | diff - "$CASES/events.listing"
    expect 0 compile -g 2 events.gooc -o events.nsentry
    expect 0 list --code events.nsentry
    lacks "$out" unknown
    expect 2 list --code --json events.nsentry
}

test_crash_3() {
    GAME=3
    instructions_are '#spawn A S #spawn B S' 'x = B  spawn(CaseC, B)' \
        "copy x, $((40 * 65536 + 1)); spawn count 1, subtype 1, program 40, arguments 0"
    expect 0 compile -g 3 a.gooc -o a.nsentry
    equal "$(hex_of -j 60 -N 4 a.nsentry)" 51000000
    words_are 'expr P = y  expr L = parent' 'P = L->x  y[z] = 1.0  ins79(x, y)  print(x, y)' \
        '11C48E09 16BE0801 4EE0AE09 4FE09E08 30E09E08'
    words_are 'array A = { 5, 6 }' 'x = A[1]  movetolist(x, parent)  getvert(vec, player, x, 3)' \
        '14002E08 1CC11E08 3AAEDE08'
    instructions_are '' 'again: { var a  if (x) { goto again } }' 'push 0; jumpifn x, to 3; jump to 0, pop 1; pop 1'
    instructions_are '' 'accevif (x) { y = 0 } else { z = 0 }' 'acceptevent x, else to 3; copy y, 0; jump to 4; copy z, 0'
}

# The words are gooc's.
test_built_ins_that_the_cases_lack() {
    words_are '' 'anim(1.0)  setcolor(x, parent, 3)  x = getcolor(parent, 3)  nop(x)  debugfunc(x)  seqplay(x)' \
        '27801E2A 24019E08 23019000 11E1FE08 81BE0E08 1CC1DE08 1CC35E08'
    words_are '' 'soundsetup(x, voice, 1, 5)  moveto2d(x, vel, vec)  startgame()  unkget(x)  unkset(x)' \
        '8D57BE08 8506BE08 1CC5DBE0 1CC65E08 1CC6DE08'
    GAME=2 words_are '' 'ins46(x, y)  ins72(x, y + z)  vectransf(1, 2, parent->x, y, z)' \
        '2EE09E08 00E0AE09 48E1FE08 16E0AE09 16BE0C48 3A111E1F'
}

test_the_manual_has_every_built_in_and_name() {
    sed -n 's/^[A-Z]*(\([A-Za-z0-9_]*\),.*/\1/p' "$SOURCE_DIR"/src/gool/{builtins,names}.def >wanted
    grep -ow '[A-Za-z0-9_]*' -h "$SOURCE_DIR"/docs/code{,-names}.md >manual
    equal "$(grep -vxFf manual wanted || true)" ''
    holds wanted playanim
}

for script in "$CASES"/good/*.gooc; do
    run_test "good/${script##*/}" gives_goocs_bytes "$script"
done
for script in "$CASES"/bad/*.gooc; do
    run_test "bad/${script##*/}" fails_on_its_line "$script"
done
run_tests
