# shellcheck shell=bash
# Does what a page of the manual says. Source it after tap.sh.

# follow PAGE [HEADING [EDIT]]: takes the page, or its section of that heading, block by block. A
# block that starts with "// NAME.EXT" is saved under that name, and an sh block is run, with its
# output in $out and $err. EDIT is the reader's own work, and runs after the first sh block.
follow() {
    local heading=${2:-} edit=${3:-} line kind='' block='' section='' count=0
    while IFS= read -r line; do
        if [[ ! $kind ]]; then
            [[ $line != '## '* ]] || section=${line#'## '}
            [[ $line != '```'* ]] || kind=${line#'```'} block=''
        elif [[ $line != '```' ]]; then
            block+=$line$'\n'
        else
            if [[ $heading && $section != "$heading" ]]; then
                :
            elif [[ $kind == sh ]]; then
                run_block "$block"
                ((count++)) || ${edit:-:}
            elif [[ ${block%%$'\n'*} =~ ^//\ ([a-z-]+\.[a-z]+)$ ]]; then
                printf '%s' "$block" >"${BASH_REMATCH[1]}"
            fi
            kind=''
        fi
    done <"$SOURCE_DIR/$1"
    ((count)) || fail "$1 has no commands under '$heading'"
}

run_block() {
    local words
    while read -r words; do
        # shellcheck disable=SC2154 # tap.sh sets $out and $err
        eval "$words" >>"$out" 2>>"$err" </dev/null || fail "failed: $words" "$(cat "$err")"
    done <<<"$1"
}

copy_examples() {
    cp -r "$SOURCE_DIR"/examples/. .
    chmod -R u+w .
}
