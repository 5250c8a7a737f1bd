#include "archive/camera.h"

#include "base/buffer.h"

enum {
    PROPERTY_POINTS = 0x4B,
    PROPERTY_PROGRAM = 0xA9,
    PROPERTY_ACQUIRED = 0x208,
    PROPERTY_RELEASED = 0x209,
};
enum { TYPE_EID = 4, HAS_POINTS = 0x20, HAS_ROW_COUNTS = 0x40, IS_LAST = 0x80 };
enum { COUNT_AT = 12, TABLE_AT = 16, DESCRIPTOR_BYTES = 8, POSITION_BIAS = 12 };

typedef struct {
    uint16_t id;
    uint8_t flags;
    uint8_t value_size;
    uint16_t row_count;
    Bytes data;
} Property;

static size_t property_count(Bytes item) {
    return get_u32(item.data + COUNT_AT);
}

static size_t data_start(Bytes item, size_t number) {
    return number == property_count(item)
               ? item.size
               : get_u16(item.data + TABLE_AT + DESCRIPTOR_BYTES * number + 2) +
                     (size_t)POSITION_BIAS;
}

static bool table_is_sound(Bytes item) {
    if (item.size < TABLE_AT || property_count(item) > (item.size - TABLE_AT) / DESCRIPTOR_BYTES) {
        return false;
    }
    size_t end = TABLE_AT + DESCRIPTOR_BYTES * property_count(item);
    for (size_t i = 0; i <= property_count(item); i++) {
        if (data_start(item, i) < end) {
            return false;
        }
        end = data_start(item, i);
    }
    return true;
}

static Property property_at(Bytes item, size_t number) {
    const uint8_t *at = item.data + TABLE_AT + DESCRIPTOR_BYTES * number;
    size_t start = data_start(item, number);
    Bytes data = {item.data + start, data_start(item, number + 1) - start};
    return (Property){get_u16(at), at[4], at[5], get_u16(at + 6), data};
}

/* A property's data is its value counts, then any points, then the values. */
static size_t points_at(const Property *property) {
    return 2 * (size_t)(property->flags & HAS_ROW_COUNTS ? property->row_count : 1);
}

static size_t values_at(const Property *property) {
    size_t points = property->flags & HAS_POINTS ? property->row_count : 0;
    return align_up(points_at(property) + 2 * points, 4);
}

static const char *read_rows(Arena *arena, const Property *property, LoadRows *rows) {
    if (property->row_count && (property->value_size != 4 || !(property->flags & HAS_POINTS))) {
        return "a load list does not hold names at points";
    }
    Reader values = {.bytes = property->data};
    read_bytes(&values, values_at(property));
    for (size_t i = 0; !values.overrun && i < property->row_count; i++) {
        const uint8_t *data = property->data.data;
        size_t count = get_u16(data + (property->flags & HAS_ROW_COUNTS ? 2 * i : 0));
        LoadRow *row = ARRAY_PUSH(arena, rows);
        row->point = get_u16(data + points_at(property) + 2 * i);
        while (count-- > 0 && !values.overrun) {
            *ARRAY_PUSH(arena, &row->eids) = read_u32(&values);
        }
    }
    return values.overrun ? "a load list is cut short" : NULL;
}

const char *camera_parse(Arena *arena, Bytes item, CameraPath *path) {
    *path = (CameraPath){0};
    if (!table_is_sound(item)) {
        return "the table of properties is damaged";
    }
    const char *fault = NULL;
    for (size_t i = 0; !fault && i < property_count(item); i++) {
        Property property = property_at(item, i);
        if (property.id == PROPERTY_POINTS && property.data.size >= 2) {
            path->last_point = MAX(get_u16(property.data.data), 1U) - 1;
        } else if (property.id == PROPERTY_ACQUIRED) {
            fault = read_rows(arena, &property, &path->acquired);
        } else if (property.id == PROPERTY_RELEASED) {
            fault = read_rows(arena, &property, &path->released);
        }
    }
    return fault;
}

typedef ARRAY_OF(Property) PropertyList;

static void add_rows(Arena *arena, PropertyList *properties, uint16_t id, const LoadRows *rows) {
    Buffer data = {.arena = arena};
    for (size_t i = 0; i < rows->count; i++) {
        buffer_u16(&data, (uint16_t)rows->items[i].eids.count);
    }
    for (size_t i = 0; i < rows->count; i++) {
        buffer_u16(&data, (uint16_t)rows->items[i].point);
    }
    for (size_t i = 0; i < rows->count; i++) {
        for (size_t k = 0; k < rows->items[i].eids.count; k++) {
            buffer_u32(&data, rows->items[i].eids.items[k]);
        }
    }
    uint8_t flags = TYPE_EID | HAS_POINTS | (rows->count > 1 ? HAS_ROW_COUNTS : 0);
    if (rows->count) {
        *ARRAY_PUSH(arena, properties) =
            (Property){id, flags, 4, (uint16_t)rows->count, buffer_bytes(&data)};
    }
}

static Bytes write_properties(Arena *arena, Bytes old, const PropertyList *properties) {
    Buffer out = {.arena = arena};
    buffer_append(&out, old.data, COUNT_AT);
    buffer_u32(&out, (uint32_t)properties->count);
    size_t position = TABLE_AT + DESCRIPTOR_BYTES * properties->count;
    for (size_t i = 0; i < properties->count; i++) {
        const Property *property = &properties->items[i];
        unsigned last = i + 1 == properties->count ? IS_LAST : 0;
        buffer_u16(&out, property->id);
        buffer_u16(&out, (uint16_t)(position - POSITION_BIAS));
        buffer_u8(&out, (uint8_t)((property->flags & (IS_LAST - 1U)) | last));
        buffer_u8(&out, property->value_size);
        buffer_u16(&out, property->row_count);
        position += align_up(property->data.size, 4);
    }
    for (size_t i = 0; i < properties->count; i++) {
        buffer_append(&out, properties->items[i].data.data, properties->items[i].data.size);
        buffer_align(&out, 4);
    }
    put_u32(out.data, (uint32_t)out.size);
    return buffer_bytes(&out);
}

Bytes camera_write(Arena *arena, Bytes item, const CameraPath *path) {
    PropertyList properties = {0};
    size_t next = 0;
    while (next < property_count(item) && property_at(item, next).id < PROPERTY_ACQUIRED) {
        *ARRAY_PUSH(arena, &properties) = property_at(item, next++);
    }
    add_rows(arena, &properties, PROPERTY_ACQUIRED, &path->acquired);
    add_rows(arena, &properties, PROPERTY_RELEASED, &path->released);
    for (; next < property_count(item); next++) {
        Property property = property_at(item, next);
        if (property.id != PROPERTY_ACQUIRED && property.id != PROPERTY_RELEASED) {
            *ARRAY_PUSH(arena, &properties) = property;
        }
    }
    return write_properties(arena, item, &properties);
}

/* How many rows between two points, both included, have the name. */
static size_t mentions(const LoadRows *rows, Eid eid, unsigned first, unsigned last) {
    size_t count = 0;
    for (size_t i = 0; i < rows->count; i++) {
        const LoadRow *row = &rows->items[i];
        count += row->point >= first && row->point <= last && words_hold(&row->eids, eid);
    }
    return count;
}

bool camera_acquires(const CameraPath *path, Eid eid) {
    return mentions(&path->acquired, eid, 0, UINT16_MAX) > 0;
}

static bool unlist(LoadRows *rows, Eid eid) {
    size_t count = rows->count;
    bool listed = false;
    rows->count = 0;
    for (size_t i = 0; i < count; i++) {
        LoadRow row = rows->items[i];
        bool had_it = words_remove(&row.eids, eid);
        listed |= had_it;
        if (!had_it || row.eids.count) {
            rows->items[rows->count++] = row;
        }
    }
    return listed;
}

bool camera_unlist(CameraPath *path, Eid eid) {
    bool listed = unlist(&path->acquired, eid);
    listed |= unlist(&path->released, eid);
    path->is_edited |= listed;
    return listed;
}

static WordList *row_at(Arena *arena, LoadRows *rows, unsigned point) {
    for (size_t i = 0; i < rows->count; i++) {
        if (rows->items[i].point == point) {
            return &rows->items[i].eids;
        }
    }
    LoadRow *row = ARRAY_PUSH(arena, rows);
    for (; row > rows->items && row[-1].point > point; row--) {
        row[0] = row[-1];
    }
    *row = (LoadRow){.point = point};
    return &row->eids;
}

static void insert(Arena *arena, WordList *eids, Eid eid, RankOf rank_of, const void *context) {
    size_t rank = rank_of(context, eid);
    Eid *slot = ARRAY_PUSH(arena, eids);
    for (; slot > eids->items && rank_of(context, slot[-1]) > rank; slot--) {
        slot[0] = slot[-1];
    }
    *slot = eid;
}

bool camera_hold(Arena *arena, CameraPath *path, Eid eid, RankOf rank_of, const void *context) {
    size_t at_start = mentions(&path->acquired, eid, 0, 0);
    size_t at_end = mentions(&path->released, eid, path->last_point, UINT16_MAX);
    if (at_start && at_end && at_end == mentions(&path->released, eid, 0, UINT16_MAX)) {
        return false;
    }
    camera_unlist(path, eid);
    insert(arena, row_at(arena, &path->acquired, 0), eid, rank_of, context);
    insert(arena, row_at(arena, &path->released, path->last_point), eid, rank_of, context);
    path->is_edited = true;
    return true;
}

bool entity_has_program(Bytes item, uint32_t program_id) {
    size_t count = table_is_sound(item) ? property_count(item) : 0;
    for (size_t i = 0; i < count; i++) {
        Property property = property_at(item, i);
        if (property.id == PROPERTY_PROGRAM) {
            size_t at = values_at(&property);
            return bytes_hold(property.data, at, 4) &&
                   get_u32(property.data.data + at) == program_id;
        }
    }
    return false;
}
