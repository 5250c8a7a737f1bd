#!/usr/bin/env bash
# check, compile, decompile and list, and the flags that they share.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"

GOOD=$SOURCE_DIR/tests/golden/good
TEX='#tex 0x808080 0 3 32 16 1 0 32 32'

test_help_has_an_example_for_each_command() {
    local command
    expect 0 --version
    holds "$out" "crashspr "
    for command in check compile decompile pack unpack list preview reskin build play; do
        expect 0 --help
        holds "$out" "  crashspr $command "
        expect 0 "$command" --help
        holds "$out" "Example:"
    done
}

test_a_file_of_another_kind_gets_one_message() {
    local art=$SOURCE_DIR/examples/art case
    cp "$art/coin.png" "$art/effects.json" "$GOOD/sprites-crash1.nsentry" "$LEVELS"/crash1/*.NS? .
    printf '\x10\0\0\0\2\0\0\0' >a.tim
    expect 0 unpack S0000009.NSF -o .
    for case in "coin.png:a picture" "a.tim:a picture" "effects.json:JSON data" \
        "sprites-crash1.nsentry:a compiled entry" "Tx09T.nschunk:a texture page" \
        "S0000009.NSF:a level"; do
        expect 1 compile "${case%:*}" -o a.bin
        holds "$err" "${case%:*}: error: this is ${case#*:}, not a script [file]"
        equal "$(grep -c error: "$err")" 1
    done
    echo '#include "coin.png"' >a.spr
    expect 1 check a.spr
    holds "$err" "#image"
    expect 1 preview coin.png -o preview
    absent preview
    expect 1 unpack a.spr -o entries
    holds "$err" "this is not a level"
    echo "#sprite A [PageT] $TEX" >script.json
    expect 0 check script.json
}

test_wrong_usage_is_status_2() {
    echo "#sprite A [PageT] $TEX" >a.spr
    expect 2
    expect 2 complie
    holds "$err" "did you mean 'compile'?"
    expect 2 compile a.spr
    expect 2 compile a.spr -o a.txt
    expect 2 compile a.spr -o a.bin --emti json
    holds "$err" "'--emit'"
    expect 2 compile a.spr -o a.bin -g 4
    expect 2 compile a.spr -o a.bin -g1 -c2
    expect 2 compile a.spr -o a.bin -r japan
    expect 2 compile a.spr -o a.bin -Wno-tex-bounds
    holds "$err" "cannot be waived"
    expect 2 check a.spr --in-place
    absent a.bin
}

test_the_summary_names_game_and_dialect() {
    echo "#game 3 #sprite A [PageT] $TEX" >a.txt
    expect 0 check a.txt
    holds "$out" "Crash 3, spr dialect"
    expect 1 check a.txt -c2
    holds "$err" "[game]"
    cp "$GOOD/sprites-crash1.gooc" B.GOOC
    expect 0 check B.GOOC
    holds "$out" "Crash 1, gooc dialect"
    expect 1 check B.GOOC --dialect spr
}

test_warnings_can_be_waived_or_made_errors() {
    echo "#sprite A [PageV] $TEX" >a.spr
    expect 1 compile a.spr -o a.bin -Werror
    absent a.bin
    expect 0 compile a.spr -o a.bin -Werror -Wno-page-name
    touch empty.spr
    expect 1 check empty.spr -Werror
    holds "$err" "the script is empty"
    echo "#allow page-name" >>a.spr
    expect 0 check a.spr -Werror
    echo "#sprite A [PageV] $TEX" >b.spr
    expect 0 check a.spr b.spr
    holds "$err" "b.spr:1:11: warning"
    lacks "$err" "a.spr"
}

test_a_waiver_lasts_until_the_level_is_written() {
    cp "$LEVELS"/crash1/*.NS? "$SOURCE_DIR/examples/art/coin.png" .
    echo '#gool CoinC 50 3 #sprite A [CoinT] #image "coin.png" size 32 32' >coin.spr
    sed 's/Coin/Gold/g; s/50/51/' coin.spr >gold.spr
    echo '#allow not-loaded' >>coin.spr
    expect 0 pack S0000009.NSF coin.spr -Werror -o one.NSF
    expect 1 pack S0000009.NSF gold.spr coin.spr -Werror -o two.NSF
    holds "$err" "no zone loads GoldT"
    lacks "$err" "Coin"
}

test_a_bare_zone_may_start_with_a_digit() {
    echo '#load [CoinC] a0_9Z 00_9Z a!_9Z 12345 [b0_9Z] #load [CoinT]' >a.level
    expect 0 check a.level
}

test_messages_come_as_json_or_in_colour() {
    printf '\n\t#sprite A [PageT] #tex 0x808080 0 4 32 16 1 0 32 32' >a.spr
    expect 1 check a.spr --diagnostics json
    equal "$(tr -d ' \n' <"$err" | cut -d, -f1-4)" '[{"file":"a.spr","line":2,"column":36,"length":1'
    holds "$err" '"check": "blend-mode"'
    expect 1 check a.spr --color always
    holds "$err" $'\e[1;31merror'
    expect 1 check a.spr
    lacks "$err" $'\e'
}

test_json_is_in_texels_for_either_dialect() {
    expect 0 compile "$GOOD/sprites-crash1.gooc" --emit json -o -
    tr -d ' \n' <"$out" >flat
    holds flat '"rgb":"#f02010","bits":8,"blend":"transparency","x":160,"y":32,"width":64'
    holds flat '"name":"TURNS","type":"sprite","offset":32'
}

test_a_failed_run_keeps_the_old_output() {
    echo old >a.nsentry
    echo "#sprite A [PageT] $TEX" >a.spr
    expect 1 compile a.spr -o a.nsentry
    holds "$err" "add '#gool NAME id category'"
    echo '#gool CodeC 40 3 state S { code () { x = Nope } }' >b.gooc
    expect 1 compile b.gooc -o a.nsentry
    holds "$err" "Nope"
    expect 1 compile a.spr -o a.spr
    holds "$err" "also an input"
    equal "$(cat a.nsentry) $(echo *)" "old a.nsentry a.spr b.gooc"
}

test_against_names_pages_and_the_game() {
    echo "#sprite A [Tx0uT] $TEX" >a.spr
    expect 0 check a.spr --against "$LEVELS/crash2/S000001E.NSF"
    holds "$out" "Crash 2"
    expect 1 check a.spr --against "$LEVELS/crash1/S0000009.NSF"
    holds "$err" "did you mean 'Tx09T'?"
    expect 0 check a.spr --against "$LEVELS/crash1/S0000009.NSF" -Wno-missing-page
    expect 0 unpack "$LEVELS/crash2/S000001E.NSF" -o parts
    expect 0 check a.spr parts/Tx1uT.nschunk --against parts/Tx1uT.nschunk --against parts/Tx0uT.nschunk
}

test_includes_are_found_as_on_windows() {
    mkdir -p src Common 'my lib'
    printf '%s\n' '#include "..\\common\SPRITES.inc"' '#include "Gone.gooh"' '#include "b.spr"' >src/a.gooc
    echo '#sprite A [00001] #tex 0x808080 0 3 1 0 4 0 32 32' >Common/sprites.inc
    echo '#sprite B [00001] #tex 0x808080 0 3 32 0 1 0 32 32' >'my lib/b.spr'
    expect 1 compile src/a.gooc -o a.bin
    holds "$err" "cannot find 'b.spr'"
    expect 0 compile src/a.gooc -I 'my lib' -o a.bin -MD -MP
    holds "$err" "note: 'Gone.gooh' is missing"
    equal "$(hex_of a.bin)" "$(printf '0200010003000000808080e100808004%.0s' 1 2)"
    equal "$(tr -d '\n' <a.d | tr '[:upper:]' '[:lower:]')" \
        'a.bin: src/a.gooc \  src/../common/sprites.inc \  my\ lib/b.sprsrc/../common/sprites.inc:my\ lib/b.spr:'
}

test_what_gooc_cannot_say_is_an_error() {
    echo '#game 2 #sprite A [PageT] #tex 0x808080 0 2 32 16 1 0 32 32' >a.spr
    expect 1 compile a.spr -o a.gooc
    holds "$err" "cannot express subtractive blending [dialect]"
    absent a.gooc
}

test_an_entry_shows_its_game_or_needs_one() {
    expect 0 compile "$GOOD/all-types-crash2.gooc" -c2 -o two.nsentry
    expect 0 list two.nsentry
    holds "$out" "Crash 2"
    holds "$out" "animation 3   offset 92    fragments FontT    1 frame"
    expect 1 list two.nsentry -g1
    holds "$err" "[game]"
    echo '#gool TextC 1 1 #text T 0 [PageT] "HI"' >text.spr
    expect 0 compile text.spr -o text.nsentry
    expect 1 decompile text.nsentry -o back.spr
    holds "$err" "-g 1, 2 or 3"
    expect 0 decompile text.nsentry -o back.spr -g 2
}

test_a_decompiled_entry_goes_back_unchanged() {
    local level
    for level in "$LEVELS"/crash*/*.NSF; do
        expect 0 decompile "$level" --entry Prg1C -o a.spr
        expect 0 pack "$level" a.spr -o "out/${level##*/}"
        cmp "$level" "out/${level##*/}"
    done
    expect 1 decompile "$level" --entry Prg2C -o b.spr
    holds "$err" "did you mean"
    expect 2 decompile "$level" -o b.spr
}

# splice STATUS TEXT: compiles TEXT into base.nsentry.
splice() {
    echo "$2" >new.spr
    rm -f new.nsentry
    expect "$1" compile new.spr --into base.nsentry -o new.nsentry "${@:3}"
}

test_splicing_keeps_code_and_layout() {
    local a="#sprite A [Tx19T] $TEX $TEX" b="#sprite B [Tx19T] $TEX"
    expect 0 unpack "$LEVELS/crash1/S0000009.NSF" -o parts
    cp parts/Prg1C.nsentry base.nsentry
    splice 0 "$a $b"
    mv new.nsentry base.nsentry
    # All but the last offset of the item table, and the animations after it.
    cmp -n 40 base.nsentry parts/Prg1C.nsentry
    cmp -i 44 -n $((156 - 44 - 16)) base.nsentry parts/Prg1C.nsentry
    splice 0 "${a//808080/404040} $b"
    splice 0 "$a $b $TEX #anim C [Wk10V] 3"
    splice 1 "$a $TEX $b"
    holds "$err" "animation 0 of Prg1C (sprite, at offset 0) grows from 24 bytes to 32"
    absent new.nsentry
    splice 1 "$b $a"
    holds "$err" "shortened from 2 frames to 1 [layout-change]"
    splice 1 "$a"
    holds "$err" "animation 1 of Prg1C (sprite, at offset 24) is dropped"
    splice 1 "$a #anim B [Wk10V] 1 #anim C [Wk10V] 1"
    holds "$err" "becomes a vertex record"
    splice 0 "$a" -Wno-layout-change
    splice 1 "#gool OthrC 1 1 $a $b"
    holds "$err" "[entry-name]"
    splice 1 "$a $b" -g 2
    holds "$err" "[game]"
}

test_goocs_fragment_count_is_no_layout_change() {
    local rest="#frag 0x808080 0 3 32 16 1 0 32 32 0 0 9 9 #sprite B [PageT] $TEX"
    echo "#gool FragC 1 1 #fraganim A [PageT] 1 miscounted $rest" >base.spr
    expect 0 compile base.spr -o base.nsentry
    splice 0 "#fraganim A [PageT] 1 $rest"
    equal "$(cmp -l base.nsentry new.nsentry | tr -s ' ')" " 75 2 1"
}

test_skipped_code_may_start_with_any_word_on_a_line_of_its_own() {
    local sprite='#sprite A [PageT] #tex 0x808080 0 3 1 0 8 4 16 16' code
    echo "$sprite" >plain.gooc
    expect 0 compile plain.gooc -o plain.bin
    for code in 'word' 'word 1 2' 'word "text" {' 'word [PageT] !' 'two words'; do
        printf '%s\n' "$sprite" "$code" >a.gooc
        expect 0 compile a.gooc -o a.bin
        cmp a.bin plain.bin
        echo "$sprite /* gap */ $code" >a.gooc
        expect 1 check a.gooc
        holds "$err" 'one operand too many'
    done
}

run_tests
