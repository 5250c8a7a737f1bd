/* The ISO 9660 directory of a data track: where each file lies, and where its record does. */
#ifndef CRASHSPR_DISC_ISO_H
#define CRASHSPR_DISC_ISO_H

#include "base/arena.h"
#include "disc/sector.h"

enum { DESCRIPTOR_SECTOR = 16, LIMIT_DISC_FOLDER_DEPTH = 16, LIMIT_DISC_FOLDER_SECTORS = 1024 };

typedef struct {
    uint32_t first, count;
} Extent;

static inline uint32_t extent_end(Extent extent) {
    return extent.first + extent.count;
}

typedef struct {
    /* From the root and without the version: "S0/S0000009.NSF". */
    const char *path;
    uint32_t first;
    uint32_t size;
    uint32_t record_sector;
    /* Within that sector's data. */
    uint32_t record_offset;
    /* It stands for an audio track, and so lies outside the data track. */
    bool is_audio;
    /* Why it cannot be read or written as an ordinary file, or NULL. */
    const char *oddity;
    /* Something else lies in some of its sectors too. */
    bool is_shared;
} DiscFile;

static inline Extent file_extent(const DiscFile *file) {
    return (Extent){file->first, sectors_for(file->size)};
}

typedef struct {
    /* Without the folders, and by path in any letter case. */
    ARRAY_OF(DiscFile) files;
    /* The sector after the last that a file, folder or table takes. */
    uint32_t end;
} Volume;

typedef struct {
    /* NULL if the track could not be read. */
    const char *text;
    /* The directory may be sound, and the track too short for it. */
    bool lies_past_end;
} VolumeFault;

bool volume_read(Arena *arena, const Track *track, Volume *volume, VolumeFault *fault);
/* In any letter case. NULL if there is none. */
const DiscFile *volume_find(const Volume *volume, const char *path);

/* Puts a file's data in `data`, which has room for its size. */
bool volume_read_file(Arena *arena, const Track *track, const DiscFile *file, uint8_t *data,
                      VolumeFault *fault);

/* These change the data of the record's sector, and of the descriptor's. */
void record_set_place(uint8_t *data, const DiscFile *file, uint32_t first, uint32_t size);
void descriptor_add_sectors(uint8_t *data, uint32_t count);

#endif
