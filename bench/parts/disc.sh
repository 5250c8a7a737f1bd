# shellcheck shell=bash disable=SC2154 # run.sh sets $top and $result
# MKPSXISO names the folder of mkpsxiso and dumpsxiso; without it their row is left out.

# make_image PADDING_MB: game.cue, with 40 levels of 7 MB, of which one is level 9.
make_image() {
    local i from
    make_level 110 base/S000001E.NSF
    make-level "$top/tests/data/levels/crash1/S0000009.NSF" 110 base/S0000009.NSF
    mkdir -p tree/S{0,1,2,3}
    for ((i = 10; i < 50; i++)); do
        from=base/S000001E
        ((i != 30)) || from=base/S0000009
        ln "$from.NSD" "tree/S$((i / 10 - 1))/S00000$i.NSD"
        ln "$from.NSF" "tree/S$((i / 10 - 1))/S00000$i.NSF"
    done
    head -c $(($1 << 20)) /dev/urandom >tree/ZPADDING.WAD
    (cd tree && make-disc ../game.bin S?/* ZPADDING.WAD)
    printf '%s\n' 'FILE "game.bin" BINARY' '  TRACK 01 MODE2/2352' '    INDEX 01 00:00:00' >game.cue
    rm -rf base tree
}

bench_disc() {
    local clean='rm -rf copy.bin mod.* peer*; sync'
    local every=(crashspr build every.level --from game.cue)
    crashspr compile "$top/examples/treasure.spr" -o treasure.bin >/dev/null
    printf '%s\n' '#entry "TresT.nschunk"' '#load [TresT]' >every.level
    printf '%s\n' '#iflev 9' '#include "every.level"' '#endif' >one.level

    make_image 1
    echo "a disc of $(($(wc -c <game.bin) / 1000000)) MB with 40 levels:"
    measure 9 "$clean" cp game.bin copy.bin , crashspr build one.level --from game.cue -o mod.cue , \
        "${every[@]}" -o mod.cue
    versus "one level of a disc grows" "cp" 1
    versus "every level grows" "cp" 2
    if [[ ${MKPSXISO:-} ]]; then
        measure 3 "$clean" sh -c "'$MKPSXISO/dumpsxiso' -x peer -s peer.xml game.cue &&
            crashspr build every.level --from peer -o peer-mod && cp -rlf peer-mod/. peer &&
            '$MKPSXISO/mkpsxiso' -q -o peer.bin -c peer.cue peer.xml" , "${every[@]}" -o mod.cue
        versus "every level grows" "dumpsxiso, build and mkpsxiso" 1
    fi
    "${every[@]}" -o grown.cue >/dev/null
    measure 3 "$clean" xdelta3 -e -s game.bin grown.bin peer.xdelta , "${every[@]}" --patch mod.xdelta
    versus "the patch for that" "xdelta3 -e" 1
    xdelta3 -d -c -s game.bin mod.xdelta | cmp - grown.bin
    rm -f grown.*

    make_image 310
    measure 3 "$clean" cp game.bin copy.bin , "${every[@]}" -o mod.cue --patch mod.xdelta
    versus "image and patch, $(($(wc -c <game.bin) / 1000000)) MB" "cp" 1
    sh -c "rm game.*; $clean"
}
