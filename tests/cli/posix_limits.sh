#!/usr/bin/env bash
# Each limit of docs/limits.md refuses clearly within 512 MB, and a failed write loses nothing.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"

# AddressSanitizer reserves terabytes of address space, so only other builds can be held to it.
if (ulimit -v 524288 && crashspr --version) >/dev/null 2>&1; then
    ulimit -v 524288
fi

repeat() {
    awk -v count="$1" -v text="$2" 'BEGIN { for (i = 0; i < count; i++) printf text, i, i }'
}

refuses() {
    expect 1 check "$1"
    holds "$err" "$2"
    holds "$err" "[limit]"
}

test_script_size() {
    head -c $((4 << 20)) /dev/zero | tr '\0' ' ' >a.spr
    expect 0 check a.spr
    echo >>a.spr
    refuses a.spr "larger than 4194304 bytes"
    ln -s /dev/zero endless.spr
    refuses endless.spr "larger than 4194304 bytes"
}

test_include_depth() {
    local i
    for i in {0..32}; do
        echo "#include \"$((i + 1)).spr\"" >"$i.spr"
    done
    touch 33.spr
    expect 0 check 1.spr
    refuses 0.spr "more than 32 includes inside one another"
}

test_included_bytes_and_count() {
    head -c $((3 << 20)) /dev/zero | tr '\0' ' ' >large.spr
    repeat 3 '#include "large.spr"\n' >a.spr
    refuses a.spr "bytes in a script and its includes"
    touch empty.spr
    repeat 100 '#include "empty.spr"\n' >hundred.spr
    repeat 100 '#include "hundred.spr"\n' >a.spr
    refuses a.spr "more than 4096 includes"
}

test_conditional_depth() {
    { repeat 64 '#ifver 1\n' && repeat 64 '#endif\n'; } >a.spr
    expect 0 check a.spr
    repeat 65 '#ifver 1\n' >a.spr
    refuses a.spr "more than 64 conditionals"
}

test_statements_and_operands() {
    repeat 200001 '#tex ' >a.spr
    refuses a.spr "more than 200000 statements"
    { echo '#tex' && repeat 70001 '0 '; } >a.spr
    refuses a.spr "more than 70000 operands"
    repeat 199999 '#sprite A%d [PageT]\n' | head -c $((4 << 20)) >a.spr
    expect 1 check a.spr
    holds "$err" "[entry-size]"
}

test_messages() {
    { echo '#sprite A [PageT]' && repeat 250 '#tex 1 3 3 32 16 1 0 32 32\n'; } >a.spr
    expect 1 check a.spr
    equal "$(grep -c ': error: ' "$err")" 200
    holds "$err" "50 more messages not shown"
}

# tim FILE WORDS ROWS: a blank 16-bit TIM.
tim() {
    local size
    size=$(printf '\\x%02x' $(($2 & 255)) $(($2 >> 8)) $(($3 & 255)) $(($3 >> 8)))
    printf '%b' '\x10\0\0\0\x02\0\0\0\0\0\0\0\0\0\0\0' "$size" >"$1"
    dd if=/dev/null of="$1" bs=1 seek=$((20 + 2 * $2 * $3)) 2>/dev/null
}

test_image_size() {
    echo '#sprite A [PageT] #image "a.tim" size 4 4' >a.spr
    tim a.tim 16385 1
    refuses a.spr "16385 by 1 pixels"
    tim a.tim 4097 4096
    refuses a.spr "4097 by 4096 pixels"
    tim a.tim 8192 4097
    refuses a.spr "larger than 67108864 bytes"
    tim a.tim 4096 4096
    refuses a.spr "would give 1048576 frames"
    # A PNG that only claims 100,000 by 100,000 pixels.
    printf '\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\1\x86\xa0\0\1\x86\xa0\x08\x06\0\0\0\xa8\x52\x0b\xc8\0\0\0\0IDAT' >a.tim
    refuses a.spr "100000 by 100000 pixels"
}

test_art_in_one_run() {
    tim a.tim 4 4
    repeat 600 '#sprite A%d [%04dT] #image "a.tim"\n' >a.spr
    refuses a.spr "512 pages"
    { echo '#sprite A [PageT]' && repeat 8193 '#image "a.tim"\n'; } >a.spr
    refuses a.spr "more than 8192 #image lines"
    tim a.tim 256 512
    { echo '#sprite A [PageT]' && repeat 30 '#image "a.tim" size 4 4\n'; } >a.spr
    refuses a.spr "200000 frames"
    tim a.tim 4096 4096
    ln -s a.tim b.tim
    { echo '#sprite A [PageT]' && repeat 10 '#image "a.tim" tag "t"\n#image "b.tim" tag "t"\n'; } >a.spr
    refuses a.spr "more art than"
}

test_failed_writes_lose_nothing() {
    repeat 900 '#anim A%d [Wk10V] 1\n' >a.spr
    echo old >a.bin
    (ulimit -f 4 && expect 1 compile a.spr -o a.bin)
    holds "$err" "make room on the disk"
    expect 1 compile a.spr -o a.bin -MF a.spr/a.d
    if [[ -c /dev/full ]]; then
        expect 1 compile a.spr --emit anims -o /dev/full
        holds "$err" "make room on the disk"
        out=/dev/full expect 1 compile a.spr -o a.bin
        out=/dev/full expect 1 list a.spr
    fi
    equal "$(cat a.bin) $(echo *)" "old a.bin a.spr"
}

test_control_characters_never_reach_the_terminal() {
    printf '#include "\033]0;x\a"\n\033[2J \302\233\n' >$'\e[1m.spr'
    expect 1 check $'\e[1m.spr'
    holds "$out" "<1B>[1m.spr"
    equal "$(cat "$out" "$err" | LC_ALL=C tr -cd '\000-\011\013-\037\233' | wc -c | tr -d ' ')" 0
}

test_a_terminal_gets_colour_unless_no_color_is_set() {
    echo '#tex' >a.spr
    # shellcheck disable=SC2016
    local command='"$CRASHSPR" check a.spr'
    export CRASHSPR TERM=xterm
    NO_COLOR='' script -qc "$command" /dev/null </dev/null >"$out" || true
    holds "$out" $'\e[1;31merror'
    NO_COLOR=1 script -qc "$command" /dev/null </dev/null >"$out" || true
    holds "$out" ": error: "
    lacks "$out" $'\e'
}

test_a_terminal_gets_progress() {
    local i
    for i in 1 2 3 4 5; do
        mkdir -p "disc/S$i"
        cp "$LEVELS"/crash1/*.NS? "disc/S$i"
    done
    echo '#load [Tx19T]' >a.level
    export CRASHSPR TERM=xterm
    # shellcheck disable=SC2016
    script -qc '"$CRASHSPR" build a.level --from disc -o mod' /dev/null </dev/null >"$out"
    holds "$out" "4 of 5 levels"
    holds "$out" "5 of 5 levels written"
}

run_tests
