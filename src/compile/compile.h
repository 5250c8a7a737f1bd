/* From the text of scripts to checked animations, their records and their pages. */
#ifndef CRASHSPR_COMPILE_COMPILE_H
#define CRASHSPR_COMPILE_COMPILE_H

#include "archive/chunk.h"
#include "io/run.h"
#include "lexer/settings.h"
#include "model/script.h"
#include "tpage/page.h"

typedef struct {
    ScriptSettings settings;
    /* The pages that exist already. With a list, a page outside it is `missing-page`. */
    const PageList *existing_pages;
    /* The entries of the level that has those pages; NULL if they come without one. */
    const EntryList *existing_entries;
    /* A build's layouts for all its levels, or NULL. While they are gathered, the scripts are only
     * read. */
    struct CommonLayouts *layouts;
    /* The result is to be read by the original gooc, which cannot turn a Crash 2/3 texture. */
    bool for_gooc;
    /* The result is for a header, so the headers that the script lacks are not worked out. */
    bool for_header;
    /* For each script, whether its code is compiled whatever the settings say; or NULL. */
    const bool *with_code;
    /* Art converted by earlier compilations, or NULL. */
    struct ArtCache *art_cache;
    /* If set, the one script's text, followed by a NUL. Its path is then not read. */
    const Bytes *text;
} CompileOptions;

typedef struct {
    ARRAY_OF(Script) scripts;
    /* The pages that art made or changed, as whole chunks. */
    PageList pages;
} Compilation;

/* Compiles the scripts of one run together. Returns false after any error; `result` then still
 * holds what could be read. */
bool compile_scripts(Run *run, const CompileOptions *options, const StringList *paths,
                     Compilation *result);

#endif
