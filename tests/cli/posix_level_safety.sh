#!/usr/bin/env bash
# No failed or interrupted write loses a level.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/levels.sh
source "$(dirname "$0")/../support/levels.sh"

job=(CoinT.nschunk --load CoinT)

# Leaves the level before the job in old/, and after it in new/.
prepare() {
    make_coin
    copy_level crash1-compressed old
    expect 0 pack "$level" "${job[@]}" -o new/S0000009.NSF
    copy_level crash1-compressed in
}

# with_fault FAULT STEP RESULTS ARGUMENT...: leaves the status in $status. False if the run has
# fewer steps.
with_fault() {
    local fault=$1 step=$2 results=$3
    shift 3
    [[ -f faults.so ]] || cc -shared -fPIC -o faults.so "$SOURCE_DIR/tests/support/faults.c" -ldl
    rm -f reached
    status=0
    FAULT=$fault FAULT_AT=$step FAULT_MARK=reached LD_PRELOAD=$PWD/faults.so \
        ASAN_OPTIONS=verify_asan_link_order=0 "$CRASHSPR" "$@" >"$results" 2>"$err" || status=$?
    [[ -f reached ]]
}

holds_pair() {
    cmp -s in/S0000009.NSF "$1/S0000009.NSF" && cmp -s in/S0000009.NSD "$1/S0000009.NSD"
}

# Reading gives a whole level, and any in-place run leaves one of the two pairs and nothing else.
assert_repairable() {
    expect 0 check "$level"
    holds_pair old || holds_pair new || holds "$err" "was interrupted"
    expect 0 pack "$level" --load Tx09T --in-place
    holds_pair old || holds_pair new || fail "the level is lost at step $step"
    equal "$(echo in/*)" "in/S0000009.NSD in/S0000009.NSF"
}

# at_each_step FAULT RESULTS ASSERTION
at_each_step() {
    prepare
    for FAULT_NO_LINKS in "" 1; do
        export FAULT_NO_LINKS
        for ((step = 1; ; step++)); do
            copy_level crash1-compressed in
            with_fault "$1" "$step" "$2" pack "$level" "${job[@]}" --in-place || break
            "$3"
        done
        ((step > 15)) || fail "only $step steps were seen"
    done
}

assert_all_or_nothing() {
    if ((status == 0)); then
        holds_pair new
        [[ $(echo in/*.crashspr-*) == 'in/*.crashspr-*' ]] || holds "$err" "cannot remove"
    else
        equal "$status" 1
        holds "$err" "make room on the disk"
        diff -r in old
    fi
}

test_a_kill_at_each_step() {
    at_each_step kill /dev/null assert_repairable
}

test_a_kill_at_each_step_of_undoing() {
    at_each_step kill /dev/full assert_repairable
}

test_a_failure_at_each_step() {
    at_each_step fail /dev/null assert_all_or_nothing
}

test_a_disk_that_fails_from_each_step_on() {
    at_each_step fail-rest /dev/null assert_repairable
}

test_a_kill_at_each_step_of_repairing() {
    prepare
    for ((step = 1; step <= 4; step++)); do
        rm -rf in && mkdir in
        cp new/S0000009.NSF in/S0000009.NSF
        cp old/S0000009.NSF in/S0000009.NSF.crashspr-old
        cp old/S0000009.NSD in/S0000009.NSD.crashspr-old
        cp new/S0000009.NSD in/S0000009.NSD.crashspr-new
        with_fault kill "$step" /dev/null pack "$level" "${job[@]}" --in-place
        assert_repairable
        holds_pair old
    done
}

test_a_file_size_limit_leaves_no_output() {
    prepare
    (
        ulimit -f 100
        expect 1 pack "$level" "${job[@]}" -o out/deep/a.NSF
        holds "$err" "make room on the disk"
        expect 1 pack "$level" "${job[@]}" --in-place
    )
    absent out
    diff -r in old
}

test_a_closed_pipe_undoes_the_write() {
    prepare
    mkfifo pipe
    # shellcheck disable=SC2094
    exec 3<>pipe 4>pipe 3<&-
    status=0
    crashspr pack "$level" "${job[@]}" --in-place >&4 2>"$err" || status=$?
    equal "$status" 1
    holds "$err" "standard output: error: cannot write"
    diff -r in old
}

test_an_unwritable_folder_is_an_error() {
    prepare
    expect 1 pack "$level" "${job[@]}" -o coin.spr/a.NSF
    holds "$err" "cannot write"
    mkdir -p out/a.NSD
    expect 1 pack "$level" "${job[@]}" -o out/a.NSF
    equal "$(ls out)" a.NSD
    chmod a-w in
    # The superuser may write anywhere.
    if [[ ! -w in ]]; then
        expect 1 pack "$level" "${job[@]}" --in-place
        holds "$err" "check that you may write there"
    fi
    diff -r in old
}

test_a_link_to_an_input_is_not_an_output() {
    prepare
    ln -s in/S0000009.NSD a.NSD
    expect 1 pack "$level" "${job[@]}" -o a.NSF
    holds "$err" "also an input"
    absent a.NSF
    diff -r in old
}

test_in_place_follows_links_and_keeps_permissions() {
    prepare
    ln -s in/S0000009.NSF in/S0000009.NSD .
    chmod 640 "$level"
    expect 0 pack S0000009.NSF "${job[@]}" --in-place
    diff -r in new
    equal "$(stat -c %a "$level")" 640
}

test_in_place_runs_side_by_side_wait_for_each_other() {
    prepare
    for id in 10 11 12 13 14 15; do
        echo "#gool Pr${id}C $id 3" >"$id.spr"
        crashspr pack "$level" "$id.spr" --in-place &
    done
    wait
    expect 0 check "$level"
    holds "$out" "26 entries"
}

test_an_archive_past_the_limit_is_refused_unread() {
    copy_level crash1 in
    truncate -s $((256 * 1024 * 1024 + 1)) "$level"
    expect 1 check "$level"
    holds "$err" "[limit]"
    copy_level crash1 in
    truncate -s $((4 * 1024 * 1024 + 1)) in/S0000009.NSD
    expect 1 check "$level"
    holds "$err" "[limit]"
}

run_tests
