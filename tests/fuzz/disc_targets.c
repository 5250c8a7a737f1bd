#include "fuzz/shared.h"

const FuzzTarget disc_targets[] = {{0}};
