# shellcheck shell=bash
printf '%s\n' '#gool CoinC 40 3' 'var Count' >a.gooc
expect 1 compile a.gooc -o a.nsentry
