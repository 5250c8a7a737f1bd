#!/usr/bin/env bash
# Animators from the command line. The examples' traces are worked out from the tick rules.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"

examples=$SOURCE_DIR/examples/animators

# follows_its_trace SCRIPT EXAMPLE ANIMATOR FLAG...
follows_its_trace() {
    local trace=$examples/$2.trace
    expect 0 play "$1" "$3" --events "$examples/$2.events" --ticks $(($(wc -l <"$trace"))) "${@:4}"
    diff -u "$trace" "$out"
    equal "$(cat "$err")" ""
}

# small_script LINE...: writes a.spr, whose animator A has those lines after its first body.
small_script() {
    printf '%s\n' '#gool TestC 62 5' '#anim ART [Art_V] 10' '#animator A' '#input a' '#body B' \
        "$@" >a.spr
}

# tagged_script TAG LINE...: the dinosaur's art, with TAG in place of its WAVE tag's last fields.
tagged_script() {
    cp "$examples/dino.png" .
    sed "s/\"name\": \"WAVE\".*/$1}/" "$examples/dino.json" >dino.json
    printf '%s\n' '#sprite ART [DinoT]' '#image "dino.json"' '#animator A' '#body B' '#tags ART' \
        "${@:2}" >a.spr
}

frames_shown() {
    cut -d' ' -f5 "$out" | tr -d '\n'
}

test_the_examples_follow_their_traces() {
    follows_its_trace "$examples/platform.spr" platform HERO
    follows_its_trace "$examples/talker.spr" talker TALKER -g 2
}

test_conversion_to_spr_keeps_the_animator() {
    expect 0 compile "$examples/platform.spr" -o platform.spr
    follows_its_trace platform.spr platform HERO
    expect 0 compile "$examples/talker.spr" -o talker.spr
    follows_its_trace talker.spr talker TALKER
}

test_json_has_the_same_fields() {
    small_script '#state S ART 3 3 once T' '#state T hidden' '#layer 7'
    expect 0 play a.spr A --ticks 2 --json
    equal "$(cat "$out")" '[
  {"tick": 0, "body": "B", "state": "S", "animation": "ART", "frame": 3, "layer": 7},
  {"tick": 1, "body": "B", "state": "T", "animation": null, "frame": null, "layer": 7}
]'
}

test_a_run_outlasts_its_events_by_two_seconds() {
    small_script '#state S ART 0 1 loop'
    echo '100 a = 1' >a.events
    expect 0 play a.spr A --events a.events
    equal "$(tail -1 "$out")" "159 B S ART 1"
    echo '1000000 a = 1' >a.events
    expect 1 play a.spr A --events a.events
    holds "$err" "[limit]"
}

test_wrong_arguments_are_refused() {
    local ticks
    small_script '#state S ART 0 1 loop'
    for ticks in 0 -1 1000001 4294967297 5x ''; do
        expect 2 play a.spr A --ticks "$ticks"
    done
    expect 1 play a.spr Z
    holds "$err" "this script has A"
    expect 1 play a.spr A --events missing.events -o a.png
    absent a.png
    expect 1 play "$LEVELS"/crash1/*.NSF A
    holds "$err" "not a script"
}

test_tags_give_direction_repeats_and_waits() {
    # Frames 3, 4 and 5 last 67, 100 and 67 ms: 2, 3 and 2 ticks.
    echo '0 set go' >a.events
    tagged_script '"name": "2 go", "from": 3, "to": 5, "direction": "reverse"' '#action 0 go _2_go'
    expect 0 play a.spr A --events a.events --ticks 9
    equal "$(frames_shown)" 554443355
    tagged_script '"name": "GO", "from": 3, "to": 5, "direction": "pingpong_reverse", "repeat": "2"' \
        '#action 0 go GO'
    expect 0 play a.spr A --events a.events --ticks 13
    equal "$(frames_shown)" 5544433444550
    expect 0 compile a.spr -o b.spr
    holds b.spr '#state GO ART 3 5 wait 2 3 2 reverse pingpong times 2 once'
}

test_a_frame_too_long_for_the_engine_is_refused() {
    tagged_script '"name": "GO", "from": 3, "to": 5, "direction": "forward"'
    sed 's/"duration": 133/"duration": 2200/' dino.json >slow.json
    mv slow.json dino.json
    expect 1 check a.spr
    holds "$err" "[wait]"
    echo '#state STAND ART tag "STAND" wait 63' >>a.spr
    expect 0 check a.spr
}

test_states_from_tags_are_limited() {
    tagged_script '"name": "GO", "from": 3, "to": 5, "direction": "forward"'
    printf '#state S%s ART tag "GO"\n' {1..9996} >>a.spr
    expect 1 check a.spr
    holds "$err" "a.spr:10001:8: error: there can be at most 10000 states from tags"
}

test_a_run_becomes_an_animated_png() {
    local hex
    expect 0 play "$examples/platform.spr" HERO --ticks 10 -o run.png
    hex=$(hex_of run.png)
    # 16 by 16; three pictures; delays of 4, 4 and 2 thirtieths of a second.
    [[ $hex == *494844520000001000000010*6163544c00000003*0004001e*0004001e*0002001e* ]]
    expect 1 play "$examples/talker.spr" TALKER --ticks 1000000 -o long.png
    holds "$err" "[limit]"
    absent long.png
}

test_a_picture_needs_its_page() {
    expect 0 play "$examples/talker.spr" TALKER -o art.png
    expect 0 compile "$examples/talker.spr" -o talker.spr
    expect 0 play talker.spr TALKER -o blank.png
    holds "$err" "[missing-page]"
    expect 0 play talker.spr TALKER -o page.png --against TalkT.nschunk
    cmp art.png page.png
    [[ $(hex_of art.png) != "$(hex_of blank.png)" ]]
}

test_gooc_source_has_the_code_and_the_same_animations() {
    local game
    for game in 1 2; do
        expect 0 compile -g "$game" "$examples/talker.spr" -o talker.gooc
        holds talker.gooc 'var TALKER_talking'
        holds talker.gooc 'sub TALKER_Set(action) {'
        holds talker.gooc '#spawn TALKER_SPAWN TALKER_Run'
        lacks talker.gooc '#include'
        expect 0 compile -g "$game" talker.gooc -o from-gooc.bin
        expect 0 compile -g "$game" "$examples/talker.spr" -o from-spr.bin
        cmp from-gooc.bin from-spr.bin
    done
}

test_only_a_named_script_gets_an_object() {
    small_script '#state S ART 0 1 loop'
    sed 1d a.spr >bare.spr
    expect 0 compile bare.spr -o bare.gooc
    holds bare.gooc 'sub A_Tick() {'
    lacks bare.gooc '#spawn'
}

test_an_entry_has_the_code_that_the_source_has() {
    local example
    for example in platform talker; do
        expect 0 compile "$examples/$example.spr" -o direct.nsentry
        expect 0 compile "$examples/$example.spr" -o printed.gooc
        expect 0 compile printed.gooc -o printed.nsentry -Werror
        cmp direct.nsentry printed.nsentry
    done
}

test_an_animator_is_packed_again_without_a_warning() {
    expect 0 pack "$examples/../stage/S000000C.NSF" "$examples/talker.spr" --load TalkC \
        --load TalkT -o one/S000000C.NSF -Werror
    expect 0 pack one/S000000C.NSF "$examples/talker.spr" -o two/S000000C.NSF -Werror
    cmp one/S000000C.NSF two/S000000C.NSF
}

test_gooc_names_never_collide() {
    small_script '#state S ART 0 1 loop' '#input Set ART' '#anim A_ART [Art_V] 1'
    expect 0 compile a.spr -o a.gooc
    holds a.gooc 'var A_Set_2'
    holds a.gooc 'var A_ART_2'
    small_script '#state S HEALTH 0 0 hold' '#anim HEALTH [Art_V] 1'
    expect 1 compile a.spr -o b.gooc
    holds "$err" "'HEALTH' has a meaning of its own in gooc"
    expect 0 compile a.spr -o a.nsentry
}

test_code_that_outgrows_an_entry_is_refused() {
    local i
    small_script
    for ((i = 0; i < 1100; i++)); do
        echo "#state S$i ART 1 3 once S$(((i + 1) % 1100))"
    done >>a.spr
    expect 0 check a.spr
    expect 1 compile a.spr -o a.gooc
    holds "$err" "[code-size]"
    small_script '#state S ART 0 1 loop'
    for ((i = 0; i < 1100; i++)); do
        echo "#action $i x$i S"
    done >>a.spr
    expect 1 compile a.spr -o a.gooc
    holds "$err" "more than 1024 constants"
}

run_tests
