# shellcheck shell=bash disable=SC2154 # run.sh sets $top and $result

bench_compile() {
    local ours=(crashspr compile full.gooc -o ours.nsentry)
    make_script
    measure 101 'rm -f ./*.nsentry copy' cp full.gooc copy , "${ours[@]}"
    versus "compile $(($(wc -c <full.gooc) / 1000)) kB" "cp" 1
    [[ -n ${GOOC:-} ]] || { echo "Set GOOC to compare with gooc." && return; }
    measure 101 'rm -f ./*.nsentry' "$GOOC" -c 1 full.gooc theirs.nsentry , "${ours[@]}"
    versus "compile, $(ratio "${result[0]}" "${result[2]}") x gooc's speed" "gooc" 1
    "$GOOC" -c 1 full.gooc theirs.nsentry
    cmp ours.nsentry theirs.nsentry
}
