# shellcheck shell=bash
cp "$LEVELS"/crash1/*.NS? .
expect 0 unpack S0000009.NSF -o parts
expect 1 pack --new parts/a0_9Z.nsentry parts/Tx09T.nschunk -o new.NSF
expect 0 pack S0000009.NSF --load Mo19C -o more.NSF
expect 0 pack more.NSF parts/a0_9Z.nsentry -o new.NSF
