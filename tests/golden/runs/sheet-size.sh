# shellcheck shell=bash
cp "$SOURCE_DIR/examples/art/coin.png" .
echo '{"frames": [{"frame": {"x": 0, "y": 0, "w": 8, "h": 8}}], "meta": {"size": {"w": 8, "h": 8}}}' >coin.json
echo '#sprite A [PageT] #image "coin.json"' >a.spr
expect 0 check a.spr
