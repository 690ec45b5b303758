#include "programs/worker/resident.h"

#include <fcntl.h>
#include <malloc.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "protocol/worker.h"

enum { CACHE_LINE = 64, MAX_SPANS = 1024, PAGES_AT_ONCE = 4096 };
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

// Runs of resident pages.
typedef struct {
    struct {
        uintptr_t start, end;
    } items[MAX_SPANS];
    size_t count, bytes;
} Spans;

static void add_page(Spans *spans, uintptr_t page, size_t size) {
    spans->bytes += size;
    if (spans->count == 0 ||
        (spans->items[spans->count - 1].end != page && spans->count < MAX_SPANS)) {
        spans->items[spans->count++].start = page;
    } else if (spans->items[spans->count - 1].end != page) {
        return;
    }
    spans->items[spans->count - 1].end = page + size;
}

// NOLINTBEGIN(performance-no-int-to-ptr): the addresses are the kernel's

static void add_mapping(Spans *spans, uintptr_t start, uintptr_t end) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    unsigned char resident[PAGES_AT_ONCE];
    for (; start < end; start += PAGES_AT_ONCE * page) {
        size_t count = (end - start) / page < PAGES_AT_ONCE ? (end - start) / page : PAGES_AT_ONCE;
        bool known = mincore((void *)start, count * page, resident) == 0;
        for (size_t i = 0; known && i < count; ++i) {
            if (resident[i] & 1) {
                add_page(spans, start + i * page, page);
            }
        }
    }
}

// Each line is "START-END rwxp OFFSET DEVICE INODE NAME". A mapping with no file counts even if it
// is read-only: an incremental collector protects its heap.
static void find_spans(Spans *spans) {
    static char maps[1 << 16];
    read_text("/proc/self/maps", maps, sizeof maps);
    spans->count = spans->bytes = 0;
    for (char *line = maps, *next; (next = strchr(line, '\n')); line = next + 1) {
        *next = '\0';
        uintptr_t start = strtoull(line, &line, 16);
        uintptr_t end = strtoull(line + 1, &line, 16);
        bool is_data = line[2] == 'w' || (line[1] == 'r' && !strpbrk(line, "/["));
        if (is_data && end - start <= LARGEST_HEAP) {
            add_mapping(spans, start, end);
        }
    }
}

// A prefetch, unlike a load, does no harm to an address that has been unmapped since.
void resident_warm(void) {
    static Spans spans;
    static uint64_t faults_then;
    if (spans.bytes > WORKER_WARMS_BYTES) {
        return;
    }
    if (minor_fault_count() != faults_then) {
        find_spans(&spans);
        faults_then = minor_fault_count();
    }
    for (size_t i = 0; i < spans.count; ++i) {
        for (uintptr_t at = spans.items[i].start; at < spans.items[i].end; at += CACHE_LINE) {
            __builtin_prefetch((const void *)at);
        }
    }
}

// NOLINTEND(performance-no-int-to-ptr)
