#!/usr/bin/env bash
# Commands on discs and folders. DUMPSXISO may name that program, for a second opinion.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/levels.sh
source "$SOURCE_DIR/tests/support/levels.sh"
# shellcheck source=tests/support/discs.sh
source "$SOURCE_DIR/tests/support/discs.sh"

# same_sectors FIRST COUNT [NEW_FIRST]: in crash1.bin and mod.bin.
same_sectors() {
    cmp <(sectors crash1.bin "$1" "$2") <(sectors mod.bin "${3:-$1}" "$2")
}

# number_at FILE SECTOR OFFSET: 32 bits in a sector's data.
number_at() {
    od -An -tu4 -j $(($2 * 2352 + 24 + $3)) -N4 "$1" | tr -d ' '
}

# builds_as_a_folder RECIPE: makes mod.bin and mod.xdelta, and holds both against a folder's build.
builds_as_a_folder() {
    expect 0 unpack crash1.cue -o old
    expect 0 build "$1" --from old -o changed
    cp -r old wanted
    cp -r changed/. wanted
    expect 0 build "$1" --from crash1.cue -o files
    diff -r changed files
    expect 0 build "$1" --from crash1.cue -o mod.cue --patch mod.xdelta
    xdelta3 -d -c -s crash1.bin mod.xdelta | cmp - mod.bin
    crashspr unpack mod.cue -o new
    diff -r wanted new
    same_sectors 0 16
    same_sectors 17 10
    same_sectors 28 33
    same_sectors 803 22
    if [[ ${DUMPSXISO:-} ]]; then
        "$DUMPSXISO" -x theirs -s a.xml crash1.cue
        "$DUMPSXISO" -x ours -s b.xml mod.cue
        cp -r changed/. theirs
        diff -r theirs ours
    fi
}

test_an_empty_recipe_gives_the_same_image() {
    copy_disc
    : >empty.level
    expect 0 build empty.level --from crash1.cue -o out/mod.cue --patch mod.xdelta
    cmp crash1.bin out/mod.bin
    equal "$(cat out/mod.cue)" "$(sed s/crash1/mod/ crash1.cue | tr -d '\r')"
    equal "$(echo out/*)" "out/mod.bin out/mod.cue"
    xdelta3 -d -c -s crash1.bin mod.xdelta | cmp - crash1.bin
    holds "$out" "applies to crash1.bin: 2293200 bytes, CRC-32 DBB942DE"
}

test_a_repainted_level_stays_where_it_is() {
    copy_disc
    write_paint_recipe
    builds_as_a_folder paint.level
    same_sectors 0 63
    same_sectors 608 367
    equal "$(wc -c <mod.bin)" "$(wc -c <crash1.bin)"
}

test_a_grown_level_moves_and_the_others_stay() {
    copy_disc
    write_grow_recipe
    printf '%s\n' '#iflev 9' '#include "grow.level"' '#endif' >one.level
    builds_as_a_folder one.level
    holds "$out" "1 level moved on the disc, which grows by 291 sectors"
    same_sectors 28 797
    equal "$(number_at mod.bin 27 222) $(number_at mod.bin 27 284)" "825 828"
    equal "$(number_at mod.bin 16 80)" $((975 + 291))
    # The last blank sector, with its new address.
    equal "$(sectors mod.bin 1265 1 | hex_of -j12 -N3)" 001865
    cmp <(sectors mod.bin 1265 1 | tail -c +16) <(sectors crash1.bin 974 1 | tail -c +16)
}

test_grown_levels_use_the_freed_sectors() {
    copy_disc
    write_grow_recipe
    builds_as_a_folder grow.level
    equal "$(number_at mod.bin 27 222) $(number_at mod.bin 27 346)" "61 825"
    equal "$(number_at mod.bin 608 98)" 352
}

test_a_shrunken_level_stays_and_its_last_sector_says_so() {
    copy_disc
    printf '%s\n' '#remove [FruiC]' '#remove [WillT]' >less.level
    builds_as_a_folder less.level
    equal "$(number_at mod.bin 27 284) $(number_at mod.bin 27 292)" "63 $((6 * 65536))"
    equal "$(sectors mod.bin 254 1 | hex_of -j16 -N8)" 0000890000008900
    same_sectors 255 64
    equal "$(wc -c <mod.bin)" "$(wc -c <crash1.bin)"
}

test_a_patch_is_small_repeatable_and_for_one_source() {
    copy_disc
    write_grow_recipe
    expect 0 build grow.level --from crash1.cue --patch a.xdelta
    expect 0 build grow.level --from crash1.bin --patch b.xdelta -o mod.cue
    cmp a.xdelta b.xdelta
    equal "$(hex_of -N5 a.xdelta)" d6c3c40000
    (($(wc -c <a.xdelta) < 80000))
    poke_sector crash1.bin 815 100 other
    ! xdelta3 -d -s crash1.bin a.xdelta wrong.bin 2>refusal || fail "another source was taken"
    holds refusal "checksum mismatch"
}

test_a_sheet_may_be_saved_in_any_usual_way() {
    local sheet
    copy_disc
    write_grow_recipe
    expect 0 build grow.level --from crash1.cue -o want/mod.cue
    tr -d '\r' <crash1.cue >plain
    sed 's/$/\r/' plain >crlf.cue
    tr '\n' '\r' <plain >cr.cue
    tr '[:upper:]' '[:lower:]' <plain >lower.cue
    tr '[:lower:]' '[:upper:]' <plain >UPPER.CUE
    printf '\xef\xbb\xbf' | cat - crlf.cue >mark.cue
    iconv -t UTF-16 <crlf.cue >wide.cue
    iconv -t UTF-16BE <crlf.cue >big.cue
    printf '\n\tFILE\tcrash1.bin BINARY \n\nTRACK 1  MODE2/2352\nINDEX 1 0:0:0' >typed.cue
    sed $'s/ /\xc2\xa0/g' plain >pasted.cue
    sed 's/crash1/C:\\Games\\crash1/' plain >path.cue
    mkdir renamed
    cp plain "renamed/My Game.cue"
    cp crash1.bin "renamed/My Game.bin"
    cp crash1.bin bare.img
    cp crash1.bin bare.iso
    for sheet in {crlf,cr,lower,mark,wide,big,typed,pasted,path}.cue UPPER.CUE renamed/*.cue bare.* \
        crash1.bin; do
        expect 0 build grow.level --from "$sheet" -o got/mod.cue
        diff -r want got
    done
}

test_later_tracks_in_the_same_file_follow_the_growth() {
    copy_disc
    write_grow_recipe
    expect 0 build grow.level --from crash1.cue -o alone.cue
    local growth=$((($(wc -c <alone.bin) - $(wc -c <crash1.bin)) / 2352)) start
    seq 100000 | head -c $((200 * 2352)) >>crash1.bin
    printf '%s\n' 'TRACK 02 AUDIO' 'FLAGS DCP' 'INDEX 00 00:13:00' 'INDEX 01 00:15:00' >>crash1.cue
    # KDAT.DAT becomes the record of that track.
    poke_sector crash1.bin 804 98 '\x65\x04\0\0\0\0\x04\x65'
    poke_sector crash1.bin 804 144 '\x45'
    expect 0 build grow.level --from crash1.cue -o mod.cue --patch mod.xdelta
    holds "$out" "the later tracks move"
    start=$((975 + growth))
    same_sectors 975 200 "$start"
    equal "$(wc -c <mod.bin)" $(((start + 200) * 2352))
    equal "$(number_at mod.bin 804 98)" $((start + 150))
    holds mod.cue "    FLAGS DCP"
    holds mod.cue "$(printf 'INDEX 00 00:%02d:%02d' $((start / 75)) $((start % 75)))"
    holds mod.cue "$(printf 'INDEX 01 00:%02d:%02d' $((start / 75 + 2)) $((start % 75)))"
    xdelta3 -d -c -s crash1.bin mod.xdelta | cmp - mod.bin
}

test_tracks_in_files_of_their_own_are_copied() {
    copy_disc
    write_grow_recipe
    seq 100000 | head -c $((160 * 2352)) >"music 2.bin"
    printf '%s\n' 'FILE "music 2.bin" BINARY' '  TRACK 02 AUDIO' '    INDEX 00 00:00:00' \
        '    INDEX 01 00:02:00' >>crash1.cue
    expect 0 build grow.level --from crash1.cue -o mod.cue
    cmp "music 2.bin" "mod (Track 2).bin"
    equal "$(cat mod.cue)" "$(sed 's/crash1/mod/; s/music 2/mod (Track 2)/' crash1.cue | tr -d '\r')"
    expect 0 check mod.cue
    echo cut >>"music 2.bin"
    expect 1 list crash1.cue
    holds "$err" "music 2.bin: error: this image is cut short"
}

# refuses_form FILE CAUSE CURE: named by itself, and by a cue sheet.
refuses_form() {
    local source
    printf '%s\n' "FILE \"${1%.ecm}\" BINARY" 'TRACK 01 MODE2/2352' 'INDEX 01 00:00:00' >sheet.cue
    for source in "$1" sheet.cue; do
        expect 1 build empty.level --from "$source" -o out/mod.cue
        holds "$err" "$2"
        holds "$err" "$3"
        absent out
    done
}

test_other_forms_are_refused_with_the_cure() {
    : >empty.level
    printf 'MComprHD' >a.chd
    printf 'ECM\0' >a.bin.ecm
    printf '\0PBP' >EBOOT.PBP
    head -c 40960 /dev/zero >a.iso
    poke a.iso 32768 '\1CD001\1'
    head -c 40960 /dev/zero | tee a.mdf >b.bin
    poke a.mdf 0 '\0\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\0'
    poke a.mdf $((16 * 2448 + 24)) '\1CD001\1'
    poke b.bin $((16 * 2336 + 8)) '\1CD001\1'
    refuses_form a.mdf 2448 BIN/CUE
    refuses_form b.bin 2336 BIN/CUE
    refuses_form a.chd CHD "chdman extractcd"
    refuses_form a.bin.ecm ECM unecm
    refuses_form EBOOT.PBP PBP BIN/CUE
    refuses_form a.iso 2048 BIN/CUE
}

test_the_source_is_never_written() {
    local name
    copy_disc
    write_grow_recipe
    cp crash1.bin before
    mv crash1.cue other.cue
    expect 1 build grow.level --from other.cue -o crash1.cue
    expect 1 build grow.level --from other.cue -o other.cue
    expect 1 build grow.level --from other.cue -o new/../crash1.cue
    expect 1 build grow.level --from other.cue -o CRASH1.cue
    expect 1 build grow.level --from other.cue --patch grow.level
    expect 2 build grow.level --from other.cue -o mod.cue --patch mod.bin
    for name in mod.bin mod.IMG mod.iso; do
        expect 2 build grow.level --from other.cue -o "$name"
        holds "$err" "use 'mod.cue'"
    done
    echo '#remove [NoneT]' >>grow.level
    expect 1 build grow.level --from other.cue -o out/mod.cue --patch out/mod.xdelta
    cmp before crash1.bin
    equal "$(LC_ALL=C ls -A)" "$(printf '%s\n' CoinT.nschunk before coin.spr crash1.bin grow.level other.cue)"
}

test_a_renamed_pair_does_not_come_to_name_the_mod() {
    copy_disc
    write_grow_recipe
    mv crash1.bin old.bin
    mv crash1.cue old.cue
    expect 1 build grow.level --from old.cue -o crash1.cue
    absent crash1.bin
    expect 0 build grow.level --from old.cue -o elsewhere/crash1.cue
}

test_a_modded_disc_is_a_source_too() {
    copy_disc
    write_grow_recipe
    write_paint_recipe
    expect 0 build grow.level --from crash1.cue -o first/crash1.cue
    mv first/* .
    expect 0 build grow.level --from crash1.cue -o again.cue
    cmp crash1.bin again.bin
    builds_as_a_folder paint.level
    equal "$(wc -c <mod.bin)" "$(wc -c <crash1.bin)"
}

test_every_run_gives_the_same_bytes() {
    local run
    copy_disc
    write_paint_recipe
    cp -r "$SOURCE_DIR"/examples/{art,treasure.spr} .
    printf '%s\n' '#script "treasure.spr"' '#load [TresC]' '#load [TresT]' >>paint.level
    for run in 1 2 3 4 5; do
        expect 0 build paint.level --from crash1.cue -o "$run/mod.cue" --patch "$run/mod.xdelta"
        diff -r 1 "$run"
    done
}

test_a_dry_run_lays_the_disc_out_and_writes_nothing() {
    copy_disc
    write_grow_recipe
    expect 0 build grow.level --from crash1.cue -o out/mod.cue --patch out/mod.xdelta --dry-run
    holds "$out" "3 levels moved on the disc"
    lacks "$out" CRC
    expect 0 build grow.level --from crash1.cue --patch out/mod.xdelta --rebuild-prelude --dry-run
    holds "$err" "[patch-prelude]"
    copy_level crash1 folder
    expect 1 build grow.level --from folder -o out/mod.cue --dry-run
    absent out
}

test_the_boot_file_sets_the_region() {
    copy_disc
    printf '%s\n' '#ifreg "pal"' '#remove [FruiC]' '#endif' >pal.level
    expect 0 build pal.level --from crash1.cue --dry-run
    holds "$out" "0 of 4 levels"
    poke_sector crash1.bin 23 14 SCES
    expect 0 build pal.level --from crash1.cue --dry-run
    holds "$out" "2 of 4 levels"
    expect 0 build pal.level --from crash1.cue --dry-run -r ntsc-j
    holds "$out" "0 of 4 levels"
    printf '%s\n' '#ifreg "pal"' '#sprite A [WillT]' '#tex 0x808080 0 3 0 16 0 100 16 16' '#endif' >a.spr
    expect 0 list a.spr --against crash1.cue -l 9
    holds "$out" "1 animation"
}

test_unpack_writes_the_levels_and_nothing_else() {
    copy_disc
    expect 0 unpack crash1.cue -o all
    equal "$(cd all && echo */*)" "$(echo S0/S000000{4,9,C}.NS{D,F} S1/S0000012.NS{D,F})"
    equal "$(echo all/*)" "all/S0 all/S1"
    cmp <(sectors crash1.bin 63 1 | tail -c +25 | head -c 2048) <(head -c 2048 all/S0/S0000009.NSF)
    expect 0 unpack crash1.cue -l i -o one
    equal "$(echo one/*/*)" "one/S1/S0000012.NSD one/S1/S0000012.NSF"
    expect 0 unpack all -l 9 -o entries
    [[ -f entries/FruiC.nsentry ]]
}

test_check_and_list_take_every_level_or_one() {
    local source
    copy_disc
    expect 0 unpack crash1.cue -o folder
    echo attributes >folder/S0/._S0000009.NSF
    for source in crash1.cue folder; do
        expect 0 check "$source"
        holds "$out" "$source/S0/S0000004.NSF: skipped: prototype format"
        equal "$(grep -c ': ok' "$out")" 3
        expect 0 check "$source" -l c
        equal "$(cut -d: -f1 "$out")" "$source/S0/S000000C.NSF"
        expect 0 list "$source"
        holds "$out" "$source/S1/S0000012.NSF: 6 chunks"
        expect 0 list "$source" --entry FruiC
        equal "$(grep -c '14 frames$' "$out")" 2
        expect 0 list "$source" --json
        holds "$out" '"path": "S0/S000000C.NSF"'
        expect 0 list "$source" -l 9 --json
        cmp "$out" <(crashspr list folder/S0/S0000009.NSF --json)
        expect 0 decompile "$source" -l 9 --entry FruiC -o fruit.spr
        holds fruit.spr "[WillT]"
        expect 0 preview "$source" -l i -o preview
        holds preview/index.html S0000012.NSF
    done
    expect 1 list crash1.cue --entry NoneC
    poke_sector crash1.bin 330 0 damage
    poke_sector crash1.bin 70 0 damage
    expect 1 check crash1.cue
    holds "$err" "crash1.cue/S0/S0000009.NSF"
    holds "$out" "S0000009.NSF: 1 error"
    holds "$out" "S0000012.NSF: ok"
}

test_a_single_level_is_a_source_too() {
    copy_level crash1 one
    write_grow_recipe
    expect 0 build grow.level --from one/S0000009.NSF -o mod
    expect 0 list mod/S0000009.NSF
    holds "$out" CoinT
    expect 1 build grow.level --from one/S0000009.NSF -o one
}

run_tests
