/* The report's style sheet. */
#ifndef CRASHSPR_PREVIEW_STYLE_H
#define CRASHSPR_PREVIEW_STYLE_H

#include "base/buffer.h"

void style_write(Buffer *html);

#endif
