# shellcheck shell=bash
cat >a.gooc <<'EOF'
#gool CaseC 40 3
var Height
expr TOP = Hieght + 1m
inline sub Rise(step) { y = seek(y, TOP, step) }
inline sub Float() { Rise(2.0) }
state Idle {
    code () { var count  Float()  x = cuont  playfram()  changestate(Idel)  Later()  y = LATE }
}
inline sub Later() { }
expr LATE = 1
event EventHti => state Idle
EOF
expect 1 check --code a.gooc
