#!/usr/bin/env bash
# The steps of docs/fonts.md work, and odd records hide nothing that follows them.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"

# run_step NUMBER: the commands of that block of the page.
run_step() {
    eval "$(awk -v wanted="$1" '/^```/ { is_open = $0 == "```sh" && ++count == wanted; next } is_open' \
        "$SOURCE_DIR/docs/fonts.md")"
}

# tim COLOUR: 4 by 4 texels of a 16-bit colour, given as two escapes.
tim() {
    printf '\x10\0\0\0\2\0\0\0\x2c\0\0\0\0\0\0\0\4\0\4\0'
    for _ in {1..16}; do printf '%b' "$1"; done
}

# texel LEVEL GLYPH: the glyph's first texel, as hex.
texel() {
    rm -rf pages
    crashspr unpack "$1" -o pages >/dev/null
    hex_of -j $((512 * 16 + 8 * $2)) -N2 pages/FontT.nschunk
}

# A program with code, a font from the space to the percent sign, and a text that is not last.
make_level() {
    expect 0 decompile "$LEVELS/crash1/S0000009.NSF" --entry Prg1C -o source.spr
    {
        echo '#font F [FontT]'
        for glyph in {0..5}; do echo "#char 0x808080 2 3 $((4 * glyph)) 16 0 0 4 4 400 400"; done
        echo '#text T F [FontT] "!!! ###" "#!"'
        echo '#sprite S [FontT] #image "red.tim"'
    } >>source.spr
    tim '\x1f\0' >red.tim
    expect 0 pack "$LEVELS/crash1/S0000009.NSF" source.spr --load FontT -o S0000009.NSF
}

test_a_level_without_source_is_translated() {
    make_level
    run_step 1
    tim '\xe0\3' >accent.png
    run_step 2
    cmp S0000009.NSF font/S0000009.NSF
    equal "$(texel accent/S0000009.NSF 3) $(texel accent/S0000009.NSF 4) $(texel accent/S0000009.NSF 5)" "0000 e003 0000"

    sed 's/"!!! ###"/"$!  "/; s/"#!"/"#$ !!"/' menu.spr >edited && mv edited menu.spr
    run_step 3
    expect 0 decompile mod/S0000009.NSF --entry Prg1C -o after.spr
    cmp menu.spr after.spr
    holds after.spr '"#$ !!"'
    holds after.spr "Its code is not shown"
    equal "$(texel mod/S0000009.NSF 4)" e003

    sed 's/"#$ !!"/"#A !!"/' menu.spr >lacking.spr
    expect 0 pack accent/S0000009.NSF lacking.spr --dry-run
    holds "$err" "no glyph for 'A'"
    sed 's/"#$ !!"/"#$ !!!!!!"/' menu.spr >longer.spr
    expect 1 pack accent/S0000009.NSF longer.spr --dry-run
    holds "$err" "[layout-change]"
}

test_kana_need_no_glyph_in_the_japanese_release() {
    echo '#font F [FontT] #char 0 0 0 0 0 0 0 4 4 400 400 #text T F [FontT] "あ"' >a.spr
    expect 0 check a.spr -r ntsc-j -Werror
    expect 1 check a.spr -r pal -Werror
    holds "$err" "[missing-glyph]"
}

# shows_what_follows GAME HEX TYPE: those bytes stand between two sprites.
shows_what_follows() {
    local level=("$LEVELS/crash$1"/*.NSF) name
    name=${level[0]##*/}
    tim '\x1f\0' >red.tim
    tim '\xe0\3' >green.tim
    printf '%s\n' "#game $1" '#gool OddsC 60 3' '#sprite A [OddsT] #image "red.tim" bits 16' "#raw ODD \"$2\"" \
        '#sprite B [OddsT] #image "green.tim" bits 16' >a.spr
    expect 0 compile a.spr -o a.nsentry
    expect 0 list a.nsentry
    equal "$(awk '$1 == "animation" { printf "%s ", $5 }' "$out")" "sprite $3 sprite "
    expect 0 preview a.nsentry --against OddsT.nschunk -o report
    holds report/index.html SPRITE_2
    expect 0 decompile a.nsentry -o back.spr
    expect 0 compile back.spr -o back.nsentry
    cmp a.nsentry back.nsentry

    expect 0 pack "${level[0]}" a.spr -o "one/$name"
    expect 0 reskin "one/$name" OddsC 2 red.tim -o "two/$name"
    expect 0 decompile "two/$name" --entry OddsC -o shown.spr --art shown
    cmp shown/SPRITE_0.png shown/SPRITE_2.png
}

test_a_text_with_odd_padding_can_be_changed() {
    printf '%s\n' '#gool OddsC 60 3' '#raw T "04000100 6fae6964 00000000 21210077"' '#anim A [Wk10V] 3' >a.spr
    expect 0 compile a.spr -o a.nsentry
    expect 0 decompile a.nsentry -g 1 -o back.spr
    sed '/^#raw/,/^"/d; /^.. To change/d; s|^// ||; s/"!!"/"###"/' back.spr >new.spr
    expect 0 compile new.spr --into a.nsentry -o new.nsentry
    holds new.nsentry '###'
}

for game in 1 2; do
    run_test "an_unknown_record_in_crash_$game" shows_what_follows "$game" '09000100 6fae6964 02000100' raw
    run_test "odd_padding_in_crash_$game" shows_what_follows "$game" '04000100 6fae6964 00000000 21210077' text
done
run_tests
