#include "recipe/destination.h"

#include "base/path.h"

/* The games keep an NSD's size from the directory in 17 bits. */
enum { LARGEST_NSD_ON_DISC = (1 << 17) - 1 };

static bool may_write(Run *run, const LevelSet *source, const char *path) {
    if (source->kind != SET_FOLDER || !path_lies_within(run->arena, path, source->path)) {
        return true;
    }
    diag_report(run->diag, CHECK_FILE, span_of_file(run->arena, path),
                "this output lies in the source folder, which is never written");
    diag_cure(run->diag, "give -o a folder outside '%s'", source->path);
    return false;
}

bool destination_open(Run *run, const LevelSet *source, const char *folder, DiscTargets targets,
                      Destination *destination) {
    *destination = (Destination){.source = source, .folder = folder};
    if (source->disc) {
        destination->copy = disc_copy_begin(run, source->disc, targets);
        return destination->copy != NULL;
    }
    if (targets.cue_sheet || targets.patch) {
        diag_report(run->diag, CHECK_DISC, span_of_file(run->arena, source->path),
                    "%s is made from a disc, and this is a %s",
                    targets.patch ? "a patch" : "an image",
                    source->kind == SET_FOLDER ? "folder" : "level");
        diag_cure(run->diag, "give --from the disc's cue sheet, or write to a folder with -o DIR");
        return false;
    }
    return !folder || may_write(run, source, folder);
}

static void check_for_disc(Run *run, const DiscCopy *copy, const Level *level,
                           const LevelEdit *edit) {
    Span span = span_of_file(run->arena, level->path);
    Bytes index = edit_nsd(edit);
    if (index.size > MAX(LARGEST_NSD_ON_DISC, level->nsd.bytes.size)) {
        diag_report(run->diag, CHECK_LIMIT, span,
                    "the NSD would have %zu bytes, and the game reads at most %d from a disc",
                    index.size, LARGEST_NSD_ON_DISC);
        diag_cure(run->diag, "add fewer entries, or remove what is not needed");
    }
    Nsd nsd;
    const Pieces *pieces = edit_nsf(edit);
    if (copy->targets.patch && !nsd_parse(index, &nsd) && nsd_prelude(&nsd).count &&
        pieces->items[0].data != level->nsf.data) {
        diag_report(run->diag, CHECK_PATCH_PRELUDE, span,
                    "the patch carries this level's rebuilt prelude, which is the game's own data");
        diag_cure(run->diag, "leave out --rebuild-prelude for a patch that you share");
    }
}

ChangedPair destination_put(Run *run, const Destination *destination, const SetLevel *member,
                            const Level *level, const LevelEdit *edit) {
    if (destination->folder) {
        const char *path = path_join(run->arena, destination->folder, member->name);
        if (may_write(run, destination->source, path)) {
            edit_stage(edit, &(Outputs){run}, path);
        }
    }
    if (!destination->copy) {
        return (ChangedPair){0};
    }
    check_for_disc(run, destination->copy, level, edit);
    Bytes index = edit_nsd(edit);
    const Pieces *pieces = edit_nsf(edit);
    return disc_copy_encode(
        run->arena, destination->copy, (FileChange){member->nsd_file, level->nsd.bytes, &index, 1},
        (FileChange){member->nsf_file, level->nsf, pieces->items, pieces->count});
}
