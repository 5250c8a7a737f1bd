#include "archive/property.h"

#include "base/buffer.h"

enum { HAS_POINTS = 0x20, HAS_ROW_COUNTS = 0x40, IS_LAST = 0x80 };
enum { COUNT_AT = 12, TABLE_AT = 16, DESCRIPTOR_BYTES = 8, POSITION_BIAS = 12 };

static uint8_t value_size(ValueType type) {
    switch (type) {
    case VALUE_BYTE:
        return 1;
    case VALUE_INT16:
        return 2;
    case VALUE_POINT:
        return 6;
    default:
        return 4;
    }
}

static size_t data_start(Bytes item, size_t number) {
    return number == get_u32(item.data + COUNT_AT)
               ? item.size
               : get_u16(item.data + TABLE_AT + DESCRIPTOR_BYTES * number + 2) +
                     (size_t)POSITION_BIAS;
}

const char *properties_parse(Arena *arena, Bytes item, PropertyList *list) {
    static const char damaged[] = "the table of properties is damaged";
    *list = (PropertyList){0};
    if (item.size < TABLE_AT ||
        get_u32(item.data + COUNT_AT) > (item.size - TABLE_AT) / DESCRIPTOR_BYTES) {
        return damaged;
    }
    size_t count = get_u32(item.data + COUNT_AT);
    ARRAY_RESERVE(arena, list, count);
    for (size_t i = 0; i < count; i++) {
        const uint8_t *at = item.data + TABLE_AT + DESCRIPTOR_BYTES * i;
        size_t start = data_start(item, i);
        size_t end = data_start(item, i + 1);
        if (start < TABLE_AT + DESCRIPTOR_BYTES * count || end < start || end > item.size) {
            return damaged;
        }
        *ARRAY_PUSH(arena, list) = (Property){
            get_u16(at), at[4], at[5], get_u16(at + 6), {item.data + start, end - start}};
    }
    return NULL;
}

Bytes properties_write(Arena *arena, Bytes old, const PropertyList *list) {
    Buffer out = {.arena = arena};
    uint8_t *head = buffer_extend(&out, COUNT_AT);
    if (old.size) {
        memcpy(head, old.data, COUNT_AT);
    }
    buffer_u32(&out, (uint32_t)list->count);
    size_t position = TABLE_AT + DESCRIPTOR_BYTES * list->count;
    for (size_t i = 0; i < list->count; i++) {
        const Property *property = &list->items[i];
        unsigned last = i + 1 == list->count ? IS_LAST : 0;
        buffer_u16(&out, property->id);
        buffer_u16(&out, (uint16_t)(position - POSITION_BIAS));
        buffer_u8(&out, (uint8_t)((property->flags & (IS_LAST - 1U)) | last));
        buffer_u8(&out, property->value_size);
        buffer_u16(&out, property->row_count);
        position += align_up(property->data.size, 4);
    }
    for (size_t i = 0; i < list->count; i++) {
        buffer_append(&out, list->items[i].data.data, list->items[i].data.size);
        buffer_align(&out, 4);
    }
    put_u32(out.data, (uint32_t)out.size);
    return buffer_bytes(&out);
}

const Property *property_find(const PropertyList *list, uint16_t id) {
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i].id == id) {
            return &list->items[i];
        }
    }
    return NULL;
}

/* A property's data is its value counts, then any points, then the values. */
static size_t points_at(const Property *property) {
    return 2 * (size_t)(property->flags & HAS_ROW_COUNTS ? property->row_count : 1);
}

static Reader values_of(const Property *property) {
    size_t points = property->flags & HAS_POINTS ? property->row_count : 0;
    Reader values = {.bytes = property->data};
    read_bytes(&values, align_up(points_at(property) + 2 * points, 4));
    return values;
}

/* The rows are read in order, from values_of(). */
static Bytes next_row(const Property *property, size_t row, Reader *values) {
    if (values->overrun) {
        return (Bytes){0};
    }
    size_t count = get_u16(property->data.data + (property->flags & HAS_ROW_COUNTS ? 2 * row : 0));
    size_t size = count * property->value_size;
    const uint8_t *data = read_bytes(values, size);
    return (Bytes){data, data ? size : 0};
}

bool property_row(const Property *property, size_t row, ValueType type, Bytes *values) {
    *values = (Bytes){0};
    if (!property || row >= property->row_count) {
        return true;
    }
    if (property->value_size != value_size(type)) {
        return false;
    }
    Reader reader = values_of(property);
    for (size_t i = 0; i <= row; i++) {
        *values = next_row(property, i, &reader);
    }
    return !reader.overrun;
}

void property_drop(PropertyList *list, uint16_t id) {
    size_t count = list->count;
    list->count = 0;
    for (size_t i = 0; i < count; i++) {
        if (list->items[i].id != id) {
            list->items[list->count++] = list->items[i];
        }
    }
}

static void replace(Arena *arena, PropertyList *list, Property property) {
    property_drop(list, property.id);
    Property *slot = ARRAY_PUSH(arena, list);
    for (; slot > list->items && slot[-1].id > property.id; slot--) {
        slot[0] = slot[-1];
    }
    *slot = property;
}

void property_set(Arena *arena, PropertyList *list, uint16_t id, ValueType type, Bytes values) {
    Bytes old;
    if (property_row(property_find(list, id), 0, type, &old) && bytes_equal(old, values)) {
        return;
    }
    if (!values.size) {
        property_drop(list, id);
        return;
    }
    Buffer data = {.arena = arena};
    buffer_u16(&data, (uint16_t)(values.size / value_size(type)));
    buffer_align(&data, 4);
    buffer_append(&data, values.data, values.size);
    replace(arena, list, (Property){id, (uint8_t)type, value_size(type), 1, buffer_bytes(&data)});
}

void property_set_word(Arena *arena, PropertyList *list, uint16_t id, ValueType type,
                       uint32_t word) {
    uint8_t bytes[4];
    put_u32(bytes, word);
    property_set(arena, list, id, type, (Bytes){bytes, sizeof bytes});
}

const char *property_read_rows(Arena *arena, const Property *property, PointRows *rows) {
    *rows = (PointRows){0};
    if (!property) {
        return NULL;
    }
    if (property->row_count && (property->value_size != 4 || !(property->flags & HAS_POINTS))) {
        return "does not hold words at points";
    }
    Reader reader = values_of(property);
    for (size_t i = 0; !reader.overrun && i < property->row_count; i++) {
        Bytes values = next_row(property, i, &reader);
        PointRow *row = ARRAY_PUSH(arena, rows);
        row->point = get_u16(property->data.data + points_at(property) + 2 * i);
        ARRAY_RESERVE(arena, &row->values, values.size / 4);
        for (size_t at = 0; at < values.size; at += 4) {
            *ARRAY_PUSH(arena, &row->values) = get_u32(values.data + at);
        }
    }
    return reader.overrun ? "is cut short" : NULL;
}

static bool rows_equal(const PointRows *a, const PointRows *b) {
    bool equal = a->count == b->count;
    for (size_t i = 0; equal && i < a->count; i++) {
        equal = a->items[i].point == b->items[i].point &&
                words_equal(&a->items[i].values, &b->items[i].values);
    }
    return equal;
}

void property_set_rows(Arena *arena, PropertyList *list, uint16_t id, ValueType type,
                       const PointRows *rows) {
    PointRows old;
    if (!property_read_rows(arena, property_find(list, id), &old) && rows_equal(&old, rows)) {
        return;
    }
    if (!rows->count) {
        property_drop(list, id);
        return;
    }
    /* Rows of one length share a count, as CrashEdit would save them. */
    bool lengths_differ = false;
    for (size_t i = 1; i < rows->count; i++) {
        lengths_differ |= rows->items[i].values.count != rows->items[0].values.count;
    }
    Buffer data = {.arena = arena};
    for (size_t i = 0; i < (lengths_differ ? rows->count : 1); i++) {
        buffer_u16(&data, (uint16_t)rows->items[i].values.count);
    }
    for (size_t i = 0; i < rows->count; i++) {
        buffer_u16(&data, (uint16_t)rows->items[i].point);
    }
    buffer_align(&data, 4);
    for (size_t i = 0; i < rows->count; i++) {
        for (size_t k = 0; k < rows->items[i].values.count; k++) {
            buffer_u32(&data, rows->items[i].values.items[k]);
        }
    }
    uint8_t flags = (uint8_t)(type | HAS_POINTS | (lengths_differ ? HAS_ROW_COUNTS : 0U));
    replace(arena, list, (Property){id, flags, 4, (uint16_t)rows->count, buffer_bytes(&data)});
}

WordList *rows_at(Arena *arena, PointRows *rows, unsigned point) {
    for (size_t i = 0; i < rows->count; i++) {
        if (rows->items[i].point == point) {
            return &rows->items[i].values;
        }
    }
    PointRow *row = ARRAY_PUSH(arena, rows);
    for (; row > rows->items && row[-1].point > point; row--) {
        row[0] = row[-1];
    }
    *row = (PointRow){.point = point};
    return &row->values;
}
