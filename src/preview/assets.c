#include "preview/assets.h"

const char asset_page_css[] = {
#include "preview/page.css.inc"
};

const char asset_player_js[] = {
#include "preview/player.js.inc"
};

const char asset_level_map_js[] = {
#include "preview/level_map.js.inc"
};

const char asset_follow_js[] = {
#include "preview/follow.js.inc"
};
