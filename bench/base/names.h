// Numbers names in the order in which they are first seen, in constant time for each.
#ifndef BASE_NAMES_H
#define BASE_NAMES_H

#include "base/text.h"

// {0} is empty. The names must outlive it.
typedef struct {
    TextList names;
    LIST_OF(size_t) uses;
    size_t *places; // a hash table of numbers plus one
    size_t place_count;
} NameIndex;

// The name's number; a new name gets the count of those before it.
size_t name_number(NameIndex *index, const char *name);
// Counts one more use of the name, and returns how many there have been.
size_t name_count(NameIndex *index, const char *name);

#endif
