# shellcheck shell=bash
# shellcheck source=tests/support/pages.sh
source "$SOURCE_DIR/tests/support/pages.sh"
copy_level crash1 disc
second_level disc/S0000009.NSF disc
tim 4 4 '1 + x' >a.tim
lines art.spr '#gool MoreC 41 3' '#free [Tx09T]' '#sprite A [Tx09T]' '#image "a.tim"'
lines mod.level '#iflev c' '#script "art.spr"' '#endif'
expect 0 build mod.level --from disc --dry-run -Wno-not-loaded
