# shellcheck shell=bash
cp "$LEVELS"/crash1/*.NS? .
echo '#gool Prg1C 63 3' >bare.spr
expect 0 compile bare.spr -o Prg1C.nsentry
expect 1 pack S0000009.NSF Prg1C.nsentry -o new.NSF
