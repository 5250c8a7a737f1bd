# shellcheck shell=bash
mkdir from
cp "$SOURCE_DIR"/examples/stage/S000000C.NS? from
printf '#object t%s [TrchC] 0 at 11600 2700 21000\n' {1..83} >a.level
expect 0 build a.level --from from -o to
