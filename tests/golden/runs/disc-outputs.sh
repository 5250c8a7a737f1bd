# shellcheck shell=bash
# shellcheck source=tests/support/discs.sh
source "$SOURCE_DIR/tests/support/discs.sh"
copy_disc
: >empty.level
for name in - mod.chd mod.xdelta mod.ppf S0000009.NSF; do
    expect 2 build empty.level --from crash1.cue -o "$name"
    absent "$name"
done
for name in - mod.bps mod.cue crash1.bin; do
    expect 2 build empty.level --from crash1.cue --patch "$name"
done
