#!/usr/bin/env bash
# --watch runs again when an input changes, and only then.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/levels.sh
source "$(dirname "$0")/../support/levels.sh"
# shellcheck source=tests/support/discs.sh
source "$(dirname "$0")/../support/discs.sh"

rounds() {
    grep -c 'watching for changes' "$err" || true
}

# Waits for one more round than there has been.
next_round() {
    local tries
    round=$((round + 1))
    for ((tries = 0; tries < 1000; tries++)); do
        (($(rounds) < round)) || return 0
        sleep 0.02
    done
    fail "round $round did not come" "$(cat "$err")"
}

# A job in the background would be deaf to SIGINT.
watch() {
    : >"$err"
    env --default-signal=INT ${CRASHSPR_RUNNER:+"$CRASHSPR_RUNNER"} "$CRASHSPR" "$@" --watch \
        >"$out" 2>"$err" &
    watcher=$! round=0
    trap 'kill "$watcher" 2>/dev/null || true' EXIT
    next_round
}

interrupt() {
    kill -INT "$watcher"
    wait "$watcher"
    trap - EXIT
    equal "$(find . -name '*.crashspr-*')" ""
}

# Saves as careful editors do.
save() {
    cat >"$1.tmp"
    mv "$1.tmp" "$1"
}

test_compile_follows_writes_renames_and_errors() {
    echo '#anim A [00005] 10' >a.spr
    watch compile a.spr -o a.bin
    equal "$(hex_of a.bin)" 01000a000b000000
    echo '#anim A [00005] 11' | save a.spr
    next_round
    equal "$(hex_of a.bin)" 01000b000b000000
    echo '#anim A' | save a.spr
    next_round
    holds "$err" "error"
    equal "$(hex_of a.bin)" 01000b000b000000
    rm a.spr
    next_round
    echo '#anim A [00005] 12' | save a.spr
    next_round
    poke a.spr 17 3
    next_round
    equal "$(hex_of a.bin)" 01000d000b000000
    interrupt
}

test_nothing_else_starts_a_round() {
    echo '#anim A [00005] 10' >a.spr
    watch compile a.spr -o a.bin -MD
    touch other.spr a.bin
    sleep 0.4
    equal "$(rounds)" 1
    interrupt
}

test_a_missing_include_is_looked_for_in_every_place_and_letter_case() {
    mkdir lib
    echo '#include "part.spr"' >a.spr
    watch check a.spr -I lib
    echo '#anim A [00005] 10' | save lib/PART.SPR
    next_round
    holds "$out" "a.spr: ok: 1 animation"
    printf '%s\n' '#anim A [00005] 10' '#anim B [00005] 10' | save part.spr
    next_round
    holds "$out" "a.spr: ok: 2 animations"
    interrupt
}

test_preview_follows_a_picture_that_was_missing() {
    printf '%s\n' '#sprite A [CoinT]' '#image "coin.png" size 32 32' >a.spr
    watch preview a.spr -o page
    save coin.png <"$SOURCE_DIR/examples/art/coin.png"
    next_round
    tail -n 1 "$out" >last
    holds last "1 animation, 1 page"
    lacks last error
    interrupt
}

test_build_follows_its_recipe_and_its_folder() {
    copy_level crash1 disc
    echo '#load [Prg1C]' >m.level
    watch build m.level --from disc -o mod
    mkdir more
    cp "$LEVELS"/crash2/*.NS[FD] more
    mv more disc
    next_round
    [[ -f mod/more/S000001E.NSF ]]
    echo '#gool MineC 41 3' >mine.spr
    echo '#script "mine.spr"' | save m.level
    next_round
    crashspr list mod/S0000009.NSF >listing
    holds listing MineC
    interrupt
}

test_a_series_follows_its_folder() {
    printf '%s\n' '#sprite A [CoinT]' '#image "art/walk*.png" size 32 32' >a.spr
    watch check a.spr
    mkdir new
    cp "$SOURCE_DIR/examples/art/coin.png" new/walk1.png
    mv new art
    next_round
    frames=$(sed -n 's/.*ok: 1 animation, \([0-9]*\) frames.*/\1/p' "$out")
    save art/walk2.png <art/walk1.png
    next_round
    holds "$out" "$((2 * frames)) frames"
    interrupt
}

test_build_follows_its_disc() {
    copy_disc
    write_paint_recipe
    watch build paint.level --from crash1.cue -o mod.cue
    poke_sector crash1.bin 900 0 'new'
    next_round
    cmp <(sectors crash1.bin 900 1) <(sectors mod.bin 900 1)
    interrupt
}

test_each_round_starts_afresh() {
    echo '#game 1' >a.spr
    watch check a.spr
    echo '#game 2' | save a.spr
    next_round
    holds "$out" "Crash 2"
    lacks "$err" error
    interrupt
}

run_tests
