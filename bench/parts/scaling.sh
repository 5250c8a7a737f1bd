# shellcheck shell=bash disable=SC2154 # run.sh sets $top and $result

# art_script COUNT: that many sprites of 14 frames, each converted anew, six to a page.
art_script() {
    local i
    for ((i = 0; i < $1; i++)); do
        cp "$top/examples/art/berry.png" "berry$i.png"
        printf '#sprite A%d [A%03dT] #image "berry%d.png" size 32 32 bits 4\n' "$i" $((i / 6)) "$i"
    done
}

bench_scaling() {
    local i few=() many=()
    make_script
    for ((i = 0; i < 100; i++)); do
        many+=(full.gooc)
    done
    few=("${many[@]:0:10}")
    grows "10 full scripts" crashspr check "${few[@]}" , crashspr check "${many[@]}"
    art_script 12 >few.spr
    art_script 120 >many.spr
    grows "168 frames of art" crashspr check few.spr , crashspr check many.spr
    make_level 250 small/S000001E.NSF
    make_level 2500 large/S000001E.NSF
    grows "250 chunks, checked" crashspr check small/S000001E.NSF , crashspr check large/S000001E.NSF
    grows "250 chunks, packed" crashspr pack small/S000001E.NSF "$top/examples/berry.spr" -o out/a.NSF , \
        crashspr pack large/S000001E.NSF "$top/examples/berry.spr" -o out/a.NSF
    copy_recipe
    make_disc forty 40 ln
    make_disc hundreds 400 ln
    grows "40 levels, as a dry run" crashspr build mod.level --from forty --dry-run , \
        crashspr build mod.level --from hundreds --dry-run
}
