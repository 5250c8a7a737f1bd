# shellcheck shell=bash
make_coin
echo '#sprite PART [CoinT] #tex 0x808080 0 3 8 16 0 100 16 16' >>coin.spr
expect 0 pack --new coin.spr CoinT.nschunk -o S0000009.NSF -Wno-not-loaded
printf '\x10\0\0\0\2\0\0\0\x0c\2\0\0\0\0\0\0\x10\0\x10\0' >a.tim
head -c 512 /dev/zero | tr '\0' A >>a.tim
expect 1 reskin S0000009.NSF CoinC 0 a.tim -o new.NSF
