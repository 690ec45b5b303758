// A block pool with a choice of habits, picked by $SEEDED so that one build serves them all. Those
// named "fine-..." keep the contract; each of the others breaks it in one way.
#include <sanitizer/asan_interface.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { CHUNK_BLOCKS = 32, FIXED_CHUNKS = 2 };

typedef struct {
    char **chunks;
    size_t chunk_count, stride, align;
    size_t carved; // of the last chunk's blocks
    size_t live;
    void *idle;
    bool gave_up;
} BlockPool;

static inline bool seeded(const char *name) {
    static const char *habit;
    if (!habit) {
        const char *chosen = getenv("SEEDED");
        habit = chosen ? chosen : "";
    }
    return habit[0] == name[0] && strcmp(habit, name) == 0;
}

#define BLOCK_POOL_CAPACITY                                                                        \
    (seeded("fine-fixed") || seeded("overflow") ? FIXED_CHUNKS * CHUNK_BLOCKS : UINT64_MAX)

static inline bool block_pool_init(BlockPool *pool, size_t size, size_t align) {
    size = size < sizeof(void *) && !seeded("tiny") ? sizeof(void *) : size;
    size = seeded("short-size") ? (uint16_t)size : size;
    align = align > 16 && seeded("alignment") ? 16 : align;
    align = align > 128 && seeded("large-alignment") ? 128 : align;
    *pool = (BlockPool){.stride = (size + align - 1) / align * align, .align = align};
    return !seeded("refusal") && !(seeded("fine-picky") && align > 16);
}

static inline bool uses_mmap(void) {
    return seeded("fine-mmap") || seeded("mapping-leak") || seeded("unchecked-mmap");
}

static inline char *new_chunk(const BlockPool *pool) {
    size_t bytes = CHUNK_BLOCKS * pool->stride;
    if (uses_mmap()) {
        char *chunk = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        return chunk == MAP_FAILED && !seeded("unchecked-mmap") ? NULL : chunk;
    }
    return seeded("alignment") ? malloc(bytes) : aligned_alloc(pool->align, bytes);
}

static inline bool grow(BlockPool *pool) {
    bool is_full = pool->chunk_count == FIXED_CHUNKS;
    if (is_full && (seeded("overflow") || seeded("abort-when-full"))) {
        abort();
    }
    if (pool->gave_up || (is_full && (seeded("fine-fixed") || seeded("undeclared")))) {
        return false;
    }
    if (seeded("moving") && pool->chunk_count > 0) {
        char *moved = realloc(pool->chunks[0], CHUNK_BLOCKS * pool->stride);
        pool->chunks[0] = moved ? moved : pool->chunks[0];
    }
    char **chunks = realloc(pool->chunks, (pool->chunk_count + 1) * sizeof *chunks);
    if (!chunks && !seeded("unchecked-realloc")) {
        pool->gave_up = seeded("giving-up");
        return false;
    }
    pool->chunks = chunks;
    char *chunk = new_chunk(pool);
    if (chunk) {
        // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): one of the seeded faults
        chunks[pool->chunk_count++] = chunk;
        pool->carved = 0;
    }
    return chunk != NULL;
}

static inline void *block_pool_acquire(BlockPool *pool) {
    while (seeded("hang") && pool->idle) {
        pause();
    }
    void *block = pool->idle;
    if (block) {
        ASAN_UNPOISON_MEMORY_REGION(block, pool->stride);
        if (!seeded("overlap")) {
            memcpy(&pool->idle, block, sizeof pool->idle);
        }
    } else if ((pool->chunk_count > 0 && pool->carved < CHUNK_BLOCKS) || grow(pool)) {
        block = pool->chunks[pool->chunk_count - 1] + pool->carved++ * pool->stride;
    }
    pool->live += block != NULL;
    if (seeded("crash") && pool->live == 100) {
        abort();
    }
    return block;
}

static inline void block_pool_release(BlockPool *pool, void *block) {
    if (--pool->live > UINT16_MAX && seeded("short-index")) {
        block = pool->chunks[0];
    }
    if (!seeded("no-reuse")) {
        memcpy(block, &pool->idle, sizeof pool->idle);
        pool->idle = block;
    }
    if (seeded("fine-poison")) {
        ASAN_POISON_MEMORY_REGION(block, pool->stride);
    }
}

#ifdef SEEDED_OPTIONAL_CALLS
#define BLOCK_POOL_HAS_BATCH
static inline void block_pool_release_many(BlockPool *pool, void *const *blocks, size_t count) {
    while (count > 0) {
        block_pool_release(pool, blocks[--count]);
    }
}

static inline bool block_pool_acquire_many(BlockPool *pool, void **blocks, size_t count) {
    for (size_t i = 0; i < count; ++i) {
        blocks[i] = i > 0 && seeded("batch") ? blocks[0] : block_pool_acquire(pool);
        if (!blocks[i]) {
            block_pool_release_many(pool, blocks, i);
            return false;
        }
    }
    return true;
}

#define BLOCK_POOL_HAS_RESERVE
static inline bool block_pool_reserve(BlockPool *pool, size_t count) {
    count = seeded("half-reserve") ? count / 2 : count;
    void **blocks = malloc((count + 1) * sizeof *blocks);
    bool reserved = blocks && block_pool_acquire_many(pool, blocks, count);
    if (reserved) {
        block_pool_release_many(pool, blocks, count);
    }
    free(blocks);
    return reserved;
}
#endif

static inline void block_pool_destroy(BlockPool *pool) {
    for (size_t i = seeded("leak") || seeded("mapping-leak"); i < pool->chunk_count; ++i) {
        if (uses_mmap()) {
            munmap(pool->chunks[i], CHUNK_BLOCKS * pool->stride);
        } else {
            free(pool->chunks[i]);
        }
    }
    free(pool->chunks);
}
