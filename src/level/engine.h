/* What the engine needs of a level: finds what crashes it and what never appears. */
#ifndef CRASHSPR_LEVEL_ENGINE_H
#define CRASHSPR_LEVEL_ENGINE_H

#include "level/load_peak.h"

typedef struct {
    CheckId check;
    Severity severity;
    /* Where it is; 0 for the level as a whole. */
    Eid zone;
    bool has_object;
    uint32_t id;
    /* The program or other entry that has a part in it, or 0. */
    Eid entry;
    /* For a limit that is passed, how much there is. */
    size_t amount;
    /* What is wrong. After the words that name an object, if there is one. */
    const char *text;
    const char *cure;
} Finding;

typedef ARRAY_OF(Finding) FindingList;

/* A level as it was read, or as an edit will leave it. */
typedef struct {
    Game game;
    const Nsd *nsd;
    EntryList entries;
    const ChunkMap *chunk_map;
} EngineView;

EngineView engine_view_of_level(Arena *arena, const Level *level);
FindingList engine_find(Arena *arena, const EngineView *view);
/* Those of `after` that `before` did not have. An object's fault stays its own when it moves. */
FindingList engine_new_findings(Arena *arena, const FindingList *before, const FindingList *after);

/* Reports them, each at the span that `blame` gives for it. Objects with the same fault share a
 * message. */
typedef Span (*Blame)(const void *context, const Finding *finding);
void engine_report(Diag *diag, const FindingList *findings, Blame blame, const void *context);

/* Finds and reports the faults of a level. */
FindingList engine_check_level(Run *run, const Level *level);

#endif
