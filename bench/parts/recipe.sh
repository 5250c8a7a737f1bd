# shellcheck shell=bash disable=SC2154 # run.sh sets $top and $result

bench_recipe() {
    copy_recipe
    make_disc disc 40 cp
    measure 7 'rm -rf out; sync' cp -r disc out , \
        crashspr build mod.level --from disc -o out
    versus "build over 40 such levels" "cp -r" 1
    rm -rf disc out

    local i
    make_level 2000 large/S0/S000001E.NSF
    for i in 1 2 3; do
        cp -rl large/S0 "large/S$i"
    done
    printf '%s\n' '#script "treasure.spr"' '#load [TresT]' >large.level
    measure 3 'rm -rf out; sync' cp -r large out , \
        bash -c 'ulimit -v 524288 && exec crashspr build large.level --from large -o out'
    versus "4 levels of 128 MB, in 512 MB" "cp -r" 1
    rm -rf large out
}
