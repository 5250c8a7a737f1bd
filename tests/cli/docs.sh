#!/usr/bin/env bash
# The manual's examples run, and the manual names every check, directive and flag.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"

# example_holds PAGE LINE KIND: the block that opens on that line.
example_holds() {
    local file=example.$3 error bytes
    cp -r "$SOURCE_DIR/examples/art" .
    sed -n "$(($2 + 1)),\$p" "$1" | sed '/^```/,$d' >"$file"
    error=$(sed -n 's|^// error: ||p' "$file")
    bytes=$(sed -n 's|^// bytes: ||p' "$file")
    if [[ $error ]]; then
        expect 1 check "$file"
        holds "$err" "[$error]"
    else
        expect 0 check "$file" -Werror
    fi
    if [[ $bytes ]]; then
        expect 0 compile "$file" -o item.bin
        equal "$(hex_of item.bin)" "${bytes// /}"
    fi
}

names_in_table() {
    sed -n 's/^ *ROW([A-Z_]*, "\([a-z-]*\)".*/\1/p' "$SOURCE_DIR/$1" | grep .
}

test_every_check_is_explained() {
    local name
    cat "$SOURCE_DIR"/src/diag/checks/*.def | cut -s -d '"' -f 2 | grep -v / >names
    cat "$SOURCE_DIR"/docs/*.md >manual
    while read -r name; do
        holds manual "\`$name\`"
    done <names
}

test_every_directive_is_described() {
    local name
    cat "$SOURCE_DIR"/docs/*.md >manual
    names_in_table src/lexer/directive.h | grep -vE '^(ifn|elif|spawn|module|purge|interrupt)' >names
    while read -r name; do
        holds manual "#$name"
        holds "$SOURCE_DIR/man/crashspr.5" "#$name"
    done <names
}

test_every_flag_is_described_and_completed() {
    local command flag
    cat "$SOURCE_DIR"/docs/*.md >manual
    # shellcheck source=completion/crashspr
    source "$SOURCE_DIR/completion/crashspr"
    COMP_CWORD=1 _crashspr crashspr p crashspr
    equal "${COMPREPLY[*]}" "pack preview play"
    for command in compile decompile pack reskin build play; do
        COMP_WORDS=(crashspr "$command" -)
        COMP_CWORD=2 _crashspr crashspr - "$command"
        ((${#COMPREPLY[@]} > 8))
        for flag in "${COMPREPLY[@]}"; do
            holds manual "$flag"
            holds "$SOURCE_DIR/man/crashspr.1" "Fl ${flag#-}"
        done
    done
}

for page in "$SOURCE_DIR"/README.md "$SOURCE_DIR"/docs/*.md; do
    while IFS=: read -r line fence; do
        run_test "${page##*/}:$line" example_holds "$page" "$line" "${fence#'```'}"
    done < <(grep -nE '^```(spr|gooc|level)$' "$page")
done
run_tests
