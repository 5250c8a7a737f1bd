# shellcheck shell=bash
cp "$LEVELS"/crash1/*.NS? .
echo '#gool AaaaC 40 3' >a.spr
echo '#gool BbbbC 40 3' >b.spr
expect 1 pack S0000009.NSF a.spr b.spr --load AaaaC --load BbbbC -o new.NSF
