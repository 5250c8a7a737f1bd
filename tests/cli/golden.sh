#!/usr/bin/env bash
# A golden test is a script beside what it must give. Its first line holds the flags.
#   tests/golden/good/NAME.hex   the animation item; NAME.nsentry, if present, the entry
#   tests/golden/bad/NAME.err    the messages; the first line also names one check and its line
#   tests/golden/runs/NAME.err   the messages of every `expect` in NAME.sh, for what needs other
#                                commands or files. NAME.sh runs in an empty folder.
# UPDATE_GOLDEN=1 writes the .err files that are missing or differ. Read them before you commit.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"

# shellcheck source=tests/support/levels.sh
source "$(dirname "$0")/../support/levels.sh"

matches_golden() {
    if [[ ${UPDATE_GOLDEN:-} ]]; then
        cp "$2" "$1"
    fi
    diff -u "$1" "$2"
}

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
    if [[ $severity == error ]] || grep -qs ': error: ' "${1%.*}.err"; then
        status=1
    fi
    cp "$1" .
    expect "$status" check "${flags[@]}" "$name"
    grep -q "^$name:$line:[0-9]*: $severity: .* \[$check\]$" "$err"
    matches_golden "${1%.*}.err" "$err"
}

run_gives_its_messages() {
    local log=$err.all
    # shellcheck disable=SC2317 # the sourced file calls it
    expect() {
        local wanted=$1 status=0
        shift
        crashspr "$@" >"$out" 2>"$err" || status=$?
        tr -d '\r' <"$err" >>"$log"
        [[ $status == "$wanted" ]] || fail "crashspr $* gave $status, not $wanted" "$(cat "$err")"
    }
    # shellcheck source=/dev/null
    source "$1"
    matches_golden "${1%.*}.err" "$log"
}

test_every_check_has_a_golden() {
    local name
    cat "$SOURCE_DIR"/tests/golden/{bad,runs}/*.err >messages
    cat "$SOURCE_DIR"/src/diag/checks/*.def | sed -n 's/^ROW([^"]*"\([^"]*\)".*/\1/p' >names
    while read -r name; do
        grep -q " \[$name\]$" messages || echo "$name"
    done <names >lacking
    equal "$(cat lacking)" ""
}

for script in "$SOURCE_DIR"/tests/golden/good/*.{spr,gooc}; do
    run_test "good/${script##*/}" gives_its_bytes "$script"
done
for script in "$SOURCE_DIR"/tests/golden/bad/*.{spr,gooc}; do
    run_test "bad/${script##*/}" gives_its_messages "$script"
done
for script in "$SOURCE_DIR"/tests/golden/runs/*.sh; do
    run_test "runs/${script##*/}" run_gives_its_messages "$script"
done
run_tests
