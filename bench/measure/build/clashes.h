// Keeps a user's names apart from ours. Their header and our source are one translation unit, so
// that the pool's calls can be inlined. Where both declare a name, ours gets a prefix.
#ifndef MEASURE_BUILD_CLASHES_H
#define MEASURE_BUILD_CLASHES_H

#include "base/text.h"

// Included between the user's header and our source while they are preprocessed.
#define CLASHES_FENCE "/dev/null"

typedef struct {
    const char *header; // what to include in place of the fence
    TextList renames;   // "old=new", for the symbols of our libraries
} Clashes;

// `preprocessed` is from -E -dD, and `symbols` are those that our libraries define.
Clashes clashes_find(const char *preprocessed, TextList symbols);

#endif
