#!/usr/bin/env bash
# Discs where the test needs a terminal, a sparse file or a name that Windows forbids.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/levels.sh
source "$SOURCE_DIR/tests/support/levels.sh"
# shellcheck source=tests/support/discs.sh
source "$SOURCE_DIR/tests/support/discs.sh"

# lengthen FILE SECTORS
lengthen() {
    dd of="$1" bs=2352 seek="$2" count=0 status=none </dev/null
}

test_a_long_disc_shows_progress_and_has_several_windows() {
    copy_disc
    write_grow_recipe
    lengthen crash1.bin 9000
    export CRASHSPR TERM=xterm
    # shellcheck disable=SC2016
    script -qc '"$CRASHSPR" build grow.level --from crash1.cue -o mod.cue --patch mod.xdelta' \
        /dev/null </dev/null >"$out"
    holds "$out" "sectors of the image"
    xdelta3 -d -c -s crash1.bin mod.xdelta | cmp - mod.bin
    xdelta3 printhdrs mod.xdelta >windows
    equal "$(grep -c 'window number' windows) $(grep -c 'adler32 checksum' windows)" "3 3"
}

test_images_and_sheets_have_limits() {
    copy_disc
    lengthen crash1.bin 449850
    expect 0 list crash1.cue
    lengthen crash1.bin 449851
    expect 1 list crash1.cue
    holds "$err" "more than 449850 sectors [limit]"
    lengthen crash1.cue 446
    expect 1 list crash1.cue
    holds "$err" "larger than 1048576 bytes [limit]"
}

test_levels_may_not_claim_the_same_sectors_many_times() {
    local record
    copy_disc
    for record in 96 158 220; do
        poke_sector crash1.bin 27 $((record + 10)) '\0\0\x1b\0'
    done
    expect 1 check crash1.cue
    holds "$err" "claim the same sectors many times over [disc]"
}

test_a_link_to_the_source_is_not_written() {
    copy_disc
    : >empty.level
    ln crash1.bin hard.bin
    ln -s crash1.bin soft.bin
    ln -s . here
    for name in hard soft here/crash1; do
        expect 1 build empty.level --from crash1.cue -o "$name.cue"
        holds "$err" "this output is also an input"
    done
}

test_a_name_cannot_break_out_of_the_sheet() {
    copy_disc
    : >empty.level
    expect 1 build empty.level --from crash1.cue -o 'a" BINARY.cue'
    holds "$err" "[cue-sheet]"
    expect 1 build empty.level --from crash1.cue -o $'a\nREM.cue'
    expect 1 build empty.level --from crash1.cue -o 'a\b.cue'
    expect 0 build empty.level --from crash1.cue -o 'größer & 100%.cue'
    expect 0 list 'größer & 100%.cue'
    holds 'größer & 100%.cue' '"größer & 100%.bin"'
}

run_tests
