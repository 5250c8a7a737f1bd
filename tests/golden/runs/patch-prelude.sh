# shellcheck shell=bash
# shellcheck source=tests/support/discs.sh
source "$SOURCE_DIR/tests/support/discs.sh"
copy_disc
write_grow_recipe
expect 0 build grow.level --from crash1.cue --patch mod.xdelta --rebuild-prelude
