# shellcheck shell=bash
# shellcheck source=tests/support/discs.sh
source "$SOURCE_DIR/tests/support/discs.sh"
copy_disc
write_grow_recipe
printf '%s\n' '  TRACK 02 AUDIO' '    PREGAP 79:46:00' '    INDEX 01 00:13:00' >>crash1.cue
expect 0 build grow.level --from crash1.cue -o mod.cue
sed -i.old 's/79:46/99:44/' crash1.cue
expect 1 build grow.level --from crash1.cue -o long.cue
absent long.bin
