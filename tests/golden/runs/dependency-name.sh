# shellcheck shell=bash
echo '#anim A [00005] 10' >'coin (2)'
expect 1 compile 'coin (2)' -o a.bin -MD
