# shellcheck shell=bash
# Inputs for the tests that pack levels. Source it after tap.sh.

# copy_level SAMPLE FOLDER: copies the two files and leaves the NSF's path in $level.
copy_level() {
    rm -rf "$2"
    mkdir "$2"
    cp "$LEVELS/$1"/*.NS[FD] "$2"
    chmod u+w "$2"/*
    level=$(echo "$2"/*.NSF)
    export level
}

# Writes coin.spr and the blank page CoinT.nschunk that it names.
make_coin() {
    printf '%s\n' '#gool CoinC 40 3' '#sprite COIN [CoinT]' \
        '#tex 0x808080 0 3 0 16 0 100 16 16' >coin.spr
    {
        printf '\x34\x12\x01\x00\xef\x4b\xc2\x4c\x05\x00\x00\x00'
        head -c 65524 /dev/zero
    } >CoinT.nschunk
}

# poke FILE OFFSET BYTES, the last as printf escapes.
poke() {
    printf '%b' "$3" | dd of="$1" bs=1 seek="$2" conv=notrunc status=none
}
