/* The inside of a LevelEdit, for the files that carry out its steps. */
#ifndef CRASHSPR_LEVEL_DRAFT_H
#define CRASHSPR_LEVEL_DRAFT_H

#include "base/map.h"
#include "level/edit.h"
#include "level/load_peak.h"

typedef enum { FROM_LEVEL, FROM_FILE, FROM_SCRIPT, FROM_PAINT } Origin;

typedef struct DraftZone DraftZone;
typedef struct LoadRequest LoadRequest;

/* A zone that must have a member's chunk, wherever that will be. */
typedef struct {
    DraftZone *zone;
    /* The request that asked for it, or NULL. */
    LoadRequest *request;
} Need;

typedef struct {
    uint32_t id;
    Span line;
} ObjectBlame;

/* An entry or page. A page is held as an entry of ENTRY_TYPE_PAGE without items. */
typedef struct {
    Entry entry;
    bool is_page;
    Origin origin;
    bool is_removed;
    /* As the level has it; empty and NO_CHUNK for something new. */
    Entry old;
    int old_chunk;
    /* NO_CHUNK while it waits for a place. */
    int chunk;
    bool is_moved;
    /* Its place in the new index. */
    size_t rank;
    /* The request that concerns it; zeroed if there is none. */
    Span where;
    /* For a zone: whether object lines changed it, and those that touched its own objects. */
    bool has_object_edits;
    ARRAY_OF(ObjectBlame) object_lines;
    /* If it is a zone whose lists can be read. */
    DraftZone *zone;
    /* Complete for a member that waits for a place. A zone may be there twice. */
    ARRAY_OF(Need) needs;
} Member;

typedef ARRAY_OF(Member *) MemberList;

typedef struct {
    unsigned type;
    /* By rank. */
    MemberList members;
    /* At least this many bytes are taken; exactly so many unless the chunk pads its entries. */
    size_t used;
    /* NO_CHUNK for a new one. */
    int old_number;
    /* Crash 1: how many zones list it. */
    size_t zone_count;
} DraftChunk;

struct DraftZone {
    Member *member;
    Zone zone;
    bool is_edited;
    LoadPeak before;
    /* The last object line that made it load more; zeroed if there is none. */
    Span object_line;
    /* Crash 2 and 3: zone_loaded_names(), while members wait for a place. */
    WordList names;
    /* The member for whose place it was last counted. */
    const Member *counted_for;
};

struct LoadRequest {
    Eid eid;
    /* Empty for every zone. */
    WordList zones;
    Span where;
    size_t zones_changed;
};

/* What an object has a zone load. */
typedef struct {
    Member *zone;
    /* Crash 2 and 3. */
    size_t path;
    Stretch stretch;
    WordList names;
    /* The object's zone, which a draw list needs loaded. */
    const Member *home;
    Span where;
} ObjectLoad;

typedef enum { PRELUDE_NONE, PRELUDE_KEPT, PRELUDE_DROPPED, PRELUDE_REBUILT } PreludeFate;

struct LevelEdit {
    Run *run;
    Arena *arena;
    const Level *level;
    /* The run's errors before this edit. */
    size_t earlier_errors;
    /* The level's by ascending EID, then the new ones as they came. The removed are included. */
    MemberList members;
    /* Their numbers by EID. */
    Map numbers;
    ARRAY_OF(LoadRequest) loads;
    ARRAY_OF(const Script *) scripts;
    /* The programs that were put, by id. The level's own are in its map. */
    Member **put_programs;
    ARRAY_OF(ObjectLoad) object_loads;
    ObjectCounts object_counts;
    Buffer object_plan;

    /* From edit_finish() on. */
    MemberList ranked;
    /* Crash 1: the entries that zones were asked to load, in that order. */
    MemberList needed;
    ARRAY_OF(DraftChunk) chunks;
    ARRAY_OF(DraftZone) zones;
    /* A zone whose lists cannot be read, and why. Only edits that need none can go on. */
    const Member *damaged_zone;
    const char *zone_fault;
    Eid *programs;

    PreludeFate prelude_fate;
    PreludeTable prelude;
    Pieces nsf;
    Bytes nsd;
    bool changes_level;
};

/* draft.c */
bool draft_failed(const LevelEdit *edit);
/* Also finds what has been removed. */
Member *draft_find(const LevelEdit *edit, Eid eid);
Member *draft_find_present(const LevelEdit *edit, Eid eid);
Member *draft_add(LevelEdit *edit, Eid eid);
/* The members that pass a test, by ascending EID. */
MemberList draft_select(const LevelEdit *edit, bool (*test)(const Member *));
/* Fills `ranked`. Old records keep their order, so untouched chunks stay in step with them. */
void draft_rank(LevelEdit *edit);
/* A RankOf, whose context is a ranked edit. */
size_t draft_rank_of(const void *edit, Eid eid);
/* The entry that objects of this program id run, with the requests so far; else EID_NONE. */
Eid draft_program(const LevelEdit *edit, uint32_t id);
ChunkMap draft_chunk_map(const LevelEdit *edit);
/* The request's place, or else the member's in the level. */
Span draft_span(const LevelEdit *edit, const Member *member);
/* The last line that touched an object of this zone; zeroed if there is none. */
Span draft_object_line(const LevelEdit *edit, Eid zone, uint32_t id);
/* Reports that a request names something that is not in the level. */
void draft_refuse_name(const LevelEdit *edit, Eid eid, bool wants_zone, Span where);

static inline bool member_is_new(const Member *member) {
    return member->old_chunk == NO_CHUNK;
}

static inline bool member_differs(const Member *member) {
    Bytes now = member->entry.bytes;
    Bytes old = member->old.bytes;
    return (now.data != old.data || now.size != old.size) && !bytes_equal(now, old);
}

/* loads.c, in the order of their use */
void loads_read(LevelEdit *edit);
/* Applies removals and load requests to the lists of names. */
void loads_edit_names(LevelEdit *edit);
/* Completes the needs of the members that wait for a place, and counts each chunk's zones. */
void loads_find_needs(LevelEdit *edit, const MemberList *waiting);
/* Crash 1: has every zone that needs the member list its chunk. */
void loads_follow(LevelEdit *edit, const Member *member);
/* Crash 1: each of the first `count` chunks has a new number, or NO_CHUNK if it is no more. */
void loads_renumber(LevelEdit *edit, const int *numbers, size_t count);
/* Checks the limits and what is left unloaded, and writes Crash 1's lists. */
void loads_finish(LevelEdit *edit);

/* replace.c */
/* Refuses replacements that would break the level, and keeps the lists of packed zones true. */
void replace_check(LevelEdit *edit);

/* references.c */
void references_check_removals(LevelEdit *edit);
void references_map_programs(LevelEdit *edit);
/* The number of entities with an id that the NSD is to state. */
uint32_t references_entity_total(const LevelEdit *edit);

/* place.c */
void place_members(LevelEdit *edit);

/* assemble.c */
void assemble_level(LevelEdit *edit, bool rebuild_prelude);

#endif
