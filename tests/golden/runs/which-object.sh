# shellcheck shell=bash
mkdir from
cp "$LEVELS"/populated-crash1/*.NS? from
printf '%s\n' '#delete 7' '#move 42 by 0 4 0' '#delete 42' \
    '#object lamp [LampC] 0 at -6601 0 6847 id 9' '#move 9 by 0 4 0' >a.level
expect 1 build a.level --from from -o to
cp "$LEVELS"/populated-crash2/*.NS? from
echo '#change 250 args 1' >b.level
expect 1 build b.level --from from -o to
