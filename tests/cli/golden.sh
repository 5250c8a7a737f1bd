#!/usr/bin/env bash
# A golden test is a script beside what it must give. Its first line holds the flags.
#   tests/golden/good/NAME.hex   the animation item; NAME.nsentry, if present, the entry
#   tests/golden/bad/NAME.err    the messages; the first line also names one check and its line
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"

read_flags() {
    read -ra flags < <(sed -E '1!d; s/.*flags: ([^;]*).*/\1/' "$1")
}

gives_its_bytes() {
    local script=$1 dialect
    read_flags "$script"
    expect 0 compile "$script" "${flags[@]}" -o item.bin
    equal "$(hex_of item.bin)" "$(tr -d ' \n' <"${script%.*}.hex")"
    if [[ -f ${script%.*}.nsentry ]]; then
        expect 0 compile "$script" "${flags[@]}" -o made.nsentry
        cmp made.nsentry "${script%.*}.nsentry"
    fi
    for dialect in spr "${script##*.}"; do
        expect 0 compile "$script" "${flags[@]}" -o "converted.$dialect"
        expect 0 compile "converted.$dialect" "${flags[@]}" -o again.bin
        cmp item.bin again.bin
    done
}

gives_its_messages() {
    local name=${1##*/} severity check line status=0
    read_flags "$1"
    read -r severity check line < <(sed -E '1!d; s/.*expect: (.*) line /\1 /' "$1")
    grep -q ': error: ' "${1%.*}.err" && status=1
    cp "$1" .
    expect "$status" check "${flags[@]}" "$name"
    grep -q "^$name:$line:[0-9]*: $severity: .* \[$check\]$" "$err"
    diff -u "${1%.*}.err" "$err"
}

for script in "$SOURCE_DIR"/tests/golden/good/*.{spr,gooc}; do
    run_test "good/${script##*/}" gives_its_bytes "$script"
done
for script in "$SOURCE_DIR"/tests/golden/bad/*.{spr,gooc}; do
    run_test "bad/${script##*/}" gives_its_messages "$script"
done
run_tests
