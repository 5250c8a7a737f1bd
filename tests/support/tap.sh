# shellcheck shell=bash
# Helpers for tests of the command line. A test file sources this, defines functions named test_*,
# and ends with `run_tests`. Each runs under `set -e` in an empty folder of its own.

: "${SOURCE_DIR:=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)}"
: "${CRASHSPR:=$SOURCE_DIR/build/crashspr}"
export LEVELS=$SOURCE_DIR/tests/data/levels

# CRASHSPR_RUNNER names a program that starts ours, such as wine.
crashspr() {
    ${CRASHSPR_RUNNER:+"$CRASHSPR_RUNNER"} "$CRASHSPR" "$@"
}

fail() {
    printf '%s\n' "$@" >&2
    return 1
}

# expect STATUS ARGUMENT...: runs crashspr, leaving its streams in $out and $err.
expect() {
    local wanted=$1 status=0
    shift
    crashspr "$@" >"$out" 2>"$err" || status=$?
    [[ $status == "$wanted" ]] || fail "crashspr $* gave $status, not $wanted" "$(cat "$err")"
}

# holds FILE TEXT, and lacks FILE TEXT: the text is literal.
holds() {
    grep -qaF -- "$2" "$1" || fail "expected: $2" "in: $(head -c 4000 "$1")"
}

lacks() {
    [[ -f $1 ]] || fail "no file $1"
    ! grep -qaF -- "$2" "$1" || fail "did not expect: $2" "in: $(head -c 4000 "$1")"
}

equal() {
    [[ $1 == "$2" ]] || fail "got:      $1" "expected: $2"
}

absent() {
    [[ ! -e $1 ]] || fail "$1 should not exist"
}

hex_of() {
    od -An -v -tx1 "$@" | tr -d ' \n'
}

test_count=0
failure_count=0

# run_test NAME COMMAND...
run_test() {
    local name=$1 scratch status
    shift
    scratch=$(mktemp -d)
    out=$scratch/stdout err=$scratch/stderr
    mkdir "$scratch/work"
    (
        set -e
        cd "$scratch/work"
        "$@"
    ) >"$scratch/log" 2>&1
    status=$?
    test_count=$((test_count + 1))
    if ((status == 0)); then
        echo "ok $test_count - $name"
    else
        failure_count=$((failure_count + 1))
        echo "not ok $test_count - $name"
        sed 's/^/# /' "$scratch/log"
    fi
    chmod -R u+w "$scratch"
    rm -rf "$scratch"
}

run_tests() {
    local function
    for function in $(compgen -A function test_); do
        run_test "${function#test_}" "$function"
    done
    echo "1..$test_count"
    ((failure_count == 0))
}
