#include "diag/encoding.h"
