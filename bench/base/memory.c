#include "base/memory.h"

#include <assert.h>
#include <stdlib.h>

#include "base/error.h"

// Each block is a heap allocation of its own, so the sanitizers still see overruns.
typedef struct Header {
    struct Header *older, *newer;
    size_t capacity;
    MemoryMark serial;
    void *adopted;
    void (*release)(void *);
} Header;

static Header blocks = {.older = &blocks, .newer = &blocks};
static MemoryMark next_serial = 1;

static _Noreturn void out_of_memory(void) {
    die(STATUS_CANNOT_TELL, "out of memory; close other programs or ask for less");
}

static size_t bytes_for(size_t count, size_t size) {
    if (size != 0 && count > SIZE_MAX / 4 / size) {
        out_of_memory();
    }
    return count * size;
}

static void *link_in(Header *header, size_t capacity) {
    header->capacity = capacity;
    header->older->newer = header;
    header->newer->older = header;
    return header + 1;
}

void *memory_alloc(size_t count, size_t size) {
    size_t bytes = bytes_for(count, size);
    Header *header = calloc(1, sizeof(Header) + bytes);
    if (!header) {
        out_of_memory();
    }
    *header = (Header){.older = blocks.older, .newer = &blocks, .serial = next_serial++};
    return link_in(header, bytes);
}

void *memory_reserve(void *block, size_t count, size_t size) {
    if (!block) {
        return memory_alloc(count, size);
    }
    Header *header = (Header *)block - 1;
    size_t bytes = bytes_for(count, size);
    if (bytes <= header->capacity) {
        return block;
    }
    size_t capacity = bytes > 2 * header->capacity ? bytes : 2 * header->capacity;
    header = realloc(header, sizeof(Header) + capacity);
    if (!header) {
        out_of_memory();
    }
    return link_in(header, capacity);
}

void memory_free(const void *block) {
    if (block) {
        Header *header = (Header *)block - 1;
        header->older->newer = header->newer;
        header->newer->older = header->older;
        free(header);
    }
}

void memory_adopt(void *object, void (*release)(void *)) {
    Header *header = (Header *)memory_alloc(0, 0) - 1;
    header->adopted = object;
    header->release = release;
}

MemoryMark memory_mark(void) {
    return next_serial;
}

void memory_free_since(MemoryMark mark) {
    memory_free_between(mark, next_serial);
}

void memory_free_between(MemoryMark start, MemoryMark end) {
    assert(start > 0 && start <= end);
    Header *spared = &blocks;
    while (spared->older->serial >= end) {
        spared = spared->older;
    }
    Header *newest = spared->older;
    while (newest->serial >= start) {
        Header *older = newest->older;
        if (newest->release) {
            newest->release(newest->adopted);
        }
        free(newest);
        newest = older;
    }
    newest->newer = spared;
    spared->older = newest;
}
