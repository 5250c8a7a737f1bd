# shellcheck shell=bash
expect 0 unpack "$LEVELS/crash1/S0000009.NSF" -o .
echo '#anim A [Wk10V] 1' >a.spr
expect 1 compile a.spr --into Prg1C.nsentry -o new.nsentry
