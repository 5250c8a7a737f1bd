# shellcheck shell=bash
# Runs crashspr with the faults of faults.c. Source it after tap.sh.

faults_library=$(mktemp)
trap 'rm -f "$faults_library"' EXIT
cc -shared -fPIC -o "$faults_library" "$SOURCE_DIR/tests/support/faults.c" -ldl

# with_fault FAULT STEP RESULTS ARGUMENT...: leaves the status in $status. False if the run has
# fewer steps. A test that runs in the background would hand on its deafness to SIGINT.
# shellcheck disable=SC2034,SC2154 # $status is the caller's, and $err is tap.sh's
with_fault() {
    local fault=$1 step=$2 results=$3 mark=$err.reached
    shift 3
    rm -f "$mark"
    status=0
    env --default-signal=INT,HUP FAULT="$fault" FAULT_AT="$step" FAULT_MARK="$mark" \
        LD_PRELOAD="$faults_library" ASAN_OPTIONS=verify_asan_link_order=0 \
        "$CRASHSPR" "$@" >"$results" 2>"$err" &
    wait $! || status=$?
    [[ -f $mark ]]
}
