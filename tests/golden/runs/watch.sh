# shellcheck shell=bash
# An endless device stands in for a pipe, which wine cannot name.
expect 1 check /dev/zero --watch
