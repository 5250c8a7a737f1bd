# shellcheck shell=bash disable=SC2154 # run.sh sets $top and $result

# make_sprite_level PATH: 250 chunks, with 30 programs of 24 sprites of 8 frames on its pages.
make_sprite_level() {
    make_level 248 base/S000001E.NSF
    crashspr list base/S000001E.NSF | sed -n 's/.*: texture, page //p' |
        awk '{ page[pages++] = $1 } END {
            for (p = 0; p < 30; p++) {
                file = sprintf("sprites-%02d.spr", p)
                printf "#gool Sp%02dC %d 5\n", p, 31 + p >file
                for (s = 0; s < 24; s++) {
                    printf "#sprite SPRITE_%d [%s]\n", s, page[p % pages] >file
                    for (f = 0; f < 8; f++)
                        printf "#tex 0x808080 0 3 %d %d %d %d 32 32\n", s % 4 * 256 + f * 32,
                            8 + int(s / 4) % 3 * 32, 1 + s % 15, int(s / 15) >file
                }
            }
        }'
    crashspr pack base/S000001E.NSF sprites-*.spr -Wno-not-loaded -o "$1" >/dev/null
}

bench_preview() {
    local preview=(preview sprites/S000001E.NSF -o out)
    make_sprite_level sprites/S000001E.NSF
    measure 5 'rm -rf out' "${OLD_CRASHSPR:-crashspr}" "${preview[@]}" , crashspr "${preview[@]}"
    versus "preview 250 chunks, 5760 frames" "${OLD_CRASHSPR:+the older }crashspr" 1
}
