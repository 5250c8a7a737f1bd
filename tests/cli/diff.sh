#!/usr/bin/env bash
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"

stage=$SOURCE_DIR/examples/stage/S000000C.NSF
art=$SOURCE_DIR/examples/art

# after LEVEL LINE...: leaves the differences that these lines of a recipe make in $out.
after() {
    printf '%s\n' "${@:2}" >mod.level
    rm -rf mod
    expect 0 build mod.level --from "$1" -o mod
    expect 0 diff "$1" mod/*.NSF
}

says() {
    equal "$(cat "$out")" "$(printf '%s\n' "$@")"
}

test_a_level_does_not_differ_from_itself() {
    local file
    for file in "$stage" "$LEVELS"/*/*.NSF; do
        expect 0 diff "$file" "$file" --exit-code
        says
    done
}

test_chunks_and_the_prelude_are_no_difference() {
    local file
    expect 0 diff "$LEVELS"/crash1{,-compressed}/S0000009.NSF --exit-code
    for file in "$LEVELS"/populated-crash[23]/*.NSF; do
        rm -rf parts
        expect 0 unpack "$file" -o parts
        expect 0 pack --new parts/*.ns* -o "new/${file##*/}"
        ! cmp -s "$file" "new/${file##*/}" || fail "nothing moved"
        expect 0 diff "$file" "new/${file##*/}"
        # A new level has no starting place.
        says 'changed header: starting place or settings'
    done
}

# The third zone's chunk is full, so a further object makes an entry move out.
test_an_entry_that_moves_changes_no_crash_1_load_list() {
    local level=$LEVELS/populated-crash1/S000000C.NSF object
    object=$(awk -F '\t' '$1 == "b2_cZ" && $4 == "LampC" { print $3 " " $7; exit }' "${level%/*}/objects.tsv")
    after "$level" "#object new [LampC] 0 at ${object#* } id 7 like ${object%% *}"
    says "added object 7 in b2_cZ: [LampC] 0 at ${object#* }"
    expect 0 build mod.level --from "$level" --dry-run
    holds "$out" moved
}

test_objects_are_told_by_id() {
    after "$stage" '#move 22 by 400 0 -40' '#move 12 to 11000 2700 21000' '#delete 31' \
        '#change 10 to [StarC] 0 args 1 2 3' '#change 11 path 12600 2700 32000' \
        '#object new [TrchC] 0 at 11600 2700 33000 id 77'
    says 'changed object 10 in a0_cZ: now [StarC] 0, arguments' \
        'changed object 11 in a0_cZ: path' \
        'changed object 12 in a2_cZ: moved by 0 0 -10600, from zone a0_cZ' \
        'changed object 22 in a1_cZ: moved by 400 0 -40' \
        'removed object 31 in a2_cZ: [TrchC] 0 at 12240 2700 21200' \
        'added object 77 in a0_cZ: [TrchC] 0 at 11600 2700 33000'
}

# Deleting the first object of a zone changes the index of every later one in the draw lists.
test_draw_indexes_are_no_difference() {
    after "$LEVELS"/populated-crash2/*.NSF '#delete 268'
    says 'removed object 268 in c1_pZ: [LampC] 1 at -1161 -873 1012'
}

test_what_follows_from_a_deletion_is_named() {
    after "$LEVELS"/populated-crash2/*.NSF '#delete 150'
    says 'changed object 1 in c0_pZ: crate total' 'changed object 63 in c3_pZ: victims' \
        'removed object 150 in c2_pZ: [CratC] 18 at 6207 -873 1541'
}

test_a_repaint_names_its_animation_and_page() {
    after "$stage" "#reskin [StarC] 0 \"$art/coin.png\""
    equal "$(cut -d : -f 1 "$out")" $'changed animation StarC 0\nchanged page StagT'
    holds "$out" 'StarC 0: pixels'
}

test_load_lists_name_what_they_gain() {
    after "$LEVELS"/populated-crash2/*.NSF '#load [KiteC] [c0_pZ]' '#load [Sc2pT] [c0_pZ]'
    equal "$(tr ' ' '\n' <"$out" | sort | xargs)" "$(printf '%s\n' changed load list of c0_pZ: gains KiteC Sc2pT | sort | xargs)"
    expect 0 diff mod/*.NSF "$LEVELS"/populated-crash2/*.NSF --json
    equal "$(tr -d ' \n' <"$out" | sed 's/"detail".*//')" \
        '{"differences":[{"level":"S0000019.NSF","kind":"loadlist","change":"changed","zone":"c0_pZ","gained":[],"lost":["KiteC","Sc2pT"],'
}

test_code_and_animations_are_told_apart() {
    local frame='#tex 0x808080 0 3 0 16 0 100 16 16'
    local head=('#gool TestC 62 5' '#allow not-loaded' '#sprite A [StagT]' "$frame")
    printf '%s\n' "${head[@]}" '#sprite B [StagT]' "$frame" '#behavior decoration A' >a.spr
    printf '%s\n' "${head[@]}" '#sprite B [StagT]' "$frame" "$frame" '#sprite C [StagT]' "$frame" \
        '#behavior decoration A wait 9' >b.spr
    expect 0 pack "$stage" a.spr -o a/S000000C.NSF
    expect 0 pack "$stage" b.spr -o b/S000000C.NSF
    expect 0 diff a/S000000C.NSF b/S000000C.NSF
    says 'changed entry TestC: code' 'changed animation TestC 1: from 1 to 2 frames' \
        'added animation TestC 2: sprite'
}

test_folders_pair_their_levels() {
    mkdir -p a/S0 b
    cp "$LEVELS"/crash[13]/*.NS[FD] a/S0
    cp "$LEVELS"/crash2/*.NS[FD] b
    expect 0 pack a/S0/S0000009.NSF "$SOURCE_DIR/examples/by-hand.spr" -o b/s0000009.nsf
    expect 3 diff a b --exit-code
    equal "$(grep -v 'load list' "$out")" "$(printf '%s\n' 'S0/S000000B.NSF: only in a' \
        'S000001E.NSF: only in b' 's0000009.nsf: added entry HandC')"
    expect 0 diff a b -l 9
    lacks "$out" only
    expect 0 diff a/S0/S000000B.NSF a --exit-code
    says
}

test_a_prototype_differs_by_its_bytes() {
    tar -xJf "$SOURCE_DIR/tests/data/discs/crash1.tar.xz" --no-same-owner
    expect 0 unpack crash1.cue -o files
    expect 0 diff crash1.cue files --exit-code -Werror
    says
    echo more >>files/S0/S0000004.NSF
    expect 3 diff crash1.cue files --exit-code
    says 'S0/S0000004.NSF: changed level: bytes of a prototype'
}

test_what_cannot_be_read_is_an_error() {
    echo nonsense >S0000009.NSF
    expect 1 diff "$stage" S0000009.NSF --exit-code
    expect 1 diff none "$stage"
    holds "$err" none
    expect 2 diff "$stage"
}

run_tests
