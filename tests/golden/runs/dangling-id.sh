# shellcheck shell=bash
mkdir from
cp "$LEVELS"/populated-crash2/*.NS? from
echo '#delete 150' >a.level
expect 0 build a.level --from from -o to
