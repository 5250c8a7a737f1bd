/* A texture pack's web page: every picture, with its users. */
#ifndef CRASHSPR_PREVIEW_PACK_INDEX_H
#define CRASHSPR_PREVIEW_PACK_INDEX_H

#include "level/texture_pack.h"

/* `title` names what the pack was exported from. */
Bytes pack_index(Arena *arena, const TexturePack *pack, const char *title);

#endif
