#!/usr/bin/env bash
# What only crashspr.exe has to get right. scripts/test-windows runs this.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"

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

test_it_needs_only_windows_own_libraries() {
    x86_64-w64-mingw32-objdump -p "$CRASHSPR" | sed -n 's/.*DLL Name: //p' | sort >libraries
    equal "$(tr '\n' ' ' <libraries)" "KERNEL32.dll msvcrt.dll "
}

run_tests
