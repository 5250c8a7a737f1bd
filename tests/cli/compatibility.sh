#!/usr/bin/env bash
# Files of released format versions open whole, and give the results that they gave.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"

released=$SOURCE_DIR/tests/data/format-1
# shellcheck source=tests/data/format-1/write.sh
source "$released/write.sh"

take() {
    cp -r "$released/$1" .
    chmod -R u+w "$1"
}

# JSON may gain fields, and keeps those that it had.
keeps_fields() {
    equal "$(diff <(sed 's/,$//' "$1") <(sed 's/,$//' "$2") | grep '^<' || true)" ''
}

test_scripts_give_the_files_that_they_gave() {
    local file
    take sources
    write_stored
    diff -r -x '*.json' "$released/stored" stored
    for file in treasure.json list.json; do
        keeps_fields "$released/stored/$file" "stored/$file"
    done
}

test_recipes_and_edits_give_the_levels_that_they_gave() {
    take sources
    take stored
    write_results
    sum_results | diff "$released/results.cksum" -
}

test_stored_files_open_whole() {
    take stored
    expect 0 check stored/*.nsentry stored/*.nschunk stored/*.spr stored/*.gooc stored/levels/*.NSF
    expect 0 compile stored/case.spr -o case.nsentry
    cmp case.nsentry stored/CaseC.nsentry
    expect 0 compile stored/case.gooc -o case.nsentry
    cmp case.nsentry stored/CaseC.nsentry
    expect 0 decompile stored/TresC.nsentry -o treasure.spr
    expect 0 compile treasure.spr -o treasure.nsentry
    cmp treasure.nsentry stored/TresC.nsentry
    expect 0 list stored/levels/S000000B.NSF --json
    keeps_fields stored/list.json "$out"
    expect 0 preview stored/levels/S000000B.NSF -o preview
    holds "$out" '6 animations, 2 pages'
}

run_tests
