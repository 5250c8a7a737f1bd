# shellcheck shell=bash disable=SC2154 # run.sh sets $top and $result

# states_script COUNT: that many states, each with a loop, an inline call and blocks of its own.
states_script() {
    awk -v count="$1" 'BEGIN {
        print "#gool ManyC 60 3\nvar Count\ninline sub Turn(by) { roty = degseek(roty, troty, spd(by)) }"
        for (s = 0; s < count; s++) {
            printf "state S%d {\n    code () { do (var i = 0) { playframe(i) } while ({ i += 1.0 }; i < %d.0) }\n", s, 1 + s % 200
            printf "    trans { Turn(90deg)  changestateif(S%d, Count > 2.0) }\n}\n", (s + 1) % count
        }
    }'
}

# Copies the scripts, mends their includes for this system, and writes builds.txt from build.bat.
prepare_goocdump() {
    local script from="$GOOCDUMP/Crash 1"
    mkdir dump
    cp "$from/goolstdlib.gooc" .
    for script in "$from"/NTSC-J/*.gooc; do
        sed 's|\.\.\\\\GOOL_||; s|\.\.\\\\|../|' "$script" >"dump/${script##*/}"
    done
    tr -d '\r' <"$from/NTSC-J/build.bat" | awk '$1 == "gooc" {
        region = "ntsc-u"; level = "0"
        for (i = 2; i < NF; i++) {
            if ($i == "-r") region = $(i + 1)
            if ($i == "-l") level = $(i + 1)
        }
        print region, level, $(NF - 1)
    }' >builds.txt
    for script in dump/*.gooc; do
        crashspr compile -r ntsc-j "$script" -o "${script%%.*}.gooh" >/dev/null 2>&1
    done
}

bench_code() {
    local region level script count=0
    states_script 80 >few.gooc
    states_script 800 >many.gooc
    grows "80 states" crashspr check --code few.gooc , crashspr check --code -Wno-state-shape many.gooc
    [[ ${GOOC:-} && ${GOOCDUMP:-} ]] || { echo "Set GOOC and GOOCDUMP to compare code with gooc." && return; }
    prepare_goocdump
    while read -r region level script; do
        count=$((count + 1))
        echo "\"\$GOOC\" -c 1 -r $region -l $level -e ../out/%s.nsentry $script ../out/$count.nsentry" >&3
        echo "crashspr compile -c 1 -r $region -l $level $script -o ../out/$count.nsentry" >&4
    done <builds.txt 3>theirs.sh 4>ours.sh
    measure 5 'rm -rf out; mkdir out' sh -c 'cd dump && sh -e ../theirs.sh 2>/dev/null' , \
        sh -c 'cd dump && sh -e ../ours.sh 2>/dev/null'
    versus "$count goocdump builds" "gooc" 1
}
