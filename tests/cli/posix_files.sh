#!/usr/bin/env bash
# Pipes, symbolic links, and names that make treats specially.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/levels.sh
source "$(dirname "$0")/../support/levels.sh"

make_two_levels() {
    copy_level crash1 disc
    cp "$LEVELS"/crash2/*.NS[FD] disc
}

test_a_piped_recipe_reaches_every_level() {
    make_two_levels
    echo '#load [Prg1C]' >m.level
    expect 0 build m.level --from disc -o want
    holds "$out" "2 of 2 levels"
    expect 0 build <(cat m.level) --from disc -o piped
    diff -r want piped
    mkfifo fifo.level
    timeout 10 cp m.level fifo.level &
    CRASHSPR_RUNNER='' timeout 10 "$CRASHSPR" build fifo.level --from disc -o fifo
    diff -r want fifo
}

test_a_fifo_is_read_once_under_two_names() {
    mkfifo a.spr
    timeout 10 sh -c 'echo "#anim A [00005] 10" >a.spr' &
    timeout 10 "$CRASHSPR" check a.spr ./a.spr a.spr >"$out"
    equal "$(grep -c "ok: 1 animation" "$out")" 3
}

test_the_kind_of_a_pipe_is_known_by_its_content() {
    make_coin
    copy_level crash1 in
    expect 0 compile coin.spr -o CoinC.nsentry
    expect 0 check <(cat CoinC.nsentry)
    holds "$out" "1 animation"
    expect 0 pack "$level" CoinC.nsentry CoinT.nschunk -o want/a.NSF
    expect 0 pack "$level" <(cat CoinC.nsentry) <(cat CoinT.nschunk) -o piped/a.NSF
    diff -r want piped
    expect 0 pack --new coin.spr CoinT.nschunk -o want/b.NSF
    expect 0 pack --new <(cat coin.spr) <(cat CoinT.nschunk) -o piped/b.NSF
    diff -r want piped
}

test_a_level_that_is_replaced_between_its_two_files_is_refused() {
    copy_level crash1 in
    mv in/S0000009.NSD index
    mkfifo in/S0000009.NSD
    crashspr check "$level" 2>"$err" &
    exec 3>in/S0000009.NSD
    cp "$level" new
    mv new "$level"
    cat index >&3
    exec 3>&-
    status=0
    wait $! || status=$?
    equal "$status" 1
    holds "$err" "changed while it was being read"
}

test_a_path_that_leads_through_a_file_has_its_own_cure() {
    touch crash.cue
    expect 1 list crash.cue/S0/S0000009.NSF
    holds "$err" "part of that path is a file"
}

test_an_endless_input_meets_the_limit() {
    expect 1 check /dev/zero
    holds "$err" "[limit]"
}

test_a_link_is_followed_to_a_file_that_does_not_exist_yet() {
    make_coin
    mkdir real
    ln -s ../last.bin real/middle.bin
    ln -s real/middle.bin link.bin
    expect 0 compile coin.spr -o link.bin
    expect 0 compile coin.spr -o want.bin
    cmp last.bin want.bin
    [[ -L link.bin && -L real/middle.bin ]]
    rm last.bin
    expect 1 compile coin.spr -o link.bin -MF last.bin
    holds "$err" "two outputs"
    absent last.bin
    ln -s far/away folder
    expect 0 compile coin.spr -o folder/a.bin
    cmp far/away/a.bin want.bin
}

test_a_name_that_leaves_no_room_for_the_temporary_one_is_refused() {
    make_coin
    expect 0 compile coin.spr -o "$(printf '%0215d' 0).bin"
    expect 1 compile coin.spr -o "new/$(printf '%0250d' 0).bin"
    holds "$err" "choose a shorter name"
    absent new
}

test_a_circle_of_links_is_refused() {
    make_coin
    ln -s a.bin b.bin
    ln -s b.bin a.bin
    expect 1 compile coin.spr -o a.bin
    holds "$err" "make the link lead to a file"
    [[ -L a.bin ]]
}

test_a_link_is_no_way_into_an_input() {
    copy_level crash1 disc
    echo '#load [Prg1C]' >m.level
    mkdir mod
    ln -s ../m.level mod/S0000009.NSD
    expect 1 build m.level --from disc -o mod
    holds "$err" "also an input"
    equal "$(cat m.level)" '#load [Prg1C]'
    ln -s disc/new dangling
    expect 1 build m.level --from disc -o dangling
    holds "$err" "source folder"
}

test_a_file_that_is_read_late_is_an_input_too() {
    copy_level crash1 disc
    for n in 1 2 3 4 5 6; do
        mkdir -p "disc/$n" "mod/$n"
        cp disc/*.NS[FD] "disc/$n"
    done
    mkdir disc/z
    cp "$LEVELS"/crash2/*.NS[FD] disc/z
    printf '%s\n' '#load [Prg1C]' '#ifver 2' '#include "late.level"' '#endif' >m.level
    echo '// precious' >late.level
    ln -s ../../late.level mod/1/S0000009.NSD
    expect 1 build m.level --from disc -o mod
    holds "$err" "also an input"
    equal "$(cat late.level)" '// precious'
}

test_concurrent_compiles_share_a_page() {
    printf '%s\n' '#sprite A [CoinT]' '#image "coin.png" size 32 32' >coin.spr
    cp "$SOURCE_DIR/examples/art/coin.png" .
    pids=()
    for n in {1..24}; do
        crashspr compile coin.spr -o "obj/$n.bin" &
        pids+=($!)
    done
    for pid in "${pids[@]}"; do
        wait "$pid"
    done
    expect 0 check obj/CoinT.nschunk
    equal "$(find obj -type f | wc -l)" 25
}

test_a_hangup_that_nohup_switched_off_stays_off() {
    mkfifo a.spr
    nohup "$CRASHSPR" compile a.spr -o a.bin >/dev/null &
    exec 3>a.spr
    kill -HUP $!
    echo '#anim A [00005] 10' >&3
    exec 3>&-
    wait $!
    [[ -s a.bin ]]
}

question() {
    local status=0
    MAKEFLAGS='' make -q || status=$?
    echo "$status"
}

test_make_reads_every_name_in_a_dependency_file() {
    local name
    printf '%s\n' 'o.bin:' $'\t@true' 'include o.d' >Makefile
    # shellcheck disable=SC2016
    for name in 'a b' 'a#b' 'a$b' '$(a)b' 'a:b' 'a;b' 'a|b' 'a=b' 'a%b' '%' 'a*b' 'a?b' 'a[x]b' \
        'a (1).spr' 'a&' 'a~' 'a := b; c: %d'; do
        echo "#include \"$name\"" >main.spr
        echo '#anim A [00005] 10' >"$name"
        touch -d '1 hour ago' -- main.spr "$name"
        expect 0 compile main.spr -o o.bin -MF o.d -MP
        touch -d '1 minute ago' o.bin
        touch axb
        equal "$name: $(question)" "$name: 0"
        touch -- "$name"
        equal "$name newer: $(question)" "$name newer: 1"
        rm -- "$name" axb
        equal "$name gone: $(question)" "$name gone: 1"
    done
}

test_a_target_with_a_percent_sign_is_no_pattern() {
    echo '#anim A [00005] 10' >a.spr
    expect 0 compile a.spr -o '100%.bin' -MF o.d
    equal "$(cat o.d)" '100\%.bin: a.spr'
}

test_names_that_make_cannot_take_are_refused() {
    local name
    # shellcheck disable=SC1003
    for name in $'a\nb' $'a\tb' 'a ' 'a(b)' '~' 'a\' 'a\ b'; do
        echo '#anim A [00005] 10' >"$name"
        expect 1 compile "$name" -o o.bin -MF o.d
        holds "$err" "[dependency-name]"
        absent o.bin
        absent o.d
    done
}

test_a_pipe_is_no_prerequisite() {
    expect 0 compile <(echo '#anim A [00005] 10') -o o.bin -MF o.d
    equal "$(cat o.d)" "o.bin:"
}

test_a_pipe_cannot_be_watched() {
    status=0
    timeout 10 "$CRASHSPR" check <(echo '#anim A [00005] 10') --watch 2>"$err" || status=$?
    equal "$status" 1
    holds "$err" "[watch]"
}

run_tests
