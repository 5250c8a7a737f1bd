# shellcheck shell=bash disable=SC2154 # run.sh sets $top and $result

bench_colour() {
    local picture colours
    command -v pngquant >/dev/null || { echo "Install pngquant to compare colours." && return; }
    colour make pictures
    printf '%-16s %7s %8s %8s %8s %8s\n' picture colours "our dB" pngquant "our ms" pngquant
    for picture in pictures/*.png ${BENCH_IMAGES:+"$BENCH_IMAGES"/*.png}; do
        for colours in 16 256; do
            measure 5 '' colour reduce "$colours" "$picture" ours.png , \
                pngquant --force --nofs --output theirs.png "$colours" "$picture"
            printf '%-16s %7s %8s %8s %8s %8s\n' "${picture##*/}" "$colours" \
                "$(colour psnr "$picture" ours.png)" "$(colour psnr "$picture" theirs.png)" \
                "${result[0]}" "${result[2]}"
        done
    done
}
