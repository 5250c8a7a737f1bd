# shellcheck shell=bash
echo '#gool RawsC 40 3 #raw R "0900 ff7f"' >a.spr
expect 0 compile a.spr -o a.nsentry
expect 0 check a.nsentry -g 1
