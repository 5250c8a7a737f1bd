/* The property list, in which Crash 2 and 3 store cameras and objects alike. A property is rows of
 * values. Its data stays as it was read until it is set, so unknown properties survive. */
#ifndef CRASHSPR_ARCHIVE_PROPERTY_H
#define CRASHSPR_ARCHIVE_PROPERTY_H

#include "archive/words.h"
#include "base/bytes.h"

enum {
    PROPERTY_NAME = 0x2C,
    PROPERTY_POINTS = 0x4B,
    PROPERTY_ID = 0x9F,
    PROPERTY_ARGUMENTS = 0xA4,
    PROPERTY_PROGRAM = 0xA9,
    PROPERTY_SUBTYPE = 0xAA,
    PROPERTY_SORT_LIST = 0x103,
    PROPERTY_DRAWN_UNTIL = 0x13B,
    PROPERTY_DRAWN_FROM = 0x13C,
    PROPERTY_ACQUIRED = 0x208,
    PROPERTY_RELEASED = 0x209,
    PROPERTY_VICTIMS = 0x287,
    PROPERTY_CRATE_TOTAL = 0x28B,
    PROPERTY_SHIFT = 0x30E,
    PROPERTY_BONUS_CRATE_TOTAL = 0x337,
};

typedef enum {
    VALUE_BYTE = 1,
    VALUE_EID = 4,
    VALUE_GOOL_NUMBER = 5,
    VALUE_POINT = 6,
    VALUE_INT16 = 18,
    VALUE_INT32 = 19,
} ValueType;

typedef struct {
    uint16_t id;
    /* The type of the values, and how the rows are laid out. */
    uint8_t flags;
    uint8_t value_size;
    uint16_t row_count;
    Bytes data;
} Property;

/* By ascending id. */
typedef ARRAY_OF(Property) PropertyList;

/* Returns what is wrong, or NULL. */
const char *properties_parse(Arena *arena, Bytes item, PropertyList *list);
/* `old` is the item that the list came from, or empty. The result's 16-bit fields are sound
 * whenever it fits a chunk. */
Bytes properties_write(Arena *arena, Bytes old, const PropertyList *list);

/* NULL if the list lacks it. */
const Property *property_find(const PropertyList *list, uint16_t id);
/* The values of one row, which are empty if there is no such row or property. False if they are
 * cut short or not of this type's size. */
bool property_row(const Property *property, size_t row, ValueType type, Bytes *values);

/* Makes these values the property's only row, unless they are its first row already. */
void property_set(Arena *arena, PropertyList *list, uint16_t id, ValueType type, Bytes values);
void property_set_word(Arena *arena, PropertyList *list, uint16_t id, ValueType type,
                       uint32_t word);
void property_drop(PropertyList *list, uint16_t id);

/* A row of 32-bit values that belongs to a point of a camera path. */
typedef struct {
    unsigned point;
    WordList values;
} PointRow;

typedef ARRAY_OF(PointRow) PointRows;

/* Returns what is wrong, to follow the list's name, or NULL. A missing property has no rows. */
const char *property_read_rows(Arena *arena, const Property *property, PointRows *rows);
/* Leaves a property alone that has these rows already, and drops one that is left with none. */
void property_set_rows(Arena *arena, PropertyList *list, uint16_t id, ValueType type,
                       const PointRows *rows);
/* The values of the row at this point, which is put in its place if there is none. */
WordList *rows_at(Arena *arena, PointRows *rows, unsigned point);

#endif
