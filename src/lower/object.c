#include "lower/object.h"

/* What suits the level's game is for the edit to say. */
static GivenNumber given_number(Line *line, Operand number, const char *what) {
    if (!is_given(number)) {
        return (GivenNumber){0};
    }
    return (GivenNumber){true, line_number(line, number, CHECK_RANGE, what, INT32_MIN, UINT32_MAX),
                         line_span(line, number)};
}

static GivenName given_name(const Line *line, Operand eid) {
    return is_given(eid) ? (GivenName){true, operand_eid(eid), line_span(line, eid)}
                         : (GivenName){0};
}

static int64_t coordinate(Line *line, Operand number) {
    return line_number(line, number, CHECK_RANGE, "a coordinate", INT32_MIN, INT32_MAX);
}

static GivenPoint given_point(Line *line, const Operand numbers[3]) {
    return (GivenPoint){
        {coordinate(line, numbers[0]), coordinate(line, numbers[1]), coordinate(line, numbers[2])},
        span_through(line_span(line, numbers[0]), line_span(line, numbers[2]))};
}

static void lower_lists(Line *line, const ObjectNode *node, ObjectLine *object) {
    Arena *arena = line->diag->arena;
    object->has_path = node->path.count > 0;
    object->has_arguments = node->arguments.count > 0;
    object->has_loads = node->loads.count > 0;
    /* With `path` twice, its keyword would stand among the numbers. */
    for (size_t i = 1; !line->is_broken && i < node->path.count; i += 3) {
        *ARRAY_PUSH(arena, &object->path) = given_point(line, &node->path.items[i]);
    }
    for (size_t i = 1; !line->is_broken && i < node->arguments.count; i++) {
        *ARRAY_PUSH(arena, &object->arguments) =
            given_number(line, node->arguments.items[i], "an argument");
    }
    for (size_t i = 1; i < node->loads.count; i++) {
        *ARRAY_PUSH(arena, &object->loads) = given_name(line, node->loads.items[i]);
    }
}

ObjectLine lower_object(Line *line) {
    static const ObjectVerb verbs[] = {[DIRECTIVE_OBJECT] = OBJECT_ADD,
                                       [DIRECTIVE_MOVE] = OBJECT_MOVE,
                                       [DIRECTIVE_CHANGE] = OBJECT_CHANGE,
                                       [DIRECTIVE_DELETE] = OBJECT_DELETE};
    const ObjectNode *node = &line->statement->object;
    ObjectLine object = {.verb = verbs[line->statement->directive],
                         .span = line->statement->span,
                         .label = node->label.text,
                         .which_id = given_number(line, node->which_id, "the id"),
                         .which_program = given_name(line, node->which_program),
                         .program = given_name(line, node->program),
                         .subtype = given_number(line, node->subtype, "the subtype"),
                         .behavior = node->behaviour.text,
                         .is_relative = node->is_relative,
                         .zone = given_name(line, node->zone),
                         .id = given_number(line, node->id, "the id"),
                         .like = given_number(line, node->like, "the id"),
                         .flags = given_number(line, node->flags, "the flags")};
    if (object.behavior) {
        object.subtype = (GivenNumber){.is_given = true, .span = line_span(line, node->behaviour)};
    }
    if (node->place.count) {
        object.place = given_point(line, node->place.items);
    }
    lower_lists(line, node, &object);
    line_require(line,
                 object.verb != OBJECT_CHANGE || object.program.is_given || object.flags.is_given ||
                     object.has_path || object.has_arguments || object.has_loads,
                 "what to change");
    return object;
}
