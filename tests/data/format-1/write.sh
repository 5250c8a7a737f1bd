# shellcheck shell=bash
# Run in a folder that has sources/, with the sample levels in $LEVELS.

# Writes stored/.
write_stored() {
    crashspr compile sources/treasure.spr -o stored/TresC.nsentry
    crashspr compile sources/types.gooc -o stored/CaseC.nsentry
    crashspr compile sources/coded.gooc --into stored/CaseC.nsentry -l 9 -Wno-layout-change \
        -o stored/spliced.nsentry
    crashspr compile sources/by-hand.spr -o stored/by-hand.bin
    crashspr compile sources/treasure.spr -o stored/treasure.json
    crashspr compile sources/treasure.spr -o stored/treasure.spr
    crashspr decompile stored/CaseC.nsentry -o stored/case.spr
    crashspr decompile stored/CaseC.nsentry -o stored/case.gooc
    crashspr play sources/platform.spr HERO --events sources/platform.events --ticks 40 \
        >stored/platform.trace
    crashspr pack "$LEVELS/crash1-compressed/S0000009.NSF" sources/berry.spr --load BeryC \
        --load BeryT --rebuild-prelude -o stored/levels/S0000009.NSF
    crashspr pack --new sources/treasure.spr sources/berry.spr -g 3 -Wno-not-loaded \
        -o stored/levels/S000000B.NSF
    crashspr list stored/levels/S000000B.NSF --json >stored/list.json
}

# Writes results/, from stored/.
write_results() {
    crashspr build sources/mod.level --from stored/levels -o results/mod
    crashspr build sources/every-line.level --from stored/levels -o results/every-line
    crashspr unpack stored/levels/S0000009.NSF -o results/unpacked
    crashspr reskin stored/levels/S000000B.NSF BeryC 0 sources/art/coin.png \
        -o results/reskinned/S000000B.NSF
    crashspr pack "$LEVELS/crash1/S0000009.NSF" stored/TresC.nsentry stored/*.nschunk \
        --load TresC --load TresT -o results/packed/S0000009.NSF
    crashspr pack "$LEVELS/crash2/S000001E.NSF" sources/treasure.spr --load TresC --load TresT \
        -o results/packed/S000001E.NSF
}

sum_results() {
    find results -type f | LC_ALL=C sort | xargs cksum
}
