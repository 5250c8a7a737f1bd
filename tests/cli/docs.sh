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
    sed -n 's/^| \(`[^|]*\)|.*/\1/p' "$SOURCE_DIR"/docs/*.md >rows
    while read -r name; do
        holds "$SOURCE_DIR/docs/checks.md" "\`$name\`"
        holds rows "\`$name\`"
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

test_every_link_leads_somewhere() {
    local page link target anchor
    for page in "$SOURCE_DIR"/{README.md,docs/*.md,examples/README.md}; do
        while read -r link; do
            target=${link%%#*} anchor=${link#"${link%%#*}"}
            target=${page%/*}/${target:-${page##*/}}
            [[ -e $target ]] || fail "$page links to $link"
            [[ ! $anchor ]] || sed -n 's/^##* /#/p' "$target" | tr 'A-Z ' 'a-z-' | tr -cd '#a-z0-9\n-' |
                grep -qx -- "$anchor" || fail "$page links to $link"
        done < <(grep -oE '\]\([^)]+\)' "$page" | sed 's/^..//; s/.$//')
    done
}

command_names() {
    crashspr --help | sed -n 's/^  \([a-z][a-z]*\) .*/\1/p'
}

# One line of COMMAND FLAG for each flag that a command takes.
flags_of_help() {
    local command
    for command in $(command_names); do
        crashspr "$command" --help | sed -n "s/^  \\(-[^ ]*\\) .*/$command \\1/p"
    done | sort
}

test_the_manual_page_has_the_commands_and_flags_of_help() {
    local page=$SOURCE_DIR/man/crashspr.1
    equal "$(awk '$1 == ".It" && $2 == "Cm" { print $3 }' "$page")" "$(command_names)"
    awk -v all="$(command_names | xargs)" '
        $1 == ".It" && $2 == "Fl" { flag = "-" $3 }
        $1 == ".Pq" {
            count = split($2 == "all" ? all : substr($0, 5), takers, /,? /)
            for (i = 1; i <= count; i++) print takers[i], flag
        }' "$page" | sort >described
    flags_of_help | diff - described
}

test_every_command_and_flag_is_in_the_manual() {
    local command flag
    cat "$SOURCE_DIR"/docs/*.md >manual
    flags_of_help >flags
    while read -r command flag; do
        holds "$SOURCE_DIR/docs/commands.md" "| \`$command "
        grep -qE -- "[\` ]$flag" manual || fail "the manual lacks $flag"
    done <flags
}

# The example in each command's help is sound usage: it fails only for want of its files.
test_the_examples_of_help_are_right() {
    local command example
    for command in $(command_names); do
        read -ra example < <(crashspr "$command" --help | tail -n 1)
        expect 1 "${example[@]:1}"
        holds "$err" '[file]'
    done
}

completions() {
    COMP_WORDS=(crashspr "$@")
    COMP_CWORD=$# _crashspr crashspr "${COMP_WORDS[$#]}" "${COMP_WORDS[$# - 1]}"
    echo "${COMPREPLY[*]}"
}

test_completion_follows_help() {
    # shellcheck source=completion/crashspr
    source "$SOURCE_DIR/completion/crashspr"
    equal "$(completions p)" 'pack preview play'
    equal "$(completions build --p)" --patch
    equal "$(completions compile --emit '')" 'anims entry header gooc spr json'
    equal "$(completions check -r ntsc)" 'ntsc-u ntsc-j'
    equal "$(completions compile -o '')" ''
}

for page in "$SOURCE_DIR"/README.md "$SOURCE_DIR"/docs/*.md; do
    while IFS=: read -r line fence; do
        run_test "${page##*/}:$line" example_holds "$page" "$line" "${fence#'```'}"
    done < <(grep -nE '^```(spr|gooc|level)$' "$page")
done
run_tests
