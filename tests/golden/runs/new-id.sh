# shellcheck shell=bash
mkdir from
cp "$LEVELS"/populated-crash1/*.NS? from
printf '#object a [LampC] 0 at -6600 0 6800 id %s\n' 4 304 303 9 9 >a.level
expect 1 build a.level --from from -o to
