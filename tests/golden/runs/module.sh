# shellcheck shell=bash
cat >a.gooc <<'EOF'
#gool CaseC 40 3
#purge 9
#module [Mod1C]
sub Far() { }
#module default
state Idle { code () { Far() } }
EOF
expect 1 check --code a.gooc
