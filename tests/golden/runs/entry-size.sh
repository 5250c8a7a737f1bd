# shellcheck shell=bash
printf '#raw R "%066000d"\n#raw S\n"%066000d"\n' 0 0 | sed '1s/ "/\n"/' >a.spr
expect 1 check a.spr
