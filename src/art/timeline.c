#include "art/timeline.h"

#include "art/frame_name.h"

/* Cels, or tags, that follow each other. */
typedef struct {
    size_t first, count;
} Stretch;

/* Where a tag's cels are; `count` is 0 while that is not known. */
typedef Stretch TagPlace;

typedef struct {
    const Timeline *timeline;
    Decoded *decoded;
    const Tag *tags;
    size_t tag_count;
    /* The first tag of each name, and for each tag the next of its name or `tag_count`. */
    Map tag_numbers;
    size_t *namesakes;
    FrameName *names;
    size_t count;
    /* The cels of each stem. */
    ARRAY_OF(Stretch) stretches;
    TagPlace *places;
    /* For the tags that get no place. */
    LostTag loss;
} Placer;

static const LostTag missing_frames = {
    NULL, "the export has missing frames, as with Ignore Empty or a choice of frames",
    "export all frames, without Ignore Empty; or name the .aseprite file; or leave the tag out"};
static const LostTag unknown_start = {
    NULL, "its numbers do not start at 0, so it has missing frames or counts from 1",
    "export all frames, with {frame} in the Item Filename; or name the .aseprite file; or choose "
    "with 'frames A B'"};
static const LostTag several_files = {
    NULL, "the sheet holds several files, and does not say whose the tag is",
    "export each file by itself, or with Split Tags; or choose with 'frames A B'"};

static size_t length_of(const Tag *tag) {
    return tag->last - tag->first + 1;
}

static Stretch all_tags(const Placer *placer) {
    return (Stretch){0, placer->tag_count};
}

static bool same_text(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static size_t last_tagged_frame(const Placer *placer, Stretch tags) {
    size_t last = 0;
    for (size_t i = tags.first; i < tags.first + tags.count; i++) {
        last = MAX(last, placer->tags[i].last);
    }
    return last;
}

static void parse_names(Placer *placer) {
    const Timeline *timeline = placer->timeline;
    Map layers = {.arena = timeline->arena};
    size_t *latest = ARENA_NEW(timeline->arena, size_t, placer->tag_count);
    for (size_t i = 0; i < placer->tag_count; i++) {
        const char *name = placer->tags[i].name;
        size_t first = map_keep_first(&placer->tag_numbers, name, strlen(name), i);
        placer->namesakes[first == i ? i : latest[first]] = i;
        placer->namesakes[i] = placer->tag_count;
        latest[first] = i;
    }
    for (size_t i = 0; i < timeline->layer_names.count; i++) {
        const char *name = timeline->layer_names.items[i];
        map_keep_first(&layers, name, strlen(name), i);
    }
    for (size_t i = 0; i < placer->count; i++) {
        placer->names[i] = frame_name_parse(timeline->arena, timeline->frame_names.items[i],
                                            &placer->tag_numbers, &layers);
    }
}

/* Whether the cel's number goes on from the one before. The cells of a grid share theirs. */
static bool goes_on(const Placer *placer, size_t cel) {
    const FrameName *name = &placer->names[cel];
    return name->number > name[-1].number ||
           (name->number == name[-1].number && placer->timeline->is_split_by_grid);
}

/* Numbers each file's cels as its tags count them. Returns whether any frames were left out. */
static bool close_gaps(Placer *placer) {
    bool has_gaps = false;
    size_t before = 0;
    for (size_t i = 0; i < placer->count; i++) {
        FrameName *name = &placer->names[i];
        bool starts = i == 0 || name->number <= before || !same_text(name->title, name[-1].title);
        has_gaps |= name->number != (starts ? 0 : before + 1);
        before = name->number;
        name->number = starts ? 0 : name[-1].number + 1;
    }
    return has_gaps;
}

/* Whether the names count through one file, and so say which of its frames each cel is. */
static bool is_numbered(const Placer *placer) {
    for (size_t i = 0; i < placer->count; i++) {
        const FrameName *name = &placer->names[i];
        if ((!name->has_number && !placer->timeline->is_split_by_grid) || name->is_marked ||
            (i && !goes_on(placer, i))) {
            return false;
        }
    }
    return placer->names[0].title || placer->names[0].number <= 1;
}

/* Layers that show the same frame are meant to be seen together, which a sheet cannot do. */
static bool choose_layer(Placer *placer) {
    Decoded *decoded = placer->decoded;
    Map seen = {.arena = placer->timeline->arena};
    StringList layers = {0};
    bool all_have_one = true;
    bool is_one_file = true;
    for (size_t i = 0; i < placer->count; i++) {
        const char *layer = placer->names[i].layer;
        all_have_one &= layer != NULL;
        is_one_file &= same_text(placer->names[i].title, placer->names[0].title);
        if (layer && map_keep_first(&seen, layer, strlen(layer), i) == i) {
            *ARRAY_PUSH(seen.arena, &layers) = layer;
        }
    }
    if (!decoded->layer) {
        if (layers.count < 2 || !all_have_one || !is_one_file || is_numbered(placer)) {
            return true;
        }
        decoded->cure = arena_printf(
            decoded->arena, "export it without Split Layers, or take one with 'layer'; they are %s",
            quoted_names(seen.arena, &layers));
        return decoded_refuse(decoded, "it has split layers, so no frame of it is whole");
    }
    size_t kept = 0;
    for (size_t i = 0; i < placer->count; i++) {
        if (same_text(placer->names[i].layer, decoded->layer)) {
            decoded->frames.cels.items[kept] = decoded->frames.cels.items[i];
            placer->names[kept++] = placer->names[i];
        }
    }
    placer->count = decoded->frames.cels.count = kept;
    return kept || decoded_refuse_layer(decoded, &layers);
}

static void find_stretches(Placer *placer) {
    for (size_t i = 0; i < placer->count; i++) {
        const FrameName *name = &placer->names[i];
        if (i == 0 || !same_text(name->stem, name[-1].stem) ||
            (name->has_number && !goes_on(placer, i))) {
            ARRAY_PUSH(placer->timeline->arena, &placer->stretches)->first = i;
        }
        placer->stretches.items[placer->stretches.count - 1].count++;
    }
}

/* The first cel of the stretch whose number is at least that. */
static size_t cel_from(const Placer *placer, Stretch stretch, size_t number) {
    while (stretch.count) {
        size_t half = stretch.count / 2;
        bool is_later = placer->names[stretch.first + half].number < number;
        stretch = is_later ? (Stretch){stretch.first + half + 1, stretch.count - half - 1}
                           : (Stretch){stretch.first, half};
    }
    return stretch.first;
}

/* The cels with all the numbers from `first` to `last`; none if one is missing. */
static TagPlace cels_numbered(const Placer *placer, Stretch stretch, size_t first, size_t last) {
    size_t start = cel_from(placer, stretch, first);
    size_t end = cel_from(placer, stretch, last + 1);
    bool is_whole = placer->timeline->is_split_by_grid
                        ? end > start && placer->names[start].number == first &&
                              placer->names[end - 1].number == last
                        : end - start == last - first + 1;
    return (TagPlace){start, is_whole ? end - start : 0};
}

/* Tags that reach past the sheet: either the last frames were empty, or only some were exported
 * and numbered afresh. The latter is evident if a whole tag is missing, and then the one tag that
 * is as long as the sheet is what was exported. Returns whether the sheet may be such an excerpt.
 */
static bool place_in_excerpt(Placer *placer, size_t frame_count) {
    size_t matches = 0;
    size_t match = 0;
    bool any_starts_outside = false;
    for (size_t i = 0; i < placer->tag_count; i++) {
        any_starts_outside |= placer->tags[i].first >= frame_count;
        if (length_of(&placer->tags[i]) == frame_count) {
            matches++;
            match = i;
        }
    }
    const char *named = placer->names[0].tag;
    if (matches == 1 && any_starts_outside &&
        (!named || same_text(named, placer->tags[match].name))) {
        placer->places[match] = (TagPlace){0, placer->count};
    }
    return matches || any_starts_outside;
}

/* How many frames from the first on have a tag. The tags are in the order of their starts. */
static size_t tagged_from_start(const Placer *placer, Stretch tags) {
    size_t count = 0;
    for (size_t i = tags.first; i < tags.first + tags.count; i++) {
        count = placer->tags[i].first <= count ? MAX(count, placer->tags[i].last + 1) : count;
    }
    return count;
}

/* The number that a file's first frame has or would have. Without a cel 0, either Ignore Empty
 * dropped it or the Item Filename counts from 1, and only the tags can tell which. */
static bool find_start(const Placer *placer, Stretch cels, Stretch tags, size_t *start) {
    const FrameName *name = &placer->names[cels.first];
    size_t highest = name[cels.count - 1].number;
    size_t reach = last_tagged_frame(placer, tags);
    *start = name->number;
    /* A file of one frame has no number, but its title may end in one. */
    if (name->number == 0 || (name->number == highest && reach == 0)) {
        return true;
    }
    if (reach >= highest) {
        *start = 0;
        return name->is_usual;
    }
    return name->number == 1 && cels_numbered(placer, cels, 1, highest).count &&
           (!name->is_usual || tagged_from_start(placer, tags) == highest);
}

/* Places the tags of one file among its cels. */
static void place_by_number(Placer *placer, Stretch cels, Stretch tags) {
    size_t start;
    if (!find_start(placer, cels, tags, &start)) {
        placer->loss = unknown_start;
        return;
    }
    for (size_t i = tags.first; i < tags.first + tags.count; i++) {
        const Tag *tag = &placer->tags[i];
        placer->places[i] = cels_numbered(placer, cels, tag->first + start, tag->last + start);
    }
}

static void place_in_one_file(Placer *placer) {
    Stretch all = {0, placer->count};
    size_t highest = placer->names[placer->count - 1].number;
    bool may_be_excerpt = last_tagged_frame(placer, all_tags(placer)) > highest &&
                          cels_numbered(placer, all, 0, highest).count;
    if (!may_be_excerpt || !place_in_excerpt(placer, highest + 1)) {
        place_by_number(placer, all, all_tags(placer));
    }
}

static size_t frames_in(const Placer *placer, Stretch stretch) {
    const FrameName *names = placer->names + stretch.first;
    size_t span = names[stretch.count - 1].number - names[0].number + 1;
    if (placer->timeline->is_split_by_grid) {
        return span;
    }
    return !names[0].has_number || span == stretch.count ? stretch.count : 0;
}

/* A stretch that is named after a tag, and is as long, is that tag. Tags of one name take such
 * stretches in turn. Returns whether all of them lie where the tags' own numbers say. */
static bool place_by_name(Placer *placer) {
    size_t *next = ARENA_NEW(placer->timeline->arena, size_t, placer->tag_count);
    bool is_in_order = true;
    for (size_t i = 0; i < placer->stretches.count; i++) {
        Stretch stretch = placer->stretches.items[i];
        const FrameName *name = &placer->names[stretch.first];
        size_t first;
        if (!name->tag || !map_find(&placer->tag_numbers, name->tag, strlen(name->tag), &first)) {
            continue;
        }
        size_t number = MAX(next[first], first);
        number = number < placer->tag_count ? number : first;
        const Tag *tag = &placer->tags[number];
        bool fits = length_of(tag) == frames_in(placer, stretch);
        if (fits && !placer->places[number].count) {
            placer->places[number] = stretch;
            next[first] = placer->namesakes[number];
        }
        /* Without Split Tags, an outer tag names only the frames that no inner one does. */
        is_in_order &= frames_in(placer, stretch) && stretch.first >= tag->first &&
                       stretch.first + stretch.count <= tag->last + 1;
    }
    return is_in_order;
}

/* Aseprite lists the tags file by file, and each file's by their first frame, the longer first. */
static bool starts_over(const Tag *tag) {
    return tag->first < tag[-1].first || (tag->first == tag[-1].first && tag->last > tag[-1].last);
}

/* Only if the tags start over once for each further file is it certain whose they are. */
static void place_by_file(Placer *placer) {
    size_t file_count = 1;
    for (size_t i = 1; i < placer->tag_count; i++) {
        file_count += starts_over(&placer->tags[i]);
    }
    if (file_count != placer->stretches.count) {
        return;
    }
    placer->loss = missing_frames;
    Stretch tags = {0};
    for (size_t i = 1, file = 0; i <= placer->tag_count; i++) {
        if (i == placer->tag_count || starts_over(&placer->tags[i])) {
            tags.count = i - tags.first;
            place_by_number(placer, placer->stretches.items[file++], tags);
            tags.first = i;
        }
    }
}

/* Whether the numbers start again under a name that no tag explains. Tags that count past every
 * such part show that the parts are one file after all. */
static bool has_several_files(const Placer *placer) {
    size_t longest = 0;
    for (size_t i = 0; i < placer->count; i++) {
        longest = MAX(longest, placer->names[i].number + 1);
    }
    size_t reach = last_tagged_frame(placer, all_tags(placer));
    if (reach >= longest && reach + 1 == placer->count) {
        return false;
    }
    /* Files of one frame have no numbers that could start again. */
    if (reach == 0 && placer->tag_count > 1 && placer->stretches.count > 1) {
        return true;
    }
    for (size_t i = 1; i < placer->stretches.count; i++) {
        size_t cel = placer->stretches.items[i].first;
        const FrameName *name = &placer->names[cel];
        bool has_other_title = !same_text(name->title, name[-1].title);
        bool is_first_number = name->number == 0 || name->number == placer->names[0].number;
        bool starts_again = name->has_number && is_first_number && !goes_on(placer, cel);
        if (has_other_title || (starts_again && !name->tag && !name[-1].tag)) {
            return true;
        }
    }
    return false;
}

/* For names that say too little: the sheet is taken to be the file, unless something denies it. */
static void place_by_position(Placer *placer) {
    if (last_tagged_frame(placer, all_tags(placer)) >= placer->count) {
        return;
    }
    for (size_t i = 0; i < placer->tag_count; i++) {
        placer->places[i] = (TagPlace){placer->tags[i].first, length_of(&placer->tags[i])};
    }
}

static void place_tags(Placer *placer) {
    if (is_numbered(placer)) {
        place_in_one_file(placer);
        return;
    }
    find_stretches(placer);
    bool is_in_order = place_by_name(placer);
    bool any_is_marked = false;
    for (size_t i = 0; i < placer->count; i++) {
        any_is_marked |= placer->names[i].is_marked;
    }
    if (has_several_files(placer)) {
        if (!any_is_marked) {
            placer->loss = several_files;
            place_by_file(placer);
        }
    } else if (is_in_order && !placer->timeline->is_split_by_grid) {
        place_by_position(placer);
    }
}

bool timeline_place_tags(const Timeline *timeline, Decoded *decoded) {
    Arena *arena = timeline->arena;
    Placer placer = {.timeline = timeline,
                     .decoded = decoded,
                     .tags = timeline->tags.items,
                     .tag_count = timeline->tags.count,
                     .tag_numbers.arena = arena,
                     .namesakes = ARENA_NEW(arena, size_t, timeline->tags.count),
                     .names = ARENA_NEW(arena, FrameName, timeline->frame_names.count),
                     .count = timeline->frame_names.count,
                     .places = ARENA_NEW(arena, TagPlace, timeline->tags.count),
                     .loss = missing_frames};
    parse_names(&placer);
    /* With a layer by itself, those versions count some of its empty frames and not others. */
    bool is_miscounted = timeline->tags_skip_empty && close_gaps(&placer) && placer.names[0].layer;
    if (!choose_layer(&placer)) {
        return false;
    }
    if (!is_miscounted) {
        place_tags(&placer);
    }
    for (size_t i = 0; i < placer.tag_count; i++) {
        Tag tag = placer.tags[i];
        TagPlace place = placer.places[i];
        if (place.count) {
            tag.first = place.first;
            tag.last = place.first + place.count - 1;
            *ARRAY_PUSH(decoded->arena, &decoded->frames.tags) = tag;
        } else {
            placer.loss.name = tag.name;
            *ARRAY_PUSH(decoded->arena, &decoded->lost_tags) = placer.loss;
        }
    }
    return true;
}
