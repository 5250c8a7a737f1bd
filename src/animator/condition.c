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

void condition_print(Buffer *out, Condition condition, const char *input) {
    static const char *const signs[] = {
        [IS_EQUAL] = "==",   [IS_UNEQUAL] = "!=", [IS_LESS] = "<",
        [IS_AT_MOST] = "<=", [IS_GREATER] = ">",  [IS_AT_LEAST] = ">="};
    Comparison is = condition.comparison;
    if (condition.value == 0 && (is == IS_EQUAL || is == IS_UNEQUAL)) {
        buffer_printf(out, "%s%s", is == IS_EQUAL ? "!" : "", input);
    } else {
        buffer_printf(out, "%s %s %ld", input, signs[is], (long)condition.value);
    }
}
