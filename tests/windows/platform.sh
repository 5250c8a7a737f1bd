#!/usr/bin/env bash
# What only crashspr.exe has to get right. scripts/test-windows runs this.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"

# These commands mean something else on Linux, so they are not compared with it.
export CRASHSPR_RUNNER=wine

test_the_examples_give_the_linux_bytes_in_a_japanese_folder() {
    local folder="クラッシュ mod"
    cp -r "$SOURCE_DIR/examples" "$folder"
    cp -r "$SOURCE_DIR/examples" linux
    grep '^crashspr ' linux/README.md >commands
    # shellcheck source=/dev/null
    (cd "$folder" && source ../commands) >windows.txt
    # shellcheck source=/dev/null
    (cd linux && CRASHSPR=$LINUX_CRASHSPR CRASHSPR_RUNNER='' source ../commands) >linux.txt
    diff windows.txt linux.txt
    diff -r "$folder/out" linux/out
    expect 0 pack "$folder\\levels\\S0000009.NSF" "$folder\\treasure.spr" --load TresC --load TresT \
        -o "$folder\\出力\\S0000009.NSF"
    holds "$out" "出力"
    cmp "$folder/出力/S0000009.NSF" linux/out/S0000009.NSF
}

test_wildcards_are_expanded_for_cmd() {
    cp "$SOURCE_DIR"/tests/golden/good/manual-crash1.spr 一.spr
    cp 一.spr two.SPR
    cp "$CRASHSPR" .
    wine cmd /c 'crashspr check *.spr' >"$out" 2>"$err"
    holds "$out" "一.spr: ok"
    holds "$out" "two.SPR: ok"
}

test_standard_output_is_binary() {
    echo '#anim A [00005] 10 #anim B [0000d] 26' >a.spr
    expect 0 compile a.spr --emit anims -o -
    equal "$(hex_of "$out")" 01000a000b00000001001a001b000000
}

test_paths_may_be_longer_than_260_characters() {
    local folder
    folder=$(printf 'a folder with a rather long name/%.0s' {1..12})
    echo '#gool MineC 41 3' >a.spr
    expect 0 pack "$LEVELS/crash1/S0000009.NSF" a.spr -o "${folder//\//\\}L.NSF"
    cp a.spr "$folder"
    echo '#include "A.SPR"' >"$folder/b.spr"
    expect 0 pack "$folder/L.NSF" "$folder/b.spr" --rebuild-prelude --in-place
    expect 0 list "$folder"
    holds "$out" L.NSF
    equal "$(cd "$folder" && echo ./*)" "./L.NSD ./L.NSF ./a.spr ./b.spr"
}

test_letter_case_and_separators_make_no_second_file() {
    echo '#anim A [00005] 10' >a.spr
    expect 1 compile a.spr --emit anims -o 'new\..\A.SPR'
    holds "$err" "also an input"
    expect 1 compile a.spr --emit anims -o 'a.spr.'
    holds "$err" "also an input"
    expect 1 compile a.spr -o out/a.bin -MF 'OUT\A.BIN'
    holds "$err" "two outputs"
    equal "$(ls)" a.spr
}

test_nul_is_a_device() {
    echo '#anim A [00005] 10' >a.spr
    expect 0 compile a.spr --emit anims -o NUL
    equal "$(ls)" a.spr
}

test_a_drive_keeps_its_colon_in_a_dependency_file() {
    echo '#anim A [00005] 10' >a.spr
    expect 0 compile "Z:${PWD//\//\\}\\a.spr" -o a.bin -MD
    holds a.d " Z:$PWD/a.spr"
}

test_it_needs_only_windows_own_libraries() {
    x86_64-w64-mingw32-objdump -p "$CRASHSPR" | sed -n 's/.*DLL Name: //p' | sort >libraries
    equal "$(tr '\n' ' ' <libraries)" "KERNEL32.dll msvcrt.dll "
}

run_tests
