#include "base/map.h"
#include "emit/item.h"
#include "emit/texture_record.h"

enum { HEADER_SIZE = 8 };

typedef struct {
    Arena *arena;
    Game game;
    Reader reader;
    /* A text ran past the item's end. Trying more would read all of it again each time. */
    bool lacks_string_ends;
} Walker;

void frame_decode(Frame *frame, const uint8_t *record, Game game, AnimationType type) {
    static const uint8_t zeros[LARGEST_TEXTURE_RECORD];
    frame->texture = texture_decode(record, game);
    frame->is_blank =
        memcmp(record, zeros, type == ANIMATION_FONT ? 4 : game_info(game)->texture_size) == 0;
}

static bool walk_frames(Walker *walker, Animation *animation, uint64_t count) {
    Reader *reader = &walker->reader;
    if (count >
        (reader->bytes.size - reader->offset) / frame_record_size(walker->game, animation->type)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        Frame *frame = ARRAY_PUSH(walker->arena, &animation->frames);
        frame->span = (Span){animation->span.source, i + 1, 0};
        frame_decode(frame, read_bytes(reader, game_info(walker->game)->texture_size), walker->game,
                     animation->type);
        if (animation->type == ANIMATION_FONT) {
            frame->advance = (int16_t)read_u16(reader);
            frame->rise = (int16_t)read_u16(reader);
        } else if (animation->type == ANIMATION_FRAGMENTS) {
            frame->x1 = (int16_t)read_u16(reader);
            frame->y1 = (int16_t)read_u16(reader);
            frame->x2 = (int16_t)read_u16(reader);
            frame->y2 = (int16_t)read_u16(reader);
        }
    }
    return true;
}

/* A texture's fourth byte is at least 0x2C, or its whole first word 0, so it never passes this. */
static bool looks_like_header(Reader reader) {
    unsigned type = read_u16(&reader);
    unsigned count = read_u16(&reader);
    uint32_t eid = read_u32(&reader);
    return !reader.overrun && type >= ANIMATION_VERTEX && type <= ANIMATION_FRAGMENTS &&
           count < 0x2000 && (eid_is_valid(eid) || (type == ANIMATION_VERTEX && eid == 0));
}

static bool walk_fragments(Walker *walker, Animation *animation, unsigned count) {
    animation->fragments_per_frame = read_u32(&walker->reader);
    if (animation->fragments_per_frame == 0 || animation->fragments_per_frame > UINT16_MAX) {
        return false;
    }
    /* With gooc's count, the last fragment would be the next record or lie past the end. */
    if (animation->fragments_per_frame == 1 && count > 0) {
        Reader last = walker->reader;
        last.offset += (count - 1) * frame_record_size(walker->game, ANIMATION_FRAGMENTS);
        animation->has_gooc_count = last.offset == last.bytes.size || looks_like_header(last);
    }
    return walk_frames(walker, animation,
                       (uint64_t)(count - animation->has_gooc_count) *
                           animation->fragments_per_frame);
}

static bool walk_text(Walker *walker, Animation *animation, unsigned count) {
    Reader *reader = &walker->reader;
    size_t start = reader->offset - HEADER_SIZE;
    animation->text.font = NO_ANIMATION;
    animation->text.font_offset = read_u32(reader);
    for (unsigned i = 0; i < count && !reader->overrun; i++) {
        *ARRAY_PUSH(walker->arena, &animation->text.strings) =
            (const char *)reader->bytes.data + reader->offset;
        while (read_u8(reader)) {
        }
    }
    bool has_odd_padding = false;
    while (reader->offset % 4 && !reader->overrun) {
        has_odd_padding |= read_u8(reader) != 0;
    }
    if (has_odd_padding) {
        animation->raw = (Bytes){reader->bytes.data + start, reader->offset - start};
    }
    walker->lacks_string_ends |= reader->overrun;
    return true;
}

static bool walk_vertex(Walker *walker, Animation *animation, unsigned count) {
    const GameInfo *game = game_info(walker->game);
    animation->vertex.frame_count = (uint16_t)count;
    /* Crash 3's long form has its interpolate flag where the short one has the EID. */
    animation->vertex.has_model = game->vertex_names_model && animation->eid <= 1;
    if (animation->vertex.has_model) {
        animation->vertex.interpolate = animation->eid;
        animation->vertex.number = read_u32(&walker->reader);
        animation->vertex.model = read_u32(&walker->reader);
        animation->eid = read_u32(&walker->reader);
        return eid_is_valid(animation->vertex.model);
    }
    if (game->vertex_interpolates) {
        animation->vertex.interpolate = read_u32(&walker->reader);
    }
    return true;
}

static bool walk_record(Walker *walker, Animation *animation) {
    animation->type = read_u16(&walker->reader);
    unsigned count = read_u16(&walker->reader);
    animation->eid = read_u32(&walker->reader);
    bool is_whole = false;
    if (animation->type == ANIMATION_VERTEX) {
        is_whole = walk_vertex(walker, animation, count);
    } else if (animation->type == ANIMATION_SPRITE || animation->type == ANIMATION_FONT) {
        is_whole = walk_frames(walker, animation, count);
    } else if (animation->type == ANIMATION_TEXT) {
        is_whole = walk_text(walker, animation, count);
    } else if (animation->type == ANIMATION_FRAGMENTS) {
        is_whole = walk_fragments(walker, animation, count);
    }
    return is_whole && !walker->reader.overrun && eid_is_valid(animation->eid);
}

/* Among unknown bytes, a record counts only if it is whole and names the right kind of entry. */
static bool starts_sure_record(Walker *walker, size_t offset) {
    Reader header = {.bytes = walker->reader.bytes, .offset = offset};
    unsigned type = read_u16(&header);
    unsigned count = read_u16(&header);
    Eid eid = read_u32(&header);
    bool is_possible = type == ANIMATION_VERTEX ||
                       (type == ANIMATION_TEXT ? eid_is_valid(eid) && !walker->lacks_string_ends
                                               : eid_is_valid(eid) && eid_kind(eid) == 'T');
    if (!is_possible || count == 0) {
        return false;
    }
    Arena scratch = {0};
    Walker trial = {&scratch, walker->game, {.bytes = header.bytes, .offset = offset}, false};
    Animation animation = {0};
    bool is_sure = walk_record(&trial, &animation) &&
                   (type != ANIMATION_VERTEX || eid_kind(animation.eid) == 'V');
    walker->lacks_string_ends |= trial.lacks_string_ends;
    arena_free(&scratch);
    return is_sure;
}

static Bytes skip_unknown(Walker *walker, size_t start) {
    Bytes item = walker->reader.bytes;
    size_t end = start + 4;
    while (end < item.size && !starts_sure_record(walker, end)) {
        end += 4;
    }
    walker->reader = (Reader){.bytes = item, .offset = MIN(end, item.size)};
    return (Bytes){item.data + start, walker->reader.offset - start};
}

static void link_fonts(Arena *arena, AnimationList *list) {
    Map fonts = {.arena = arena};
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i].type == ANIMATION_FONT) {
            map_keep_first(&fonts, &list->items[i].offset, sizeof(size_t), i);
        }
    }
    for (size_t i = 0; i < list->count; i++) {
        Animation *text = &list->items[i];
        size_t offset = (size_t)text->text.font_offset * 4;
        if (text->type == ANIMATION_TEXT && offset / 4 == text->text.font_offset) {
            map_find(&fonts, &offset, sizeof offset, &text->text.font);
        }
    }
}

static Span place_of_record(Arena *arena, Span where, size_t number) {
    Source *source = ARENA_NEW(arena, Source, 1);
    *source = where.source ? *where.source : (Source){.chunk = NO_CHUNK};
    source->text = NULL;
    source->part = arena_printf(arena, "animation %zu", number);
    return (Span){.source = source};
}

AnimationList item_decode(Arena *arena, Game game, Bytes item, Span where) {
    static const char *const stems[] = {"RAW", "ANIM", "SPRITE", "FONT", "TEXT", "FRAGMENTS"};
    AnimationList list = {0};
    Walker walker = {arena, game, {.bytes = item}, false};
    while (walker.reader.offset < item.size) {
        size_t offset = walker.reader.offset;
        Span span = place_of_record(arena, where, list.count);
        Animation animation = {.span = span};
        if (!walk_record(&walker, &animation)) {
            animation = (Animation){.span = span, .raw = skip_unknown(&walker, offset)};
        }
        animation.name = arena_printf(arena, "%s_%zu", stems[animation.type], list.count);
        animation.eid_span = span;
        animation.offset = offset;
        animation.size = walker.reader.offset - offset;
        *ARRAY_PUSH(arena, &list) = animation;
    }
    link_fonts(arena, &list);
    return list;
}
