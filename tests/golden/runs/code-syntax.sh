# shellcheck shell=bash
cat >a.gooc <<'EOF'
#gool CaseC 40 3
stat Idle { }
sub A() { if (x = 1) { } }
sub B() { if (x) y = 0 }
sub C() { x++ }
sub D() { var state }
sub E() { x = [Wk1V] }
sub F() { parent.x = 2mm }
sub G() { x = 2mm }
sub H { }
state I { stateflag 1.0 }
state J { tran { } }
#spawn ONLY
#module Other
state K { code () {
state L { code () { x = "text" } }
EOF
expect 1 check --code a.gooc
