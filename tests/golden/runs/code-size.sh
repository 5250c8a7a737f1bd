# shellcheck shell=bash
cat >a.gooc <<'EOF'
#gool CaseC 40 3
inline sub Eight() { nop() nop() nop() nop() nop() nop() nop() nop() }
inline sub Many() { Eight() Eight() Eight() Eight() Eight() Eight() Eight() Eight() }
state Idle { code () { while (x) { Many() Many() Many() Many() Many() Many() Many() Many() } } }
EOF
expect 1 check --code a.gooc
