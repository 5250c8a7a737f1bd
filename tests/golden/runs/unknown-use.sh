# shellcheck shell=bash
# shellcheck source=tests/support/pages.sh
source "$SOURCE_DIR/tests/support/pages.sh"
make_coin
tim 4 4 '1 + x' >a.tim
lines art.spr '#gool MoreC 41 3' '#free [CoinT]' '#sprite A [CoinT]' '#image "a.tim"'
# A model that is cut short, and an entry of type 21. Both hold the name CoinT.
bare_entry '\x55\x4b\xc2\x4c' '\2' '\xef\x4b\xc2\x4c' >model.nsentry
bare_entry '\x55\x4b\xc2\x4c' '\x15' '\xef\x4b\xc2\x4c' >odd.nsentry
expect 0 pack --new coin.spr CoinT.nschunk model.nsentry -o damaged/S0000009.NSF -Wno-not-loaded
expect 0 pack --new coin.spr CoinT.nschunk odd.nsentry -o odd/S0000009.NSF -Wno-not-loaded
expect 1 pack damaged/S0000009.NSF art.spr --dry-run
expect 1 reskin damaged/S0000009.NSF CoinC 0 a.tim --dry-run
expect 0 pack odd/S0000009.NSF art.spr --dry-run -Wno-not-loaded
expect 0 export damaged -o pack
