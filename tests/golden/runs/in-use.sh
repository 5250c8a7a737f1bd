# shellcheck shell=bash
cp "$LEVELS"/crash2/*.NS? .
expect 1 pack S000001E.NSF --remove Tx0uT -o new.NSF
