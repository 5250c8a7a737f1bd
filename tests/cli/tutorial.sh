#!/usr/bin/env bash
# Follows docs/tutorial.md: saves each block that names a file, and runs each command.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/manual.sh
source "$SOURCE_DIR/tests/support/manual.sh"
# shellcheck source=tests/support/discs.sh
source "$SOURCE_DIR/tests/support/discs.sh"

test_the_practice_disc_holds_the_stage_as_it_is() {
    copy_disc
    expect 0 unpack crash1.cue -l 9 -o wanted
    cp "$SOURCE_DIR"/examples/stage/S000000C.NS[DF] wanted/S0
    expect 0 unpack "$SOURCE_DIR/examples/disc/crash.cue" -o found
    diff -r wanted found || fail "run 'make practice-disc'"
}

test_the_tutorial_makes_a_disc_and_a_patch() {
    copy_examples
    follow docs/tutorial.md
    lacks "$err" warning
    holds "$out" "14 frames"
    holds "$out" "no FruiC to repaint"
    holds map/index.html GemsC
    xdelta3 -d -c -s disc/crash.bin mod.xdelta | cmp - mod.bin
    expect 0 check mod.cue -Werror
    expect 0 list mod.cue -l c --objects
    holds "$out" "[GemsC] 0 at 11600 2700 33000"
    expect 3 diff disc/crash.cue mod.cue --exit-code
    holds "$out" "S0000009.NSF: changed animation FruiC 0"
}

run_tests
