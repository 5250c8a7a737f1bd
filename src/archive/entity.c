#include "archive/entity.h"

#include "base/buffer.h"

enum { FLAGS_AT = 4, POINT_BYTES = 6, LARGEST_SHIFT = 15 };

static const char *parse_record(Arena *arena, WorldPoint origin, Entity *entity) {
    Reader reader = {.bytes = entity->item};
    read_bytes(&reader, FLAGS_AT);
    entity->has_id = entity->has_program = true;
    entity->flags = read_u16(&reader);
    entity->group = read_u16(&reader);
    entity->id = read_u16(&reader);
    size_t count = read_u16(&reader);
    for (size_t i = 0; i < ENTITY_CRASH1_ARGUMENTS; i++) {
        *ARRAY_PUSH(arena, &entity->arguments) = (int16_t)read_u16(&reader);
    }
    entity->program = read_u8(&reader);
    entity->subtype = read_u8(&reader);
    const uint8_t *points = read_bytes(&reader, count * POINT_BYTES);
    if (reader.overrun) {
        return "it is cut short";
    }
    entity->path = world_read_path(arena, points, count, POINT_BYTES, origin, 1 << entity->shift);
    return NULL;
}

typedef struct {
    Arena *arena;
    const PropertyList *properties;
    const char *fault;
} PropertyReader;

static Bytes first_row(PropertyReader *reader, uint16_t id, ValueType type) {
    Bytes values;
    if (!property_row(property_find(reader->properties, id), 0, type, &values)) {
        reader->fault = arena_printf(reader->arena, "property 0x%X is damaged", (unsigned)id);
    }
    return values;
}

static bool read_number(PropertyReader *reader, uint16_t id, uint32_t *number) {
    Bytes values = first_row(reader, id, VALUE_INT32);
    if (values.size) {
        *number = get_u32(values.data);
    }
    return values.size > 0;
}

static const char *parse_properties(Arena *arena, Game game, WorldPoint origin, Entity *entity) {
    const char *fault = properties_parse(arena, entity->item, &entity->properties);
    if (fault) {
        return fault;
    }
    PropertyReader reader = {arena, &entity->properties, NULL};
    entity->has_id = read_number(&reader, PROPERTY_ID, &entity->id);
    entity->has_program = read_number(&reader, PROPERTY_PROGRAM, &entity->program);
    read_number(&reader, PROPERTY_SUBTYPE, &entity->subtype);
    uint32_t shift = ENTITY_USUAL_SHIFT;
    if (game == GAME_CRASH3 && read_number(&reader, PROPERTY_SHIFT, &shift) &&
        shift > LARGEST_SHIFT) {
        return arena_printf(arena, "its points are scaled by 2 to the power %u", (unsigned)shift);
    }
    entity->shift = shift;
    Bytes arguments = first_row(&reader, PROPERTY_ARGUMENTS, VALUE_GOOL_NUMBER);
    for (size_t at = 0; at < arguments.size; at += 4) {
        *ARRAY_PUSH(arena, &entity->arguments) = (int32_t)get_u32(arguments.data + at);
    }
    Bytes points = first_row(&reader, PROPERTY_POINTS, VALUE_POINT);
    entity->path = world_read_path(arena, points.data, points.size / POINT_BYTES, POINT_BYTES,
                                   origin, (int64_t)1 << shift);
    return reader.fault;
}

const char *entity_parse(Arena *arena, Bytes item, Game game, WorldPoint origin, Entity *entity) {
    *entity = (Entity){.item = item, .shift = ENTITY_USUAL_SHIFT};
    return game == GAME_CRASH1 ? parse_record(arena, origin, entity)
                               : parse_properties(arena, game, origin, entity);
}

static void write_points(Buffer *out, const Entity *entity, WorldPoint origin) {
    int64_t step = (int64_t)1 << entity->shift;
    for (size_t i = 0; i < entity->path.count; i++) {
        WorldPoint offset = world_subtract(entity->path.items[i], origin);
        buffer_u16(out, (uint16_t)(offset.x / step));
        buffer_u16(out, (uint16_t)(offset.y / step));
        buffer_u16(out, (uint16_t)(offset.z / step));
    }
}

static Bytes write_record(Arena *arena, const Entity *entity, WorldPoint origin) {
    enum { COUNT_AT = 10, CLOSING_BYTES = 2 };
    Bytes old = entity->item;
    Buffer out = {.arena = arena};
    buffer_u32(&out, old.size ? get_u32(old.data) : 0);
    buffer_u16(&out, entity->flags);
    buffer_u16(&out, entity->group);
    buffer_u16(&out, (uint16_t)entity->id);
    buffer_u16(&out, (uint16_t)entity->path.count);
    for (size_t i = 0; i < ENTITY_CRASH1_ARGUMENTS; i++) {
        buffer_u16(&out, i < entity->arguments.count ? (uint16_t)entity->arguments.items[i] : 0);
    }
    buffer_u8(&out, (uint8_t)entity->program);
    buffer_u8(&out, (uint8_t)entity->subtype);
    write_points(&out, entity, origin);
    if (old.size && get_u16(old.data + COUNT_AT) == entity->path.count) {
        buffer_append(&out, old.data + out.size, old.size - out.size);
    } else {
        /* CrashEdit refuses an item without them. */
        buffer_extend(&out, CLOSING_BYTES);
    }
    return buffer_bytes(&out);
}

static Bytes write_properties(Arena *arena, const Entity *original, Game game, WorldPoint origin) {
    Entity entity = entity_copy(arena, original);
    PropertyList *list = &entity.properties;
    Buffer points = {.arena = arena};
    write_points(&points, &entity, origin);
    property_set(arena, list, PROPERTY_POINTS, VALUE_POINT, buffer_bytes(&points));
    Buffer arguments = {.arena = arena};
    for (size_t i = 0; i < entity.arguments.count; i++) {
        buffer_u32(&arguments, (uint32_t)entity.arguments.items[i]);
    }
    property_set(arena, list, PROPERTY_ARGUMENTS, VALUE_GOOL_NUMBER, buffer_bytes(&arguments));
    if (entity.has_id) {
        property_set_word(arena, list, PROPERTY_ID, VALUE_INT32, entity.id);
    }
    if (entity.has_program) {
        property_set_word(arena, list, PROPERTY_PROGRAM, VALUE_INT32, entity.program);
    }
    if (entity.subtype || !entity.item.size || property_find(list, PROPERTY_SUBTYPE)) {
        property_set_word(arena, list, PROPERTY_SUBTYPE, VALUE_INT32, entity.subtype);
    }
    /* What the game takes for a missing shift is not known, so a new entity states it. */
    if (game == GAME_CRASH3 && !entity.item.size) {
        property_set_word(arena, list, PROPERTY_SHIFT, VALUE_INT32, entity.shift);
    }
    return properties_write(arena, entity.item, list);
}

Bytes entity_write(Arena *arena, const Entity *entity, Game game, WorldPoint origin) {
    if (!entity->is_edited) {
        return entity->item;
    }
    return game == GAME_CRASH1 ? write_record(arena, entity, origin)
                               : write_properties(arena, entity, game, origin);
}

Entity entity_copy(Arena *arena, const Entity *entity) {
    Entity copy = *entity;
    copy.arguments.items = NULL;
    copy.arguments.count = copy.arguments.capacity = 0;
    copy.path = (WorldPath){0};
    copy.properties = (PropertyList){0};
    for (size_t i = 0; i < entity->arguments.count; i++) {
        *ARRAY_PUSH(arena, &copy.arguments) = entity->arguments.items[i];
    }
    for (size_t i = 0; i < entity->path.count; i++) {
        *ARRAY_PUSH(arena, &copy.path) = entity->path.items[i];
    }
    for (size_t i = 0; i < entity->properties.count; i++) {
        *ARRAY_PUSH(arena, &copy.properties) = entity->properties.items[i];
    }
    return copy;
}

static bool snap(int64_t origin, int64_t step, int64_t *value) {
    int64_t above_lowest = *value - origin - INT16_MIN * step;
    if (above_lowest < 0 || above_lowest > UINT16_MAX * step) {
        return false;
    }
    *value = origin + ((above_lowest + step / 2) / step + INT16_MIN) * step;
    return true;
}

bool entity_snap(const Entity *entity, WorldPoint origin, WorldPoint *point) {
    int64_t step = (int64_t)1 << entity->shift;
    WorldPoint snapped = *point;
    if (!snap(origin.x, step, &snapped.x) || !snap(origin.y, step, &snapped.y) ||
        !snap(origin.z, step, &snapped.z)) {
        return false;
    }
    *point = snapped;
    return true;
}

bool entity_second_id(const Entity *entity, uint32_t *id) {
    Bytes row;
    property_row(property_find(&entity->properties, PROPERTY_ID), 1, VALUE_INT32, &row);
    *id = row.size ? get_u32(row.data) : 0;
    return row.size > 0;
}

uint32_t entity_highest_id(Game game) {
    return game == GAME_CRASH1 ? 303 : 1023;
}

bool entity_is_player(const Entity *entity, Game game) {
    /* Crash 1 has other programs for the player on the map and in some levels. */
    bool is_stand_in = game == GAME_CRASH1 &&
                       (entity->program == 48 || (entity->program == 44 && entity->subtype == 0));
    return entity->has_program &&
           (entity->program == 0 || is_stand_in || (entity->id && entity->id < ENTITY_LOWEST_ID));
}

bool entity_is_crate(const Entity *entity) {
    enum { CRATE_PROGRAM = 34 };
    return entity && entity->has_program && entity->program == CRATE_PROGRAM;
}
