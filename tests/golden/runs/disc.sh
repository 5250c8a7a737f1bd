# shellcheck shell=bash
# shellcheck source=tests/support/discs.sh
source "$SOURCE_DIR/tests/support/discs.sh"
copy_disc
# damaged SECTOR OFFSET BYTES
damaged() {
    cp crash1.bin a.bin
    poke_sector a.bin "$@"
    expect 1 unpack a.bin -o out
    absent out
}
head -c 100000 crash1.bin >a.bin
expect 1 list a.bin
sectors crash1.bin 0 700 >a.bin
expect 1 list a.bin
printf '%s\n' 'FILE crash1.bin BINARY' 'TRACK 1 MODE2/2352' 'INDEX 1 0:0:0' 'TRACK 2 AUDIO' >two
cat two - <<<'INDEX 1 1:0:0' >a.cue
expect 1 list a.cue
cat two - <<<'INDEX 1 0:10:0' >a.cue
expect 1 list a.cue
damaged 16 1 X
damaged 16 -9 '\1'
damaged 16 166 '\xff\xff\xff\xff'
damaged 27 96 '\5'
damaged 27 106 '\xff\xff\xff\xff'
damaged 27 121 '\x80'
damaged 27 129 ../
damaged 27 260 4
damaged 27 98 '\x16\0\0\0\0\0\0\x16\0\x08\0\0\0\0\x08\0\0\0\0\0\0\0\0\2'
damaged 100 -6 '\x28'
copy_level crash1 folder
: >empty.level
expect 1 build empty.level --from folder --patch mod.xdelta
