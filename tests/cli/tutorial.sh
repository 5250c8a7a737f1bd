#!/usr/bin/env bash
# Follows docs/tutorial.md: saves each block that names a file, and runs each command.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"

follow_tutorial() {
    local line fence='' file='' words
    while IFS= read -r -u 3 line; do
        if [[ $line == '```'* ]]; then
            fence=${line#'```'} file=
        elif [[ $fence == sh ]]; then
            read -ra words <<<"$line"
            equal "${words[0]}" crashspr
            expect 0 "${words[@]:1}" -Werror
            cat "$out" >>printed
        elif [[ $fence ]]; then
            file=${file:-${line#// }}
            echo "$line" >>"$file"
        fi
    done 3<"$SOURCE_DIR/docs/tutorial.md"
}

test_the_tutorial_makes_a_disc_and_a_patch() {
    cp -r "$SOURCE_DIR"/examples/{art,disc} .
    follow_tutorial
    holds printed "14 frames"
    holds printed "no FruiC to repaint"
    holds map/index.html GemsC
    xdelta3 -d -c -s disc/crash.bin mod.xdelta | cmp - mod.bin
    expect 0 check mod.cue -Werror
    expect 0 list mod.cue -l c --objects
    holds "$out" "[GemsC] 0 at 11600 2700 33000"
    expect 3 diff disc/crash.cue mod.cue --exit-code
    holds "$out" "S0000009.NSF: changed animation FruiC 0"
}

run_tests
