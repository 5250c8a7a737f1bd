#include "fuzz/shared.h"

const FuzzTarget code_targets[] = {{0}};
