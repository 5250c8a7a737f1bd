#!/usr/bin/env bash
# Art on the command line: pages, export, reskin and build.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/pages.sh
source "$(dirname "$0")/../support/pages.sh"

EXAMPLES=$SOURCE_DIR/examples
LEVEL=$LEVELS/crash1/S0000009.NSF

copy_art() {
    cp -r "$EXAMPLES"/art "$EXAMPLES"/*.spr .
    chmod -R u+w .
}

test_pages_go_beside_the_output_but_never_over_an_input() {
    copy_art
    expect 0 compile treasure.spr -o out/a.nsentry
    expect 0 compile treasure.spr -o out/a.nsentry
    holds "$out" "out/TresT.nschunk: texture page, replacing"
    expect 0 check out/TresT.nschunk out/a.nsentry --against out/TresT.nschunk -Werror
    expect 0 compile treasure.spr -o out/a.nsentry --against out/TresT.nschunk
    echo '#free [TresT] 128 0 64 128 #sprite A [TresT] #image "art/gem.png" size 32 32' >more.spr
    expect 1 compile more.spr -o out/b.bin --against out/TresT.nschunk
    holds "$err" "also an input"
    expect 0 compile more.spr -o out/b.bin --against out/TresT.nschunk --pages new
    [[ -f new/TresT.nschunk ]]
    printf '#sprite A%s [%sageT] #image "art/coin.png" size 32 32\n' 1 P 2 p >twins.spr
    expect 0 compile twins.spr -o twins/a.bin
    [[ -f twins/PageT.nschunk && -f twins/pageT-2.nschunk ]]
}

test_lines_for_gooc_give_the_same_records_without_turning_in_crash_2() {
    copy_art
    echo '#sprite A [TresT] #tex 0x808080 0 3 128 96 0 1 32 32 #tex 0x808080 0 3 128 96 0 1 32 32 ! 1 3' >mirrored.spr
    expect 0 compile treasure.spr -o a.gooc
    expect 0 compile treasure.spr -o a.bin
    expect 0 compile a.gooc -o b.bin -Werror
    cmp a.bin b.bin
    expect 0 compile mirrored.spr -o mirrored.bin
    expect 0 decompile mirrored.bin -o back.spr --art pair --against TresT.nschunk
    echo '#game 2 #sprite A [PairT] #image "pair/SPRITE_0.png" size 32 32' >two.spr
    expect 0 compile two.spr -o turned.spr
    holds turned.spr "{"
    expect 0 compile two.spr -o two.gooc
    lacks two.gooc "{"
}

test_scripts_of_one_run_share_a_page() {
    copy_art
    echo '#gool MoreC 58 3 #sprite A [TresT] #image "art/berry.png" size 32 32' >more.spr
    expect 0 pack "$LEVEL" treasure.spr more.spr -o a/S0000009.NSF
    expect 0 pack a/S0000009.NSF treasure.spr more.spr -o b/S0000009.NSF
    diff -r a b
    expect 0 check a/S0000009.NSF
    expect 0 pack a/S0000009.NSF more.spr --dry-run
    holds "$out" "no change"
}

# A fruit as the game has it: 14 frames, scattered and turned, on one palette, in a used page.
make_fruit() {
    local i turns=('' '! 1 3' '! 3 4' '! 1 2')
    echo '#gool FruiC 50 4 #sprite FRUIT [Tx09T]' >fruit.spr
    for ((i = 0; i < 14; i++)); do
        echo "#tex 0x808080 1 0 $((32 + i * 5 % 14 * 32)) $((8 + i % 3 * 32)) 0 4 32 32 ${turns[i % 4]}"
    done >>fruit.spr
    printf '%s\n' "$@" >>fruit.spr
    expect 0 pack "$LEVEL" fruit.spr --load FruiC -o fruit/S0000009.NSF
}

# Prints the art that animation 0 of FruiC shows, as the page that it makes when imported.
shown_by() {
    crashspr decompile "$1" --entry FruiC -o shown.spr --art shown >/dev/null
    imported '"shown/SPRITE_0.png" size 32 32'
}

imported() {
    echo "#sprite A [PageT] #image $1" >probe.spr
    crashspr compile probe.spr -o probe.bin >/dev/null
    cksum <PageT.nschunk
}

test_six_frames_repaint_fourteen_and_nothing_else() {
    copy_art
    make_fruit
    expect 0 reskin fruit/S0000009.NSF FruiC 0 art/coin.png -o coin/S0000009.NSF
    equal "$(shown_by coin/S0000009.NSF)" "$(imported '"art/coin.png" size 32 32')"
    imported '"shown/SPRITE_0.png" size 32 32' >/dev/null
    expect 0 compile probe.spr -o probe.gooc
    equal "$(grep '^#tex' probe.gooc | uniq -c | awk '{ printf "%s", $1 }')" 322322
    cmp fruit/S0000009.NSD coin/S0000009.NSD
    # Each changed byte is the page's checksum, its palette row, or a texel of one of the frames.
    { cmp -l fruit/S0000009.NSF coin/S0000009.NSF || true; } | awk '
        { at = $1 - 1 - 65536; x = at % 512; y = int(at / 512); ok = y == 4 || (at >= 12 && at < 16)
          for (i = 0; i < 14; i++) ok += int(x / 32) == 1 + i * 5 % 14 && y >= 8 + i % 3 * 32 && y < 40 + i % 3 * 32
          bad += !ok || at < 0 }
        END { exit bad || NR < 10000 }'
    expect 0 check coin/S0000009.NSF
}

test_a_vertical_strip_needs_no_size() {
    printf '%s\n' '#gool OddsC 60 3' '#sprite A [Tx09T]' '#tex 0x808080 2 3 '{0,4,8,12}' 16 0 0 4 4' >a.spr
    expect 0 pack "$LEVEL" a.spr -o one.NSF
    tim 4 8 '1 + y / 4' >strip.tim
    expect 0 reskin one.NSF OddsC 0 strip.tim -o two.NSF
    equal "$(words_at two.NSF Tx09T 0 16 16)" "1 1 1 1 1 1 1 1 2 2 2 2 2 2 2 2"
}

test_shared_palettes_and_texels_stop_a_reskin() {
    copy_art
    make_fruit '#sprite JUICE [Tx09T] #tex 0x808080 1 0 0 112 0 4 16 16'
    expect 1 reskin fruit/S0000009.NSF FruiC 0 art/coin.png -o coin/S0000009.NSF
    holds "$err" "animation 1 of FruiC shares the palette"
    absent coin
    expect 0 reskin fruit/S0000009.NSF FruiC 0 art/coin.png --force -o coin/S0000009.NSF
    expect 0 reskin coin/S0000009.NSF FruiC 0 art/gem.png --keep-palette -o gem/S0000009.NSF
    cmp -i $((65536 + 4 * 512)) -n 512 coin/S0000009.NSF gem/S0000009.NSF
    [[ $(shown_by gem/S0000009.NSF) != $(shown_by coin/S0000009.NSF) ]]
    make_fruit '#sprite PEEL [Tx09T] #tex 0x808080 0 0 64 8 1 0 16 16'
    expect 1 reskin fruit/S0000009.NSF FruiC 0 art/coin.png --dry-run
    holds "$err" "shares texels"
}

test_reskin_refuses_what_does_not_suit() {
    copy_art
    make_fruit '#anim WALK [Wk10V] 3'
    expect 1 reskin fruit/S0000009.NSF FruiC 0 art/bonus.png --dry-run
    holds "$err" "frames are 32 by 32"
    expect 1 reskin fruit/S0000009.NSF FruiC 1 art/coin.png --dry-run
    holds "$err" "vertex record"
    expect 1 reskin fruit/S0000009.NSF FruiC 2 art/coin.png --dry-run
    holds "$err" "no number 2"
    expect 1 reskin fruit/S0000009.NSF FrutC 0 art/coin.png --dry-run
    holds "$err" "did you mean 'FruiC'?"
    expect 2 reskin fruit/S0000009.NSF FruiC first art/coin.png --dry-run
}

# Level 9 has the fruit; levels u and b, of other games, do not. Level 4 is a prototype.
make_disc() {
    copy_art
    make_fruit
    mkdir -p disc/S0 disc/S1
    cp fruit/* "$LEVELS"/crash3/*.NS? disc/S0
    cp "$LEVELS"/crash2/*.NS? disc/S1
    head -c 65536 "$LEVEL" >disc/S0/S0000004.NSF
    { head -c 1024 /dev/zero && printf '\1\0\0\0\1\0\0\0\1\0\0\0\1\0\0\0'; } >disc/S0/S0000004.NSD
    cp -r disc untouched
}

test_a_recipe_changes_the_levels_that_it_applies_to() {
    make_disc
    printf '%s\n' '#reskin [FruiC] 0 "art\coin.png"' '#iflev u' '#include "more.level"' '#endif' \
        '#ifreg "pal"' '#remove [GoneC]' '#endif' >a.level
    echo '#load [TresT] [a0_uZ] a1_uZ #script "treasure.spr" #load [TresC]' >more.level
    expect 0 build a.level --from disc -o mod
    holds "$out" "S0/S0000004.NSF  -   -        skipped    prototype format"
    holds "$out" "S0/S000000B.NSF  b   Crash 3  skipped    no FruiC to repaint"
    equal "$(echo mod/*/*)" "mod/S0/S0000009.NSD mod/S0/S0000009.NSF mod/S1/S000001E.NSD mod/S1/S000001E.NSF"
    expect 0 reskin disc/S0/S0000009.NSF FruiC 0 art/coin.png -o single/S0/S0000009.NSF
    expect 0 pack disc/S1/S000001E.NSF treasure.spr --load TresT:a0_uZ,a1_uZ --load TresC -o single/S1/S000001E.NSF
    diff -r mod single
    expect 0 build a.level --from disc -o mod
    diff -r mod single
    diff -r disc untouched
}

# refused RECIPE TEXT
refused() {
    printf '%b\n' "$1" >a.level
    expect 1 build a.level --from disc -o mod
    holds "$err" "$2"
    absent mod
}

test_one_fault_means_no_output() {
    make_disc
    refused '#script "berry.spr"\n#reskin [FrutC] 0 "art/coin.png"' "a.level:2:1: error: this applied to no level"
    refused '#script "berry.spr"\n#iflev z\n#load [BeryT]\n#endif' "a.level:3:1: error: this applied to no level"
    refused '#script "berry.spr"\n#load [BeryT] [a0_9Z] [a9_9Z]' "a.level:2:23: error"
    refused '#script "berry.spr"\n#iflev u\n#remove [Tx0uT]\n#endif' "[in-use]"
    refused '#script "by-hand.spr"' "while building disc/S0/S000000B.NSF"
    refused '#sprite A [PageT]' "cannot stand in a recipe"
    equal "$(grep -c error "$err")" 1
    echo '#script "berry.spr"' >a.level
    expect 1 build a.level --from disc -o disc/new/deep
    holds "$err" "never written"
    expect 0 build a.level --from disc --dry-run
    holds "$out" "3 of 4 levels would change"
    diff -r disc untouched
}

test_an_entry_is_known_by_its_content() {
    copy_art
    expect 0 compile by-hand.spr --emit entry -o hand.out
    expect 0 pack "$LEVEL" hand.out --dry-run
    holds "$out" "HandC"
}

test_the_examples_run_as_their_readme_says() {
    cp -r "$EXAMPLES/." .
    chmod -R u+w .
    grep '^crashspr ' README.md >commands
    # shellcheck source=/dev/null
    source commands >log 2>messages
    equal "$(cat messages)" ""
    holds log "2 of 2 levels written"
    expect 0 check out/S0000009.NSF out/mod/S0/S0000009.NSF -Werror
    expect 0 list out/mod/S1/S000001E.NSF --entry TresC
    holds "$out" "5 animations"
    expect 0 decompile out/mod/S1/S000001E.NSF --entry BeryC -o shown.spr --art shown
    equal "$(imported '"shown/SPRITE_0.png" size 32 32')" "$(imported '"art/coin.png" size 32 32')"
}

run_tests
