# shellcheck shell=bash
# shellcheck source=tests/support/discs.sh
source "$SOURCE_DIR/tests/support/discs.sh"
copy_disc
refused() {
    printf '%s\n' "$@" >a.cue
    expect 1 list a.cue
}
file='FILE "crash1.bin" BINARY' track='TRACK 01 MODE2/2352' index='INDEX 01 00:00:00'
refused 'REM nothing'
refused 'FILE "lost.bin" BINARY' "$track" "$index"
refused 'FILE "crash1.bin BINARY'
refused 'FILE "crash1.bin" WAVE'
refused "$file"
refused "$track"
refused "$file" 'TRAK 01 MODE2/2352'
refused "$file" 'TRACK one MODE2/2352'
refused "$file" 'TRACK 01 MODE2'
refused "$file" 'TRACK 01 MODE1/2048'
refused "$file" 'TRACK 01 AUDIO'
refused "$file" "$track"
refused "$file" "$track" 'INDEX 01 00:00:75'
refused "$file" "$track" 'INDEX 01 00:02:00'
refused "$file" "$track" "$index extra"
refused "$file" "$track" "$index" 'TRACK 01 AUDIO'
refused "$file" "$track" "$index" 'TRACK 02 AUDIO' "$index"
refused "$file" "$track" "$index" 'TRACK 02 MODE1/2048' 'INDEX 01 00:13:00'
refused "$file" 'TRACK 01 MODE1/2352'
refused $'FILE "caf\xe9.bin" BINARY' "$track" "$index"
refused $'FILE \xe2\x80\x9ccrash1.bin\xe2\x80\x9d BINARY' "$track" "$index"
refused "FILE 'crash1.bin' BINARY" "$track" "$index"
: >empty.level
mv crash1.bin old.bin
mv crash1.cue old.cue
expect 1 build empty.level --from old.cue -o crash1.cue
