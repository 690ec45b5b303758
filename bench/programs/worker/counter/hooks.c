// Each hook calls the next definition of its function, so counting works over any allocator.
#include <dlfcn.h>
#include <errno.h>
#include <malloc.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "programs/worker/counter/ledger.h"

// What an allocator asks of the system to serve a call is not a second allocation.
static __thread __attribute__((tls_model("initial-exec"))) int depth;

#define FIND_NEXT(name)                                                                            \
    static __typeof__(name) *next;                                                                 \
    if (!next) {                                                                                   \
        next = (__typeof__(name) *)dlsym(RTLD_NEXT, #name);                                        \
    }

static void *counted(void *block, size_t size) {
    if (--depth == 0) {
        ledger_allocated(block, size);
    }
    return block;
}

#define ALLOCATING(name, size, ...)                                                                \
    FIND_NEXT(name)                                                                                \
    ++depth;                                                                                       \
    return counted(next(__VA_ARGS__), size)

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's names are reserved

void *malloc(size_t size) {
    ALLOCATING(malloc, size, size);
}

void *calloc(size_t count, size_t size) {
    ALLOCATING(calloc, count * size, count, size);
}

void *aligned_alloc(size_t align, size_t size) {
    ALLOCATING(aligned_alloc, size, align, size);
}

void *memalign(size_t align, size_t size) {
    ALLOCATING(memalign, size, align, size);
}

void *valloc(size_t size) {
    ALLOCATING(valloc, size, size);
}

void *pvalloc(size_t size) {
    ALLOCATING(pvalloc, size, size);
}

int posix_memalign(void **block, size_t align, size_t size) {
    FIND_NEXT(posix_memalign)
    ++depth;
    int failure = next(block, align, size);
    counted(failure ? NULL : *block, size);
    return failure;
}

// A block leaves the books first: once it is freed, another thread may be given its address.
void free(void *block) {
    FIND_NEXT(free)
    if (depth++ == 0) {
        ledger_freed(block);
    }
    next(block);
    --depth;
}

void *realloc(void *block, size_t size) {
    FIND_NEXT(realloc)
    bool outermost = depth++ == 0;
    size_t old_size = outermost ? ledger_freed(block) : 0;
    void *moved = counted(next(block, size), size);
    if (outermost && !moved && size > 0) {
        ledger_restore(block, old_size);
    }
    return moved;
}

void *reallocarray(void *block, size_t count, size_t size) {
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes)) {
        errno = ENOMEM;
        return NULL;
    }
    return realloc(block, bytes);
}

// A collector's mappings show in its own counters.
size_t GC_get_heap_size(void) __attribute__((weak));
size_t GC_get_gc_no(void) __attribute__((weak));

static bool counts_mappings(void) {
    return depth == 0 && !GC_get_heap_size;
}

void *mmap(void *wanted, size_t size, int protection, int flags, int file, off_t offset) {
    FIND_NEXT(mmap)
    void *start = next(wanted, size, protection, flags, file, offset);
    if (start != MAP_FAILED && (flags & MAP_ANONYMOUS) && counts_mappings()) {
        ledger_mapped(start, size);
    }
    return start;
}

void *mmap64(void *wanted, size_t size, int protection, int flags, int file, off64_t offset) {
    return mmap(wanted, size, protection, flags, file, offset);
}

int munmap(void *start, size_t size) {
    FIND_NEXT(munmap)
    if (counts_mappings()) {
        ledger_unmapped(start, size);
    }
    return next(start, size);
}

void *mremap(void *start, size_t old_size, size_t size, int flags, ...) {
    FIND_NEXT(mremap)
    va_list rest;
    va_start(rest, flags);
    void *wanted = flags & MREMAP_FIXED ? va_arg(rest, void *) : NULL;
    va_end(rest);
    void *moved = next(start, old_size, size, flags, wanted);
    if (moved != MAP_FAILED && counts_mappings()) {
        ledger_unmapped(start, old_size);
        ledger_mapped(moved, size);
    }
    return moved;
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)

static void *collected(void *block, size_t size) {
    if (--depth == 0 && block) {
        ledger_collected_allocation(size, GC_get_heap_size(), GC_get_gc_no());
    }
    return block;
}

void *GC_malloc(size_t size);
void *GC_memalign(size_t align, size_t size);

void *GC_malloc(size_t size) {
    FIND_NEXT(GC_malloc)
    ++depth;
    return collected(next(size), size);
}

void *GC_memalign(size_t align, size_t size) {
    FIND_NEXT(GC_memalign)
    ++depth;
    return collected(next(align, size), size);
}
