#include "programs/worker/counter/ledger.h"

#include <pthread.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { FIRST_BITS = 12, PAGE = 4096 };

typedef struct {
    uintptr_t address;
    size_t size;
} Entry;

// Open addressing with linear probing, on memory that the counter itself does not see.
typedef struct {
    Entry *entries;
    size_t bits, count;
} Table;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static HeapCount totals;
static Table blocks, pages;
static size_t collector_bytes;

static size_t home_slot(const Table *table, uintptr_t address) {
    return (size_t)((address * 0x9E3779B97F4A7C15U) >> (64 - table->bits));
}

static size_t find_slot(const Table *table, uintptr_t address) {
    size_t slot = home_slot(table, address);
    while (table->entries[slot].address && table->entries[slot].address != address) {
        slot = (slot + 1) & (((size_t)1 << table->bits) - 1);
    }
    return slot;
}

static void grow(Table *table) {
    Table old = *table;
    table->bits = old.entries ? old.bits + 1 : FIRST_BITS;
    long mapped = syscall(SYS_mmap, NULL, sizeof(Entry) << table->bits, PROT_READ | PROT_WRITE,
                          MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapped == -1) {
        abort();
    }
    table->entries = (Entry *)mapped; // NOLINT(performance-no-int-to-ptr): a system call's result
    if (old.entries) {
        for (size_t i = 0; i < (size_t)1 << old.bits; ++i) {
            if (old.entries[i].address) {
                table->entries[find_slot(table, old.entries[i].address)] = old.entries[i];
            }
        }
        syscall(SYS_munmap, old.entries, sizeof(Entry) << old.bits);
    }
}

static void hold(size_t added, size_t removed) {
    totals.held_bytes += added - removed;
    totals.peak_bytes =
        totals.held_bytes > totals.peak_bytes ? totals.held_bytes : totals.peak_bytes;
}

static void put(Table *table, uintptr_t address, size_t size) {
    if (!table->entries || table->count * 2 >= (size_t)1 << table->bits) {
        grow(table);
    }
    Entry *entry = &table->entries[find_slot(table, address)];
    table->count += !entry->address;
    hold(size, entry->address ? entry->size : 0);
    *entry = (Entry){address, size};
}

// Returns the size that the address had, or 0.
static size_t take(Table *table, uintptr_t address) {
    if (!table->entries) {
        return 0;
    }
    size_t mask = ((size_t)1 << table->bits) - 1;
    size_t gap = find_slot(table, address);
    if (!table->entries[gap].address) {
        return 0;
    }
    size_t size = table->entries[gap].size;
    for (size_t slot = (gap + 1) & mask; table->entries[slot].address; slot = (slot + 1) & mask) {
        size_t home = home_slot(table, table->entries[slot].address);
        if (((slot - home) & mask) >= ((slot - gap) & mask)) {
            table->entries[gap] = table->entries[slot];
            gap = slot;
        }
    }
    table->entries[gap] = (Entry){0};
    --table->count;
    hold(0, size);
    return size;
}

static void count_allocation(size_t size) {
    ++totals.allocations;
    totals.allocated_bytes += size;
}

void ledger_allocated(const void *block, size_t size) {
    if (block) {
        pthread_mutex_lock(&lock);
        count_allocation(size);
        put(&blocks, (uintptr_t)block, size);
        pthread_mutex_unlock(&lock);
    }
}

size_t ledger_freed(const void *block) {
    if (!block) {
        return 0;
    }
    pthread_mutex_lock(&lock);
    ++totals.frees;
    size_t size = take(&blocks, (uintptr_t)block);
    pthread_mutex_unlock(&lock);
    return size;
}

void ledger_restore(const void *block, size_t size) {
    if (block) {
        pthread_mutex_lock(&lock);
        --totals.frees;
        put(&blocks, (uintptr_t)block, size);
        pthread_mutex_unlock(&lock);
    }
}

// A mapping's pages are booked one by one, since any of them may be unmapped alone. A reservation
// of address space too large for that is booked whole.
static size_t booking_step(size_t size) {
    return size > (size_t)1 << 32 ? size : PAGE;
}

void ledger_mapped(const void *start, size_t size) {
    pthread_mutex_lock(&lock);
    count_allocation(size);
    for (size_t offset = 0; offset < size; offset += booking_step(size)) {
        put(&pages, (uintptr_t)start + offset, booking_step(size));
    }
    pthread_mutex_unlock(&lock);
}

void ledger_unmapped(const void *start, size_t size) {
    pthread_mutex_lock(&lock);
    size_t freed = 0;
    for (size_t offset = 0; offset < size; offset += booking_step(size)) {
        freed += take(&pages, (uintptr_t)start + offset);
    }
    totals.frees += freed > 0;
    pthread_mutex_unlock(&lock);
}

void ledger_collected_allocation(size_t size, size_t heap_bytes, size_t collections) {
    pthread_mutex_lock(&lock);
    count_allocation(size);
    hold(heap_bytes, collector_bytes);
    collector_bytes = heap_bytes;
    totals.collections = collections;
    pthread_mutex_unlock(&lock);
}

HeapCount poolbench_heap_count(void) {
    pthread_mutex_lock(&lock);
    HeapCount now = totals;
    pthread_mutex_unlock(&lock);
    return now;
}

void poolbench_heap_reset_peak(void) {
    pthread_mutex_lock(&lock);
    totals.peak_bytes = totals.held_bytes;
    pthread_mutex_unlock(&lock);
}
