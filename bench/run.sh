#!/usr/bin/env bash
# `make bench` runs this in the build folder. It needs about 2 GB of disk there.
#   GOOC          a gooc to compare with
#   BENCH_IMAGES  a folder of further opaque PNG files for the colour comparison
#   BENCH_PARTS   some of: compile level recipe scaling colour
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

bench_level() {
    local pack=(TresT.nschunk --load TresT)
    make_level 250 one/S000001E.NSF
    crashspr compile "$top/examples/treasure.spr" -o treasure.bin >/dev/null
    measure 21 'rm -rf copy out place; cp -r one place; sync' \
        dd if=one/S000001E.NSF of=copy bs=1M conv=fsync , \
        crashspr pack one/S000001E.NSF "${pack[@]}" -o out/S000001E.NSF , \
        crashspr pack place/S000001E.NSF "${pack[@]}" --in-place , \
        crashspr check one/S000001E.NSF
    versus "pack a page into 250 chunks" "a synced copy" 1
    versus "the same in place, synced" "a synced copy" 2
    versus "check 250 chunks" "a synced copy" 3
}

bench_recipe() {
    make_disc disc 40 cp
    measure 7 'rm -rf out; sync' cp -r disc out , \
        crashspr build "$top/examples/mod.level" --from disc -o out
    versus "build over 40 such levels" "cp -r" 1
    rm -rf disc out
}

# grows WORK COMMAND... , COMMAND...: the second has ten times the input of the first.
grows() {
    measure 5 'rm -rf out' "${@:2}"
    printf '%-34s %8s ms %4s MB   %5s x the time, %s x the memory\n' "10 x $1" "${result[2]}" \
        "${result[3]}" "$(ratio "${result[2]}" "${result[0]}")" "$(ratio "${result[3]}" "${result[1]}")"
}

# art_script COUNT: that many sprites of 14 frames, each converted anew, six to a page.
art_script() {
    local i
    for ((i = 0; i < $1; i++)); do
        cp "$top/examples/art/berry.png" "berry$i.png"
        printf '#sprite A%d [A%03dT] #image "berry%d.png" size 32 32 bits 4\n' "$i" $((i / 6)) "$i"
    done
}

bench_scaling() {
    local i few=() many=()
    make_script
    for ((i = 0; i < 100; i++)); do
        many+=(full.gooc)
    done
    few=("${many[@]:0:10}")
    grows "10 full scripts" crashspr check "${few[@]}" , crashspr check "${many[@]}"
    art_script 12 >few.spr
    art_script 120 >many.spr
    grows "168 frames of art" crashspr check few.spr , crashspr check many.spr
    make_level 250 small/S000001E.NSF
    make_level 2500 large/S000001E.NSF
    grows "250 chunks, checked" crashspr check small/S000001E.NSF , crashspr check large/S000001E.NSF
    grows "250 chunks, packed" crashspr pack small/S000001E.NSF "$top/examples/berry.spr" -o out/a.NSF , \
        crashspr pack large/S000001E.NSF "$top/examples/berry.spr" -o out/a.NSF
    make_disc forty 40 ln
    make_disc hundreds 400 ln
    grows "40 levels, as a dry run" crashspr build "$top/examples/mod.level" --from forty --dry-run , \
        crashspr build "$top/examples/mod.level" --from hundreds --dry-run
}

bench_colour() {
    local picture colours
    command -v pngquant >/dev/null || { echo "Install pngquant to compare colours." && return; }
    colour make pictures
    printf '%-16s %7s %8s %8s %8s %8s\n' picture colours "our dB" pngquant "our ms" pngquant
    for picture in pictures/*.png ${BENCH_IMAGES:+"$BENCH_IMAGES"/*.png}; do
        for colours in 16 256; do
            measure 5 '' colour reduce "$colours" "$picture" ours.png , \
                pngquant --force --nofs --output theirs.png "$colours" "$picture"
            printf '%-16s %7s %8s %8s %8s %8s\n' "${picture##*/}" "$colours" \
                "$(colour psnr "$picture" ours.png)" "$(colour psnr "$picture" theirs.png)" \
                "${result[0]}" "${result[2]}"
        done
    done
}

for part in ${BENCH_PARTS:-compile level recipe scaling colour}; do
    "bench_$part"
done
