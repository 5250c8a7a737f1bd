#!/usr/bin/env bash
# Object lines in recipes, and list --objects. The messages are pinned in tests/golden/runs.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/levels.sh
source "$SOURCE_DIR/tests/support/levels.sh"

# builds STATUS LINE...: applies the lines to the folder "in". A sound result is listed in "after".
builds() {
    local status=$1
    shift
    printf '%s\n' "$@" >mod.level
    rm -rf mod
    expect "$status" build mod.level --from in -o mod
    if ((status)); then
        absent mod
    else
        # A level that is unchanged is not written.
        [[ -e mod/${level##*/} ]] || cp -r in/. mod
        crashspr check mod/*.NSF >checked 2>&1
        crashspr list mod/*.NSF --objects | sed 1d >after
    fi
}

# crash GAME: starts from that game's populated level, which is listed in "before".
crash() {
    copy_level "populated-crash$1" in
    crashspr list "$level" --objects | sed 1d >before
}

# The lines without their labels and comments.
bare() {
    sed -E '/^#object/!d; s/^#object ("[^"]*"|[a-z0-9]+) //; s| // .*||' "$@"
}

# zone_loads ZONE: what that zone of the result loads.
zone_loads() {
    crashspr list mod/*.NSF | sed -n "/^  $1  zone/,/^  [^ ]/p" | grep '^    ' >loads
}

test_a_listing_rebuilds_its_objects() {
    for game in 1 2 3; do
        crash "$game"
        mapfile -t lines < <(grep '^#object' before | grep -v 'the player\|scale of')
        mapfile -t deletions < <(printf '%s\n' "${lines[@]}" | sed -E 's/.* id ([0-9]+).*/#delete \1/; s/^#delete $//')
        builds 0 "${lines[@]}" "${deletions[@]}"
        equal "$(bare after | sort)" "$(bare before | sort)"
        lacks "$err" warning
    done
}

test_a_rebuilt_crash1_object_has_its_old_bytes() {
    crash 1
    builds 0 '#delete 42' "$(grep ' id 42\b' before)"
    holds "$out" unchanged
}

test_a_new_object_gets_a_zone_a_free_id_and_what_it_needs() {
    crash 1
    builds 0 '#object a [WalkC] 1 at -6601 -85 6847' '#object "b c" [LampC] 0 at -6600 -84 6849 id 5'
    holds after '[WalkC] 1 at -6601 -85 6847 in [b0_cZ] id 6'
    holds after '[LampC] 0 at -6601 -85 6851 in [b0_cZ] id 5'
    zone_loads b1_cZ
    holds loads Fx5cT
    lacks loads Sc2cT
}

test_loads_replaces_what_the_program_leads_to() {
    crash 2
    builds 0 '#object a [WalkC] 1 at -5000 0 1000 loads [WalpV] [Mx0pT]'
    zone_loads c0_pZ
    holds loads WalkC
    holds loads WalpV
    lacks loads WalpG
    builds 1 '#object a [WalkC] 1 at -5000 0 1000 loads [WalpX]'
    holds "$err" "did you mean Walp"
}

test_like_takes_the_level_as_it_was() {
    crash 2
    builds 0 '#delete 172' '#object a [LampC] 1 at -3977 -773 607 like 172 id 9' \
        '#object b [SignC] 1 at 9000 0 1000 like 29 id 10 args 7'
    holds after '[LampC] 1 at -3977 -773 607 in [c0_pZ] id 9 path -3905 -733 983 args -31232 58112 // also has 0x2C (name), 0x32, 0x2F0'
    equal "$(grep -c 'second id' after)" 1
    lacks after 'id 172'
}

test_a_move_shifts_the_path_and_may_change_the_zone() {
    crash 2
    builds 0 '#move 172 by 4800 0 101' '#move 224 to -5001 -873 1479'
    holds after 'at -177 -773 708 in [c1_pZ] id 172 path -105 -733 1084 args -31232 58112 // also has 0x2C (name), 0x32, 0x2F0'
    holds after 'at -5001 -873 1479 in [c0_pZ] id 224'
    lacks checked warning
}

test_an_object_outside_every_zone_can_be_nudged() {
    crash 1
    builds 0 '#object far [LampC] 0 at 7 7 99999 in [b0_cZ] id 9'
    rm -r in && mv mod in
    builds 0 '#move 9 by 400 0 0'
    holds after 'at 407 7 99999 in [b0_cZ] id 9'
}

test_the_nearest_camera_settles_a_shared_face() {
    crash 2
    builds 0 '#object a [LampC] 0 at 0 927 1000 id 9'
    holds after 'in [c1_pZ] id 9'
}

test_an_object_far_from_every_camera_is_still_drawn() {
    crash 2
    builds 0 '#object a [LampC] 0 at -4000 0 60000 in [c0_pZ]'
    lacks checked unseen
}

test_change_and_delete_take_every_object_of_a_program() {
    crash 1
    builds 0 '#change [SignC] to [LampC] 1 args 1 -2 flags 0x81' '#delete [MothC]' '#remove [MothC]' '#remove [SignC]'
    equal "$(grep -c '\[LampC\] 1 .* args 1 -2 0 flags 0x81' after)" 4
    equal "$(grep -o ' id [0-9]*' after)" "$(grep -v MothC before | grep -o ' id [0-9]*')"
}

test_a_level_without_such_objects_is_skipped() {
    crash 1
    mkdir in/other
    cp "$LEVELS"/crash1/*.NS? in/other
    builds 0 '#delete [KiteC]'
    holds "$out" 'no object of KiteC to delete'
    builds 1 '#delete [Hud_C]'
    holds "$err" 'has an object of Hud_C'
}

test_ids_need_one_level_id_not_one_file() {
    crash 1
    mkdir in/copy
    cp in/*.NS? in/copy
    builds 0 '#delete 42'
    holds "$out" '2 of 2 levels'
}

test_victims_drop_a_deleted_object() {
    crash 2
    builds 0 '#delete 150'
    holds after '0x287 (victims)'
    builds 0 '#delete 150' '#delete 250'
    lacks after victims
}

# rewires COUNT LINE...: the lines leave the switch, or the one that they add, that many victims.
rewires() {
    printf '%s\n' "${@:2}" >mod.level
    expect 0 build mod.level --from in --dry-run
    equal "$(sed -n 's/^  rewire .* to \([0-9]*\) victim.*/\1/p' "$out")" "$1"
    lacks "$err" '[crates]'
}

test_a_switch_sets_off_the_nitro_crates_that_the_level_has_now() {
    crash 2
    rewires 3 '#object n [CratC] 18 at -5000 0 1000'
    rewires 3 '#change 224 to [CratC] 18'
    rewires 1 '#change 250 to [LampC] 0'
    rewires 2 '#object s [CratC] 24 at -5000 0 1000'
    rewires '' '#object a [LampC] 0 at -5000 0 1000' '#move 63 by 4 0 0'
    builds 0 '#delete 150' '#delete 250'
    rm -r in && mv mod in
    rewires 1 '#object n [CratC] 18 at -5000 0 1000'
}

test_a_stack_moves_to_another_zone_whatever_the_order_of_its_lines() {
    crash 1
    builds 0 '#move 246 by 0 0 4800' '#move 191 by 0 0 4800'
    equal "$(grep -o 'b1_cZ. id \(191\|246\)' after | tr '\n' ' ')" 'b1_cZ] id 191 b1_cZ] id 246 '
    lacks "$err" 'will not fall'
    crash 2
    builds 0 '#move 250 by -4800 0 0' '#move 150 by -4800 0 0'
    lacks "$err" 'will not fall'
}

test_a_stack_out_of_order_is_noted_and_the_cure_works() {
    crash 1
    builds 0 '#object top [CratC] 18 at -6131 715 -4825'
    lacks "$err" 'will not fall'
    builds 0 '#object base [CratC] 18 at -6131 -485 -4825 in [b2_cZ]'
    holds "$err" 'crate 191 stands on crate 5, but will not fall'
    crash 2
    builds 0 '#object top [CratC] 18 at 6207 -73 1541'
    holds "$err" 'crate 5 stands on crate 250, but will not fall'
    builds 0 '#delete 150' '#delete 250' '#object a [CratC] 18 at 6207 -873 1541 like 150 id 150' \
        '#object b [CratC] 18 at 6207 -473 1541 like 250 id 250' '#object top [CratC] 18 at 6207 -73 1541'
    equal "$(cat "$err")" ""
}

test_objects_are_found_by_their_programs_old_id() {
    crash 1
    expect 0 unpack "$level" -o parts
    poke parts/SignC.nsentry 44 '\x37'
    builds 0 '#entry "parts/SignC.nsentry"' '#delete [SignC]'
    lacks after SignC
    builds 0 '#entry "parts/SignC.nsentry"' '#change [SignC] to [SignC] 1'
    cmp before after
}

test_a_deleted_id_is_not_given_out_again_first() {
    crash 1
    builds 0 '#object a [LampC] 0 at -6601 0 6847'
    rm -r in && mv mod in
    builds 0 '#delete 5' '#object a [LampC] 0 at -6601 0 6847'
    holds after ' id 6'
    lacks after ' id 5 '
}

test_a_second_id_is_taken() {
    crash 2
    builds 1 "$(printf '#object a [LampC] 0 at %d 0 1000\n' $(seq -6400 19 12700))"
    holds "$err" 'every id from 5 to 1023 is taken'
    equal "$(grep -c 'every id' "$err")" $((1006 - (1019 - 20 - 1)))
}

test_a_zone_draws_256_entities_and_no_more() {
    crash 2
    builds 0 '#allow object-room' "$(printf '#object a%d [LampC] 0 at -5000 0 1000\n' {1..252})"
    builds 1 '#allow object-room' "$(printf '#object a%d [LampC] 0 at -5000 0 1000\n' {1..253})"
    holds "$err" 'mod.level:254:1: error: zone c0_pZ would have more than 256 entities'
}

test_a_zone_cannot_outgrow_a_chunk() {
    for game in 1 2; do
        crash "$game"
        builds 1 "#change [KiteC] path $(printf '0 0 %d ' {1..11000})"
        holds "$err" '[entry-size]'
    done
}

test_numbers_that_a_game_cannot_store_are_refused() {
    crash 1
    for options in 'args 1 2 3 4' 'args 32768' 'args -32769' 'flags 65536' 'flags -1' 'to [LampC] 256'; do
        builds 1 "#change 42 $options"
        holds "$err" '[range]'
    done
    builds 0 '#change 42 args 32767 -32768 flags 65535'
    holds after 'id 42 args 32767 -32768 0 flags 0xFFFF'
    crash 2
    builds 1 '#change 79 flags 1'
    holds "$err" 'the objects of Crash 2 have no flags'
    builds 0 '#change 79 args 0xFFFFFFFF -2147483648'
    holds after 'id 79 args -1 -2147483648'
}

test_an_engine_fault_is_reported_on_the_line() {
    crash 1
    builds 1 '#object a [LampC] 200 at -6601 0 6847' '#object b [LampC] 0 at -6601 0 6847'
    holds "$err" 'mod.level:1:1: error'
    holds "$err" '[subtype]'
}

test_what_an_object_needs_cannot_be_removed() {
    crash 1
    builds 1 '#object a [KiteC] 1 at -6601 0 6847' '#delete [KiteC]' '#remove [KiteC]'
    holds "$err" '[in-use]'
}

test_a_miscounted_zone_stops_only_the_lines_for_its_own_objects() {
    crash 2
    expect 0 unpack "$level" -o parts
    # The entity count, in the header that follows the table of nine items.
    poke parts/c0_pZ.nsentry $((20 + 4 * 9 + 0x18C)) '\x03'
    expect 0 pack "$level" parts/c0_pZ.nsentry -Wno-entity-count --in-place
    echo '#delete 268' >mod.level
    expect 0 build mod.level --from in -o mod
    crashspr check mod/*.NSF 2>checked || true
    holds checked '[entity-count]'
    builds 1 '#delete 224'
    holds "$err" 'its header miscounts them'
}

test_a_move_by_nothing_draws_an_object_that_no_list_had() {
    crash 2
    expect 0 unpack "$level" -o parts
    builds 0 '#object a [LampC] 0 at 0 2000 1000 id 10'
    rm -r in && mv mod in
    # The only viewer gets its old draw lists back.
    expect 0 pack "$level" parts/c1_pZ.nsentry --in-place
    holds "$err" 'object 10 of zone cu_pZ'
    holds "$err" '[unseen]'
    builds 0 '#move 10 by 0 0 0'
    lacks checked unseen
}

test_a_zone_that_is_listed_twice_loads_for_both_slots() {
    crash 2
    expect 0 unpack "$level" -o parts
    # Slot 1 names c1_pZ as slot 2 does, and draws its object 268 from an earlier point.
    poke parts/c0_pZ.nsentry 464 '\xfb\xcc\x0f\x18'
    poke parts/c0_pZ.nsentry 1196 '\x01\x0c\x01\x00'
    poke parts/c0_pZ.nsentry 1236 '\x01\x0c\x01\x00'
    builds 0 '#entry "parts/c0_pZ.nsentry"' '#change 268 to [KiteC] 1'
    lacks checked unlisted-page
}

test_a_subtype_may_be_a_behaviours_name() {
    copy_level populated-crash1 in
    printf '%s\n' '#gool CoinC 62 4' '#sprite A [Wd4cT]' '#tex 0x808080 0 3 0 16 0 100 16 16' \
        '#sprite B [Wd4cT]' '#tex 0x808080 0 3 0 16 0 100 16 16' \
        '#behavior decoration A' '#behavior pickup B' '#behavior pickup A' >coin.spr
    builds 0 '#script "coin.spr"' '#object a [CoinC] B at -6601 0 6847'
    holds after '[CoinC] 1 at'
    lacks "$err" warning
    builds 1 '#script "coin.spr"' '#object a [CoinC] A at -6601 0 6847' '#object a [LampC] B at -6601 0 6847'
    holds "$err" "give the subtype's number: 0 or 2"
    holds "$err" 'no script of the recipe gives LampC a behaviour B'
}

test_a_dry_run_shows_each_object() {
    crash 1
    printf '%s\n' '#object lamp [LampC] 0 at -6600 0 6847' '#delete 42' >mod.level
    expect 0 build mod.level --from in --dry-run
    holds "$out" '  add      object 5, lamp, LampC 0 at -6601 -1 6847 in b0_cZ'
    holds "$out" '  delete   object 42, MothC 0 at -6132 1915 -357 in bu_cZ'
}

test_list_gives_objects_as_json_and_wants_a_level() {
    crash 2
    expect 0 list "$level" --objects --json
    holds <(tr -d ' \n' <"$out") '{"id":224,"name":"obj_lamp#224","zone":"c0_pZ","index":1,"program":"LampC",'
    holds before '// zone c0_pZ, from -6457 -1073 -161 to -1657 927 2239; sees c0_pZ c2_pZ c1_pZ'
    holds before 'id 1 // the player'
    expect 2 list "$level" --objects --entry LampC
    make_coin
    expect 2 list coin.spr --objects
}

test_list_names_types_and_loads() {
    copy_level crash1 in
    expect 0 list "$level"
    holds "$out" '  a1_9Z  zone        1112 bytes'
    holds "$out" '    loads Tx19T Tx09T and chunks 0 2 4'
    expect 0 list "$level" --json
    holds <(tr -d ' \n' <"$out") '"type_name":"zone","loads":{"names":["Tx19T","Tx09T"],"chunks":[0,2,4]}'
}

run_tests
