#!/usr/bin/env bash
# Art on pages that others use too: #free, packing again, and one layout for all levels.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/levels.sh
source "$(dirname "$0")/../support/levels.sh"
# shellcheck source=tests/support/pages.sh
source "$(dirname "$0")/../support/pages.sh"

# Level 9 as base/S0000009.NSF, and coin.spr and gem.spr with art for the new page BothT.
start() {
    copy_level "${1:-crash1}" base
    cp "$SOURCE_DIR"/examples/art/{coin,gem,berry}.png .
    lines coin.spr '#gool CoinC 50 3' '#allow not-loaded' '#sprite A [BothT]' '#image "coin.png" size 32 32'
    lines gem.spr '#gool GemsC 51 3' '#sprite B [BothT]' '#image "gem.png" size 32 32'
}

# as_new SCRIPT ENTRY: what the entry shows when the script has a new level to itself.
as_new() {
    grep -v '^#free' "$1" >alone.spr
    crashspr pack --new alone.spr -o alone/S0000009.NSF >/dev/null 2>&1
    shown alone/S0000009.NSF "$2"
}

changes_nothing() {
    expect 0 pack "$@" --dry-run
    holds "$out" "no change"
}

# What every model, piece of scenery and sprite shows, by the names of the exported files.
pictures_of() {
    rm -rf pack
    crashspr export "$1" -o pack >/dev/null
    (cd pack && printf '%s\n' ./*/*.png)
}

test_free_leaves_another_programs_sprite_alone() {
    start
    lines old.spr '#gool OldsC 52 3' '#sprite A [Tx09T]' '#tex 0x808080 0 3 64 0 0 1 32 32'
    sed -i 's/BothT/Tx09T/; 1a #free [Tx09T]' coin.spr
    expect 0 pack "$level" old.spr -o one.NSF
    expect 0 pack one.NSF coin.spr -o two.NSF
    equal "$(shown two.NSF OldsC)" "$(shown one.NSF OldsC)"
    equal "$(shown two.NSF CoinC)" "$(as_new coin.spr CoinC)"
    changes_nothing two.NSF coin.spr
}

test_free_leaves_models_and_scenery_alone_in_all_games() {
    local game page
    for game in 1 2 3; do
        start "populated-crash$game"
        page=$(awk '$1 == "SignC" { print $2 }' "$LEVELS/populated-crash$game/textures.tsv")
        lines art.spr '#gool BeryC 50 3' "#free [$page]" "#sprite A [$page]" \
            '#image "berry.png" size 32 32 bits 4 frames 0 3' '#image "coin.png" size 32 32'
        expect 0 pack "$level" art.spr -o new.NSF
        equal "$(pictures_of new.NSF | grep -v BeryC)" "$(pictures_of "$level")"
        changes_nothing new.NSF art.spr
    done
}

test_against_a_level_keeps_clear_as_pack_does() {
    start populated-crash1
    sed -i 's/BothT/Wd4cT/; 1a #free [Wd4cT]' coin.spr
    expect 0 pack "$level" coin.spr -o new.NSF
    expect 0 compile coin.spr --against "$level" -o CoinC.nsentry
    page_of new.NSF Wd4cT | cmp - Wd4cT.nschunk
}

test_only_a_waiver_and_a_rectangle_take_what_others_use() {
    start populated-crash1
    tim 8 8 '1 + x' >dot.tim
    # Scenery shows these words.
    lines art.spr '#gool DotsC 50 3' '#free [Wd4cT] 0 32 8 8' '#sprite A [Wd4cT]' '#image "dot.tim" bits 16'
    expect 1 pack "$level" art.spr --dry-run
    holds "$err" "such as scenery b0_cW"
    echo '#allow shared-art' >>art.spr
    expect 0 pack "$level" art.spr -o new.NSF
    equal "$(words_at new.NSF Wd4cT 0 32 8)" "1 2 3 4 5 6 7 8"
    changes_nothing new.NSF art.spr
    sed -i 's/ 0 32 8 8//' art.spr
    expect 0 pack "$level" art.spr -o new.NSF
    equal "$(pictures_of new.NSF | grep -v DotsC)" "$(pictures_of "$level")"
}

test_one_scripts_waiver_is_not_anothers() {
    start populated-crash1
    tim 8 8 '1 + x' >a.tim
    tim 8 8 '1 + y' >b.tim
    lines a.spr '#gool OnesC 50 3' '#allow shared-art' '#free [Wd4cT] 0 32 8 8' '#sprite A [Wd4cT] #image "a.tim" bits 16'
    lines b.spr '#gool TwosC 51 3' '#sprite A [Wd4cT] #image "b.tim" bits 16'
    expect 1 pack "$level" a.spr b.spr --dry-run
    holds "$err" "[page-full]"
}

test_the_waiver_does_not_lift_the_guard_of_reskin() {
    start populated-crash1
    lines a.level '#allow shared-art' '#reskin [LampC] 0 "coin.png"'
    expect 1 build a.level --from base -o mod
    holds "$err" "model WalcG shares the palette"
}

test_the_order_of_scripts_changes_no_byte() {
    local sample
    for sample in crash1 crash2 crash3; do
        start "$sample"
        expect 0 pack "$level" coin.spr gem.spr -o one.NSF
        expect 0 pack "$level" gem.spr coin.spr -o two.NSF
        cmp one.NSF two.NSF
        changes_nothing one.NSF gem.spr coin.spr
        changes_nothing one.NSF gem.spr
        changes_nothing one.NSF coin.spr
    done
}

test_scripts_packed_one_by_one_stay_when_packed_together() {
    start
    echo '#free [BothT]' >>gem.spr
    expect 0 pack "$level" coin.spr -o one.NSF
    expect 0 pack one.NSF gem.spr -o two.NSF
    changes_nothing two.NSF coin.spr
    changes_nothing two.NSF gem.spr coin.spr
}

test_a_mirror_of_another_scripts_frame_stays_and_survives_it() {
    start crash2
    tim 8 8 '1 + x + y / 4' >a.tim
    tim 8 8 '8 - x + y / 4' >b.tim
    lines a.spr '#gool OnesC 50 3' '#free [BothT]' '#sprite A [BothT] #image "a.tim"'
    lines b.spr '#gool TwosC 51 3' '#sprite A [BothT] #image "b.tim"'
    expect 0 pack "$level" a.spr b.spr -o one.NSF
    changes_nothing one.NSF b.spr
    tim 8 8 '32 * (1 + y)' >a.tim
    expect 0 pack one.NSF a.spr -o two.NSF
    equal "$(shown two.NSF TwosC)" "$(shown one.NSF TwosC)"
}

test_new_art_has_its_own_room_and_needs_free_for_more() {
    start
    expect 0 pack "$level" coin.spr gem.spr -o one.NSF
    sed -i 's/32 32/32 32 frames 1 2/' coin.spr
    expect 0 pack one.NSF coin.spr -o two.NSF
    equal "$(shown two.NSF CoinC)" "$(as_new coin.spr CoinC)"
    equal "$(shown two.NSF GemsC)" "$(shown one.NSF GemsC)"
    sed -i 's/coin.png/berry.png/; s/ frames 1 2//' coin.spr
    expect 1 pack one.NSF coin.spr --dry-run
    holds "$err" "'#free [BothT]' adds what none of them uses"
    echo '#free [BothT]' >>coin.spr
    expect 0 pack one.NSF coin.spr -o two.NSF
    equal "$(shown two.NSF CoinC)" "$(as_new coin.spr CoinC)"
    equal "$(shown two.NSF GemsC)" "$(shown one.NSF GemsC)"
}

test_a_page_that_nothing_else_uses_is_laid_out_anew() {
    start
    sed 's/coin.png/berry.png/' coin.spr >berry.spr
    expect 0 pack "$level" coin.spr -o coin.NSF
    expect 0 pack coin.NSF berry.spr -o berry.NSF
    expect 0 pack berry.NSF coin.spr -o again.NSF
    equal "$(shown berry.NSF CoinC)" "$(as_new berry.spr CoinC)"
    equal "$(page_of again.NSF BothT | cksum)" "$(page_of coin.NSF BothT | cksum)"
}

test_art_follows_its_free_rectangle() {
    start
    tim 4 4 '1 + x' >dot.tim
    lines art.spr '#gool DotsC 50 3' '#free [Tx09T] 64 100 4 4' '#sprite A [Tx09T] #image "dot.tim" bits 16'
    expect 0 pack "$level" art.spr -o one.NSF
    sed -i 's/64 100/128 100/' art.spr
    expect 0 pack one.NSF art.spr -o two.NSF
    equal "$(words_at two.NSF Tx09T 128 100 4)" "1 2 3 4"
}

test_a_shortened_palette_gives_no_right_to_what_follows_it() {
    start
    tim 16 16 '1 + x % 2' >art.tim
    lines art.spr '#gool CoinC 50 3' '#free [Tx09T] 0 32 16 20' '#sprite A [Tx09T] #image "art.tim" bits 8'
    expect 0 pack "$level" art.spr -o one.NSF
    tim 16 16 '1 + (16 * y + x) % 100' >art.tim
    expect 1 pack one.NSF art.spr --dry-run
    holds "$err" "[page-full]"
}

test_a_run_makes_512_pages_at_most() {
    local n
    tim 4 4 31 >dot.tim
    for ((n = 0; n < 513; n++)); do
        printf '#sprite S%d [P%03dT] #image "dot.tim"\n' "$n" "$n"
    done >all.spr
    head -n 512 all.spr >most.spr
    expect 0 check most.spr
    expect 1 check all.spr
    holds "$err" "[limit]"
}

test_a_page_has_one_layout_in_every_crash_1_level() {
    local lacking
    start
    second_level "$level" base
    for lacking in 9 c; do
        lines mod.level "#ifnlev $lacking" '#script "gem.spr"' '#endif' '#script "coin.spr"' '#load [BothT]'
        expect 0 build mod.level --from base -o "mod$lacking"
        lacks "$err" page-differs
        equal "$(page_of "mod$lacking/S0000009.NSF" BothT | cksum)" "$(page_of "mod$lacking/S000000C.NSF" BothT | cksum)"
        equal "$(shown "mod$lacking/S0000009.NSF" CoinC)" "$(as_new coin.spr CoinC)"
        equal "$(shown "mod$lacking/S000000C.NSF" CoinC)" "$(as_new coin.spr CoinC)"
        expect 0 build mod.level --from "mod$lacking" -o again
        holds "$out" "0 of 2 levels"
    done
    equal "$(shown mod9/S000000C.NSF GemsC)" "$(as_new gem.spr GemsC)"
}

test_a_scripts_own_conditions_give_one_layout_too() {
    start
    second_level "$level" base
    lines both.spr '#gool CoinC 50 3' '#sprite A [BothT]' '#iflev c' '#image "gem.png" size 32 32' '#endif' \
        '#image "coin.png" size 32 32'
    lines mod.level '#script "both.spr"' '#load [BothT]'
    expect 0 build mod.level --from base -o mod
    equal "$(page_of mod/S0000009.NSF BothT | cksum)" "$(page_of mod/S000000C.NSF BothT | cksum)"
}

# Level c alone has a sprite on the first words that the rectangle offers.
two_levels_with_one_user() {
    start
    tim 4 4 '1 + x' >dot.tim
    lines old.spr '#gool OldsC 52 3' '#sprite A [Tx09T] #tex 0x808080 2 3 64 100 0 0 4 4'
    expect 0 pack "$level" old.spr -o one.NSF
    second_level one.NSF base
    lines art.spr '#gool DotsC 50 3' "#free [Tx09T] 64 100 $1 4" '#sprite A [Tx09T] #image "dot.tim" bits 16'
}

test_space_is_unused_only_if_it_is_in_every_level() {
    two_levels_with_one_user 8
    echo '#script "art.spr"' >mod.level
    expect 0 build mod.level --from base -o mod
    lacks "$err" page-differs
    equal "$(words_at mod/S0000009.NSF Tx09T 64 100 8)" "0 0 0 0 1 2 3 4"
    equal "$(words_at mod/S000000C.NSF Tx09T 64 100 8)" "0 0 0 0 1 2 3 4"
}

test_a_warning_names_a_page_that_cannot_be_alike() {
    two_levels_with_one_user 4
    lines mod.level '#iflev 9' '#script "art.spr"' '#endif'
    expect 0 build mod.level --from base -o mod
    holds "$err" "page Tx09T does not change alike"
    equal "$(words_at mod/S0000009.NSF Tx09T 64 100 4)" "1 2 3 4"
    echo '#reskin [OldsC] 0 "dot.tim"' >mod.level
    expect 0 build mod.level --from base --dry-run
    holds "$err" "page Tx09T does not change alike"
}

test_the_loss_of_colours_is_noted_in_a_build_of_several_levels() {
    start
    second_level "$level" base
    sed -i 's/coin.png" size 32 32/berry.png" size 32 32 bits 4/' coin.spr
    echo '#script "coin.spr"' >mod.level
    expect 0 build mod.level --from base --dry-run
    equal "$(grep -c "reduced 'berry.png'" "$err")" 1
}

run_tests
