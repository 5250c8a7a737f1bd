#!/usr/bin/env bash
# Behaviours from the command line, and the demo.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"

examples=$SOURCE_DIR/examples
stage=$examples/stage/S000000C.NSF

# coin_script LINE...: writes a.spr, with the sprite COIN and those lines.
coin_script() {
    cp -f "$examples/art/coin.png" .
    printf '%s\n' '#gool CoinC 62 4' '#sprite COIN [CoinT]' '#image "coin.png" size 32 32' \
        "$@" >a.spr
}

test_the_demo_runs_from_a_copy_of_the_examples() {
    cp -r "$examples" "my examples"
    chmod -R u+w .
    printf '#!/usr/bin/env bash\nexec %q "$@"\n' "$CRASHSPR" >runner
    [[ ! ${CRASHSPR_RUNNER:-} ]] || sed -i "s|^exec|exec $CRASHSPR_RUNNER|" runner
    chmod +x runner
    CRASHSPR=./runner sh "my examples/demo.sh" >log 2>messages
    equal "$(cat messages)" ""
    equal "$(grep -c '^#object.*\[CoinC\] 0 at' log)" 6
    [[ -s out/preview/index.html ]]
}

test_each_line_is_a_subtype() {
    coin_script '#animator TURN' '#body B' '#state S COIN 0 5 loop' '#animator SPARE' '#body B' \
        '#state S COIN 0 0 hold' '#behavior pickup COIN' '#behaviour decoration TURN'
    expect 0 compile a.spr -o a.gooc
    equal "$(grep '^#spawn' a.gooc | cut -d' ' -f2 | xargs)" "COIN_SPAWN TURN_SPAWN SPARE_SPAWN"
}

test_the_printed_source_gives_the_same_entry() {
    local game
    coin_script '#allow unconfirmed' '#behavior pickup COIN gives 3' '#behavior pickup TURN' \
        '#animator TURN' '#body B' '#state S COIN 0 5 pingpong'
    for game in 1 2; do
        expect 0 compile -g "$game" a.spr -o direct.nsentry
        expect 0 compile -g "$game" a.spr -o a.gooc
        expect 0 compile -g "$game" a.gooc -o printed.nsentry
        # The animations may differ: source for gooc cannot turn a texture.
        [[ $game == 2 ]] || cmp direct.nsentry printed.nsentry
        diff <(crashspr list -g "$game" direct.nsentry --code | tail -n +2) \
            <(crashspr list -g "$game" printed.nsentry --code | tail -n +2)
    done
}

test_conversion_to_spr_keeps_the_behaviours() {
    coin_script '#behavior pickup COIN gives 3 wait 2 scale 80' '#behavior decoration COIN'
    expect 0 compile a.spr -o b.spr
    expect 0 compile a.spr -o a.nsentry
    expect 0 compile b.spr -o b.nsentry
    cmp a.nsentry b.nsentry
}

test_new_art_replaces_the_whole_entry() {
    coin_script '#behavior pickup COIN'
    expect 0 pack "$stage" a.spr --load CoinC --load CoinT -o one/S000000C.NSF -Werror
    sed -i 's/size 32 32/size 32 32 frames 0 2/' a.spr
    expect 0 pack one/S000000C.NSF a.spr -o two/S000000C.NSF -Werror
    expect 0 unpack two/S000000C.NSF -o parts
    expect 0 list parts/CoinC.nsentry --code
    holds "$out" "2.0"
    lacks "$out" "5.0"
}

test_a_behaviour_can_take_the_place_of_other_code() {
    coin_script '#behavior decoration COIN'
    sed -i 's/CoinC 62 4/TrchC 22 5/' a.spr
    expect 0 pack "$stage" a.spr --load CoinT -o one/S000000C.NSF
    holds "$err" "[replaces-code]"
    expect 0 pack one/S000000C.NSF a.spr -o two/S000000C.NSF -Werror
    cmp one/S000000C.NSF two/S000000C.NSF
}

test_written_code_beside_a_behaviour_is_not_replaced_without_a_warning() {
    coin_script '#behavior pickup COIN'
    printf '%s\n' '#include "a.spr"' '#spawn OWN Idle' \
        'state Idle { code() { do { playframe(0) } while (1) } }' >mixed.gooc
    expect 0 pack "$stage" a.spr --load CoinC --load CoinT -o S000000C.NSF
    expect 0 pack S000000C.NSF mixed.gooc --code -o one/S000000C.NSF -Werror
    expect 0 pack one/S000000C.NSF mixed.gooc --code -o two/S000000C.NSF -Werror
    expect 0 pack one/S000000C.NSF a.spr -o three/S000000C.NSF
    holds "$err" "[replaces-code]"
}

test_numbers_are_taken_up_to_their_limits() {
    local words
    for words in 'scale 1' 'scale 3551' 'wait 1' 'wait 63' 'gives 0' 'gives 100'; do
        coin_script "#behavior pickup COIN $words"
        expect 0 compile a.spr -o a.nsentry -Werror
    done
    for words in 'scale 0' 'scale 3552' 'scale 10001' 'wait 0' 'wait 64' 'gives -1' 'gives 101'; do
        coin_script "#behavior pickup COIN $words"
        expect 1 check a.spr
    done
}

test_behaviours_are_limited() {
    coin_script
    printf '#behavior pickup COIN gives %s\n' {1..100} {1..27} >>a.spr
    expect 0 compile a.spr -o a.nsentry
    echo '#behavior pickup COIN' >>a.spr
    expect 1 check a.spr
    holds "$err" "[limit]"
}

run_tests
