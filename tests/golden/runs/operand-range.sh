# shellcheck shell=bash
cat >a.gooc <<'EOF'
#gool CaseC 40 3
state Idle { code () { playframe(0, 3s)  playanim(2.0, 0)  playanim(0, 600.0) } }
EOF
expect 1 check --code a.gooc
