// shared: a block pool for many threads, each with a cache of its own in front of one depot
// form: block-pool
// thread-safe: yes
//
// One header for C11 and C++, which needs pthreads and GCC's or Clang's __atomic builtins.
//
//     Shared jobs;
//     shared_init(&jobs, sizeof(Job), alignof(Job));
//     Job *job = shared_acquire(&jobs);   // on any thread; null when out of memory
//     shared_release(&jobs, job);         // on any thread
//     shared_destroy(&jobs);              // when no other thread is using it, or ending
//
// A thread acquires from its cache and releases to it, with no lock. Only a cache that is empty or
// full takes the lock, to move a batch of blocks from or to the depot. A pool must not be moved.
//
// Define any of these before including it:
//   SHARED_CHECKED        misuse is a named error, and AddressSanitizer sees idle blocks as freed
//   SHARED_MISUSE(what)   what a checked build does then, instead of printing `what` and aborting
//   SHARED_REALLOCATE(block, old_size, size) and SHARED_FREE(block)   instead of realloc and free
#ifndef POOLS_SHARED_H
#define POOLS_SHARED_H

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#if defined(POOL_CHECKED) && !defined(SHARED_CHECKED)
#define SHARED_CHECKED
#endif

#ifndef SHARED_REALLOCATE
#define SHARED_REALLOCATE(block, old_size, size) realloc(block, size)
#define SHARED_FREE(block) free(block)
#endif

#define SHARED_SLOW_PATH static __attribute__((noinline, unused))
#define SHARED_UNLIKELY(condition) __builtin_expect(!!(condition), 0)

enum {
    // A batch is this many bytes of blocks, within these bounds. A cache holds up to two.
    SHARED_BATCH_BYTES = 16384,
    SHARED_MIN_BATCH = 2,
    SHARED_MAX_BATCH = 256,
    SHARED_FIRST_CHUNK = 32, // blocks
    SHARED_GROWTH_DIVISOR = 8,
    SHARED_SHORTCUT_BITS = 7,
    SHARED_LOCK_TRIES = 200,
    SHARED_APART = 128, // bytes between data that different threads write: two cache lines
    SHARED_PAGE = 4096
};

// A type of its own, so that the compiler knows that a stack overlaps nothing else.
typedef struct SharedBlock SharedBlock;
typedef struct Shared Shared;

// Its blocks follow it, and then a byte for each: whether a checked build knows it to be live.
typedef struct SharedChunk {
    struct SharedChunk *next;
    char *blocks;
    size_t count;
} SharedChunk;

// One thread's stack of idle blocks, which follows it.
typedef struct SharedCache {
    char gap[SHARED_APART];
    SharedBlock **top, **bottom, **end;
    Shared *pool;
    struct SharedCache *next;
} SharedCache;

// Finds a thread's cache faster than its key does. A thread whose shortcut is taken uses the key.
typedef struct {
    uintptr_t thread; // 0 if it is free; atomic
    SharedCache *cache;
} SharedShortcut;

struct Shared {
    SharedShortcut shortcuts[1 << SHARED_SHORTCUT_BITS];
    size_t stride, align, batch; // a stride of 0 marks a pool that is not set up
    pthread_key_t key;
    char gap[SHARED_APART];

    pthread_mutex_t lock; // for all that follows, and to change a shortcut
    SharedBlock **depot;  // has room for every block, so a release never needs memory
    size_t depot_count, depot_room, capacity;
    SharedChunk *chunks;
    SharedCache *caches;
};

// The lock is held for a short copy, and going to sleep would take far longer than that.
static inline void shared_lock(Shared *pool) {
    for (int tries = 0; tries < SHARED_LOCK_TRIES; ++tries) {
        if (pthread_mutex_trylock(&pool->lock) == 0) {
            return;
        }
#if defined(__x86_64__) || defined(__i386__)
        __builtin_ia32_pause();
#endif
    }
    pthread_mutex_lock(&pool->lock);
}

static inline void shared_unlock(Shared *pool) {
    pthread_mutex_unlock(&pool->lock);
}

// Checks

#ifdef SHARED_CHECKED
#ifndef SHARED_MISUSE
#include <stdio.h>
#define SHARED_MISUSE(what) (fprintf(stderr, "shared: %s\n", what), abort())
#endif

#ifdef __has_feature
#if __has_feature(address_sanitizer)
#define SHARED_POISONS
#endif
#endif
#if defined(__SANITIZE_ADDRESS__) || defined(SHARED_POISONS)
#include <sanitizer/asan_interface.h>
#define SHARED_POISON(start, size) __asan_poison_memory_region(start, size)
#define SHARED_UNPOISON(start, size) __asan_unpoison_memory_region(start, size)
#endif
#endif

#ifndef SHARED_POISON
#define SHARED_POISON(start, size) ((void)0)
#define SHARED_UNPOISON(start, size) ((void)0)
#endif

#ifdef SHARED_CHECKED
// Null if the pointer is not a block of this pool.
static inline char *shared_live_flag(const Shared *pool, const void *block) {
    for (const SharedChunk *chunk = pool->chunks; chunk; chunk = chunk->next) {
        size_t offset = (uintptr_t)block - (uintptr_t)chunk->blocks;
        size_t bytes = chunk->count * pool->stride;
        if (offset < bytes && offset % pool->stride == 0) {
            return chunk->blocks + bytes + offset / pool->stride;
        }
    }
    return NULL;
}

static inline void shared_note_acquire(Shared *pool, const void *block) {
    shared_lock(pool);
    char *live = shared_live_flag(pool, block);
    if (live) {
        *live = true;
    }
    SHARED_UNPOISON(block, pool->stride);
    shared_unlock(pool);
}

// False, with the misuse named, if the call must be refused.
static inline bool shared_note_release(Shared *pool, const void *block) {
    shared_lock(pool);
    char *live = shared_live_flag(pool, block);
    bool allowed = live && *live;
    if (allowed) {
        *live = false;
        SHARED_POISON(block, pool->stride);
    }
    shared_unlock(pool);
    if (!allowed) {
        SHARED_MISUSE(live ? "double release: the block is idle already"
                           : "foreign pointer: not a block of this pool");
    }
    return allowed;
}
#else
#define shared_note_acquire(pool, block) ((void)0)
#define shared_note_release(pool, block) true
#endif

// The depot. The caller of these holds the lock.

static inline bool shared_resize_depot(Shared *pool, size_t room) {
    SharedBlock **depot = (SharedBlock **)SHARED_REALLOCATE(
        pool->depot, pool->depot_room * sizeof *depot, room * sizeof *depot);
    if (depot) {
        pool->depot = depot;
        pool->depot_room = room;
    }
    return depot != NULL;
}

static inline bool shared_add_chunk(Shared *pool, size_t count) {
    if (count > SIZE_MAX / 4 / (pool->stride + sizeof(void *)) ||
        !shared_resize_depot(pool, pool->capacity + count)) {
        return false;
    }
    size_t bytes = count * pool->stride;
    SharedChunk *chunk =
        (SharedChunk *)SHARED_REALLOCATE(NULL, 0, sizeof *chunk + pool->align + bytes + count);
    if (!chunk) {
        return false;
    }
    char *start = (char *)(chunk + 1);
    chunk->blocks = start + (pool->align - (uintptr_t)start % pool->align) % pool->align;
    chunk->count = count;
    chunk->next = pool->chunks;
    pool->chunks = chunk;
    pool->capacity += count;
    memset(chunk->blocks + bytes, false, count);
    SHARED_POISON(chunk->blocks, bytes);
    // Backwards, so that they come out in order of address.
    for (size_t i = count; i > 0; --i) {
        pool->depot[pool->depot_count++] = (SharedBlock *)(chunk->blocks + (i - 1) * pool->stride);
    }
    return true;
}

static inline void shared_free_chunk(Shared *pool, SharedChunk *chunk) {
    pool->capacity -= chunk->count;
    SHARED_UNPOISON(chunk->blocks, chunk->count * pool->stride);
    SHARED_FREE(chunk);
}

// A pool doubles until its chunks hold a batch, and later grows by an eighth.
static inline size_t shared_growth_step(const Shared *pool) {
    size_t doubling = pool->capacity + SHARED_FIRST_CHUNK;
    size_t least = doubling < pool->batch ? doubling : pool->batch;
    size_t share = pool->capacity / SHARED_GROWTH_DIVISOR;
    return share > least ? share : least;
}

// Returns how many it took, which is 0 only when out of memory.
static inline size_t shared_withdraw(Shared *pool, SharedBlock **blocks, size_t most) {
    if (pool->depot_count == 0 && !shared_add_chunk(pool, shared_growth_step(pool))) {
        return 0;
    }
    size_t count = pool->depot_count < most ? pool->depot_count : most;
    pool->depot_count -= count;
    memcpy(blocks, pool->depot + pool->depot_count, count * sizeof *blocks);
    return count;
}

// Moves the top `count` blocks of a cache.
static inline void shared_deposit(Shared *pool, SharedCache *cache, size_t count) {
    if (count > 0) {
        cache->top -= count;
        memcpy(pool->depot + pool->depot_count, cache->top, count * sizeof *cache->top);
        pool->depot_count += count;
    }
}

static inline size_t shared_cached_count(const SharedCache *cache) {
    return (size_t)(cache->top - cache->bottom);
}

// Each thread's cache

// Not 0, and no other running thread has it. Reading the thread's register saves a call.
static inline uintptr_t shared_this_thread(void) {
#if defined(__linux__) && (defined(__x86_64__) || defined(__aarch64__)) &&                         \
    (__GNUC__ >= 11 || __clang_major__ >= 14)
    return (uintptr_t)__builtin_thread_pointer();
#else
    return (uintptr_t)pthread_self();
#endif
}

// Multiplying by the golden ratio spreads addresses that are evenly spaced, as threads' are.
static inline SharedShortcut *shared_shortcut(Shared *pool, uintptr_t thread) {
    return &pool->shortcuts[((uint64_t)thread * 0x9E3779B97F4A7C15U) >>
                            (64 - SHARED_SHORTCUT_BITS)];
}

// Null if this thread has no shortcut. Only a shortcut's own thread reads its cache, so no order
// between threads is needed.
static inline SharedCache *shared_cache_by_shortcut(Shared *pool) {
    uintptr_t thread = shared_this_thread();
    const SharedShortcut *shortcut = shared_shortcut(pool, thread);
    if (SHARED_UNLIKELY(__atomic_load_n(&shortcut->thread, __ATOMIC_RELAXED) != thread)) {
        return NULL;
    }
    if (!shortcut->cache) {
        __builtin_unreachable(); // spares the caller's test for null
    }
    return shortcut->cache;
}

// The key's destructor, which a thread runs as it ends.
static inline void shared_close_cache(void *value) {
    SharedCache *cache = (SharedCache *)value;
    Shared *pool = cache->pool;
    shared_lock(pool);
    shared_deposit(pool, cache, shared_cached_count(cache));
    SharedShortcut *shortcut = shared_shortcut(pool, shared_this_thread());
    if (shortcut->cache == cache) {
        shortcut->cache = NULL;
        __atomic_store_n(&shortcut->thread, 0, __ATOMIC_RELAXED);
    }
    SharedCache **link = &pool->caches;
    while (*link != cache) {
        link = &(*link)->next;
    }
    *link = cache->next;
    shared_unlock(pool);
    SHARED_FREE(cache);
}

// This thread's cache, made at its first call. Null when out of memory.
static inline SharedCache *shared_open_cache(Shared *pool) {
    SharedCache *cache = (SharedCache *)pthread_getspecific(pool->key);
    if (cache) {
        return cache;
    }
    size_t bytes = sizeof *cache + 2 * pool->batch * sizeof(SharedBlock *) + SHARED_APART;
    cache = (SharedCache *)SHARED_REALLOCATE(NULL, 0, bytes);
    if (!cache) {
        return NULL;
    }
    cache->top = cache->bottom = (SharedBlock **)(void *)(cache + 1);
    cache->end = cache->bottom + 2 * pool->batch;
    cache->pool = pool;
    if (pthread_setspecific(pool->key, cache) != 0) {
        SHARED_FREE(cache);
        return NULL;
    }
    shared_lock(pool);
    cache->next = pool->caches;
    pool->caches = cache;
    SharedShortcut *shortcut = shared_shortcut(pool, shared_this_thread());
    if (!shortcut->cache) {
        shortcut->cache = cache;
        __atomic_store_n(&shortcut->thread, shared_this_thread(), __ATOMIC_RELAXED);
    }
    shared_unlock(pool);
    return cache;
}

// Acquiring and releasing

SHARED_SLOW_PATH SharedBlock *shared_acquire_slowly(Shared *pool) {
    SharedCache *cache = pool->stride > 0 ? shared_open_cache(pool) : NULL;
    if (!cache) {
        return NULL;
    }
    if (cache->top == cache->bottom) {
        shared_lock(pool);
        cache->top += shared_withdraw(pool, cache->bottom, pool->batch);
        shared_unlock(pool);
    }
    return cache->top == cache->bottom ? NULL : *--cache->top;
}

// Its bytes are unspecified. Null when out of memory.
static inline void *shared_acquire(Shared *pool) {
    SharedCache *cache = shared_cache_by_shortcut(pool);
    bool slow = SHARED_UNLIKELY(!cache || cache->top == cache->bottom);
    SharedBlock *block = slow ? shared_acquire_slowly(pool) : *--cache->top;
    if (block) {
        shared_note_acquire(pool, block);
    }
    return block;
}

SHARED_SLOW_PATH void shared_release_slowly(Shared *pool, SharedBlock *block) {
    SharedCache *cache = shared_open_cache(pool);
    if (!cache) { // no memory for one, but a release never fails
        shared_lock(pool);
        pool->depot[pool->depot_count++] = block;
        shared_unlock(pool);
        return;
    }
    if (cache->top == cache->end) {
        shared_lock(pool);
        shared_deposit(pool, cache, pool->batch);
        shared_unlock(pool);
    }
    *cache->top++ = block;
}

// Never fails, and null does nothing. The thread need not be the one that acquired the block.
static inline void shared_release(Shared *pool, void *block) {
    if (SHARED_UNLIKELY(!block) || !shared_note_release(pool, block)) {
        return;
    }
    SharedCache *cache = shared_cache_by_shortcut(pool);
    if (SHARED_UNLIKELY(!cache || cache->top == cache->end)) {
        shared_release_slowly(pool, (SharedBlock *)block);
    } else {
        *cache->top++ = (SharedBlock *)block;
    }
}

// The pool as a whole

// False if `size` is 0 or absurd, `align` is not a power of two, or the process has used up its
// thread-specific keys. Allocates nothing.
static inline bool shared_init(Shared *pool, size_t size, size_t align) {
    memset(pool, 0, sizeof *pool);
    bool power_of_two = align > 0 && (align & (align - 1)) == 0;
    if (size == 0 || !power_of_two || size > SIZE_MAX / 8 || align > SIZE_MAX / 8 ||
        pthread_key_create(&pool->key, shared_close_cache) != 0) {
        return false;
    }
    pthread_mutex_init(&pool->lock, NULL);
    pool->stride = (size + align - 1) / align * align;
    pool->align = align;
    pool->batch = SHARED_BATCH_BYTES / pool->stride;
    if (pool->batch < SHARED_MIN_BATCH) {
        pool->batch = SHARED_MIN_BATCH;
    } else if (pool->batch > SHARED_MAX_BATCH) {
        pool->batch = SHARED_MAX_BATCH;
    }
    return true;
}

// Blocks that are live or idle.
static inline size_t shared_capacity(Shared *pool) {
    shared_lock(pool);
    size_t capacity = pool->capacity;
    shared_unlock(pool);
    return capacity;
}

// After this, the calling thread can acquire `count` blocks with no allocation, and new blocks
// cause no page fault, unless other threads take them first.
static inline bool shared_reserve(Shared *pool, size_t count) {
    const SharedCache *cache = pool->stride > 0 ? shared_open_cache(pool) : NULL;
    if (!cache) {
        return false;
    }
    shared_lock(pool);
    size_t idle = pool->depot_count + shared_cached_count(cache);
    // By a share of the pool at least, or many small reserves would make as many chunks.
    size_t share = pool->capacity / SHARED_GROWTH_DIVISOR;
    bool ready =
        count <= idle || shared_add_chunk(pool, count - idle > share ? count - idle : share);
    if (ready && count > idle) {
        size_t bytes = pool->chunks->count * pool->stride;
        SHARED_UNPOISON(pool->chunks->blocks, bytes);
        for (size_t offset = 0; offset < bytes; offset += SHARED_PAGE) {
            ((volatile char *)pool->chunks->blocks)[offset] = 0;
        }
        SHARED_POISON(pool->chunks->blocks, bytes);
    }
    shared_unlock(pool);
    return ready;
}

static inline int shared_highest_first(const void *a, const void *b) {
    const SharedBlock *first = *(SharedBlock *const *)a;
    const SharedBlock *second = *(SharedBlock *const *)b;
    if (first == second) {
        return 0;
    }
    return (uintptr_t)first > (uintptr_t)second ? -1 : 1;
}

// If all of a chunk's blocks are in the depot, which is sorted, takes them out.
static inline bool shared_withdraw_chunk(Shared *pool, const SharedChunk *chunk) {
    SharedBlock *highest = (SharedBlock *)(chunk->blocks + (chunk->count - 1) * pool->stride);
    SharedBlock **run = (SharedBlock **)bsearch(&highest, pool->depot, pool->depot_count,
                                                sizeof *run, shared_highest_first);
    size_t left = run ? pool->depot_count - (size_t)(run - pool->depot) : 0;
    if (!run || left < chunk->count || (char *)run[chunk->count - 1] != chunk->blocks) {
        return false;
    }
    memmove(run, run + chunk->count, (left - chunk->count) * sizeof *run);
    pool->depot_count -= chunk->count;
    return true;
}

// Gives the calling thread's cache back, then frees each chunk whose blocks are all in the depot.
static inline void shared_trim(Shared *pool) {
    if (shared_capacity(pool) == 0) {
        return;
    }
    SharedCache *cache = (SharedCache *)pthread_getspecific(pool->key);
    if (cache) {
        pthread_setspecific(pool->key, NULL);
        shared_close_cache(cache);
    }
    shared_lock(pool);
    qsort(pool->depot, pool->depot_count, sizeof *pool->depot, shared_highest_first);
    for (SharedChunk **link = &pool->chunks; *link;) {
        SharedChunk *chunk = *link;
        if (shared_withdraw_chunk(pool, chunk)) {
            *link = chunk->next;
            shared_free_chunk(pool, chunk);
        } else {
            link = &chunk->next;
        }
    }
    shared_resize_depot(pool, pool->capacity + 1); // if this fails, the larger one still serves
    shared_unlock(pool);
}

// Frees live blocks too. Threads that have used the pool may run on, but none may be ending now.
static inline void shared_destroy(Shared *pool) {
    if (pool->stride == 0) {
        return;
    }
    pthread_key_delete(pool->key);
    while (pool->caches) {
        SharedCache *cache = pool->caches;
        pool->caches = cache->next;
        SHARED_FREE(cache);
    }
    while (pool->chunks) {
        SharedChunk *chunk = pool->chunks;
        pool->chunks = chunk->next;
        shared_free_chunk(pool, chunk);
    }
    SHARED_FREE(pool->depot);
    pthread_mutex_destroy(&pool->lock);
    memset(pool, 0, sizeof *pool);
}

// The block pool contract, for poolbench

#ifdef POOL_BLOCK_CONTRACT
#define BLOCK_POOL_THREAD_SAFE
typedef Shared BlockPool;

static inline bool block_pool_init(BlockPool *pool, size_t size, size_t align) {
    return shared_init(pool, size, align);
}

static inline void *block_pool_acquire(BlockPool *pool) {
    return shared_acquire(pool);
}

static inline void block_pool_release(BlockPool *pool, void *block) {
    shared_release(pool, block);
}

static inline void block_pool_destroy(BlockPool *pool) {
    shared_destroy(pool);
}

#define BLOCK_POOL_HAS_RESERVE
static inline bool block_pool_reserve(BlockPool *pool, size_t count) {
    return shared_reserve(pool, count);
}

#define BLOCK_POOL_HAS_TRIM
static inline void block_pool_trim(BlockPool *pool) {
    shared_trim(pool);
}
#endif

#endif
