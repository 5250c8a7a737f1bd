# shellcheck shell=bash
cat >a.gooc <<'EOF'
#gool CaseC 40 3
state Idle { code () { break  once { x = 0 }  rand(3) } }
EOF
expect 1 check --code a.gooc
