# shellcheck shell=bash
printf '%s\n' '#script coin.spr' '#entry' '#reskin CoinC 0 "a.png"' '#reskin [CoinC] 70000 "a.png"' \
    '#reskin [CoinC] 0 "a.png" tag' '#load [CoinC] zone' '#remove [CoinC] [CoinT]' \
    '#sprite A [PageT]' >a.level
expect 1 check a.level
