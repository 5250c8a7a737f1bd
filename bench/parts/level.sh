# shellcheck shell=bash disable=SC2154 # run.sh sets $top and $result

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
