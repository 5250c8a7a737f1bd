# shellcheck shell=bash
cp "$SOURCE_DIR/examples/art/coin.png" .
frame() {
    printf '"%s.aseprite": {"frame": {"x": 0, "y": 0, "w": 8, "h": 8}}' "$1"
}
tag() {
    printf '{"name": "%s", "from": %d, "to": %d}' "$@"
}
sheet() {
    printf '{"frames": {%s, %s, %s}, "meta": {"image": "coin.png", "frameTags": [%s]}}' \
        "$(frame "$2")" "$(frame "$3")" "$(frame "$4")" "$5" >"$1.json"
}
sheet gap 'a 0' 'a 1' 'a 3' "$(tag pop 1 3)"
sheet files 'a 0' 'a 1' 'b 0' "$(tag rest 0 0)"
sheet twice 'a 0' 'a 1' 'a 2' "$(tag blink 0 0), $(tag blink 1 2)"
sheet layers 'a (body) 0' 'a (hat) 0' 'a (hat) 1' "$(tag walk 0 1)"
cat >a.spr <<'END'
#sprite A [PageT]
#image "gap.json" tag "pop"
#image "gap.json"
#image "files.json" tag "rest"
#image "twice.json" tag "blink"
#image "layers.json" tag "walk"
END
expect 1 check a.spr
