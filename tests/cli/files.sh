#!/usr/bin/env bash
# Files are known by what they are, not by how they are spelt.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/levels.sh
source "$(dirname "$0")/../support/levels.sh"

test_no_spelling_makes_an_input_an_output() {
    make_coin
    cp coin.spr before
    mkdir old
    ln coin.spr twin
    for name in ./coin.spr old/../coin.spr new/../coin.spr new/a/../.././coin.spr twin; do
        expect 1 compile coin.spr --emit anims -o "$name"
        holds "$err" "also an input"
        expect 1 compile coin.spr -o a.bin -MF "$name"
        holds "$err" "also an input"
    done
    cmp coin.spr before
    absent new
    absent a.bin
}

test_no_spelling_leads_into_the_source_folder() {
    copy_level crash1 disc
    echo '#load [Prg1C]' >m.level
    for name in new/../disc new/../disc/sub disc/new/.. ./disc/.; do
        expect 1 build m.level --from disc -o "$name"
        holds "$err" "source folder"
    done
    cmp "$level" "$LEVELS/crash1/S0000009.NSF"
    absent new
    equal "$(echo disc/*)" "disc/S0000009.NSD disc/S0000009.NSF"
}

test_a_recipe_and_its_includes_are_inputs() {
    copy_level crash1 disc
    echo '#include "part.level"' >m.level
    echo '#load [Prg1C]' >part.level
    mkdir mod
    for name in m.level part.level; do
        ln -f "$name" mod/S0000009.NSD
        expect 1 build m.level --from disc -o mod
        holds "$err" "also an input"
        equal "$(ls mod)" S0000009.NSD
    done
}

test_two_spellings_of_one_output_are_refused() {
    make_coin
    echo precious >o.bin
    for name in o.bin ./o.bin new/../o.bin; do
        expect 1 compile coin.spr -o o.bin -MF "$name"
        holds "$err" "two outputs have this name"
        expect 1 compile coin.spr -o fresh.bin -MF "${name/o.bin/fresh.bin}"
    done
    expect 1 compile coin.spr --emit anims -o - -MF -
    equal "$(cat o.bin)" precious
    equal "$(echo ./*)" "./CoinT.nschunk ./coin.spr ./o.bin"
}

test_a_read_only_file_is_not_replaced() {
    make_coin
    for file in in/S0000009.NSF in/S0000009.NSD; do
        copy_level crash1 in
        chmod a-w "$file"
        expect 1 pack "$level" CoinT.nschunk --in-place
        holds "$err" "${file#in/}: error: this file is read-only"
        expect 1 pack "$LEVELS/crash1/S0000009.NSF" CoinT.nschunk -o "$level"
        diff -r -x '*.txt' in "$LEVELS/crash1"
        expect 0 pack "$level" CoinT.nschunk -o out/a.NSF
    done
}

test_concurrent_runs_leave_one_whole_result() {
    make_coin
    copy_level crash1 a
    expect 0 pack "$level" CoinT.nschunk -o b/S0000009.NSF
    for from in a b; do
        expect 0 pack $from/S0000009.NSF --rebuild-prelude -o want-$from/L.NSF
    done
    export RUNS_OVERLAP=1
    for _ in {1..8}; do
        pids=()
        for from in a b a b; do
            crashspr pack $from/S0000009.NSF --rebuild-prelude -o out/L.NSF &
            pids+=($!)
        done
        for pid in "${pids[@]}"; do
            wait "$pid"
        done
        diff -r out want-a >/dev/null || diff -r out want-b
    done
}

# names_kind FILE BYTES KIND, the bytes as printf escapes.
names_kind() {
    printf '%b' "$2" >"$1"
    expect 1 compile "$1" -o a.nsentry
    holds "$err" "$1: error: this is $3, not a script"
}

test_each_kind_of_file_is_named() {
    names_kind a.spr '\x89PNG\r\n' "a picture"
    names_kind a.spr 'GIF89a\1\0' "a picture"
    names_kind a.spr '\x10\0\0\0\x08\0\0\0' "a picture"
    names_kind a.spr "\\0\\0\\0\\0\\xe0\\xa5$(printf '%126s' '')\\xfa\\xf1" "a picture"
    names_kind a.png '\xff\xd8\xff\xe0' "a JPEG picture"
    names_kind a.png 'BM\x36\x10\0\0\0\0\0\0' "a BMP picture"
    names_kind a.png 'RIFF\0\0\0\0WEBP' "a WebP picture"
    names_kind a.bin '\0\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\0' "a disc image"
    names_kind a.bin "$(printf '%32768s' '')\\x01CD001" "a disc image with sectors of 2048 bytes"
    names_kind a.bin 'MComprHD' "a compressed disc image (CHD)"
    names_kind a.bin 'ECM\0' "a compressed disc image (ECM)"
    names_kind a.bin '\0PBP' "a PSP package (PBP)"
    names_kind a.bin 'PK\3\4' "a compressed archive"
    names_kind a.bin '\xd6\xc3\xc4\0' "a patch"
    names_kind a.CUE 'FILE "a.bin" BINARY' "a cue sheet"
}

test_text_that_starts_like_a_signature_is_a_script() {
    printf '// \xe0\xa5\x80\n' >a.spr
    printf '/// \xe0\xa5\x80\n' >b.spr
    echo 'BMX = 1' >c.gooc
    expect 0 check a.spr b.spr c.gooc
}

run_tests
