# shellcheck shell=bash
mkdir from
cp "$LEVELS"/populated-crash1/*.NS? from
echo '#delete 246' >a.level
expect 0 build a.level --from from -o to
mkdir later
cp "$LEVELS"/populated-crash2/*.NS? later
echo '#object nitro [CratC] 18 at 6207 -73 1541' >b.level
expect 0 build b.level --from later -o to
# The switch gets back a list that lacks one of the nitro crates.
expect 0 unpack later/*.NSF -o parts
echo '#object nitro [CratC] 18 at -5000 0 1000' >c.level
expect 0 build c.level --from later -o more
expect 0 pack more/*.NSF parts/c3_pZ.nsentry --in-place
expect 0 build c.level --from more -o to
