# shellcheck shell=bash
# shellcheck source=tests/support/pages.sh
source "$SOURCE_DIR/tests/support/pages.sh"
make_coin
lines twin.spr '#gool TwinC 41 3' '#sprite A [CoinT]' '#tex 0x808080 0 3 0 16 0 100 16 16'
echo '#sprite PART [CoinT] #tex 0x808080 0 3 8 16 1 100 16 16' >>coin.spr
expect 0 pack --new coin.spr twin.spr CoinT.nschunk -o S0000009.NSF -Wno-not-loaded
tim 16 16 '1 + x % 4' >a.tim
expect 1 reskin S0000009.NSF CoinC 0 a.tim -o new.NSF
copy_level populated-crash1 level
expect 1 reskin level/S000000C.NSF LampC 0 a.tim -o new.NSF
lines a.level '#reskin [SignC] 0 "a.tim"'
expect 1 build a.level --from level -o mod
