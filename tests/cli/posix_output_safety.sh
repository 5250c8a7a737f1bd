#!/usr/bin/env bash
# Commands that write many files, with a failure, a signal or a kill at each step.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/levels.sh
source "$(dirname "$0")/../support/levels.sh"
# shellcheck source=tests/support/discs.sh
source "$(dirname "$0")/../support/discs.sh"
# shellcheck source=tests/support/faults.sh
source "$(dirname "$0")/../support/faults.sh"

after_fail() {
    if ((status == 0)); then
        diff -r -x '*.crashspr-*' out want
    else
        equal "$status" 1
        holds "$err" "make room on the disk"
        diff -r out before
    fi
}

after_15() {
    diff -rq out before >/dev/null || diff -r out want
}

after_kill() {
    local file
    for file in "${outputs[@]}"; do
        [[ ! -e out/$file ]] || cmp -s "out/$file" "want/$file" || cmp "out/$file" "before/$file"
    done
    expect 0 "$@"
    diff -r out want
}

# survives STRIDE ARGUMENT...: the command writes under out/, where every other output is already,
# with other content. Each fault strikes at every STRIDEth step, and from another first one. Odd steps
# run as on a file system without hard links.
survives() {
    local stride=$1 fault step first=0 i links=("" 1)
    shift
    expect 0 "$@"
    mv out want
    mapfile -t outputs < <(cd want && find . -type f | sort)
    mkdir before
    for ((i = 1; i < ${#outputs[@]}; i += 2)); do
        mkdir -p "before/${outputs[i]%/*}"
        echo old >"before/${outputs[i]}"
    done
    for fault in fail 15 kill; do
        for ((step = 1 + first++ % stride; ; step += stride)); do
            rm -rf out
            cp -r before out
            FAULT_NO_LINKS=${links[step % 2]} with_fault $fault $step /dev/null "$@" || break
            echo "the fault $fault at step $step"
            "after_$fault" "$@"
        done
        ((step > 4 * ${#outputs[@]})) || fail "only $step steps were seen"
    done
}

test_a_disc_with_its_patch() {
    copy_disc
    write_paint_recipe
    survives 1 build paint.level --from crash1.cue -o out/mod.cue --patch out/share/mod.xdelta
}

test_a_patch_alone() {
    copy_disc
    write_grow_recipe
    survives 5 build grow.level --from crash1.cue --patch out/mod.xdelta
}

test_a_folder_of_levels() {
    copy_level crash1 disc
    copy_level crash2 disc/S1
    echo '#load [Prg1C]' >m.level
    survives 3 build m.level --from disc -o out
}

test_a_texture_pack() {
    survives 2 export "$LEVELS/crash1/S0000009.NSF" -o out/pack --force
}

test_a_disc_that_outgrows_the_disk_while_it_is_copied() {
    copy_disc
    echo >empty.level
    ulimit -f 1000
    expect 1 build empty.level --from crash1.cue -o out/mod.cue
    holds "$err" "make room on the disk"
    absent out
}

run_tests
