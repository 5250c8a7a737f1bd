/* A code tree as gooc source. It knows the nodes that animators and behaviours are made of. */
#ifndef CRASHSPR_ANIMATOR_CODE_PRINT_H
#define CRASHSPR_ANIMATOR_CODE_PRINT_H

#include "base/buffer.h"
#include "parser/code_tree.h"

void code_print(Buffer *out, const CodeTree *tree);

#endif
