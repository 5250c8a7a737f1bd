#!/bin/sh
# From drawn art to coins that can be collected on the stage. Run it from any folder: it writes to
# out/ there. CRASHSPR names the program, unless that is on the PATH.
set -eu
examples=$(dirname "$0")

show() {
    echo "\$ crashspr $*"
    "${CRASHSPR:-crashspr}" "$@"
}

show build "$examples/coins.level" --from "$examples/stage" -o out/stage
show check out/stage/S000000C.NSF
show list out/stage/S000000C.NSF --objects
show preview out/stage/S000000C.NSF -o out/preview
