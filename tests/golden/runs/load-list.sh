# shellcheck shell=bash
cp "$LEVELS"/crash1/*.NS? "$SOURCE_DIR/examples/art/coin.png" .
echo '#gool ManyC 40 3' >a.spr
loads=(--load ManyC)
for page in New{1..8}T; do
    echo "#sprite $page [$page] #image \"coin.png\" size 32 32" >>a.spr
    loads+=(--load "$page:a0_9Z")
done
expect 1 pack S0000009.NSF a.spr "${loads[@]}" -o new.NSF
copy_level crash2 unsorted
# The first two names of a load row trade places.
poke unsorted/S000001E.NSF 132188 '\x7b\xcf\x07\x14\xc9\x43\x03\x2a'
expect 1 check unsorted/S000001E.NSF
