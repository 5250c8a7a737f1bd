# shellcheck shell=bash
cp "$SOURCE_DIR/examples/art/coin.png" .
expect 1 compile coin.png -o a.bin
