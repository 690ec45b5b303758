// The code in this folder is compiled once, so it is told where the strategy gets its memory.
#ifndef SCENARIOS_PATHS_MEMORY_H
#define SCENARIOS_PATHS_MEMORY_H

#include <stddef.h>

typedef struct {
    void *(*allocate)(size_t size);             // null when out of memory
    void *(*zeroed)(size_t count, size_t size); // never null
    void (*release)(void *block);               // takes null too
} PathMemory;

#endif
