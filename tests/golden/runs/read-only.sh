# shellcheck shell=bash
echo '#anim A [00005] 10' >a.spr
touch a.bin
chmod a-w a.bin
expect 1 compile a.spr -o a.bin
