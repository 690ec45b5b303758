#include "formats/trace/blocks.h"

#include <assert.h>

#include "engine/random.h"

enum { FIRST_BUCKET_BITS = 8 };

uint32_t blocks_push(LiveBlocks *blocks, BlockLink *chain, uint64_t pointer, uint32_t origin) {
    LiveBlock block = {.pointer = pointer, .origin = origin, .next = *chain};
    ++blocks->live;
    // The chain may run through the slots, which move when one is added.
    *chain = blocks->unused ? blocks->unused : (BlockLink)blocks->slots.count + 1;
    uint32_t slot = *chain - 1;
    if (blocks->unused) {
        blocks->unused = blocks->slots.items[slot].next;
        blocks->slots.items[slot] = block;
    } else {
        LIST_PUSH(blocks->slots, block);
    }
    return slot;
}

uint32_t blocks_pop(LiveBlocks *blocks, BlockLink *link) {
    assert(*link);
    uint32_t slot = *link - 1;
    LiveBlock *block = &blocks->slots.items[slot];
    *link = block->next;
    block->next = blocks->unused;
    blocks->unused = slot + 1;
    --blocks->live;
    return slot;
}

// Blocks in one 64 KiB stretch get neighbouring buckets, which saves cache misses.
static BlockLink *bucket_of(const LiveBlocks *blocks, uint64_t pointer) {
    Rng mixer = {pointer >> 16};
    uint64_t place = rng_next(&mixer) + (pointer >> 4);
    return &blocks->buckets[place & (((uint64_t)1 << blocks->bucket_bits) - 1)];
}

// Only when every slot is in use, so none has to be passed over.
static void add_buckets(LiveBlocks *blocks) {
    memory_free(blocks->buckets);
    blocks->bucket_bits = blocks->buckets ? blocks->bucket_bits + 1 : FIRST_BUCKET_BITS;
    blocks->buckets = NEW(BlockLink, (size_t)1 << blocks->bucket_bits);
    for (size_t slot = 0; slot < blocks->slots.count; ++slot) {
        BlockLink *bucket = bucket_of(blocks, blocks->slots.items[slot].pointer);
        blocks->slots.items[slot].next = *bucket;
        *bucket = (BlockLink)slot + 1;
    }
}

BlockLink *blocks_find(LiveBlocks *blocks, uint64_t pointer) {
    // Each block in a chain is a cache miss, so at least half of the buckets stay empty.
    if (!blocks->buckets || (!blocks->unused && 2 * blocks->live >> blocks->bucket_bits > 0)) {
        add_buckets(blocks);
    }
    BlockLink *link = bucket_of(blocks, pointer);
    while (*link && blocks->slots.items[*link - 1].pointer != pointer) {
        link = &blocks->slots.items[*link - 1].next;
    }
    return link;
}

void blocks_drop(LiveBlocks *blocks) {
    memory_free(blocks->slots.items);
    memory_free(blocks->buckets);
}
