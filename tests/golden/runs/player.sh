# shellcheck shell=bash
mkdir from
cp "$LEVELS"/populated-crash1/*.NS? from
echo '#delete 1' >a.level
expect 0 build a.level --from from -o to
echo '#move 1 to -6618 -85 -7117' >b.level
expect 0 build b.level --from from -o to
echo '#move 1 by 400 0 0' >c.level
mkdir later
cp "$LEVELS"/populated-crash2/*.NS? later
expect 0 build c.level --from later -o to
echo '#change 1 to [LampC] 0' >d.level
expect 0 build d.level --from later -o to
echo '#object twin [HeroC] 0 at -5000 0 1000' >e.level
expect 0 build e.level --from later -o to
