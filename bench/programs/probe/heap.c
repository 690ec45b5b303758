#include "programs/probe/heap.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "programs/probe/notes.h"
#include "programs/probe/subject.h"

// In the call under way.
static struct {
    uint32_t request_to_fail, failable_requests;
    uint32_t requests;    // that came through the wrappers
    uint32_t allocations; // also those of a shared library, which do not
} call;
static int64_t mapped_bytes;

// NOLINTBEGIN(bugprone-reserved-identifier): the linker and the sanitizer choose these names
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are lists in parentheses

size_t __sanitizer_get_current_allocated_bytes(void);
int __sanitizer_install_malloc_and_free_hooks(void (*on_malloc)(const volatile void *, size_t),
                                              void (*on_free)(const volatile void *));
void *__asan_region_is_poisoned(void *start, size_t size);

static void on_malloc(const volatile void *block, size_t size) {
    (void)block, (void)size;
    ++call.allocations;
}

static void on_free(const volatile void *block) {
    (void)block;
}

static __attribute__((constructor)) void install_hooks(void) {
    __sanitizer_install_malloc_and_free_hooks(on_malloc, on_free);
}

// Only these are given an exception, as the others return nothing.
static bool can_report_failure(ProbeAction action) {
    return action == PROBE_INIT || action == PROBE_ACQUIRE || action == PROBE_ACQUIRE_MANY ||
           action == PROBE_PREWARM;
}

void probe_heap_watch(uint32_t request_to_fail) {
    call.request_to_fail = request_to_fail;
    call.failable_requests = call.requests = call.allocations = 0;
}

bool probe_heap_unwatch(void) {
    call.request_to_fail = 0;
    probe_sheet->found.allocated |= call.allocations > 0;
    // An exception is allocated too, by the C++ library.
    probe_sheet->found.allocated_unseen |= call.allocations > call.requests &&
                                           can_report_failure(probe_last_call()->action) &&
                                           !probe_last_call()->failed_allocation;
    return call.allocations > 0;
}

bool probe_is_poisoned(void *start, size_t size) {
    return __asan_region_is_poisoned(start, size) != NULL;
}

int64_t probe_held_bytes(void) {
    return (int64_t)__sanitizer_get_current_allocated_bytes() + mapped_bytes;
}

bool probe_request_fails(size_t size, bool by_throwing) {
    if (size > PROBE_MAX_REQUEST && probe_sheet) {
        probe_sheet->found.too_big = true;
        probe_pass();
    }
    ++call.requests;
    if (call.request_to_fail == 0 ||
        (by_throwing && !can_report_failure(probe_last_call()->action)) ||
        ++call.failable_requests != call.request_to_fail) {
        return false;
    }
    probe_last_call()->failed_allocation = call.request_to_fail;
    errno = ENOMEM;
    return true;
}

#define WRAP(Result, name, parameters)                                                             \
    Result __real_##name parameters;                                                               \
    Result __wrap_##name parameters;                                                               \
    Result __wrap_##name parameters
#define WRAP_ALLOCATOR(name, parameters, arguments, bytes)                                         \
    WRAP(void *, name, parameters) {                                                               \
        return probe_request_fails(bytes, false) ? NULL : __real_##name arguments;                 \
    }

WRAP_ALLOCATOR(malloc, (size_t size), (size), size)
WRAP_ALLOCATOR(calloc, (size_t count, size_t size), (count, size), (count * size))
WRAP_ALLOCATOR(realloc, (void *block, size_t size), (block, size), size)
WRAP_ALLOCATOR(reallocarray, (void *block, size_t count, size_t size), (block, count, size),
               (count * size))
WRAP_ALLOCATOR(memalign, (size_t align, size_t size), (align, size), size)

// The sanitizer's own refuses a size that is no multiple of the alignment, which C17 allows.
WRAP(void *, aligned_alloc, (size_t align, size_t size)) {
    return __wrap_memalign(align, size);
}

WRAP(int, posix_memalign, (void **block, size_t align, size_t size)) {
    return probe_request_fails(size, false) ? ENOMEM : __real_posix_memalign(block, align, size);
}

static int64_t whole_pages(size_t size) {
    int64_t page = sysconf(_SC_PAGESIZE);
    return ((int64_t)size + page - 1) / page * page;
}

// A mapping may be of any size, as it often only sets addresses aside.
WRAP(void *, mmap, (void *at, size_t size, int access, int flags, int file, off_t offset)) {
    if (probe_request_fails(0, false)) {
        return MAP_FAILED;
    }
    void *start = __real_mmap(at, size, access, flags, file, offset);
    // A fixed mapping takes the place of part of one that is counted already.
    if (start != MAP_FAILED && !(flags & MAP_FIXED)) {
        mapped_bytes += whole_pages(size);
        ++call.allocations;
    }
    return start;
}

WRAP(void *, mmap64, (void *at, size_t size, int access, int flags, int file, off_t offset)) {
    return __wrap_mmap(at, size, access, flags, file, offset);
}

WRAP(void *, mremap, (void *start, size_t old_size, size_t size, int flags, void *to)) {
    void *moved = probe_request_fails(0, false) ? MAP_FAILED
                                                : __real_mremap(start, old_size, size, flags, to);
    if (moved != MAP_FAILED) {
        mapped_bytes += whole_pages(size) - whole_pages(old_size);
        ++call.allocations;
    }
    return moved;
}

WRAP(int, munmap, (void *start, size_t size)) {
    int failure = __real_munmap(start, size);
    mapped_bytes -= failure ? 0 : whole_pages(size);
    return failure;
}

void *probe_own_memory(size_t size) {
    void *start = __real_mmap(NULL, size + 1, PROT_READ | PROT_WRITE,
                              MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (start == MAP_FAILED) {
        probe_sheet->found.too_big = true;
        probe_pass();
    }
    return start;
}

// NOLINTEND(bugprone-macro-parentheses)
// NOLINTEND(bugprone-reserved-identifier)
