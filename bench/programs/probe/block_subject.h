// A block pool under the probe: one instance for each kind, housed as the adapter houses it and
// called directly, so that the notes list exactly the calls that it saw.
#ifndef PROGRAMS_PROBE_BLOCK_SUBJECT_H
#define PROGRAMS_PROBE_BLOCK_SUBJECT_H

#include "subject.h"

static BlockAdapterPool *probe_pools[PROBE_KINDS];

static bool probe_subject_offers(ProbeAction action, uint32_t kind) {
    bool offered = action != PROBE_PREWARM && action != PROBE_TRIM && action != PROBE_END_FRAME;
#ifdef BLOCK_POOL_HAS_RESERVE
    offered = offered || action == PROBE_PREWARM;
#endif
#ifdef BLOCK_POOL_HAS_TRIM
    offered = offered || action == PROBE_TRIM;
#endif
    return offered && probe_sheet->script.kinds[kind].size > 0;
}

static void probe_subject_open(void) {
    probe_sheet->is_block_pool = true;
}

static void probe_drop_pool(uint32_t kind) {
    if (probe_pools[kind]) {
        block_adapter_delete_pool(probe_pools[kind]);
        probe_pools[kind] = NULL;
    }
}

static void probe_subject_close(void) {
    for (uint32_t kind = 0; kind < PROBE_KINDS; ++kind) {
        probe_drop_pool(kind);
    }
}

static void probe_renew_pool(uint32_t kind) {
    uint32_t request_to_fail = probe_request_to_fail;
    probe_request_to_fail = 0;
    probe_drop_pool(kind);
    probe_pools[kind] = block_adapter_new_pool();
    probe_request_to_fail = request_to_fail;
}

static bool probe_subject_call(ProbeAction action, uint32_t kind, uint32_t count, void **block) {
    (void)count;
    if (action == PROBE_INIT) {
        probe_renew_pool(kind);
    }
    if (!probe_pools[kind]) {
        return false;
    }
    BlockPool *pool = &probe_pools[kind]->blocks;
    const ProbeKind *layout = &probe_sheet->script.kinds[kind];
    switch (action) {
    case PROBE_INIT:
        return block_pool_init(pool, layout->size, layout->align);
    case PROBE_ACQUIRE:
        *block = block_pool_acquire(pool);
        return *block != NULL;
    case PROBE_RELEASE:
        block_pool_release(pool, *block);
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
    default:
        block_pool_destroy(pool);
        return true;
    }
}

static uint32_t probe_subject_parts(uint32_t kind, void *block, ProbePart *parts) {
    const ProbeKind *layout = &probe_sheet->script.kinds[kind];
    ProbePart whole = {(unsigned char *)block, layout->size, layout->align};
    parts[0] = whole;
    return 1;
}

static bool probe_subject_is_fresh(uint32_t kind, void *block) {
    (void)kind, (void)block;
    return true;
}

#endif
