# shellcheck shell=bash
echo '#sprite A [Tx0uT] #tex 0x808080 0 3 32 16 1 0 32 32' >a.spr
expect 1 check a.spr --against "$LEVELS/crash1/S0000009.NSF"
