// The pool's requests for memory, which the linker's --wrap sends here to be failed on demand.
// AddressSanitizer counts the heap; mappings are counted here.
#ifndef PROGRAMS_PROBE_HEAP_H
#define PROGRAMS_PROBE_HEAP_H

#include <errno.h>

#include "notes.h"

static uint32_t probe_requests, probe_request_to_fail;
static int64_t probe_mapped_bytes;

#ifdef __cplusplus
#include <new>
extern "C" {
#endif

// NOLINTBEGIN(bugprone-reserved-identifier): the linker and the sanitizer choose these names
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are lists in parentheses

size_t __sanitizer_get_current_allocated_bytes(void);
void *__asan_region_is_poisoned(void *start, size_t size);

static bool probe_is_poisoned(void *start, size_t size) {
    return __asan_region_is_poisoned(start, size) != NULL;
}

static int64_t probe_held_bytes(void) {
    return (int64_t)__sanitizer_get_current_allocated_bytes() + probe_mapped_bytes;
}

static bool probe_request_fails(void) {
    if (probe_request_to_fail == 0 || ++probe_requests != probe_request_to_fail) {
        return false;
    }
    probe_last_call()->failed_allocation = probe_requests;
    errno = ENOMEM;
    return true;
}

#define PROBE_WRAP(Result, name, parameters)                                                       \
    Result __real_##name parameters;                                                               \
    Result __wrap_##name parameters;                                                               \
    Result __wrap_##name parameters
#define PROBE_WRAP_ALLOCATOR(name, parameters, arguments)                                          \
    PROBE_WRAP(void *, name, parameters) {                                                         \
        return probe_request_fails() ? NULL : __real_##name arguments;                             \
    }

PROBE_WRAP_ALLOCATOR(malloc, (size_t size), (size))
PROBE_WRAP_ALLOCATOR(calloc, (size_t count, size_t size), (count, size))
PROBE_WRAP_ALLOCATOR(realloc, (void *block, size_t size), (block, size))
PROBE_WRAP_ALLOCATOR(reallocarray, (void *block, size_t count, size_t size), (block, count, size))
PROBE_WRAP_ALLOCATOR(memalign, (size_t align, size_t size), (align, size))

// The sanitizer's own refuses a size that is no multiple of the alignment, which C17 allows.
PROBE_WRAP(void *, aligned_alloc, (size_t align, size_t size)) {
    return __wrap_memalign(align, size);
}

PROBE_WRAP(int, posix_memalign, (void **block, size_t align, size_t size)) {
    return probe_request_fails() ? ENOMEM : __real_posix_memalign(block, align, size);
}

static int64_t probe_whole_pages(size_t size) {
    int64_t page = sysconf(_SC_PAGESIZE);
    return ((int64_t)size + page - 1) / page * page;
}

PROBE_WRAP(void *, mmap, (void *at, size_t size, int access, int flags, int file, off_t offset)) {
    void *start =
        probe_request_fails() ? MAP_FAILED : __real_mmap(at, size, access, flags, file, offset);
    // A fixed mapping takes the place of part of one that is counted already.
    if (start != MAP_FAILED && !(flags & MAP_FIXED)) {
        probe_mapped_bytes += probe_whole_pages(size);
    }
    return start;
}

PROBE_WRAP(void *, mmap64, (void *at, size_t size, int access, int flags, int file, off_t offset)) {
    return __wrap_mmap(at, size, access, flags, file, offset);
}

PROBE_WRAP(void *, mremap, (void *start, size_t old_size, size_t size, int flags, void *to)) {
    void *moved =
        probe_request_fails() ? MAP_FAILED : __real_mremap(start, old_size, size, flags, to);
    if (moved != MAP_FAILED) {
        probe_mapped_bytes += probe_whole_pages(size) - probe_whole_pages(old_size);
    }
    return moved;
}

PROBE_WRAP(int, munmap, (void *start, size_t size)) {
    int failure = __real_munmap(start, size);
    probe_mapped_bytes -= failure ? 0 : probe_whole_pages(size);
    return failure;
}

#ifdef __cplusplus
// A call that returns nothing can't report an exception, so it is not given one.
static void probe_maybe_throw(void) {
#ifdef __cpp_exceptions
    ProbeAction action = probe_request_to_fail ? probe_last_call()->action : PROBE_DESTROY;
    if ((action == PROBE_INIT || action == PROBE_ACQUIRE || action == PROBE_PREWARM) &&
        probe_request_fails()) {
        throw std::bad_alloc();
    }
#endif
}

// The forms of operator new, by their linker names: `new` is _Znwm and `new[]` is _Znam.
#define PROBE_WRAP_NEW(name)                                                                       \
    PROBE_WRAP(void *, name, (size_t size)) {                                                      \
        probe_maybe_throw();                                                                       \
        return __real_##name(size);                                                                \
    }                                                                                              \
    PROBE_WRAP(void *, name##St11align_val_t, (size_t size, size_t align)) {                       \
        probe_maybe_throw();                                                                       \
        return __real_##name##St11align_val_t(size, align);                                        \
    }                                                                                              \
    PROBE_WRAP_ALLOCATOR(name##RKSt9nothrow_t, (size_t size, const void *tag), (size, tag))        \
    PROBE_WRAP_ALLOCATOR(name##St11align_val_tRKSt9nothrow_t,                                      \
                         (size_t size, size_t align, const void *tag), (size, align, tag))

PROBE_WRAP_NEW(_Znwm)
PROBE_WRAP_NEW(_Znam)
}
#endif

// NOLINTEND(bugprone-macro-parentheses)
// NOLINTEND(bugprone-reserved-identifier)

#endif
