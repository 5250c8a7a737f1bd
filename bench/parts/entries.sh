# shellcheck shell=bash disable=SC2154 # run.sh sets $top and $result

# removals FOLDER: a --remove for each of its entries, one word a line.
removals() {
    local file
    for file in "$1"/*.nsentry; do
        file=${file##*/}
        printf -- '--remove\n%s\n' "${file%.*}"
    done
}

# object_recipe COUNT: that many objects, spread over the row of zones in populated-crash2.
object_recipe() {
    awk -v count="$1" 'BEGIN {
        for (i = 0; i < count; i++)
            printf "#object moth [MothC] 0 at %d 0 %d\n", -6400 + int(i * 19000 / count), 400 + i % 7 * 200
    }'
}

# grow_entries GAME
grow_entries() {
    local base few many quiet=(-Wno-not-loaded -Wno-unlisted-page)
    base=$(echo "$top/tests/data/levels/populated-crash$1"/*.NSF)
    rm -rf few many
    make-entries "$base" 800 few
    make-entries "$base" 8000 many
    grows "800 entries, new, Crash $1" crashspr pack --new few/* -o out/a.NSF , \
        crashspr pack --new many/* -o out/a.NSF
    grows "800 entries, added, Crash $1" crashspr pack "$base" few/* "${quiet[@]}" -o out/a.NSF , \
        crashspr pack "$base" many/* "${quiet[@]}" -o out/a.NSF
    crashspr pack "$base" few/* "${quiet[@]}" -o few.NSF >/dev/null
    crashspr pack "$base" many/* "${quiet[@]}" -o many.NSF >/dev/null
    mapfile -t few < <(removals few)
    mapfile -t many < <(removals many)
    grows "800 entries, removed, Crash $1" crashspr pack few.NSF "${few[@]}" -o out/a.NSF , \
        crashspr pack many.NSF "${many[@]}" -o out/a.NSF
}

bench_entries() {
    local from=(--from "$top/tests/data/levels/populated-crash2" -o out -Wno-object-room)
    grow_entries 1
    grow_entries 2
    object_recipe 90 >few.level
    object_recipe 900 >many.level
    grows "90 objects" crashspr build few.level "${from[@]}" , crashspr build many.level "${from[@]}"
}
