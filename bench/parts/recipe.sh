# shellcheck shell=bash disable=SC2154 # run.sh sets $top and $result

bench_recipe() {
    make_disc disc 40 cp
    measure 7 'rm -rf out; sync' cp -r disc out , \
        crashspr build "$top/examples/mod.level" --from disc -o out
    versus "build over 40 such levels" "cp -r" 1
    rm -rf disc out
}
