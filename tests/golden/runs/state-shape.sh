# shellcheck shell=bash
cat >a.gooc <<'EOF'
#gool CaseC 40 3
state Idle { event (e) { } }
EOF
expect 0 check --code a.gooc
