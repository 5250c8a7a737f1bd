# shellcheck shell=bash
# shellcheck source=tests/support/discs.sh
source "$SOURCE_DIR/tests/support/discs.sh"
copy_disc
expect 1 preview crash1.cue -o preview
expect 1 list crash1.cue -l z
copy_level crash1 twice
copy_level crash1 twice/again
expect 1 list twice -l 9
