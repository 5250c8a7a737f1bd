# shellcheck shell=bash
cp "$LEVELS"/crash1/*.NS? .
make_coin
expect 0 pack S0000009.NSF coin.spr CoinT.nschunk -o new.NSF
