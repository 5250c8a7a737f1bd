# shellcheck shell=bash disable=SC2154 # run.sh sets $top and $result

# picture_level PAGES FOLDER: a level with 96 sprites in each page of noise, all with their own
# palettes. The pages and programs are P00aT and P00aC to P09aT, then P00bT, and so on.
picture_level() {
    local n name eid files=() letters=abcdef
    for ((n = 0; n < $1; n++)); do
        name=P0$((n % 10))${letters:n/10:1}
        eid=$((((51 << 24 | n % 10 << 12 | (10 + n / 10) << 6 | 55) << 1) | 1))
        {
            printf '%b' "$(printf '\\x%02x' 52 18 1 0 $((eid & 255)) $((eid >> 8 & 255)) \
                $((eid >> 16 & 255)) $((eid >> 24)) 5 0 0 0 0 0 0 0)"
            head -c 65520 /dev/urandom
        } >"${name}T.nschunk"
        awk -v name="$name" -v id="$n" 'BEGIN {
            printf "#gool %sC %d 3\n", name, id
            for (s = 0; s < 96; s++)
                printf "#sprite S%d [%sT] #tex 0x808080 0 3 %d %d %d %d 32 32\n",
                    s, name, s % 32 * 32, 8 + int(s / 32) * 32, s % 16, 1 + int(s / 16)
        }' >"$name.spr"
        files+=("${name}T.nschunk" "$name.spr")
    done
    crashspr pack --new "${files[@]}" -o "$2/S0000009.NSF" -Wno-not-loaded >/dev/null
}

# repainted_pack LEVEL FOLDER: its pack, in which each file has the picture of the one before it.
repainted_pack() {
    local file last
    crashspr export "$1" -o "$2" >/dev/null
    last=$2/last.png
    cp "$(find "$2/sprites" -type f | sort | tail -n 1)" "$last"
    for file in "$2"/sprites/*; do
        mv "$file" "$2/next.png"
        mv "$last" "$file"
        mv "$2/next.png" "$last"
    done
}

bench_pages() {
    local n
    picture_level 4 few_pictures
    picture_level 40 many_pictures
    grows "384 pictures, exported" crashspr export few_pictures -o out , \
        crashspr export many_pictures -o out
    repainted_pack few_pictures few_pack
    repainted_pack many_pictures many_pack
    grows "384 pictures, put back" crashspr build few_pack/textures.level --from few_pictures -o out , \
        crashspr build many_pack/textures.level --from many_pictures -o out

    for ((n = 0; n < 600; n++)); do
        cp "$top/examples/art/berry.png" "skin$n.png"
        printf '#reskin [P0%daC] %d "skin%d.png" frames %d %d\n' $((n / 96)) $((n % 96)) "$n" \
            $((n % 14)) $((n % 14))
    done >skins.level
    measure 3 'rm -rf out' bash -c \
        'ulimit -v 262144 && exec crashspr build skins.level --from many_pictures -o out 2>/dev/null'
    printf '%-34s %8s ms %4s MB   within 256 MB of address space\n' "600 #reskin lines" "${result[@]:0:2}"
    rm -rf out {few,many}_{pictures,pack} skin*.png P0*
}
