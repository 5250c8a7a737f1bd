/* Raw sectors of a Mode 2 data track: their address, and the codes that guard their data. */
#ifndef CRASHSPR_DISC_SECTOR_H
#define CRASHSPR_DISC_SECTOR_H

#include "base/bytes.h"

enum { RAW_SECTOR_BYTES = 2352, SECTOR_DATA_BYTES = 2048, SECTORS_PER_SECOND = 75 };
enum { SECTOR_ADDRESS_AT = 12, SECTOR_MODE_AT = 15, SECTOR_SUBHEADER_AT = 16, SECTOR_DATA_AT = 24 };

enum {
    /* What a usual CD-R holds: 80 minutes. */
    SECTORS_ON_CD_R = 360000,
    /* An address ends at 99:59:74, and starts two seconds in. */
    LIMIT_DISC_SECTORS = 449850,
};

/* How many sectors a file of this size takes. */
static inline uint32_t sectors_for(uint64_t size) {
    return (uint32_t)((size + SECTOR_DATA_BYTES - 1) / SECTOR_DATA_BYTES);
}

/* Whether these 12 bytes are the pattern that starts a data sector. */
bool sector_has_sync(const uint8_t *raw);
/* Why a sector cannot be part of an ordinary file or folder, or NULL. */
const char *sector_fault(const uint8_t *raw);
/* A data sector of either form that holds only zeros. */
bool sector_is_blank(const uint8_t *raw);

/* Neither code covers the address, so this is all that a moved sector needs. */
void sector_set_address(uint8_t *raw, uint32_t number);
/* Writes all that comes before a plain file's data, except the address. */
void sector_start(uint8_t *raw, bool ends_file);

/* Tables for the EDC. Threads may share them. */
typedef struct {
    uint32_t slices[8][256];
} EdcTables;

void edc_tables_fill(EdcTables *tables);
uint32_t edc_of(const EdcTables *tables, Bytes bytes);
/* Writes the EDC and ECC of a Form 1 sector. */
void sector_seal(const EdcTables *tables, uint8_t *raw);

/* The sectors of a data track, wherever they are kept. */
typedef struct {
    uint32_t sector_count;
    /* Gets sectors that lie in the track. Whoever made the track reports a failure. */
    bool (*read)(void *context, uint32_t first, size_t count, uint8_t *raw);
    void *context;
} Track;

#endif
