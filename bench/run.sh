#!/usr/bin/env bash
# `make bench` runs this in the build folder. It needs about 2 GB of disk there.
#   GOOC          a gooc to compare with
#   GOOCDUMP      a clone of ManDude/goocdump, for gooc and crashspr to compile
#   MKPSXISO      the folder of a mkpsxiso and a dumpsxiso to compare with
#   OLD_CRASHSPR  an older crashspr, to compare the preview with
#   BENCH_IMAGES  a folder of further opaque PNG files for the colour comparison
#   BENCH_PARTS   some of the names in bench/parts
set -euo pipefail
export LC_ALL=C
top=$(cd "$(dirname "$0")/.." && pwd)
PATH=$PWD:$PWD/bench:$PATH
work=$PWD/bench/work
rm -rf "$work"
mkdir -p "$work"
trap 'rm -rf "$work"' EXIT
cd "$work"

# measure RUNS PREPARE COMMAND... leaves each command's milliseconds and megabytes in $result.
measure() {
    local line
    line=$(race "$@")
    read -ra result <<<"$line"
}

ratio() {
    awk -v a="$1" -v b="$2" 'BEGIN { printf "%.2f", a / b }'
}

# versus WORK YARDSTICK NUMBER: the NUMBERth command of the last race against its first.
versus() {
    printf '%-34s %8s ms %4s MB   %5s x %s (%s ms)\n' "$1" "${result[$3 * 2]}" "${result[$3 * 2 + 1]}" \
        "$(ratio "${result[$3 * 2]}" "${result[0]}")" "$2" "${result[0]}"
}

# 500 sprites of 15 frames fill an entry.
make_script() {
    awk 'BEGIN {
        print "#gool FullC 60 3"
        for (s = 0; s < 500; s++) {
            printf "#sprite SPRITE_%d [Pg%02dT]\n", s, s % 20
            for (f = 0; f < 15; f++)
                printf "#tex 0x808080 0 3 %d %d %d %d 32 32\n", 1 + s % 15, s % 16, (s + f) % 32 * 4, 4 + f % 3 * 8
        }
    }' >full.gooc
}

# make_level CHUNKS PATH
make_level() {
    make-level "$top/tests/data/levels/crash2/S000001E.NSF" "$1" "$2"
}

# make_disc FOLDER COUNT: copies of one level that has a berry to repaint.
make_disc() {
    local i
    make_level 250 base/S000001E.NSF
    crashspr pack base/S000001E.NSF "$top/examples/berry.spr" --load BeryC --in-place -Wno-not-loaded >/dev/null
    for ((i = 0; i < $2; i++)); do
        mkdir -p "$1/S$i"
        "${@:3}" base/S000001E.NS? "$1/S$i"
    done
}

# Writes mod.level and what it names.
copy_recipe() {
    # The made levels give every low program id away.
    cp -r "$top/examples/art" "$top/examples/mod.level" .
    sed 's/^#gool TresC [0-9]*/#gool TresC 55/' "$top/examples/treasure.spr" >treasure.spr
}

# grows WORK COMMAND... , COMMAND...: the second has ten times the input of the first.
grows() {
    measure 5 'rm -rf out' "${@:2}"
    printf '%-34s %8s ms %4s MB   %5s x the time, %s x the memory\n' "10 x $1" "${result[2]}" \
        "${result[3]}" "$(ratio "${result[2]}" "${result[0]}")" "$(ratio "${result[3]}" "${result[1]}")"
}

for file in "$top"/bench/parts/*.sh; do
    part=$(basename "$file" .sh)
    [[ " ${BENCH_PARTS:-$part} " == *" $part "* ]] || continue
    # shellcheck source=/dev/null
    source "$file"
    "bench_$part"
done
