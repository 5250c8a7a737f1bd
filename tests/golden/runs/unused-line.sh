# shellcheck shell=bash
copy_level crash1 disc
printf '%s\n' '#remove [NoneT]' '#iflev z' '#load [Tx19T]' '#endif' >a.level
expect 1 build a.level --from disc -o mod
