/* The load lists of a Crash 2 or 3 camera path, which are two properties of an entity item. */
#ifndef CRASHSPR_ARCHIVE_CAMERA_H
#define CRASHSPR_ARCHIVE_CAMERA_H

#include "archive/words.h"
#include "base/bytes.h"
#include "model/eid.h"

typedef struct {
    unsigned point;
    WordList eids;
} LoadRow;

typedef ARRAY_OF(LoadRow) LoadRows;

typedef struct {
    /* Its item's number in the zone. */
    size_t item;
    unsigned last_point;
    LoadRows acquired, released;
    bool is_edited;
} CameraPath;

/* Returns what is wrong, or NULL. */
const char *camera_parse(Arena *arena, Bytes item, CameraPath *path);
/* A copy of the item that `path` was read from, with its lists as they now are. Its 16-bit fields
 * are sound whenever the result fits a chunk. */
Bytes camera_write(Arena *arena, Bytes item, const CameraPath *path);

bool camera_acquires(const CameraPath *path, Eid eid);
/* Returns whether the name was in a list. */
bool camera_unlist(CameraPath *path, Eid eid);

/* Gives a name's place in the level's index, which is the order within a row. */
typedef size_t (*RankOf)(const void *context, Eid eid);
/* Makes the path hold `eid` from its first point to its last. Returns whether that is a change. */
bool camera_hold(Arena *arena, CameraPath *path, Eid eid, RankOf rank_of, const void *context);

/* Whether an entity item, not a camera's, names this program. */
bool entity_has_program(Bytes item, uint32_t program_id);

#endif
