# shellcheck shell=bash
cat >a.gooc <<'EOF'
#gool CaseC 40 3
state Idle { code () { x = y - z + 1.0  x = (y - z) + 1.0  x = y + z - 1.0  x = y ? 1 : z ? 2 : 3 } }
EOF
expect 0 check --code a.gooc
