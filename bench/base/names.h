// Numbers names in the order in which they are first seen, in constant time for each.
#ifndef BASE_NAMES_H
#define BASE_NAMES_H

#include <glib.h>

#include "base/text.h"

// {0} is empty. The names must outlive it.
typedef struct {
    TextList names;
    LIST_OF(size_t) uses;
    GHashTable *numbers;
} NameIndex;

// The name's number; a new name gets the count of those before it.
size_t name_number(NameIndex *index, const char *name);
// Counts one more use of the name, and returns how many there have been.
size_t name_count(NameIndex *index, const char *name);

#endif
