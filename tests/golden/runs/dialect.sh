# shellcheck shell=bash
echo '#game 2 #sprite A [PageT] #tex 0x808080 0 2 32 16 1 0 32 32' >a.spr
expect 1 compile a.spr -o a.gooc
