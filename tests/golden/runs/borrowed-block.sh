# shellcheck shell=bash
cat >a.gooc <<'EOF'
#gool CaseC 40 3
state Idle { code => state Idle }
state Walk { code () { } trans => state Idle }
EOF
expect 1 check --code a.gooc
