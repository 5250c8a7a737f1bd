# shellcheck shell=bash
cat >a.gooc <<'EOF'
#gool CaseC 40 3
inline sub Spread(count) { x = 1m / count  y = z / count }
state Idle { code () { Spread(0) } }
EOF
expect 1 check --code a.gooc
