# shellcheck shell=bash
# The invented test disc. Source it after tap.sh and levels.sh.
#
#   0-15 licence   16 descriptor   22 root   23 SYSTEM.CNF   27 S0   28-60 a prototype
#   61-318 level 9   319-607 level c, with a prelude   608 S1   609-802 level i
#   803-824 folders and other files, among them a movie in both forms   825-974 blank

# Writes crash1.cue and crash1.bin.
copy_disc() {
    tar -xJf "$SOURCE_DIR/tests/data/discs/crash1.tar.xz" --no-same-owner
}

# sectors FILE FIRST COUNT
sectors() {
    dd if="$1" bs=2352 skip="$2" count="$3" status=none
}

# poke_sector FILE SECTOR OFFSET BYTES: the offset counts from the sector's data.
poke_sector() {
    poke "$1" $(($2 * 2352 + 24 + $3)) "$4"
}

# These write paint.level, which changes no size, and grow.level, which adds a chunk to each level.
write_paint_recipe() {
    cp "$SOURCE_DIR/examples/art/coin.png" .
    echo '#reskin [FruiC] 0 "coin.png"' >paint.level
}

write_grow_recipe() {
    make_coin
    printf '%s\n' '#entry "CoinT.nschunk"' '#load [CoinT]' >grow.level
}
