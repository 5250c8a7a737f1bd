#!/usr/bin/env bash
# No failed or interrupted write loses a level.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/levels.sh
source "$(dirname "$0")/../support/levels.sh"
# shellcheck source=tests/support/faults.sh
source "$(dirname "$0")/../support/faults.sh"

job=(CoinT.nschunk --load CoinT)

# Leaves the level before the job in old/, and after it in new/.
prepare() {
    make_coin
    copy_level crash1-compressed old
    expect 0 pack "$level" "${job[@]}" -o new/S0000009.NSF
    copy_level crash1-compressed in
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
        [[ $(echo in/*.crashspr-old) == 'in/*.crashspr-old' ]] || holds "$err" "cannot remove"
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

assert_no_trace() {
    diff -r in old >/dev/null || diff -r in new
    ((status == 0 || status == 128 + signal)) || fail "status $status at step $step"
}

test_a_signal_at_each_step() {
    signal=15
    at_each_step "$signal" /dev/null assert_no_trace
}

# Leaves in/ as a run does that is killed between its two replacements.
tear_the_pair() {
    for ((torn_at = ${torn_at:-1}; ; torn_at++)); do
        copy_level crash1-compressed in
        with_fault kill "$torn_at" /dev/null pack "$level" "${job[@]}" --in-place
        ! cmp -s "$level" new/S0000009.NSF || break
    done
}

test_a_kill_at_each_step_of_repairing() {
    prepare
    for FAULT_NO_LINKS in "" 1; do
        export FAULT_NO_LINKS
        for ((step = 1; step <= 4; step++)); do
            tear_the_pair
            with_fault kill "$step" /dev/null pack "$level" "${job[@]}" --in-place
            assert_repairable
            holds_pair old
        done
    done
}

test_a_restored_level_is_never_overwritten() {
    prepare
    echo '#gool MineC 41 3' >mine.spr
    expect 0 pack "$level" mine.spr -o backup/S0000009.NSF
    for restore in cp "cp --remove-destination" "cp -p"; do
        tear_the_pair
        $restore backup/* in
        expect 0 list "$level"
        holds "$out" MineC
        holds "$err" "[interrupted-write]"
        expect 1 pack "$level" "${job[@]}" --in-place
        holds "$err" "if you restored the level"
        expect 1 pack old/S0000009.NSF "${job[@]}" -o "$level"
        holds_pair backup
        rm in/*.crashspr-old
        expect 0 pack "$level" --load Tx09T --in-place
        diff -r in backup
    done
}

test_a_copy_of_a_torn_level_can_be_put_back_by_hand() {
    prepare
    tear_the_pair
    cp -r in copy
    expect 1 pack copy/S0000009.NSF "${job[@]}" --in-place
    holds "$err" "take that ending off"
    for file in copy/*.crashspr-old; do
        mv "$file" "${file%.crashspr-old}"
    done
    expect 0 pack copy/S0000009.NSF "${job[@]}" --in-place
    diff -r copy new
}

test_the_temporary_files_of_a_living_run_are_left_alone() {
    prepare
    with_fault kill 2 /dev/null pack "$level" "${job[@]}" --in-place
    dead=$(echo in/*.crashspr-new-*)
    living=$(sed -E "s/-[0-9]+-(....)$/-$$-\1/" <<<"$dead")
    elsewhere=$(sed -E 's/-new-....../-new-zzzzzz/' <<<"$dead")
    touch "$living" "$elsewhere"
    expect 0 pack "$level" "${job[@]}" --in-place
    absent "$dead"
    ls "$living" "$elsewhere"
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
