# shellcheck shell=bash
for _ in {0..64}; do echo '#ifver 1'; done >a.spr
expect 1 check a.spr
