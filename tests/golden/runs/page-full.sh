# shellcheck shell=bash
cp "$LEVELS"/crash1/*.NS? "$SOURCE_DIR/examples/art/coin.png" .
printf '%s\n' '#free [Tx19T] 0 120 8 8' '#sprite A [Tx19T]' '#image "coin.png" size 32 32' >a.spr
expect 1 check a.spr --against S0000009.NSF
