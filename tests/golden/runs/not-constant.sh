# shellcheck shell=bash
cat >a.gooc <<'EOF'
#gool CaseC 40 3
state Idle { code () { playframe(0, speed)  playanim(x, 0)  sendevent(EventHit, var0) } }
EOF
expect 1 check --code a.gooc
