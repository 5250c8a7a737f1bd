# shellcheck shell=bash
echo text >a.nsentry
expect 1 check a.nsentry
