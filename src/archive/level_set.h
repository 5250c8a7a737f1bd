/* The levels of a folder or a disc, or a single level, as one list. */
#ifndef CRASHSPR_ARCHIVE_LEVEL_SET_H
#define CRASHSPR_ARCHIVE_LEVEL_SET_H

#include "archive/level.h"
#include "io/disc.h"
#include "lexer/settings.h"

typedef enum { SET_LEVEL, SET_FOLDER, SET_DISC } SetKind;

typedef struct {
    /* Within the folder or disc, as "S0/S0000009.NSF"; a single level's file name. */
    const char *name;
    /* For messages. */
    const char *path;
    /* Of the NSF. */
    uint64_t size;
    /* It has the format of the 1996 prototypes, and cannot be opened. */
    bool is_prototype;
    /* For #iflev and -l; 0 if the NSD does not tell. */
    char character;
    /* Zeroed if it cannot be read. */
    Nsd nsd;
    /* On a disc. The second is NULL if it is missing. */
    const DiscFile *nsf_file, *nsd_file;
} SetLevel;

/* These go by the NSD alone, which cannot tell Crash 2 from Crash 3. */
bool set_level_is_crash1(const SetLevel *member);
bool set_level_has(const SetLevel *member, Eid eid);

typedef struct {
    SetKind kind;
    const char *path;
    /* By name, in byte order. There is at least one. */
    ARRAY_OF(SetLevel) levels;
    /* What a disc's boot file says, as -r spells it, or NULL. */
    const char *region;
    /* NULL for the other kinds. */
    Disc *disc;
} LevelSet;

/* Whether the name ends in .NSF or .NSD. */
bool is_level_file(const char *path);

/* Lists the levels without opening them. NULL after an error. */
LevelSet *level_set_open(Run *run, const char *path);
/* Accepts NULL. Levels that were opened stay usable. */
void level_set_close(LevelSet *set);

/* Leaves only the level of this character in the list. Having none, or several, is an error. */
bool level_set_keep(Run *run, LevelSet *set, char character);

/* As level_open(). Threads may call it side by side, each with a run of its own. */
Level *level_set_read(Run *run, const LevelSet *set, const SetLevel *member, GameChoice *game);

/* `run` is the level's own, and is absorbed after the call, so keep nothing that lies in its
 * arena. `level` is NULL for a prototype, and after the error that kept it from being read. */
typedef void LevelVisitor(void *context, Run *run, const SetLevel *member, const Level *level);

/* Visits the levels in order, with one in memory at a time. */
void level_set_walk(Run *run, const LevelSet *set, GameChoice game, LevelVisitor *visit,
                    void *context);

/* Opens a level, or the one of -l in a folder or on a disc. It settles the game, and a disc gives
 * the region unless -r did. */
Level *level_pick(Run *run, const char *path, ScriptSettings *settings);

#endif
