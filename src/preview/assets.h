/* The page's style sheet and scripts, which the build takes from the files beside this one. */
#ifndef CRASHSPR_PREVIEW_ASSETS_H
#define CRASHSPR_PREVIEW_ASSETS_H

extern const char asset_page_css[];
extern const char asset_player_js[];
extern const char asset_level_map_js[];
extern const char asset_follow_js[];

#endif
