#!/usr/bin/env bash
# The README's example and the how-tos do what they say.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/manual.sh
source "$SOURCE_DIR/tests/support/manual.sh"
# shellcheck source=tests/support/discs.sh
source "$SOURCE_DIR/tests/support/discs.sh"

how_to() {
    follow docs/how-to.md "$@"
    lacks "$err" warning
}

# changes A B LINE...: each difference up to its colon.
changes() {
    expect 0 diff "$1" "$2"
    equal "$(cut -d : -f 2 "$out" | cut -c 2-)" "$(printf '%s\n' "${@:3}")"
}

load_lists=('changed load list of a'{0,1}_cZ)

# The test disc, with a text in level 9.
make_game() {
    copy_disc
    printf '%s\n' '#gool DispC 4 2' '#font DIGITS [FontT]' \
        '#image "art/coin.png" size 32 32 chars "GAME O"' \
        '#text WORDS DIGITS [FontT] "GAME" "GO"' >game.spr
    printf '%s\n' '#iflev 9' '#script "game.spr"' '#load [DispC]' '#load [FontT]' '#endif' >game.level
    crashspr build game.level --from crash1.cue -o crash.cue >/dev/null
}

test_repaint_a_sprite() {
    copy_examples
    how_to 'Repaint a sprite'
    changes stage mod 'changed animation StarC 0' 'changed page StagT'
}

test_add_a_pickup() {
    copy_examples
    how_to 'Add a pickup'
    changes stage mod 'added entry Gem_C' 'added page Gem_T' 'added object 6 in a0_cZ' "${load_lists[@]}"
}

test_move_an_object() {
    copy_examples
    how_to 'Move an object'
    holds "$out" 'changed object 12 in a0_cZ: moved by 0 400 0'
    changes stage mod 'changed object 12 in a0_cZ'
}

swap_two_frames() {
    local frames=(pack/sprites/StarC-0-00[01]-*.png)
    cp "${frames[1]}" "${frames[0]}"
}

test_make_a_texture_pack() {
    copy_examples
    how_to 'Make a texture pack' swap_two_frames
    expect 0 diff stage mod
    holds "$out" 'changed animation StarC 0: pixels'
    lacks "$out" TrchC
}

translate() {
    sed 's/"GAME"/"AGE "/' display.spr >edited
    mv edited display.spr
}

test_translate_a_text() {
    copy_examples
    make_game
    how_to 'Translate a text' translate
    changes crash.cue mod.cue 'changed animation DispC 1'
    holds "$out" ': strings'
}

test_write_code() {
    copy_examples
    how_to 'Write code'
    holds "$out" playframe
    expect 0 check mod/S000000C.NSF -Werror
    expect 0 diff stage mod
    holds "$out" 'added object 6 in a0_cZ: [Bob_C] 0 at 11600 2700 32000'
}

test_the_first_object_of_the_page_on_code() {
    copy_examples
    follow docs/code.md 'A first object'
    expect 0 check mod/S000000C.NSF -Werror
    changes stage mod 'added entry CoinC' 'added page CoinT' 'added object 6 in a0_cZ' "${load_lists[@]}"
}

test_share_a_patch() {
    copy_examples
    how_to 'Share a patch'
    expect 0 build fruit.level --from disc/crash.cue -o mod.cue
    cmp fruit.bin mod.bin
}

test_the_readme_goes_from_art_to_a_level() {
    copy_examples
    follow README.md 'From art to play'
    changes stage mod 'added entry CoinC' 'added page CoinT' 'added object 6 in a0_cZ' "${load_lists[@]}"
}

# diff names exactly what each example's recipe changes.
test_the_example_recipes() {
    copy_examples
    follow examples/README.md
    changes stage out/stage 'added entry CoinC' 'added page CoinT' \
        'added object '{6,7,8}' in a0_cZ' 'added object '{9,14,15}' in a1_cZ' \
        'changed load list of a'{0,1,2}_cZ
    expect 0 diff out/disc out/mod -l u
    equal "$(cut -d : -f 2 "$out" | grep -v 'load list' | xargs)" \
        'added entry TresC changed animation BeryC 0 changed page BeryT added page TresT'
    equal "$(sed -n 's/.*load list of .*: //p' "$out" | sort -u)" 'gains TresC TresT'
}

run_tests
