#include "model/eid.h"

#include <string.h>

static const char alphabet[] = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_!";

int eid_character_value(char character) {
    const char *found = character ? strchr(alphabet, character) : NULL;
    return found ? (int)(found - alphabet) : -1;
}

char eid_character(unsigned value) {
    return alphabet[value % 64];
}

bool eid_parse(const char *text, size_t length, Eid *eid) {
    if (length != EID_LENGTH) {
        return false;
    }
    uint32_t bits = 0;
    for (size_t i = 0; i < length; i++) {
        int value = eid_character_value(text[i]);
        if (value < 0) {
            return false;
        }
        bits = bits << 6 | (uint32_t)value;
    }
    *eid = bits << 1 | 1;
    return true;
}

EidName eid_name(Eid eid) {
    EidName name = {{0}};
    for (int i = 0; i < EID_LENGTH; i++) {
        name.text[i] = eid_character(eid >> (25 - 6 * i));
    }
    return name;
}

bool eid_is_valid(uint32_t word) {
    return (word & 0x80000001U) == 1;
}

char eid_kind(Eid eid) {
    return eid_character(eid >> 1);
}
