# shellcheck shell=bash
printf '%s\n' '#anim ART [Art_V] 2 #animator A #input rise #body B #state S ART 0 1 loop' \
    '#action 3 walk S' >a.spr
printf '%s\n' '0 set wakl' '1 start 4' '2 rise 1' '3 rise == 1' '4 set' '5 set walk now' \
    'set walk' '-1 set walk' '6 rise = 1.5' >a.events
expect 1 play a.spr A --events a.events
