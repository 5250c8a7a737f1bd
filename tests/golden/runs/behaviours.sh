# shellcheck shell=bash
cp "$SOURCE_DIR"/examples/{art/coin.png,stage/S000000C.NS?,animators/dino.*} .
printf '%s\n' '#gool TrchC 22 5' '#sprite HALF [CoinT]' '#image "coin.png" size 16 32' >a.spr
expect 0 check a.spr
echo '#behavior decoration HALF' >>a.spr
expect 0 pack S000000C.NSF a.spr --load CoinT -o new.NSF
printf '%s\n' '#sprite DINO [DinoT]' '#image "dino.json"' '#behavior decoration DINO' >b.spr
expect 1 compile b.spr -o c.spr
