# shellcheck shell=bash disable=SC2154 # tap.sh sets $out and $err
# Helpers for tests of object code. GAME chooses the game, and is 1 unless set.

# write_code DECLARATIONS BODY: a.gooc, with the declarations on line 2 and the body on line 3.
write_code() {
    printf '#gool CaseC 40 3\n%s\nstate S { code () { %s } }\n' "$1" "$2" >a.gooc
}

# instructions_are DECLARATIONS BODY INSTRUCTIONS: all instructions but the last return, as the
# listing words them, divided by semicolons.
instructions_are() {
    write_code "$1" "$2"
    expect 0 list --code -g "${GAME:-1}" a.gooc
    equal "$(tr -d '\r' <"$out" | sed -n 's/^ *[0-9]\+  [0-9A-F]\{8\}  //p' | paste -sd ';' | sed 's/;/; /g')" \
        "$(tr -s ' \n' ' ' <<<"${3:+$3; }return" | sed 's/^ //; s/ $//')"
}

# words_are DECLARATIONS BODY WORDS: the same in hexadecimal.
words_are() {
    write_code "$1" "$2"
    expect 0 list --code -g "${GAME:-1}" a.gooc
    equal "$(sed -n 's/^ *[0-9]\+  \([0-9A-F]\{8\}\)  .*/\1/p' "$out" | sed '$d' | paste -sd ' ')" "$3"
}

# is_refused CHECK LINE DECLARATIONS BODY: the first error is that check's, and nothing is written.
is_refused() {
    write_code "$3" "$4"
    expect 1 compile -g "${GAME:-1}" a.gooc -o refused.nsentry
    equal "$(tr -d '\r' <"$err" | sed -n 's/^a.gooc:\([0-9]*\):[0-9]*: error: .* \[\(.*\)\]$/\2 \1/p' | head -1)" "$1 $2"
    absent refused.nsentry
}

# repeat COUNT FORMAT: the format with each number from 1, and with the one before it for a second %d.
repeat() {
    awk -v count="$1" -v format="$2" 'BEGIN { for (i = 1; i <= count; i++) printf format, i, i - 1, i - 1 }'
}
