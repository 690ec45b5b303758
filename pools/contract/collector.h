// Makes the Boehm collector the source of all memory. It finds pointers on the stacks, in static
// data and in what POOL_ALLOCATE gave, so keep the Strategy and every live object's address there.
// Start threads from a source file that includes this, which registers them with the collector.
#ifndef POOLS_CONTRACT_COLLECTOR_H
#define POOLS_CONTRACT_COLLECTOR_H

#ifdef POOL_ALLOCATE
#error "include a gc strategy before any other pool header, and leave POOL_ALLOCATE undefined"
#endif

#ifndef GC_THREADS
#define GC_THREADS
#endif
#include <gc/gc.h>
#include <pthread.h>
#include <stdio.h>

#include "kind.h"

#define POOL_ALLOCATE(size, align) collector_allocate(size, align)
#define POOL_FREE(block) ((void)(block))
#define POOL_CONFIGURE_HEAP(settings) collector_configure(settings)

enum {
    COLLECTOR_GRANULE = 2 * sizeof(void *), // the alignment of every block
    COLLECTOR_PAGE = 4096,                  // the most that GC_memalign can align to
    COLLECTOR_SLICE_MS = 3,                 // the pause that incremental mode aims for
    COLLECTOR_BRANCHES = 6,
    COLLECTOR_NODE_BYTES = 8 * sizeof(void *) // a node, once the collector has rounded it up
};

// The rest of a game's data: a tree that every full collection has to walk.
typedef struct CollectorNode CollectorNode;
struct CollectorNode {
    CollectorNode *parent, *children[COLLECTOR_BRANCHES];
};

typedef struct {
    pthread_mutex_t lock;
    CollectorNode *root;
    size_t nodes;
} CollectorHeap;

// Weak, so that all source files share it.
__attribute__((weak)) CollectorHeap collector_heap = {PTHREAD_MUTEX_INITIALIZER, NULL, 0};

// Runs before main, since a game allocates before it sets up a pool.
static __attribute__((constructor)) void collector_start(void) {
    if (!GC_is_init_called()) {
#if GC_VERSION_MAJOR * 100 + GC_VERSION_MINOR >= 802 // an older one reads only $GC_MARKERS
        GC_set_markers_count(1);
#endif
        GC_set_all_interior_pointers(1);
        GC_set_warn_proc(GC_ignore_warn_proc);
        GC_INIT();
    }
}

static inline void *collector_allocate(size_t size, size_t align) {
    if (align <= COLLECTOR_GRANULE) {
        return GC_malloc(size);
    }
    if (align <= COLLECTOR_PAGE) {
        return GC_memalign(align, size);
    }
    char *block = (char *)GC_malloc(size + align);
    return block ? block + (-(uintptr_t)block & (align - 1)) : NULL;
}

static inline bool collector_plant(CollectorNode **place, CollectorNode *parent, size_t nodes) {
    if (nodes == 0) {
        return true;
    }
    CollectorNode *node = *place = (CollectorNode *)GC_malloc(sizeof(CollectorNode));
    if (!node) {
        return false;
    }
    node->parent = parent;
    for (size_t i = 0; i < COLLECTOR_BRANCHES; ++i) {
        if (!collector_plant(&node->children[i], node, (nodes - 1 + i) / COLLECTOR_BRANCHES)) {
            return false;
        }
    }
    return true;
}

// One heap serves every Strategy in the program, at the largest size that any has asked for.
static inline bool collector_keep_reachable(size_t nodes) {
    if (nodes <= collector_heap.nodes) {
        return true;
    }
    GC_disable();
    bool planted = collector_plant(&collector_heap.root, NULL, nodes);
    GC_enable();
    // Play starts as it would after a level's load: with no collection overdue.
    GC_gcollect();
    collector_heap.nodes = planted ? nodes : 0;
    return planted;
}

static inline bool collector_go_incremental(void) {
    if (!GC_is_incremental_mode()) {
        // A collector built for parallel marking has no limit of its own, and so never yields.
        GC_set_time_limit(COLLECTOR_SLICE_MS);
        GC_enable_incremental();
    }
    if (!GC_is_incremental_mode()) {
        fputs("the Boehm collector has no incremental mode on this system\n", stderr);
        return false;
    }
    return true;
}

static inline bool collector_configure(const StrategySettings *settings) {
    if (!settings) {
        return true;
    }
    pthread_mutex_lock(&collector_heap.lock);
    bool ok = (!settings->gc_incremental || collector_go_incremental()) &&
              collector_keep_reachable(settings->gc_heap_bytes / COLLECTOR_NODE_BYTES);
    pthread_mutex_unlock(&collector_heap.lock);
    return ok;
}

#endif
