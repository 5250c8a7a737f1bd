# shellcheck shell=bash
cp "$SOURCE_DIR/examples/art/coin.png" .
echo '#sprite A [PageT] #image "coin.png" size 30 32' >a.spr
expect 1 check a.spr
