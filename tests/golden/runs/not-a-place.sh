# shellcheck shell=bash
cat >a.gooc <<'EOF'
#gool CaseC 40 3
expr TOP = 2m
inline sub Clear(what) { what = 0 }
state Idle { code () { TOP = 0  Clear(x)  x = &HEALTH  y = var0->y } }
EOF
expect 1 check --code a.gooc
