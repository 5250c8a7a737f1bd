#include "animator/animator.h"

bool condition_holds(Condition condition, int32_t input) {
    switch (condition.comparison) {
    case IS_EQUAL:
        return input == condition.value;
    case IS_UNEQUAL:
        return input != condition.value;
    case IS_LESS:
        return input < condition.value;
    case IS_AT_MOST:
        return input <= condition.value;
    case IS_GREATER:
        return input > condition.value;
    default:
        return input >= condition.value;
    }
}

bool condition_is_flag(Condition condition) {
    return condition.value == 0 &&
           (condition.comparison == IS_EQUAL || condition.comparison == IS_UNEQUAL);
}

const char *comparison_sign(Comparison comparison) {
    static const char *const signs[] = {
        [IS_EQUAL] = "==",   [IS_UNEQUAL] = "!=", [IS_LESS] = "<",
        [IS_AT_MOST] = "<=", [IS_GREATER] = ">",  [IS_AT_LEAST] = ">="};
    return signs[comparison];
}
