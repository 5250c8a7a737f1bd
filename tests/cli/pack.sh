#!/usr/bin/env bash
# pack, unpack and check of levels.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/levels.sh
source "$(dirname "$0")/../support/levels.sh"

samples=(crash1 crash1-compressed crash2 crash3)

test_unpack_matches_the_listings() {
    for sample in "${samples[@]}"; do
        copy_level "$sample" in
        expect 0 unpack "$level" -o "$sample"
        awk '{ print $5 "  " $2 ($3 == 5 ? ".nschunk" : ".nsentry") }' \
            "$LEVELS/$sample/listing.txt" | sort >expected
        (cd "$sample" && sha256sum -- *) | sort | diff expected -
    done
}

test_a_script_and_a_page_go_in_and_packing_again_changes_nothing() {
    make_coin
    for sample in "${samples[@]}"; do
        copy_level "$sample" in
        rm -rf out again
        expect 0 pack "$level" coin.spr CoinT.nschunk --load CoinC --load CoinT -Werror -o "out/${level#in/}"
        holds "$out" "Crash ${sample:5:1}, 7 chunks; 2 added"
        expect 0 check "out/${level#in/}" -Werror
        expect 0 pack "out/${level#in/}" coin.spr CoinT.nschunk --load CoinC --load CoinT -o "again/${level#in/}"
        holds "$out" "no change"
        diff -r out again
        expect 0 pack "$level" coin.spr CoinT.nschunk --load CoinC --load CoinT --in-place
        diff -r out in
    done
}

test_a_new_page_changes_no_other_chunk_and_only_the_index_of_the_nsd() {
    make_coin
    for sample in "${samples[@]}"; do
        copy_level "$sample" in
        expect 0 pack "$level" CoinT.nschunk -o out.NSF
        holds "$err" "add --load CoinT for every zone"
        holds "$err" "[not-loaded]"
        cmp -n "$(wc -c <"$level")" "$level" out.NSF
        cmp -i $((0x408)) -n $((0x118)) in/*.NSD out.NSD
        header=$((0x520 + 8 * $(wc -l <"$LEVELS/$sample/listing.txt")))
        cmp -i "$header:$((header + 8))" in/*.NSD out.NSD
    done
}

test_loading_can_be_limited_to_zones() {
    make_coin
    copy_level crash3 in
    expect 0 pack "$level" CoinT.nschunk --load CoinT:a0_bZ,a2_bZ --in-place
    holds "$out" "relist   a0_bZ a2_bZ"
    expect 1 pack "$level" --load CoinT:a0_bz --in-place
    holds "$err" "did you mean a0_bZ?"
    expect 1 pack "$level" --load CoinX --in-place
    holds "$err" "[unknown-name]"
    expect 0 pack "$level" --remove CoinT --in-place
    diff -r -x '*.txt' in "$LEVELS/crash3"
}

test_a_dry_run_prints_the_plan_and_writes_nothing() {
    make_coin
    copy_level crash1-compressed in
    expect 0 pack "$level" CoinT.nschunk --load CoinT --in-place --dry-run
    holds "$out" "add      CoinT  page, in new chunk 6"
    holds "$out" "drop     the prelude"
    expect 0 pack "$level" CoinT.nschunk --load CoinT --rebuild-prelude -o out/a.NSF --dry-run
    holds "$out" "rebuild  the prelude of 4 chunks"
    absent out
    diff -r -x '*.txt' in "$LEVELS/crash1-compressed"
}

test_a_new_archive_keeps_its_game() {
    make_coin
    for game in 1 2 3; do
        expect 0 pack --new coin.spr CoinT.nschunk -g "$game" -o new.NSF -Werror
        expect 0 check new.NSF
        holds "$out" "(Crash $game)"
    done
    { echo '#game 3' && cat coin.spr; } >third.spr
    expect 0 pack --new third.spr CoinT.nschunk -o new.NSF
    holds "$out" "Crash 3"
    expect 0 compile coin.spr -g 3 -o CoinC.nsentry
    expect 1 pack --new CoinC.nsentry CoinT.nschunk -o open.NSF
    holds "$err" "add -g 1, -g 2 or -g 3"
    absent open.NSF
}

test_a_script_sees_the_levels_character() {
    make_coin
    printf '%s\n' '#iflev u' '#gool HereC 40 3' '#else' '#gool AwayC 40 3' '#endif' >which.spr
    copy_level crash2 in
    expect 0 pack "$level" which.spr --dry-run
    holds "$out" HereC
    expect 0 pack "$level" which.spr -l 9 --dry-run
    holds "$out" AwayC
    expect 0 pack --new which.spr -o S000001E.NSF
    holds "$out" HereC
}

test_a_script_keeps_the_code_of_the_entry_that_it_replaces() {
    copy_level crash1 in
    expect 0 unpack "$level" -o before
    printf '%s\n' '#gool Prg0C 2 1' '#sprite A [Tx09T]' '#tex 0x808080 0 3 0 16 0 100 16 16' >a.spr
    expect 0 pack "$level" a.spr --in-place
    expect 0 unpack "$level" -o after
    cmp -n 112 before/Prg0C.nsentry after/Prg0C.nsentry
    equal "$(diff -rq before after | wc -l)" 1
}

test_inputs_that_do_not_suit_the_level_are_refused() {
    make_coin
    copy_level crash2 in
    expect 0 compile coin.spr -g 1 -o first.nsentry
    expect 0 compile coin.spr -g 2 -o second.nsentry
    sed 's/ 40 / 2 /' coin.spr >taken.spr
    sed 's/ 16 16/ 8 8/' coin.spr >twin.spr
    head -c 100 CoinT.nschunk >short.nschunk
    cp coin.spr text.nsentry
    while read -r check inputs; do
        # shellcheck disable=SC2086
        expect 1 pack "$level" $inputs --in-place </dev/null
        holds "$err" "[$check]"
    done <<'END'
game first.nsentry CoinT.nschunk
game CoinT.nschunk -g 3
missing-page second.nsentry
missing-page coin.spr
program-id taken.spr CoinT.nschunk
duplicate-name coin.spr twin.spr CoinT.nschunk
duplicate-name CoinT.nschunk --remove CoinT
archive short.nschunk
archive text.nsentry
file nothing.nsentry
in-use --remove Tx0uT
not-loaded CoinT.nschunk -Werror
END
    diff -r -x '*.txt' in "$LEVELS/crash2"
    expect 0 pack "$level" second.nsentry -Wno-missing-page --in-place
}

test_wrong_usage_is_status_2() {
    make_coin
    copy_level crash1 in
    expect 2 pack "$level" coin.spr
    expect 2 pack "$level" coin.spr -o a.NSF --in-place
    expect 2 pack "$level" coin.spr -o a.NSD
    expect 2 pack "$level" -o a.NSF
    expect 2 pack "$level" --load Coin -o a.NSF
    expect 2 pack "$level" --load CoinT:a0_9Z, -o a.NSF
    expect 2 pack --new "$level" coin.spr -o a.NSF
    expect 2 pack --new coin.spr --in-place
    absent a.NSF
}

test_an_output_that_is_also_an_input_is_refused() {
    make_coin
    copy_level crash1 in
    expect 1 pack "$level" CoinT.nschunk -o in/../in/S0000009.NSF
    holds "$err" "also an input"
    diff -r -x '*.txt' in "$LEVELS/crash1"
}

test_the_nsd_is_found_in_either_case_and_missed_clearly() {
    make_coin
    copy_level crash1 in
    mv in/S0000009.NSD in/s0000009.nsd
    expect 0 pack "$level" CoinT.nschunk --in-place
    equal "$(cd in && LC_ALL=C ls)" $'S0000009.NSF\ns0000009.nsd'
    expect 0 check "$level"
    rm in/*.nsd
    expect 1 check "$level"
    holds "$err" "put 'S0000009.NSD' beside it"
}

test_a_stale_checksum_stops_only_check_and_packing_renews_it() {
    make_coin
    copy_level crash2 in
    poke "$level" $((3 * 65536 - 1)) '\x07'
    expect 0 list "$level"
    expect 0 pack "$level" CoinT.nschunk --in-place
    expect 1 check "$level"
    holds "$err" "chunk 2"
    expect 0 unpack "$level" -o parts
    expect 0 pack "$level" parts/Prg1C.nsentry --in-place
    expect 0 check "$level"
}

test_a_damaged_index_stops_pack() {
    make_coin
    copy_level crash1 in
    poke in/S0000009.NSD $((0x520)) '\x09'
    expect 1 pack "$level" CoinT.nschunk -o out.NSF
    holds "$err" "[archive]"
    absent out.NSF
}

test_names_that_differ_only_in_case_get_files_of_their_own() {
    echo '#gool CoinC 40 3' >a.spr
    echo '#gool coinC 41 3' >b.spr
    expect 0 pack --new a.spr b.spr -o a.NSF
    expect 0 unpack a.NSF -o parts
    equal "$(cd parts && LC_ALL=C ls)" $'CoinC-2.nsentry\ncoinC.nsentry'
    expect 0 pack --new parts/*.nsentry -g 1 -o b.NSF
    cmp a.NSF b.NSF
}

run_tests
