# shellcheck shell=bash
cat >a.level <<'END'
#object coin CoinC 0 at 1 2 3
#object coin [CoinC] 0 1 2 3
#object coin [CoinC] 0 at 1 2
#object coin [CoinC] 0 at 1 2 3 path 4 5 6 7
#object coin [CoinC] 0 at 1 2 3 path 1 2 3 id 5 path 1 2 3
#object coin [CoinC] 0 at 1 2 3 lkie 5
#object coin [CoinC] 0 at 1 2 3 id 4294967296
#object coin [CoinC] 0 at 1.5 2 3
#object coin [CoinC] 0 at 100+50 2 3
#move 5 1 2 3
#move [CoinC] by 1 2 3
#change 5
#change 5 to 3
#change 5 id 6
#delete coin
#script "a.spr" cdoe
#picture "a.png" [PageT] 5 16 0 3 "12" 1020 0 8 8
END
expect 1 check a.level
