# shellcheck shell=bash
# shellcheck source=tests/support/discs.sh
source "$SOURCE_DIR/tests/support/discs.sh"
copy_disc
: >empty.level
# KDAT.DAT becomes the record of an audio track.
poke_sector crash1.bin 804 144 '\x45'
expect 0 build empty.level --from crash1.bin -o mod.cue
