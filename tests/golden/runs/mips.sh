# shellcheck shell=bash
cat >a.gooc <<'EOF'
#gool CaseC 40 3
state Idle { code () { mips { x = 0 } } }
EOF
expect 0 check --code -g 2 a.gooc
