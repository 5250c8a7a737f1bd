#!/usr/bin/env bash
# Repainting is right or refused.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/levels.sh
source "$(dirname "$0")/../support/levels.sh"
# shellcheck source=tests/support/pages.sh
source "$(dirname "$0")/../support/pages.sh"

# level_with LINE...: one.NSF is the Crash 1 sample with these lines as the entry PaltC.
level_with() {
    lines old.spr '#gool PaltC 50 3' "$@"
    expect 0 pack "$LEVELS/crash1/S0000009.NSF" old.spr -o one.NSF
}

# repaint STATUS ART FLAG...: animation 0 of one.NSF, into two.NSF.
repaint() {
    rm -f two.NS?
    expect "$1" reskin one.NSF PaltC 0 "${@:2}" -o two.NSF
    [[ $1 == 0 ]] || absent two.NSF
}

# row LEVEL BITS X Y COUNT CLUT_X CLUT_Y: the colours of that many texels of Tx09T.
row() {
    local bytes palette x index colours=()
    page_of "$1" Tx09T >page.bin
    read -ra bytes < <(od -An -v -w512 -tu1 -j $((512 * $4)) -N512 page.bin)
    read -ra palette < <(od -An -v -w512 -tu2 -j $((512 * $7 + 32 * $6)) -N512 page.bin)
    for ((x = $3; x < $3 + $5; x++)); do
        index=$(($2 == 8 ? bytes[x % 512] : bytes[x / 2] >> x % 2 * 4 & 15))
        colours+=("${palette[index]}")
    done
    echo "${colours[*]}"
}

four_frames() {
    level_with '#sprite A [Tx09T]' '#tex 0x808080 2 3 '{0,8,16,24}' 16 0 0 8 8'
}

test_cells_of_another_size_are_refused_or_named() {
    four_frames
    tim 16 4 '1 + x / 4' >small.tim
    repaint 1 small.tim
    holds "$err" "--size W H"
    repaint 0 small.tim --size 4 4
    equal "$(words_at two.NSF Tx09T 0 20 16)" "0 0 1 1 1 1 0 0 0 0 2 2 2 2 0 0"
    tim 32 4 '1 + x / 4' >eight.tim
    repaint 1 eight.tim
    tim 64 16 '1 + x / 16' >large.tim
    repaint 1 large.tim
    tim 24 6 '1 + x / 6' >odd.tim
    repaint 1 odd.tim
}

test_a_grid_that_is_evident_needs_no_size() {
    four_frames
    tim 16 16 '1 + x / 8 + y / 8 * 2' >grid.tim
    repaint 0 grid.tim
    equal "$(words_at two.NSF Tx09T 15 20 2)" "2 3"
    tim 32 6 '1 + x / 8' >low.tim
    repaint 0 low.tim
    equal "$(words_at two.NSF Tx09T 7 17 2) $(words_at two.NSF Tx09T 7 16 2)" "1 2 0 0"
    tim 32 16 'x % 8 && y % 8 ? 1 + x / 8 + y / 8 * 4 : 0' >gaps.tim
    repaint 0 gaps.tim
    equal "$(words_at two.NSF Tx09T 23 20 3)" "5 0 7"
}

test_a_grid_of_frames_that_touch_needs_no_size() {
    four_frames
    tim 24 16 '1 + x / 8 + y / 8 * 3' >full.tim
    repaint 0 full.tim
    equal "$(words_at two.NSF Tx09T 7 20 2) $(words_at two.NSF Tx09T 23 20 2)" "1 2 4 5"
    tim 24 16 '(2 * (x % 8) - 7) ** 2 + (2 * (y % 8) - 7) ** 2 < 60 ? 31 : 0' >balls.tim
    repaint 0 balls.tim
    equal "$(words_at two.NSF Tx09T 6 16 4) $(words_at two.NSF Tx09T 6 20 4)" "0 0 0 0 31 31 31 31"
    tim 24 16 'x % 8 == 3 && y % 8 == 4 ? 31 : 992' >backdrop.tim
    repaint 0 backdrop.tim
    equal "$(words_at two.NSF Tx09T 10 20 3)" "992 31 992"
    tim 24 24 '(2 * x - 23) ** 2 + (2 * y - 23) ** 2 < 550 ? 1 + x + 32 * y : 0' >one-ball.tim
    repaint 1 one-ball.tim
}

test_a_strip_is_refused_only_for_gaps_at_another_pitch() {
    four_frames
    tim 24 8 '1 + x' >seamless.tim
    repaint 0 seamless.tim
    equal "$(words_at two.NSF Tx09T 15 20 2)" "8 9"
    tim 24 8 'x % 6 ? 31 : 0' >narrow.tim
    repaint 1 narrow.tim
    holds "$err" "--size W H"
    tim 48 8 'x % 12 && (x % 12 == 6 || y == 3) ? 31 : 0' >wide.tim
    repaint 1 wide.tim
    tim 48 8 'x % 12 || y == 3 ? 31 : 0' >touching.tim
    repaint 1 touching.tim
    tim 8 48 'y % 16 ? 31 : 0' >tall.tim
    repaint 1 tall.tim
}

test_the_cutting_flags_are_those_of_image() {
    four_frames
    # A margin of 1 and a spacing of 2 round three cells; magenta at their left edges.
    tim 30 10 'x % 10 == 1 ? 31775 : 1 + x / 10' >art.tim
    repaint 0 art.tim --size 8 8 --margin 1 --spacing 2 --frames 1 2 --key 0xFF00FF
    equal "$(words_at two.NSF Tx09T 14 20 4)" "2 2 0 3"
    echo '#reskin [PaltC] 0 "art.tim" size 8 8 margin 1 spacing 2 frames 1 2 key 0xFF00FF' >a.level
    expect 0 build a.level --from one.NSF -o mod
    cmp two.NSF mod/one.NSF
    repaint 2 art.tim --size 0 8
    repaint 1 art.tim --chars AB
    holds "$err" "this animation is none"
}

test_keep_order_keeps_indices_and_unused_colours() {
    level_with '#sprite A [Tx09T] #tex 0x808080 0 3 0 16 1 100 4 4'
    words 16 0 8 0 44 0 0 0 16 1 9 8 7 7 5 4 3 2 1 10 11 12 13 14 15 16 20 0 0 0 1 4 \
        0x3210 0x3210 0x3210 0x3210 >art.tim
    repaint 0 art.tim --keep-order
    equal "$(words_at two.NSF Tx09T 16 100 16)" "9 8 7 7 5 4 3 2 1 10 11 12 13 14 15 16"
    equal "$(words_at two.NSF Tx09T 0 16 1)" $((0x3210))
    repaint 0 art.tim --keep-order --keep-palette
    equal "$(words_at two.NSF Tx09T 16 100 2) $(words_at two.NSF Tx09T 0 16 1)" "0 0 $((0x3210))"
}

# 26 glyphs of 4 by 4, from the space to 9, at that depth.
font_lines() {
    local n
    echo '#font F [Tx09T]'
    for n in {0..25}; do
        echo "#char 0x808080 $1 3 $((8 * n)) 16 0 90 4 4 400 400"
    done
}

test_glyphs_are_never_spread() {
    level_with "$(font_lines 2)"
    tim 84 4 '32 + x / 4' >art.tim
    repaint 0 art.tim
    holds "$err" "the art has 21 of the font's 26 glyphs"
    equal "$(words_at two.NSF Tx09T 128 16 1) $(words_at two.NSF Tx09T 160 16 1)" "48 52"
    equal "$(words_at two.NSF Tx09T 168 16 36)" "$(words_at one.NSF Tx09T 168 16 36)"
    tim 120 4 '32 + x / 4' >long.tim
    repaint 0 long.tim
    holds "$err" "no texels for 4 glyphs of the art, from ':' on"
    equal "$(words_at two.NSF Tx09T 200 16 1)" 57
}

test_chars_changes_those_glyphs_and_no_others_of_their_palette() {
    level_with "$(font_lines 0)"
    tim 104 4 '1 + x / 4 % 10' >all.tim
    repaint 0 all.tim
    mv two.NSF one.NSF
    local before
    before=$(row one.NSF 4 0 16 136 0 90)
    tim 8 4 '992 + x / 2' >few.tim
    repaint 0 few.tim --chars 91
    equal "$(row two.NSF 4 200 16 4 0 90) $(row two.NSF 4 136 16 4 0 90)" "992 992 993 993 994 994 995 995"
    equal "$(row two.NSF 4 0 16 132 0 90 | cut -d' ' -f1-4,9-12,129-132)" "$(cut -d' ' -f1-4,9-12,129-132 <<<"$before")"
    tim 8 4 '1024 * (1 + x + 8 * (y % 3))' >many.tim
    repaint 0 many.tim --chars 91
    holds "$err" "reduced 'many.tim'"
    equal "$(row two.NSF 4 128 16 4 0 90)" "7 7 7 7"
    repaint 1 few.tim --chars 9A
    holds "$err" "no texels for 1 glyph of the art, from 'A' on"
}

test_two_glyphs_of_the_same_texels_must_agree() {
    level_with '#font F [Tx09T]' '#char 0x808080 2 3 '{0,4,0}' 16 0 0 4 4 400 400'
    tim 12 4 '1 + x / 4' >art.tim
    repaint 1 art.tim
    holds "$err" "glyph ' ' and glyph '\"' overlap"
    tim 12 4 '1 + x / 4 % 2' >art.tim
    repaint 0 art.tim
}

test_overlapping_frames_must_agree() {
    level_with '#sprite A [Tx09T]' '#tex 0x808080 2 3 '{0,4}' 16 0 0 8 8'
    tim 16 8 '1 + x' >art.tim
    repaint 1 art.tim
    holds "$err" "frame 0 and frame 1 overlap"
    repaint 0 art.tim --force
    equal "$(words_at two.NSF Tx09T 0 16 12)" "1 2 3 4 5 6 7 8 13 14 15 16"
    tim 16 8 '1 + x - x / 8 * 4' >art.tim
    repaint 0 art.tim
    equal "$(words_at two.NSF Tx09T 0 16 12)" "1 2 3 4 5 6 7 8 9 10 11 12"
}

test_texels_under_two_palettes_show_both_frames() {
    level_with '#sprite A [Tx09T]' '#tex 0x808080 0 3 0 16 0 '{1,2}' 8 8'
    tim 16 8 'x < 8 ? 1 + x / 2 : 32 * (1 + x % 2)' >art.tim
    repaint 0 art.tim
    equal "$(row two.NSF 4 0 16 8 0 1)" "1 1 2 2 3 3 4 4"
    equal "$(row two.NSF 4 0 16 8 0 2)" "32 64 32 64 32 64 32 64"
    tim 16 8 'x < 8 ? 1 + x : 1 + y' >art.tim
    repaint 1 art.tim
    holds "$err" "[texel-conflict]"
}

test_one_palette_at_two_depths_shows_both_frames() {
    local inside
    for inside in 0 2; do
        level_with '#sprite A [Tx09T]' '#tex 0x808080 1 3 64 16 0 100 8 8' "#tex 0x808080 0 3 0 16 $inside 100 8 8"
        tim 16 8 'x < 8 ? 1 + x + 8 * y : 992 + x' >art.tim
        repaint 0 art.tim
        equal "$(row two.NSF 8 64 23 8 0 100)" "57 58 59 60 61 62 63 64"
        equal "$(row two.NSF 4 0 16 8 "$inside" 100)" "1000 1001 1002 1003 1004 1005 1006 1007"
    done
}

test_the_same_words_at_two_depths_are_refused() {
    level_with '#sprite A [Tx09T]' '#tex 0x808080 1 3 0 16 0 100 8 8' '#tex 0x808080 0 3 0 16 0 101 8 8'
    tim 16 8 '1 + x' >art.tim
    repaint 1 art.tim
    holds "$err" "[texel-conflict]"
}

test_a_shortened_palette_never_grows() {
    local art
    tim 16 16 '1 + x % 2' >few.tim
    tim 16 16 '1 + x' >sixteen.tim
    tim 16 16 '1 + (16 * y + x) % 200 * 150' >many.tim
    level_with '#free [Tx09T] 0 32 16 20' '#sprite A [Tx09T] #image "few.tim" bits 8'
    page_of one.NSF Tx09T >before
    for art in many few many sixteen few many; do
        repaint 0 "$art.tim"
        mv two.NSF one.NSF
        page_of one.NSF Tx09T >after
        equal "$({ cmp -l before after || true; } | awk '$1 > 16 && ($1 - 1) % 512 >= 32')" ""
    done
}

# indexed COUNT EXPRESSION: an 8-bit TIM of 16 by 16, whose colours descend.
indexed() {
    local x y
    words 16 0 9 0 $((12 + 2 * $1)) 0 0 0 "$1" 1
    for ((x = $1; x > 0; x--)); do
        words "$x"
    done
    words 268 0 0 0 8 16
    for ((y = 0; y < 16; y++)); do
        for ((x = 0; x < 16; x += 2)); do
            words $((257 * ($2)))
        done
    done
}

# Repaints two.NSF with 200 colours, which must keep to the first WORDS of each row.
stays_within() {
    mv two.NSF one.NSF
    tim 16 16 '1 + (16 * y + x) % 200 * 150' >many.tim
    repaint 0 many.tim
    equal "$({ cmp -l <(page_of one.NSF Tx09T) <(page_of two.NSF Tx09T) || true; } |
        awk -v end=$((2 * $1)) '$1 > 16 && ($1 - 1) % 512 >= end')" ""
}

test_a_shortened_palette_in_the_arts_order_keeps_its_colours_and_its_end() {
    local count
    for count in 20 32 40; do
        indexed "$count" 'y % 3' >art.tim
        level_with '#free [Tx09T] 0 32 48 20' '#sprite A [Tx09T] #image "art.tim" keep_order'
        equal "$(words_at one.NSF Tx09T $((count - 2)) 32 3)" "2 1 0"
        cp one.NSF two.NSF
        stays_within 48
    done
}

test_no_repainting_makes_a_shortened_palette_pass_for_a_whole_one() {
    indexed 16 y >all.tim
    indexed 16 'y % 3' >some.tim
    tim 16 16 '16 - x % 2' >two.tim
    local small=('#free [Tx09T] 0 32 16 20' '#sprite A [Tx09T] #image "all.tim" keep_order bits 8')
    level_with "${small[@]}"
    repaint 0 some.tim --keep-order
    holds "$err" "blanked the last colour of a shortened palette"
    equal "$(words_at two.NSF Tx09T 13 32 3)" "3 2 0"
    stays_within 16
    level_with "${small[@]}"
    repaint 0 two.tim --keep-palette
    stays_within 16
    level_with "${small[@]}"
    expect 0 export one.NSF -o pack
    tim 16 16 'y < 15 ? 16 - y : 16' >"$(echo pack/sprites/PaltC*)"
    expect 0 build pack/textures.level --from one.NSF -o mod
    mv mod/one.NSF two.NSF
    stays_within 16
}

test_a_whole_palette_never_shrinks() {
    local art
    tim 16 16 '1 + (16 * y + x) % 200 * 150' >many.tim
    tim 16 16 '1 + x' >sixteen.tim
    tim 16 16 '1 + x % 2' >dark.tim
    tim 16 16 '32000 + x % 2' >bright.tim
    level_with '#sprite A [OwnsT] #image "many.tim"'
    for art in sixteen many dark many bright many; do
        repaint 0 "$art.tim"
        lacks "$err" reduced
        mv two.NSF one.NSF
    done
}

test_a_twin_changes_too_and_a_part_does_not_count_as_one() {
    local frames=('#tex 0x808080 1 0 32 '{64,32}' 0 4 32 32')
    cp "$SOURCE_DIR/examples/art/coin.png" .
    level_with '#sprite A [Tx09T]' "${frames[@]}" '#sprite BACK [Tx09T]' "${frames[1]}" "${frames[0]} ! 1 3"
    repaint 0 coin.png
    holds "$err" "animation 1 of PaltC is a twin"
    level_with '#sprite A [Tx09T]' "${frames[@]}" '#sprite PART [Tx09T]' "${frames[1]}"
    repaint 1 coin.png
    level_with '#sprite A [Tx09T]' "${frames[@]}" '#sprite TINT [Tx09T]' "${frames[@]/ 0 4 / 0 5 }"
    repaint 1 coin.png
    holds "$err" "shares texels"
}

test_models_and_scenery_stop_a_reskin_in_all_games() {
    local game level
    tim 16 16 '1 + x % 4' >art.tim
    for game in 1 2 3; do
        level=$(echo "$LEVELS/populated-crash$game"/*.NSF)
        expect 1 reskin "$level" LampC 0 art.tim --dry-run
        grep -q "model Wal.G shares the palette" "$err"
        expect 1 reskin "$level" SignC 0 art.tim --dry-run
        grep -q "scenery .0_.W shares texels" "$err"
        expect 0 reskin "$level" SignC 0 art.tim --dry-run --force
        expect 0 reskin "$level" MothC 0 art.tim --dry-run
        lacks "$err" shared-art
    done
    expect 1 reskin "$LEVELS"/populated-crash1/*.NSF WalcG 0 art.tim --dry-run
    holds "$err" "'crashspr export'"
}

test_a_neighbour_in_the_same_word_is_no_sharer() {
    lines old.spr '#gool PaltC 50 3' '#allow tex-size' '#sprite A [PageT] #tex 0x808080 0 3 0 16 1 100 6 4' \
        '#sprite B [PageT] #tex 0x808080 0 3 6 16 2 100 6 4'
    make_coin
    sed -i s/PageT/CoinT/ old.spr
    expect 0 pack --new -g 2 old.spr CoinT.nschunk -o one.NSF
    tim 6 4 '1 + x' >art.tim
    repaint 0 art.tim
    equal "$(words_at two.NSF CoinT 0 16 2)" "$((0x3210)) $((0x54))"
}

run_tests
