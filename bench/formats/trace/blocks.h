// The blocks that are alive at one point of a trace. Each has a slot, a small number that is used
// again once the block is freed.
#ifndef FORMATS_TRACE_BLOCKS_H
#define FORMATS_TRACE_BLOCKS_H

#include <stdbool.h>

#include "base/list.h"

// A link is a slot plus one; 0 ends a chain.
typedef uint32_t BlockLink;

typedef struct {
    uint64_t pointer;
    uint32_t origin; // see events.h
    BlockLink next;  // in its chain, or among the unused slots
} LiveBlock;

// {0} is empty. One table holds blocks by pointer or in the caller's own chains, never both.
typedef struct {
    LIST_OF(LiveBlock) slots;
    BlockLink unused;
    BlockLink *buckets;
    unsigned bucket_bits;
    uint64_t live;
} LiveBlocks;

// Puts a block at the head of a chain, and returns its slot.
uint32_t blocks_push(LiveBlocks *blocks, BlockLink *chain, uint64_t pointer, uint32_t origin);
// Takes the block that `link` names out of its chain, and returns its slot.
uint32_t blocks_pop(LiveBlocks *blocks, BlockLink *link);
// The link that names the block at `pointer`, or the 0 where one would be pushed. It is valid for
// one push or pop.
BlockLink *blocks_find(LiveBlocks *blocks, uint64_t pointer);
void blocks_drop(LiveBlocks *blocks);

#endif
