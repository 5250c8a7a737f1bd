#include "io/kind.h"

#include "base/path.h"

#define USE_IMAGE "name it on an #image line of a script, or repaint with 'crashspr reskin'"
#define SAVE_AS_PNG "save it as PNG; changing the extension is not enough"
#define DUMP_RAW "convert it to BIN/CUE with sectors of 2352 bytes, or dump the disc so"
#define USE_FROM "'crashspr list' shows its levels, and 'crashspr build --from' edits them"

typedef struct {
    size_t offset;
    const char *bytes;
    size_t size;
} Signature;

#define AT(offset, bytes)                                                                          \
    { offset, bytes, sizeof(bytes) - 1 }

/* A row fits a file that has its signatures and one of its extensions, where it gives any. */
typedef struct {
    const char *extensions[3];
    Signature signatures[2];
    KindInfo info;
} Row;

#define SCRIPT                                                                                     \
    { FILE_SCRIPT, "text or a file of an unknown kind", "check that this is the right file" }
#define ENTRY                                                                                      \
    { FILE_ENTRY, "a compiled entry", "'crashspr decompile' makes a script of it" }
#define PAGE                                                                                       \
    { FILE_PAGE, "a texture page", "pack it, or pass it with --against" }
#define PACKED                                                                                     \
    { FILE_ZIP, "a compressed archive", "extract it first" }
#define DISC                                                                                       \
    { FILE_DISC, "a disc image", USE_FROM }

/* The first row that fits decides. */
static const Row rows[] = {
    {{".nsentry"}, .info = ENTRY},
    {{".nschunk"}, .info = PAGE},
    {{".nsf", ".nsd"},
     .info = {FILE_LEVEL, "a level", "'crashspr decompile --entry' makes a script of an entry"}},

    /* No text starts as these do. */
    {.signatures = {AT(0, "\xFF\xFF\0\1")}, ENTRY},
    {.signatures = {AT(0, "\x34\x12\1\0")}, PAGE},
    {.signatures = {AT(0, "\x89PNG")}, {FILE_PNG, "a picture", USE_IMAGE}},
    {.signatures = {AT(0, "GIF87a")}, {FILE_GIF, "a picture", USE_IMAGE}},
    {.signatures = {AT(0, "GIF89a")}, {FILE_GIF, "a picture", USE_IMAGE}},
    {.signatures = {AT(4, "\xE0\xA5"), AT(132, "\xFA\xF1")},
     {FILE_ASEPRITE, "a picture", USE_IMAGE}},
    {.signatures = {AT(0, "\x10\0\0\0")}, {FILE_TIM, "a picture", USE_IMAGE}},
    {.signatures = {AT(0, "\xFF\xD8\xFF")}, {FILE_OTHER_PICTURE, "a JPEG picture", SAVE_AS_PNG}},
    {.signatures = {AT(0, "BM"), AT(6, "\0\0\0\0")},
     {FILE_OTHER_PICTURE, "a BMP picture", SAVE_AS_PNG}},
    {.signatures = {AT(0, "RIFF"), AT(8, "WEBP")},
     {FILE_OTHER_PICTURE, "a WebP picture", SAVE_AS_PNG}},
    {.signatures = {AT(0, "8BPS\0")}, {FILE_OTHER_PICTURE, "a Photoshop picture", SAVE_AS_PNG}},
    {.signatures = {AT(0, "gimp xcf ")}, {FILE_OTHER_PICTURE, "a GIMP picture", SAVE_AS_PNG}},
    {.signatures = {AT(16 * 2448 + 24, "\1CD001")},
     {FILE_ISO, "a disc image with sectors of 2448 bytes", DUMP_RAW}},
    {.signatures = {AT(16 * 2336 + 8, "\1CD001")},
     {FILE_ISO, "a disc image with sectors of 2336 bytes", DUMP_RAW}},
    {.signatures = {AT(0, "\0\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\0")}, DISC},
    {.signatures = {AT(0, "MComprHD")},
     {FILE_CHD, "a compressed disc image (CHD)",
      "expand it with 'chdman extractcd -i game.chd -o game.cue -ob game.bin'"}},
    {.signatures = {AT(0, "ECM\0")},
     {FILE_ECM, "a compressed disc image (ECM)", "expand it with 'unecm'"}},
    {.signatures = {AT(0, "\0PBP")},
     {FILE_PBP, "a PSP package (PBP)", "use the BIN/CUE that it was made from"}},
    {.signatures = {AT(0, "PK\3\4")}, PACKED},
    {.signatures = {AT(0, "7z\xBC\xAF")}, PACKED},
    {.signatures = {AT(0, "Rar!\x1A")}, PACKED},
    {.signatures = {AT(0, "\xD6\xC3\xC4\0")},
     {FILE_PATCH, "a patch", "apply it to the disc image with xdelta3, and name the result"}},
    {.signatures = {AT(32768, "\1CD001")},
     {FILE_ISO, "a disc image with sectors of 2048 bytes",
      "it lacks part of the game's data; dump the disc as BIN/CUE"}},

    {{".level"}, .info = {FILE_RECIPE, "a recipe", "apply it with 'crashspr build'"}},
    /* A script may have any name, and no JSON starts as one does. */
    {{".json"}, {AT(0, "#")}, SCRIPT},
    {{".json"}, {AT(0, "/")}, SCRIPT},
    {{".json"}, .info = {FILE_JSON, "JSON data", USE_IMAGE}},
    {{".cue"}, .info = {FILE_CUE, "a cue sheet", USE_FROM}},
    /* Damaged at the start, which their readers can say. */
    {{".ase", ".aseprite"}, .info = {FILE_ASEPRITE, "a picture", USE_IMAGE}},
    {{".img", ".iso"}, .info = DISC},
    {{".bin"},
     .info = {FILE_ITEM, "an animation item", "'crashspr decompile' makes a script of it"}},
    {.info = SCRIPT},
};

static bool has_extension(const Row *row, const char *path) {
    bool has = !row->extensions[0];
    for (size_t i = 0; !has && i < COUNT_OF(row->extensions) && row->extensions[i]; i++) {
        has = path_has_extension(path, row->extensions[i]);
    }
    return has;
}

static bool has_signature(Signature signature, Bytes head) {
    return !signature.size ||
           (bytes_hold(head, signature.offset, signature.size) &&
            memcmp(head.data + signature.offset, signature.bytes, signature.size) == 0);
}

const KindInfo *kind_by_name(const char *path) {
    for (const Row *row = rows; !row->signatures[0].size; row++) {
        if (has_extension(row, path)) {
            return &row->info;
        }
    }
    return NULL;
}

const KindInfo *kind_by_content(const char *path, Bytes head) {
    const Row *row = rows;
    while (!has_extension(row, path) || !has_signature(row->signatures[0], head) ||
           !has_signature(row->signatures[1], head)) {
        row++;
    }
    return &row->info;
}

const KindInfo *kind_of_folders(void) {
    static const KindInfo folder = {FILE_FOLDER, "a folder", "name a file inside that folder"};
    return &folder;
}
