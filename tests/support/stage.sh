# shellcheck shell=bash
# For tests that damage the example stage. Source it after tap.sh and levels.sh.

# Copies the stage to the current folder, and its entries to parts/.
unpack_stage() {
    cp "$SOURCE_DIR"/examples/stage/S000000C.NS[FD] .
    chmod u+w S000000C.NS[FD]
    crashspr unpack S000000C.NSF -o parts >/dev/null
}

# poke_item ENTRY ITEM OFFSET BYTES: changes an unpacked entry.
poke_item() {
    local file=parts/$1.nsentry low high
    read -r low high < <(od -An -tu1 -j$((16 + 4 * $2)) -N2 "$file")
    poke "$file" $((low + 256 * high + $3)) "$4"
}
