# shellcheck shell=bash
# shellcheck source=tests/support/stage.sh
source "$SOURCE_DIR/tests/support/stage.sh"
cp "$LEVELS"/populated-crash2/*.NS? .
crashspr unpack S0000019.NSF -o parts >/dev/null
# The zone loses its last neighbour, and its draw list goes on naming that slot.
poke_item c3_pZ 0 $((0x190)) '\x01'
expect 1 pack S0000019.NSF parts/c3_pZ.nsentry -o new.NSF
