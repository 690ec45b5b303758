// A block pool under the probe: one instance for each kind, housed as the adapter houses it and
// called directly, so that the notes list exactly the calls that it saw.
#ifndef PROGRAMS_PROBE_BLOCK_SUBJECT_H
#define PROGRAMS_PROBE_BLOCK_SUBJECT_H

#include "subject.h"

static const ProbeKind *probe_kinds;
static BlockAdapterPool *probe_pools[PROBE_KINDS];

ProbeTraits probe_subject_open(const ProbeKind *kinds) {
    probe_kinds = kinds;
    ProbeTraits traits = {.is_block_pool = true, .capacity = PROBE_CAPACITY};
#ifdef BLOCK_POOL_HAS_RESERVE
    traits.has_reserve = true;
#endif
#ifdef BLOCK_POOL_HAS_TRIM
    traits.has_trim = true;
#endif
#ifdef BLOCK_POOL_HAS_BATCH
    traits.has_batch = true;
#endif
    return traits;
}

static void probe_drop_pool(uint32_t kind) {
    if (probe_pools[kind]) {
        block_adapter_delete_pool(probe_pools[kind]);
        probe_pools[kind] = NULL;
    }
}

void probe_subject_close(void) {
    for (uint32_t kind = 0; kind < PROBE_KINDS; ++kind) {
        probe_drop_pool(kind);
    }
}

void probe_subject_renew(uint32_t kind) {
    probe_drop_pool(kind);
    probe_pools[kind] = block_adapter_new_pool();
}

bool probe_subject_call(ProbeAction action, uint32_t kind, uint32_t count, void **blocks) {
    (void)count;
    BlockPool *pool = &probe_pools[kind]->blocks;
    switch (action) {
    case PROBE_INIT:
        return block_pool_init(pool, probe_kinds[kind].size, probe_kinds[kind].align);
    case PROBE_ACQUIRE:
        *blocks = block_pool_acquire(pool);
        return *blocks != NULL;
    case PROBE_RELEASE:
        block_pool_release(pool, *blocks);
        return true;
#ifdef BLOCK_POOL_HAS_RESERVE
    case PROBE_PREWARM:
        return block_pool_reserve(pool, count);
#endif
#ifdef BLOCK_POOL_HAS_TRIM
    case PROBE_TRIM:
        block_pool_trim(pool);
        return true;
#endif
#ifdef BLOCK_POOL_HAS_BATCH
    case PROBE_ACQUIRE_MANY:
        return block_pool_acquire_many(pool, blocks, count);
    case PROBE_RELEASE_MANY:
        block_pool_release_many(pool, blocks, count);
        return true;
#endif
    default:
        block_pool_destroy(pool);
        return true;
    }
}

uint32_t probe_subject_parts(uint32_t kind, void *block, ProbePart *parts) {
    ProbePart whole = {.start = (unsigned char *)block,
                       .size = probe_kinds[kind].size,
                       .align = probe_kinds[kind].align};
    parts[0] = whole;
    return 1;
}

bool probe_subject_is_fresh(uint32_t kind, void *block) {
    (void)kind, (void)block;
    return true;
}

#endif
