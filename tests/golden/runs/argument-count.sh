# shellcheck shell=bash
cat >a.gooc <<'EOF'
#gool CaseC 40 3
sub Move(dx, dz) { }
inline sub Stop() { }
state Idle { code () { Move(1m)  Stop(1)  moveto2d(vec) } }
EOF
expect 1 check --code a.gooc
