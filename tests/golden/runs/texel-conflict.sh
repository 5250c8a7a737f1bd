# shellcheck shell=bash
# shellcheck source=tests/support/pages.sh
source "$SOURCE_DIR/tests/support/pages.sh"
make_coin
lines more.spr '#gool MoreC 41 3' \
    '#sprite OVER [CoinT] #tex 1 0 3 0 32 1 100 8 8 #tex 1 0 3 0 36 1 100 8 8' \
    '#sprite PAIR [CoinT] #tex 1 0 3 0 48 2 100 8 8 #tex 1 0 3 0 48 3 100 8 8'
expect 0 pack --new more.spr CoinT.nschunk -o S0000009.NSF -Wno-not-loaded
tim 16 8 'x < 8 ? 1 + x : 1 + y' >a.tim
expect 1 reskin S0000009.NSF MoreC 0 a.tim --dry-run
expect 0 reskin S0000009.NSF MoreC 0 a.tim --dry-run --force
expect 1 reskin S0000009.NSF MoreC 1 a.tim --dry-run
