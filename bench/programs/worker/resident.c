#include "programs/worker/resident.h"

#include <fcntl.h>
#include <malloc.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/single_threaded.h>
#include <unistd.h>

#include "protocol/worker.h"

enum { CACHE_LINE = 64, PAGES_AT_ONCE = 4096 };
// A larger mapping is a reservation of address space, such as a sanitizer's.
static const uintptr_t LARGEST_HEAP = (uintptr_t)2 << 30;

// Empty if the file can't be read, and cut short if it does not fit.
static void read_text(const char *path, char *text, size_t size) {
    size_t length = 0;
    int file = open(path, O_RDONLY);
    if (file >= 0) {
        for (ssize_t got; (got = read(file, text + length, size - 1 - length)) > 0;) {
            length += (size_t)got;
        }
        close(file);
    }
    text[length] = '\0';
}

static double kibibytes_after(const char *label, const char *path) {
    char text[4096] = {0};
    read_text(path, text, sizeof text);
    const char *line = strstr(text, label);
    return line ? (double)strtoull(line + strlen(label), NULL, 10) * 1024 : NAN;
}

// The figures in /proc/self/status lag behind; this file counts the pages themselves.
double resident_anonymous_bytes(void) {
    return kibibytes_after("\nAnonymous:", "/proc/self/smaps_rollup");
}

// getrusage's peak would include the runner's, which an exec inherits.
double resident_peak_bytes(void) {
    return kibibytes_after("VmHWM:", "/proc/self/status");
}

uint64_t minor_fault_count(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (uint64_t)usage.ru_minflt;
}

// The calls with which each allocator gives free pages back; null unless it is loaded.
void mi_collect(bool force) __attribute__((weak));
void MallocExtension_ReleaseFreeMemory(void) __attribute__((weak));
int mallctl(const char *name, void *old, size_t *old_size, void *new, size_t new_size)
    __attribute__((weak));

void resident_trim_allocator(void) {
    if (mi_collect) {
        mi_collect(true);
    } else if (MallocExtension_ReleaseFreeMemory) {
        MallocExtension_ReleaseFreeMemory();
    } else if (mallctl) {
        mallctl("arena.4096.purge", NULL, NULL, NULL, 0); // MALLCTL_ARENAS_ALL
    } else {
        malloc_trim(0);
    }
}

// A processor drops many prefetches when they come this fast, so loads are better; but another
// thread could unmap the page meanwhile.
__attribute__((no_sanitize("address"))) static void warm_page(const char *page, size_t size) {
    bool alone = __libc_single_threaded;
    for (const char *line = page; line < page + size; line += CACHE_LINE) {
        if (alone) {
            (void)*(const volatile char *)line;
        } else {
            __builtin_prefetch(line);
        }
    }
}

// Returns how many of its bytes are resident.
static size_t warm_mapping(char *start, size_t size) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    size_t bytes = 0;
    unsigned char resident[PAGES_AT_ONCE];
    for (size_t first = 0; first < size / page; first += PAGES_AT_ONCE) {
        size_t count = size / page - first < PAGES_AT_ONCE ? size / page - first : PAGES_AT_ONCE;
        bool known = mincore(start + first * page, count * page, resident) == 0;
        for (size_t i = 0; known && i < count; ++i) {
            if (resident[i] & 1) {
                warm_page(start + (first + i) * page, page);
                bytes += page;
            }
        }
    }
    return bytes;
}

// Each line of the file is "START-END rwxp OFFSET DEVICE INODE NAME". A mapping with no file counts
// even if it is read-only: an incremental collector protects its heap.
void resident_warm(void) {
    static char maps[1 << 16];
    static size_t bytes;
    if (bytes > WORKER_WARMS_BYTES) {
        return;
    }
    bytes = 0;
    read_text("/proc/self/maps", maps, sizeof maps);
    for (char *line = maps, *next; (next = strchr(line, '\n')); line = next + 1) {
        *next = '\0';
        uintptr_t start = strtoull(line, &line, 16);
        uintptr_t end = strtoull(line + 1, &line, 16);
        bool is_data = line[1] == 'r' && (line[2] == 'w' || !strpbrk(line, "/["));
        if (is_data && end - start <= LARGEST_HEAP) {
            // NOLINTNEXTLINE(performance-no-int-to-ptr): the address is the kernel's
            bytes += warm_mapping((char *)start, end - start);
        }
    }
}
