# shellcheck shell=bash
cp "$LEVELS"/crash1/*.NS? .
flags=()
for id in {40..62}; do
    printf '#gool Bg%dC %d 3 #raw R "%0130000d"\n' "$id" "$id" 0 >"$id.spr"
    flags+=("$id.spr" --load "Bg${id}C:a0_9Z")
done
expect 0 pack S0000009.NSF "${flags[@]}" -o new.NSF
