/* The one table that says what kind a file is. */
#ifndef CRASHSPR_IO_KIND_H
#define CRASHSPR_IO_KIND_H

#include "base/bytes.h"

typedef enum {
    /* Also whatever nothing else fits. */
    FILE_SCRIPT,
    FILE_RECIPE,
    FILE_ENTRY,
    FILE_ITEM,
    FILE_PAGE,
    FILE_LEVEL,
    FILE_FOLDER,

    FILE_PNG,
    FILE_GIF,
    FILE_ASEPRITE,
    FILE_TIM,
    FILE_JSON,
    /* In a format that is not read, such as JPEG. */
    FILE_OTHER_PICTURE,

    FILE_CUE,
    /* Raw sectors. */
    FILE_DISC,
    /* Sectors of any other size. */
    FILE_ISO,
    FILE_CHD,
    FILE_ECM,
    FILE_PBP,
    /* Zip, 7-Zip or RAR. */
    FILE_ZIP,
    FILE_PATCH,
} FileKind;

typedef struct {
    FileKind kind;
    /* "a picture", and what to do with one that is named in the wrong place. */
    const char *name;
    const char *cure;
} KindInfo;

/* No signature lies further into a file. */
enum { KIND_HEAD_BYTES = 39198 };

/* The kind where the name decides whatever the file holds, or else NULL. */
const KindInfo *kind_by_name(const char *path);
/* `head` is the file's start: KIND_HEAD_BYTES of it, or all. */
const KindInfo *kind_by_content(const char *path, Bytes head);
const KindInfo *kind_of_folders(void);

/* A disc in any form, readable or not. */
static inline bool kind_is_disc(FileKind kind) {
    return kind >= FILE_CUE && kind <= FILE_PBP;
}

static inline bool kind_holds_levels(FileKind kind) {
    return kind == FILE_LEVEL || kind == FILE_FOLDER || kind_is_disc(kind);
}

#endif
