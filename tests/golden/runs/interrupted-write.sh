# shellcheck shell=bash
copy_level crash1 in
cp in/S0000009.NSF in/S0000009.NSF.crashspr-old
expect 0 list in/S0000009.NSF
expect 1 pack in/S0000009.NSF --rebuild-prelude --in-place
