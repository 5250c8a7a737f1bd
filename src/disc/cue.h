/* Cue sheets: which files hold a disc's tracks, and where each track starts. */
#ifndef CRASHSPR_DISC_CUE_H
#define CRASHSPR_DISC_CUE_H

#include "base/buffer.h"

enum { LIMIT_CUE_BYTES = 1 << 20, LIMIT_CUE_TRACKS = 99 };

/* A stretch of the sheet's text. */
typedef struct {
    size_t offset, length;
} CueSpan;

typedef enum { CUE_FILE, CUE_TRACK, CUE_INDEX, CUE_GAP, CUE_REMARK } CueLineKind;

typedef struct {
    CueLineKind kind;
    /* Of a track or an index. */
    unsigned number;
    /* In sectors: an index's place in its file, or the length of a gap that is not stored. */
    uint32_t time;
    /* An index of a later track in the data track's file, which moves as that track grows. */
    bool follows_data;
    const char *keyword;
    /* A file's type, a track's mode, or all of a remark. */
    const char *text;
} CueLine;

typedef struct {
    /* As written, and without any drive and folders. */
    const char *name, *bare_name;
    CueSpan span;
    /* The number of the first track that starts an index in it. */
    unsigned track;
    uint32_t last_index;
    /* It holds sectors of 2352 bytes and nothing else. */
    bool is_raw;
    /* What suits its type, with the dot. */
    const char *extension;
} CueFile;

typedef struct {
    ARRAY_OF(CueLine) lines;
    /* The first starts with the data track. */
    ARRAY_OF(CueFile) files;
    /* Where the data track ends within that file; 0 if it fills the file. */
    uint32_t data_end;
    uint32_t unstored_sectors;
} CueSheet;

typedef struct {
    CueSpan span;
    const char *text;
    const char *cure;
} CueFault;

/* Reads text with \n line ends. Refuses all but a disc that starts with a raw Mode 2 track. */
bool cue_parse(Arena *arena, const char *text, CueSheet *sheet, CueFault *fault);
/* The sheet of a bare image, whose file has a made-up name. */
CueSheet cue_of_one_track(Arena *arena);

/* A sheet has no way to escape a quote or a line break, and a backslash ends a folder's name. */
bool cue_can_name(const char *name);
/* Writes the sheet with these names for its files, and a data track longer by `growth` sectors. */
void cue_write(Buffer *out, const CueSheet *sheet, const char *const *names, uint32_t growth);

#endif
