# shellcheck shell=bash
# Making small pictures and looking into pages. Source it after tap.sh.

# words NUMBER...: each as 16 bits.
words() {
    local number text
    for number; do
        printf -v text '\\x%02x\\x%02x' $((number & 255)) $((number >> 8))
        printf '%b' "$text"
    done
}

# tim WIDTH HEIGHT EXPRESSION: a 16-bit TIM whose colour at x, y is the expression.
tim() {
    local x y
    words 16 0 2 0 $((12 + 2 * $1 * $2)) 0 0 0 "$1" "$2"
    for ((y = 0; y < $2; y++)); do
        for ((x = 0; x < $1; x++)); do
            words $(($3))
        done
    done
}

# lines FILE LINE...
lines() {
    printf '%s\n' "${@:2}" >"$1"
}

# page_of LEVEL PAGE: writes the page's bytes.
page_of() {
    rm -rf unpacked
    crashspr unpack "$1" -o unpacked >/dev/null
    cat "unpacked/$2.nschunk"
}

# words_at LEVEL PAGE X Y COUNT: that many 16-bit words, in decimal.
words_at() {
    page_of "$1" "$2" >page.bin
    od -An -v -tu2 -j $((512 * $4 + 2 * $3)) -N $((2 * $5)) page.bin | xargs
}

# shown LEVEL ENTRY: a checksum of all that the entry's animations show.
shown() {
    rm -rf shown
    crashspr decompile "$1" --entry "$2" -o shown/script.spr --art shown >/dev/null 2>&1
    cat shown/*.png | cksum
}

# second_level NSF FOLDER: puts a copy of the Crash 1 sample, or of an edit of it, there as level c.
second_level() {
    local count
    mkdir -p "$2"
    cat "$1" >"$2/S000000C.NSF"
    cat "${1%F}D" >"$2/S000000C.NSD"
    count=$(od -An -tu4 -j $((0x404)) -N4 "${1%F}D")
    printf '\x0c' | dd of="$2/S000000C.NSD" bs=1 seek=$((0x520 + 8 * count + 4)) conv=notrunc status=none
}

# bare_entry NAME_BYTES TYPE WORD_BYTES: an entry with one item of one word, all as printf escapes.
bare_entry() {
    printf '%b' "\xff\xff\x00\x01$1$2\0\0\0\1\0\0\0\x18\0\0\0\x1c\0\0\0$3"
}
