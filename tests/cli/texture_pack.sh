#!/usr/bin/env bash
# Texture packs on the command line. tests/unit/texture_pack_test.c looks at their pixels.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/levels.sh
source "$(dirname "$0")/../support/levels.sh"
# shellcheck source=tests/support/pages.sh
source "$(dirname "$0")/../support/pages.sh"

# shellcheck source=tests/support/discs.sh
source "$(dirname "$0")/../support/discs.sh"

test_an_untouched_pack_changes_nothing() {
    local game
    for game in 1 2 3; do
        expect 0 export "$LEVELS/populated-crash$game" -o "pack$game"
        equal "$(cat "$err")" ""
        expect 0 build "pack$game/textures.level" --from "$LEVELS/populated-crash$game" -o mod
        holds "$out" "0 of 1 level"
    done
}

test_names_tell_the_user_and_the_index_shows_each_file() {
    local file
    expect 0 export "$LEVELS"/populated-crash1/*.NSF -o pack
    ls pack/sprites/LampC-0-002-*.png pack/fonts/Hud_C-0-033-*.png pack/fragments/Hud_C-1-*.png \
        pack/models/WalcG-*.png pack/scenery/b3_cW-*.png
    for file in pack/*/*.png; do
        holds pack/index.html "src=\"${file#pack/}\""
        holds pack/textures.level "#picture \"${file#pack/}\""
        # Eight bits a channel, RGBA, not interlaced.
        equal "$(hex_of -j24 -N5 "$file")" 0806000000
    done
    holds pack/index.html "animation 0 of LampC"
    holds pack/index.html "scenery b0_cW"
}

test_a_name_stays_text_in_the_index() {
    mkdir -p "a&b/x&lt'y"
    cp "$LEVELS"/crash1/*.NS? "a&b/x&lt'y"
    expect 0 export "a&b" -o pack
    lacks pack/index.html "a&b"
    lacks pack/index.html "x&lt"
}

test_names_differ_by_more_than_letter_case() {
    tim 4 4 31 >red.tim
    tim 4 4 992 >green.tim
    lines a.spr '#gool CaseC 50 3' '#sprite A [BothT] #image "red.tim"'
    lines b.spr '#gool casEC 51 3' '#sprite A [BothT] #image "green.tim"'
    expect 0 pack --new a.spr b.spr -o level/S0000009.NSF
    expect 0 export level -o pack
    equal "$(printf '%s\n' pack/*/* | sort -fu | wc -l)" 2
}

# A red dot in levels 9 and c of Crash 1 and, in another page and place, in a level of Crash 2.
make_dots() {
    tim 4 4 31 >red.tim
    lines a.spr '#gool DotsC 50 3' '#sprite A [OnesT] #image "red.tim"'
    lines b.spr '#gool SpotC 50 3' '#free [TwosT] 64 8 32 32' '#sprite A [TwosT] #image "red.tim" bits 16'
    expect 0 pack "$LEVELS"/crash1/*.NSF a.spr -o disc/S0000009.NSF
    expect 0 pack "$LEVELS"/crash2/*.NSF b.spr -o disc/S000001E.NSF
}

test_a_picture_is_written_once_and_put_back_everywhere() {
    make_dots
    second_level disc/S0000009.NSF disc
    expect 0 export disc -o pack
    equal "$(echo pack/sprites/{Dots,Spot}C* | grep -o 'png' | wc -l)" 1
    tim 4 4 992 >"$(echo pack/sprites/DotsC*)"
    expect 0 build pack/textures.level --from disc -o mod
    holds "$out" "3 of 3 levels"
    equal "$(cat "$err")" ""
    equal "$(words_at mod/S0000009.NSF OnesT 16 0 1) $(words_at mod/S000000C.NSF OnesT 16 0 1)" "0 0"
    equal "$(words_at mod/S0000009.NSF OnesT 0 1 1) $(words_at mod/S000000C.NSF OnesT 0 1 1)" "992 992"
    equal "$(words_at mod/S000001E.NSF TwosT 64 8 4)" "992 992 992 992"
    expect 0 build pack/textures.level --from mod -o again
    holds "$out" "0 of 3 levels"
    expect 0 build pack/textures.level --from disc/S000001E.NSF --dry-run
    expect 1 build pack/textures.level --from "$LEVELS/crash3" --dry-run
    holds "$err" "[unused-line]"
}

test_a_level_that_has_the_page_and_no_user_changes_alike() {
    make_dots
    expect 0 pack disc/S0000009.NSF --remove DotsC -o bare.NSF
    second_level bare.NSF disc
    expect 0 export disc -o pack
    tim 4 4 '1 + x' >"$(echo pack/sprites/DotsC*)"
    expect 0 build pack/textures.level --from disc -o mod
    lacks "$err" page-differs
    equal "$(page_of mod/S000000C.NSF OnesT | cksum)" "$(page_of mod/S0000009.NSF OnesT | cksum)"
}

test_a_missing_or_resized_file_stops_the_build() {
    local file
    make_dots
    expect 0 export disc -o pack
    file=$(echo pack/sprites/DotsC*)
    tim 8 4 31 >"$file"
    expect 1 build pack/textures.level --from disc -o mod
    holds "$err" "${file##*/}' is 8 by 4, but was exported as 4 by 4"
    rm "$file"
    expect 1 build pack/textures.level --from disc -o mod
    holds "$err" "${file##*/}"
    holds "$err" "or delete its #picture lines"
    lacks "$err" "check the name"
    absent mod
}

test_lines_that_repeat_their_texels_meet_a_limit() {
    local line n
    make_dots
    expect 0 export disc -o pack
    line=$(grep -m 1 DotsC pack/textures.level)
    for ((n = 0; n < 130; n++)); do
        line+=" 0 0 1024 32"
    done
    echo "$line" >pack/long.level
    expect 1 build pack/long.level --from disc --dry-run
    holds "$err" "the limit is 4194304 texels"
}

test_paint_in_an_unused_corner_is_noted_and_left_out() {
    make_coin
    lines more.spr '#gool MoreC 41 3' '#sprite A [CoinT]' '#tex 1 2 3 '{'0 16','2 20'}' 0 0 8 8'
    expect 0 pack --new more.spr CoinT.nschunk -o level/S0000009.NSF
    expect 0 export level -o pack
    tim 10 12 31 >"$(echo pack/sprites/*)"
    expect 0 build pack/textures.level --from level -o mod
    holds "$err" "left out 16 pixels"
    equal "$(words_at mod/S0000009.NSF CoinT 6 16 4) $(words_at mod/S0000009.NSF CoinT 0 27 4)" "31 31 0 0 0 0 31 31"
}

test_exporting_again_keeps_an_edit_unless_forced() {
    local file
    make_dots
    expect 0 export disc -o pack
    cp -r pack first
    expect 0 export disc -o pack
    file=$(echo pack/sprites/DotsC*)
    tim 4 4 992 | tee edit >"$file"
    expect 1 export disc -o pack
    cmp edit "$file"
    printf '\xff\xd8\xff\xe0 a JPEG' >"$file"
    expect 1 export disc -o pack
    holds "$err" "${file##*/}: error: this picture has been edited"
    cp "first/${file#pack/}" "$file"
    sed -i /DotsC/d pack/textures.level
    expect 1 export disc -o pack
    holds "$err" "this recipe has been edited"
    lacks pack/textures.level DotsC
    expect 0 export disc -o pack --force
    diff -r first pack
}

test_a_disc_gives_the_pack_of_its_folder() {
    copy_disc
    expect 0 export crash1.cue -o pack
    holds "$err" "prototype"
    expect 0 unpack crash1.cue -o files
    expect 0 export files -o loose
    diff -r -x index.html pack loose
    expect 0 build pack/textures.level --from crash1.cue -o mod.cue
    cmp crash1.bin mod.bin
    expect 0 export crash1.cue -l 9 -o one
    holds "$out" "of 1 level,"
}

run_tests
