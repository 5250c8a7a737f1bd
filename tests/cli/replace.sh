#!/usr/bin/env bash
# Replacing an entry keeps the level whole: its code, its programs' ids and what its zones load.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/levels.sh
source "$SOURCE_DIR/tests/support/levels.sh"

# Where a GOOL program of six items keeps its id, and the word that tells it from a module.
PROGRAM_ID_AT=44
IS_PROGRAM_AT=52

unpack_sample() {
    copy_level "$1" in
    expect 0 unpack "$level" -o parts
}

# every_zone_loads LEVEL NAME
every_zone_loads() {
    expect 0 pack "$1" --load "$2" --dry-run
    holds "$out" "new to 0"
}

test_an_entry_without_code_never_erases_code() {
    for sample in crash1 crash2 crash3; do
        copy_level "$sample" in
        expect 0 decompile "$level" --entry Prg1C -o p.spr
        expect 0 compile p.spr -o Prg1C.nsentry
        expect 1 pack "$level" Prg1C.nsentry -o out.NSF
        holds "$err" "this Prg1C has no code, and would erase the code of the level's [erased-code]"
        absent out.NSF
        expect 0 pack "$level" p.spr --dry-run
    done
}

test_an_entry_of_another_type_never_erases_code() {
    unpack_sample crash1
    for name in Prg0C Mo19C; do
        poke "parts/$name.nsentry" 8 '\x12'
        echo "#entry \"parts/$name.nsentry\"" >mod.level
        expect 1 build mod.level --from in -o mod
        holds "$err" "this $name has no code"
    done
}

test_an_entry_without_code_replaces_its_like() {
    make_coin
    copy_level crash1 in
    expect 0 pack "$level" coin.spr CoinT.nschunk --load CoinC --load CoinT --in-place
    echo '#gool CoinC 41 3' >bare.spr
    expect 0 compile bare.spr -o CoinC.nsentry
    expect 0 pack "$level" CoinC.nsentry --in-place
    holds "$out" "1 replaced"
}

test_a_program_with_objects_keeps_its_id() {
    unpack_sample crash1
    poke parts/Prg1C.nsentry "$PROGRAM_ID_AT" '\x37'
    expect 1 pack "$level" parts/Prg1C.nsentry -o out.NSF
    holds "$err" "Prg1C would be program 55, but zone a1_9Z has an object that knows it as program 63 [program-id]"
    absent out.NSF
}

test_programs_with_objects_do_not_trade_ids_or_become_modules() {
    for sample in populated-crash1 populated-crash2 populated-crash3; do
        rm -rf parts
        unpack_sample "$sample"
        lamp=$(hex_of -j "$PROGRAM_ID_AT" -N 1 parts/LampC.nsentry)
        moth=$(hex_of -j "$PROGRAM_ID_AT" -N 1 parts/MothC.nsentry)
        poke parts/LampC.nsentry "$PROGRAM_ID_AT" "\\x$moth"
        poke parts/MothC.nsentry "$PROGRAM_ID_AT" "\\x$lamp"
        expect 1 pack "$level" parts/{Lamp,Moth}C.nsentry -o out.NSF
        holds "$err" "LampC would be program $((16#$moth))"
        poke parts/SignC.nsentry "$IS_PROGRAM_AT" '\x00'
        expect 1 pack "$level" parts/SignC.nsentry -o out.NSF
        holds "$err" "SignC would be no program"
    done
}

test_a_stale_zone_still_loads_an_entry_that_has_moved() {
    unpack_sample crash1
    {
        printf '#gool Prg0C 2 2\n#sprite A [Tx09T]\n'
        seq 7500 | sed 's/.*/#tex raw 0 0/'
    } >big.spr
    expect 0 pack "$level" big.spr -o one.NSF
    holds "$out" "to new chunk"
    expect 0 pack one.NSF parts/a0_9Z.nsentry -o two.NSF
    holds "$err" "this a0_9Z lists other chunks than the level's, whose list is kept [chunk-numbers]"
    cmp one.NSF two.NSF
    every_zone_loads two.NSF Prg0C
    expect 0 pack one.NSF parts/a0_9Z.nsentry -Wno-chunk-numbers -o two.NSF
    expect 0 pack two.NSF --load Prg0C --dry-run
    holds "$out" "new to 1"
}

test_a_stale_zone_follows_a_chunk_that_has_another_number() {
    make_coin
    copy_level crash1 in
    {
        printf '#gool WideC 41 3\n#sprite A [Tx09T]\n'
        seq 7500 | sed 's/.*/#tex raw 0 0/'
    } >wide.spr
    expect 0 pack "$level" CoinT.nschunk wide.spr --load WideC --in-place
    expect 0 unpack "$level" -o parts
    expect 0 pack "$level" --remove CoinT -o one.NSF
    holds "$out" "renumber chunk 7 as 6"
    expect 0 pack one.NSF parts/*Z.nsentry -o two.NSF
    cmp one.NSF two.NSF
}

test_a_zone_that_is_not_stale_comes_back_without_a_word() {
    for sample in crash1 crash2 crash3; do
        rm -rf parts
        unpack_sample "$sample"
        expect 0 pack "$level" parts/*Z.nsentry -Werror -o out.NSF
        cmp "$level" out.NSF
    done
}

test_crash1_zones_do_not_bring_chunk_numbers_into_another_archive() {
    unpack_sample crash1
    expect 1 pack --new parts/a0_9Z.nsentry parts/Tx09T.nschunk -o new.NSF
    holds "$err" "zone a0_9Z loads chunks by number, and here those numbers may mean other entries [chunk-numbers]"
    expect 1 pack --new parts/* -o new.NSF
    absent new.NSF
    expect 0 pack --new parts/* -Wno-chunk-numbers --load Prg0C -o new.NSF
    every_zone_loads new.NSF Prg0C
    copy_level populated-crash1 other
    expect 1 pack "$level" parts/a2_9Z.nsentry parts/Tx09T.nschunk -o out.NSF
    holds "$err" "[chunk-numbers]"
}

test_further_chunk_numbers_are_taken_unless_entries_come_with_them() {
    make_coin
    copy_level crash1 in
    expect 0 pack "$level" --load Mo19C -o more.NSF
    expect 0 unpack more.NSF -o parts
    expect 0 pack "$level" parts/* -Werror -o out.NSF
    cmp more.NSF out.NSF
    expect 0 compile coin.spr -o CoinC.nsentry
    expect 1 pack "$level" parts/a0_9Z.nsentry CoinC.nsentry CoinT.nschunk -o other.NSF
    holds "$err" "those numbers may mean other entries [chunk-numbers]"
}

test_a_packed_zones_rows_follow_the_index() {
    unpack_sample crash2
    # The first two names of its two rows trade places.
    for at in 1084 1112; do
        equal "$(hex_of -j "$at" -N 8 parts/a0_uZ.nsentry)" c943032a7bcf0714
        poke parts/a0_uZ.nsentry "$at" '\x7b\xcf\x07\x14\xc9\x43\x03\x2a'
    done
    expect 0 pack "$level" parts/a0_uZ.nsentry -Werror -o out.NSF
    cmp "$level" out.NSF
    expect 0 pack --new parts/* -Werror -o new.NSF
    expect 0 check new.NSF -Werror
}

test_a_copy_of_a_zone_may_join_its_level() {
    unpack_sample crash1
    poke parts/a0_9Z.nsentry 7 '\x16'
    expect 0 pack "$level" parts/a0_9Z.nsentry --dry-run
    holds "$out" "1 added"
}

test_later_zones_load_by_name_in_any_archive() {
    unpack_sample crash2
    expect 0 pack --new parts/* -Werror -o new.NSF
    expect 0 unpack new.NSF -o again
    diff -r parts again
}

test_a_script_waives_not_loaded_for_its_own_entry_and_page() {
    copy_level crash2 in
    cp "$SOURCE_DIR/examples/art/coin.png" .
    printf '%s\n' '#allow not-loaded' '#gool CoinC 50 3' '#sprite A [CoinT]' \
        '#image "coin.png" size 32 32' >coin.spr
    expect 0 pack "$level" coin.spr -Werror -o out.NSF
    echo '#gool LoudC 51 3' >loud.spr
    expect 1 pack "$level" coin.spr loud.spr -Werror -o out.NSF
    holds "$err" "no zone loads LoudC"
    lacks "$err" "no zone loads Coin"
}

run_tests
