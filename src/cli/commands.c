#include "cli/commands.h"

#define MANY SIZE_MAX

const Command commands[] = {
    {"check", FOR_CHECK, false, command_check, 1, MANY, "FILE...",
     "Validate scripts, entries, pages and levels.", "coin.spr --against S0000009.NSF"},
    {"compile", FOR_COMPILE, true, command_compile, 1, 1, "SCRIPT -o OUT",
     "Turn a script into an entry, an animation item, JSON or another script.",
     "coin.spr -o CoinC.nsentry"},
    {"decompile", FOR_DECOMPILE, true, command_decompile, 1, 1, "FILE -o OUT",
     "Turn an entry, or one in a level, back into a script.",
     "S0000009.NSF --entry FruiC -o fruit.spr --art fruit"},
    {"pack", FOR_PACK, false, command_pack, 1, MANY, "LEVEL INPUT... (-o OUT.NSF | --in-place)",
     "Add or replace scripts, entries and pages in a level.",
     "S0000009.NSF coin.spr --load CoinC --load CoinT -o mod/S0000009.NSF"},
    {"unpack", FOR_UNPACK, true, command_unpack, 1, 1, "LEVEL -o DIR",
     "Write each entry and page of a level to a file of its own.", "S0000009.NSF -o entries"},
    {"list", FOR_LIST, false, command_list, 1, 1, "FILE",
     "Show chunks, entries, free space and animations.", "S0000009.NSF --json"},
    {"preview", FOR_PREVIEW, true, command_preview, 1, 1, "FILE -o DIR",
     "Draw a script, entry or level as a web page.", "coin.spr -o preview"},
    {"reskin", FOR_RESKIN, false, command_reskin, 4, 4,
     "LEVEL ENTRY NUMBER ART (-o OUT.NSF | --in-place)",
     "Repaint an animation without changing its records.",
     "S0000009.NSF FruiC 0 coin.png -o mod/S0000009.NSF"},
    {"build", FOR_BUILD, false, command_build, 1, 1, "RECIPE --from DIR -o DIR",
     "Apply a recipe to every level under a folder.", "mod.level --from disc -o modded"},
    {"play", FOR_PLAY, false, command_play, 2, 2, "SCRIPT ANIMATOR",
     "Run an animator and print what it shows at each tick.",
     "hero.spr HERO --ticks 60 --events walk.events"},
    {0},
};
