/* For tests that read, damage and edit the sample levels in memory. */
#ifndef CRASHSPR_TESTS_LEVELS_H
#define CRASHSPR_TESTS_LEVELS_H

#include "archive/zone.h"
#include "level/edit.h"
#include "support/support.h"

enum { SAMPLE_CRASH1, SAMPLE_COMPRESSED, SAMPLE_CRASH2, SAMPLE_CRASH3, SAMPLE_COUNT };

/* The levels with objects, models and scenery. They follow the others. */
static inline int populated_sample(Game game) {
    return SAMPLE_COUNT + (int)game - GAME_CRASH1;
}

/* Copies of a level's two files that a test may change. */
typedef struct {
    Buffer nsf, nsd;
} LevelFiles;

/* The path of a file in a sample's folder; NULL names the NSF. */
const char *sample_path(int sample, const char *name);
LevelFiles sample_files(int sample);
/* NULL after an error. */
Level *files_read(Run *in, const LevelFiles *files);
Level *sample_level(int sample);

Eid eid_of(const char *name);
/* An entry of one item of random bytes, in which no word is a name. */
Entry filler_entry(Arena *arena, Eid eid, uint32_t type, size_t item_size, Random *random);
Page filler_page(Arena *arena, Eid eid, Random *random);

LevelFiles edited_files(Arena *arena, const LevelEdit *edit);
/* Reads the result of a finished edit and asserts that it has no damage. */
Level *verified_result(Run *in, const LevelEdit *edit);
Level *finish_and_verify(Run *in, LevelEdit *edit, bool rebuild_prelude);
Zone zone_named(Arena *arena, const Level *level, Eid eid);

#define ASSERT_SAYS(from, text)                                                                    \
    ck_assert_msg(strstr(messages_of(from), text), "no '%s' in: %.800s", text, messages_of(from))

#endif
