# shellcheck shell=bash
mkdir from
cp "$LEVELS"/populated-crash1/*.NS? from
echo '#delete 246' >a.level
expect 0 build a.level --from from -o to
mkdir later
cp "$LEVELS"/populated-crash2/*.NS? later
echo '#object nitro [CratC] 18 at 6207 -73 1541' >b.level
expect 0 build b.level --from later -o to
