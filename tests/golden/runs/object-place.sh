# shellcheck shell=bash
mkdir from
cp "$LEVELS"/populated-crash1/*.NS? from
cat >a.level <<'END'
#object a [LampC] 0 at 0 0 0
#object b [LampC] 0 at 0 0 8388608
#object c [LampC] 0 at 0 0 900000 in [b0_cZ]
#object d [LampC] 0 at 0 0 0 in [b9_cZ]
#object e [LampD] 0 at -6600 0 6800
#move 42 by 0 9000 0
END
expect 1 build a.level --from from -o to
