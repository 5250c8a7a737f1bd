#!/usr/bin/env bash
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"

level=$LEVELS/crash1/S0000009.NSF
page=$(grep -oE 'Tx[0-9A-Za-z]{2}T' "$LEVELS/crash1/listing.txt" | head -n 1)
frame='#tex 0x808080 0 3 0 4 1 0 16 16'

write() {
    printf '%s\n' "${@:2}" >"$1"
}

# The page names exactly the pictures beside it, and nothing from elsewhere.
is_self_contained() {
    equal "$(grep -oE '[a-z0-9_-]+\.png' "$1/index.html" | sort -u)" \
        "$(cd "$1" && printf '%s\n' *.png | sort)"
    lacks "$1/index.html" '://'
    equal "$(grep -o '<script[^>]*>' "$1/index.html")" '<script>'
}

# The delay of each frame of an APNG, as four hex digits over four.
delays_of() {
    hex_of "$1" | grep -oE '6663544c.{48}' | cut -c 49- | xargs
}

test_shows_a_script_moving_and_as_a_strip() {
    write a.spr "#sprite COIN [$page]" "$frame" "$frame" "#free [$page] 64 96 32 16"
    expect 0 preview a.spr --against "$level" -o out
    holds "$out" 'index.html: 1 animation, 1 page'
    equal "$(cat "$err")" ''
    is_self_contained out
    equal "$(delays_of out/anim-0-0-coin-dark.png)" '006403e8 006403e8'
    holds out/index.html 'anim-0-0-coin-strip-light.png'
    holds out/index.html 'Segment 3'
    holds out/index.html 'COIN, frame 0 (and 1 more): 16 x 16 texels of 4 bits at 0, 4'
    holds out/index.html 'palette of 16 colours at clut 1, 0</title><rect x="64" y="0" width="64"'
    holds out/index.html '32 x 16 words at 64, 96</title><rect x="256" y="96" width="128"'
    lacks out/index.html 'texels error'
    expect 0 preview a.spr --against "$level" -o again
    diff -r out again
}

test_shows_the_faults_of_a_script() {
    write a.spr "#sprite COIN [$page]" "$frame" '#tex 0x808080 0 3 248 4 1 0 16 16' \
        '#tex 0x808080 0 3 32 4 0 0 16 16' '#wrong'
    expect 0 preview a.spr --against "$level" -o out
    holds "$err" 'a.spr:3:19: warning: the texture crosses the right edge of segment 0'
    lacks "$err" 'error:'
    holds "$out" 'it shows 2 errors'
    holds out/index.html 'a.spr:3:19: error: the texture crosses the right edge of segment 0'
    holds out/index.html '[unknown-directive]'
    holds out/index.html '<a class="texels error" href="#anim-0-0"><title>COIN, frame 1:'
    holds out/index.html '<a class="palette warning" href="#anim-0-0"><title>COIN, frame 2:'
    holds out/index.html '<a class="palette" href="#anim-0-0"><title>COIN, frame 0'
    expect 1 preview a.spr --against "$level" -Werror -o strict
    absent strict
}

test_a_missing_page_gives_a_placeholder() {
    write a.spr '#sprite COIN [CoinT]' "$frame"
    expect 0 preview a.spr -o out
    holds "$out" '1 not supplied: see --against'
    holds out/index.html 'Page <b>CoinT</b> is not supplied'
    holds out/index.html '--against FILE'
    holds out/index.html '16 x 16 texels of 4 bits at 0, 4'
    equal "$(ls out)" index.html
}

test_art_brings_its_own_page() {
    # A 16-bit TIM of 4 x 4 black texels with STP.
    printf '\x10\0\0\0\x02\0\0\0\x2c\0\0\0\0\0\0\0\x04\0\x04\0' >a.tim
    printf '\0\x80%.0s' {1..16} >>a.tim
    write a.spr '#sprite COIN [CoinT]' '#image "a.tim"' '#sprite GONE [GoneT]' '#image "none.tim"'
    expect 0 preview a.spr -o out
    holds "$out" '2 animations, 1 page; it shows 1 error'
    holds out/index.html 'COIN, frame 0: 4 x 4 texels'
    holds out/index.html 'Its frames could not be made'
    lacks out/index.html '--against'
    is_self_contained out
}

test_what_cannot_be_read_is_an_error() {
    write a.spr '#sprite COIN [CoinT]' "$frame"
    write bad.nsentry nonsense
    expect 1 preview none.spr -o out
    holds "$err" "error: cannot read 'none.spr'"
    expect 1 preview bad.nsentry -o out
    expect 1 preview a.spr --against none.nschunk -o out
    expect 1 preview a.spr --entry CoinC -o out
    expect 1 preview "$level" --entry NoneC -o out
    expect 2 preview a.spr -o -
    expect 2 preview a.spr
    expect 2 preview a.spr --from "$level" -o out
    holds "$err" 'use --against'
    expect 2 preview "$SOURCE_DIR/examples/coins.level" -o out
    holds "$err" 'add --from'
    absent out
}

test_an_input_is_never_replaced() {
    write index.html '#sprite COIN [CoinT]' "$frame"
    expect 1 preview index.html -o .
    holds index.html '#sprite COIN'
}

test_strings_stay_text() {
    write "a&'b.spr" "#font F [$page]" "#char ${frame#* } 400 400" \
        "#text T F [$page] \"<script>&\\\"\" \"クリア\"" '#wrong <img src=x>'
    expect 0 preview "a&'b.spr" --against "$level" -o out
    holds out/index.html '<h1>a&#38;&#39;b.spr</h1>'
    holds out/index.html '<code>&#60;script&#62;&#38;&#34;</code>'
    holds out/index.html '<code>クリア</code>'
    holds out/index.html '#wrong &#60;img src=x&#62;'
    is_self_contained out
}

test_names_that_differ_in_case_get_their_own_files() {
    write a.spr "#sprite Coin [$page]" "$frame" "#sprite COIN [$page]" "$frame"
    expect 0 preview a.spr --against "$level" -o out
    equal "$(printf '%s\n' out/anim-* | tr '[:upper:]' '[:lower:]' | sort -u | wc -l | xargs)" 8
}

test_states_play_at_their_speed() {
    write a.spr "#sprite ART [$page]" "$frame" "$frame" "$frame" '#animator HERO' '#body KID' \
        '#state WAVE ART 0 2 wait 5 pingpong'
    expect 0 preview a.spr --against "$level" -o out
    equal "$(delays_of out/state-0-wave-light.png)" '0005001e 0005001e 0005001e 0005001e'
    holds out/index.html 'pingpong, 5 ticks a frame'
    is_self_contained out
}

test_shows_entries_and_levels() {
    write a.spr '#gool CoinC 1 2' "#sprite COIN [$page]" "$frame"
    expect 0 preview a.spr --against "$level" -o script
    expect 0 compile a.spr -o a.nsentry
    expect 0 preview a.nsentry --against "$level" -o entry
    holds entry/index.html 'Animations of CoinC'
    cmp script/anim-0-0-*-strip-dark.png entry/anim-0-0-*-strip-dark.png
    for file in "$LEVELS"/crash*/*.NSF; do
        rm -rf whole
        expect 0 preview "$file" -o whole
        holds "$out" '2 animations, 2 pages'
        is_self_contained whole
    done
    name=$(grep -oE '\b[0-9A-Za-z]{4}C\b' "$LEVELS/crash1/listing.txt" | head -n 1)
    expect 0 preview "$level" --entry "$name" -o one
    holds "$out" '1 animation, 1 page'
    holds one/index.html "Animations of $name"
}

# The table beside each level was written with CrashEdit's library.
test_a_page_map_shows_what_models_and_scenery_use() {
    local game name bits x y width height
    for game in 1 2 3; do
        expect 0 preview "$LEVELS/populated-crash$game"/*.NSF -o out
        while IFS=$'\t' read -r name _ bits x y width height _; do
            [[ $name == *[GW] ]] || continue
            grep -qE "class=\"(model|scenery)\"><title>[^:]*: $width x $height texels of $bits bits at $x, $y<" \
                out/index.html || fail "no outline for $name at $x, $y in Crash $game"
        done <"$LEVELS/populated-crash$game/textures.tsv"
        holds out/index.html '<title>model Her'
    done
}

test_a_level_map_has_every_zone_and_object() {
    local game zone id program subtype points origin
    for game in 1 2 3; do
        expect 0 preview "$LEVELS/populated-crash$game"/*.NSF -o "$game"
        is_self_contained "$game"
        while IFS='|' read -r zone _ id program subtype _ points; do
            [[ $id != - ]] || continue
            holds "$game/index.html" "Object $id: $program, subtype $subtype, at ${points%%,*} in $zone"
        done < <(tail -n +2 "$LEVELS/populated-crash$game/objects.tsv" | tr '\t' '|')
        while IFS=$'\t' read -r zone origin _; do
            holds "$game/index.html" "<title>$zone: from $origin to"
        done < <(tail -n +2 "$LEVELS/populated-crash$game/zones.tsv")
    done
    # Five camera paths, and five objects with more than one point, in two views.
    equal "$(grep -c '<polyline class="camera"' 2/index.html)" 10
    equal "$(grep -c '<polyline class="object"' 2/index.html)" 10
}

test_faults_are_marked_on_the_map() {
    local at
    mkdir bad
    cp "$SOURCE_DIR"/examples/stage/S000000C.NS? bad
    chmod u+w bad/*
    # Star 22's record: group 3, id 22, one point, no arguments, program 3. It becomes program 2.
    at=$(hex_of bad/S000000C.NSF | grep -ob 03001600010000000000000003 | cut -d : -f 1)
    printf '\2' | dd of=bad/S000000C.NSF bs=1 seek=$((at / 2 + 12)) conv=notrunc status=none
    expect 0 preview bad/S000000C.NSF -o out
    equal "$(grep -o '<g class="object error"[^>]*><title>[^,]*' out/index.html | sed 's/.*>//')" \
        $'Object 22: program 2\nObject 22: program 2'
    lacks out/index.html 'class="zone error"'
    expect 1 preview bad/S000000C.NSF -Werror -o strict
    absent strict
}

test_a_recipe_is_shown_with_its_changes_and_no_level_is_written() {
    mkdir levels
    cp "$SOURCE_DIR"/examples/stage/S000000C.NS? "$LEVELS"/crash1/S0000009.NS? levels
    write mod.level '#iflev c' '#object new [TrchC] 0 at 11600 2700 33000 id 77' '#delete 31' \
        '#move 22 by 400 0 0' "#reskin [StarC] 0 \"$SOURCE_DIR/examples/art/coin.png\"" '#endif'
    expect 0 preview mod.level --from levels -o out
    holds "$out" 'index.html: 2 levels, 5 changes, 1 animation, 1 page'
    equal "$(find . -iname '*.ns[fd]' | wc -l | xargs)" 4
    equal "$(grep -oE '<g class="object [a-z]+"[^>]*><title>Object [0-9]*' out/index.html |
        sed 's/.*"object \([a-z]*\)".* /\1 /' | sort -u | xargs)" \
        'added 77 changed 22 player 5 removed 22 removed 31'
    holds out/index.html '<li>changed animation StarC 0: pixels</li>'
    holds out/index.html 'Animations of StarC'
    lacks out/index.html 'Animations of TrchC'
    holds out/index.html '<a href="level-0.html">S0000009.NSF</a>'
    holds out/level-0.html 'The recipe leaves this level as it is.'
    expect 0 preview mod.level --from levels -l c -o one
    holds "$out" '1 level, 5 changes'
    write paint.level "#reskin [StarC] 0 \"$SOURCE_DIR/examples/art/coin.png\""
    expect 0 preview paint.level --from levels -o paint
    holds paint/level-0.html 'Skipped here: no StarC to repaint.'
    write bad.level '#delete 999'
    expect 1 preview bad.level --from levels -l c -o bad
    absent bad
}

test_a_fault_that_a_recipe_brings_in_is_shown_once_and_marked() {
    write a.spr '#gool TestC 62 7' '#sprite A [TestT]' \
        "#image \"$SOURCE_DIR/examples/art/coin.aseprite\"" '#behavior pickup A'
    write mod.level '#script "a.spr"' '#object a [TestC] A at 11600 2700 33000'
    expect 0 preview mod.level --from "$SOURCE_DIR/examples/stage" -o out
    equal "$(grep -o '<pre class="warning">[^ ]*' out/index.html)" '<pre class="warning">mod.level:2:1:'
    holds out/index.html '>1 warning<'
    holds out/index.html '<g class="object added warning"'
    lacks out/index.html 'class="zone warning"'
}

test_each_subtype_has_its_own_picture_on_the_map() {
    local game art=$SOURCE_DIR/examples/art
    write a.spr '#gool TestC 62 5' '#allow unconfirmed' '#sprite A [TestT]' \
        "#image \"$art/coin.png\" size 32 32" '#sprite B [TestT]' "#image \"$art/gem.png\" size 32 32" \
        '#behavior decoration B' '#behavior pickup A'
    for game in 1 2 3; do
        local from=$LEVELS/populated-crash$game at
        at=$(awk -F '\t' '$4 == "LampC" { print $7; exit }' "$from/objects.tsv")
        write mod.level '#script "a.spr"' "#object a [TestC] A at $at id 300" \
            "#object b [TestC] B at $at id 301"
        expect 0 preview mod.level --from "$from" -o out
        grep -q 'Object 300: TestC, subtype 1.*-0-testc-icon.png' out/index.html
        grep -q 'Object 301: TestC, subtype 0.*-1-testc-icon.png' out/index.html
    done
}

test_a_behaviour_gives_its_shape_and_wait() {
    write a.spr '#gool TestC 62 5' '#sprite A [TestT]' \
        "#image \"$SOURCE_DIR/examples/art/coin.png\" size 32 16 frames 0 1" '#behavior decoration A wait 6'
    expect 0 preview a.spr -o script
    equal "$(delays_of script/anim-0-0-a-dark.png)" '00c803e8 00c803e8'
    expect 0 compile a.spr -o a.nsentry
    expect 0 preview a.nsentry --against TestT.nschunk -o entry
    expect 0 pack "$SOURCE_DIR/examples/stage/S000000C.NSF" a.spr -o S000000C.NSF
    expect 0 preview S000000C.NSF --entry TestC -o level
    for shown in script entry level; do
        holds "$shown/index.html" 'aspect-ratio:2.0000'
    done
    expect 0 preview S000000C.NSF --entry TrchC -o other
    holds other/index.html 'aspect-ratio:1.0000'
}

test_the_names_of_levels_stay_text() {
    local folder="a&b='c'"
    mkdir -p "levels/$folder"
    cp "$SOURCE_DIR"/examples/stage/S000000C.NS? "levels/$folder"
    cp "$LEVELS"/crash1/S0000009.NS? levels
    expect 0 preview "$SOURCE_DIR/examples/coins.level" --from levels -o out
    holds out/level-1.html '<h1>a&#38;b=&#39;c&#39;/S000000C.NSF</h1>'
    lacks out/index.html "$folder"
    lacks out/level-1.html "$folder"
}

test_shows_a_page() {
    # The magic number, the type of a page, and the name 0000T.
    { printf '\x34\x12\x01\x00\x6f\x00\x00\x00\x05' && head -c 65527 /dev/zero; } >a.nschunk
    expect 0 preview a.nschunk -o out
    holds out/index.html '<h3>0000T</h3>'
    holds out/index.html '65520 bytes blank (100.0%)'
}

test_a_huge_animation_is_cut_short_and_says_so() {
    {
        echo "#sprite LONG [$page]"
        for ((i = 0; i < 1030; i++)); do echo '#tex 0x808080 0 3 0 4 1 0 4 4'; done
    } >a.spr
    expect 0 preview a.spr --against "$level" -o out
    holds "$err" 'the preview leaves some out'
    holds out/index.html 'too large to show 6 more frames'
}

run_tests
