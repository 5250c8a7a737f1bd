# shellcheck shell=bash
# shellcheck source=tests/support/pages.sh
source "$SOURCE_DIR/tests/support/pages.sh"
make_coin
expect 0 pack --new coin.spr CoinT.nschunk -o level/S0000009.NSF -Wno-not-loaded
expect 0 export level -o pack
tim 32 32 31 >"$(echo pack/sprites/*.png)"
expect 1 build pack/textures.level --from level -o mod
expect 1 export level -o pack
tim 16 16 31 >"$(echo pack/sprites/*.png)"
expect 0 build pack/textures.level --from level --dry-run
rm pack/sprites/*.png
expect 1 build pack/textures.level --from level --dry-run
