/* Entry identifiers: five characters of six bits each, above a low bit that is always set. */
#ifndef CRASHSPR_MODEL_EID_H
#define CRASHSPR_MODEL_EID_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef uint32_t Eid;

enum { EID_LENGTH = 5, EID_NONE = 0x6396347F };

/* Returned by value, so `eid_name(eid).text` can stand in a call's arguments. */
typedef struct {
    char text[EID_LENGTH + 1];
} EidName;

bool eid_parse(const char *text, size_t length, Eid *eid);
EidName eid_name(Eid eid);
bool eid_is_valid(uint32_t word);
/* The last character, which tells the kind of entry: T for a page, Z for a zone. */
char eid_kind(Eid eid);

/* A character's value (0-63, or -1) and back. A level's id is the value of its character. */
int eid_character_value(char character);
char eid_character(unsigned value);

#endif
