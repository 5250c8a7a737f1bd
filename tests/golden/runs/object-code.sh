# shellcheck shell=bash
expect 0 decompile "$LEVELS/crash1/S0000009.NSF" --entry Prg1C -o a.gooc
printf '%s\n' '#allow page-header clut-overlap' 'var Count' >>a.gooc
expect 0 check a.gooc
expect 0 compile a.gooc -o a.bin
expect 0 pack "$LEVELS/crash1/S0000009.NSF" a.gooc -o S0000009.NSF
