#include "programs/probe/blocks.h"

#include <stdlib.h>
#include <string.h>

#include "engine/random.h"
#include "programs/probe/heap.h"
#include "programs/probe/notes.h"
#include "programs/probe/subject.h"

// Only the two ends of a large block are filled, this much of each.
enum { FILLED_BYTES = 8192, PATTERN_STARTS = 4093 };
_Static_assert(PROBE_KINDS + PATTERN_STARTS + FILLED_BYTES <= PROBE_NOISE_BYTES, "noise enough");

// Oldest first, from `first` up to `end`.
typedef struct {
    uint32_t first, end;
    ProbeBlock *blocks;
} LiveBlocks;

typedef struct {
    uintptr_t start;
    uint32_t size, number;
} Extent;

unsigned char probe_noise[PROBE_NOISE_BYTES];
static LiveBlocks live_by_kind[PROBE_KINDS];
static Extent *extents;
static Rng rng;

void probe_blocks_open(void) {
    rng.state = 1;
    for (size_t i = 0; i < sizeof probe_noise; ++i) {
        probe_noise[i] = (unsigned char)rng_next(&rng);
    }
    size_t most = 0;
    for (uint32_t i = 0; i < probe_sheet->script.step_count; ++i) {
        most += probe_sheet->script.steps[i].count;
    }
    for (uint32_t kind = 0; kind < PROBE_KINDS; ++kind) {
        live_by_kind[kind] = (LiveBlocks){.blocks = probe_own_memory(most * sizeof(ProbeBlock))};
    }
    extents = probe_own_memory(most * PROBE_MAX_PARTS * sizeof(Extent));
}

uint32_t probe_live_count(uint32_t kind) {
    return live_by_kind[kind].end - live_by_kind[kind].first;
}

static const unsigned char *pattern_of(ProbeBlock block) {
    return probe_noise + PROBE_KINDS + (size_t)block.number * 61 % PATTERN_STARTS;
}

static size_t head_size(ProbePart part) {
    return part.size < FILLED_BYTES ? part.size : FILLED_BYTES;
}

static size_t tail_size(ProbePart part) {
    size_t rest = part.size - head_size(part);
    return rest < FILLED_BYTES ? rest : FILLED_BYTES;
}

static unsigned char *tail_of(ProbePart part) {
    return part.start + part.size - tail_size(part);
}

static void require_alignment(ProbeBlock block, const void *start, uint32_t align) {
    if ((uintptr_t)start % align != 0 && !probe_sheet->script.may_misalign) {
        probe_fault("alignment: b%u is not aligned to %u bytes", block.number, align);
    }
}

void probe_blocks_add(uint32_t kind, ProbeBlock block) {
    probe_sheet->phase = PROBE_WRITING_NEW_BLOCK;
    live_by_kind[kind].blocks[live_by_kind[kind].end++] = block;
    require_alignment(block, block.address, probe_sheet->script.kinds[kind].align);
    ProbePart parts[PROBE_MAX_PARTS];
    uint32_t count = probe_subject_parts(kind, block.address, parts);
    for (uint32_t i = 0; i < count; ++i) {
        require_alignment(block, parts[i].start, parts[i].align);
        if (probe_is_poisoned(parts[i].start, parts[i].size)) {
            probe_fault("bad block: the %u bytes of b%u are not all inside memory that the pool "
                        "holds",
                        parts[i].size, block.number);
        }
    }
    if (!probe_subject_is_fresh(kind, block.address)) {
        probe_fault("not reset: b%u differs from its template", block.number);
    }
    for (uint32_t i = 0; i < count; ++i) {
        memcpy(parts[i].start, pattern_of(block), head_size(parts[i]));
        memcpy(tail_of(parts[i]), pattern_of(block), tail_size(parts[i]));
    }
}

// Null if it is as it was left.
static const char *damage_to(uint32_t kind, ProbeBlock block) {
    probe_sheet->phase = PROBE_READING_LIVE_BLOCKS;
    if (probe_is_poisoned(block.address, probe_sheet->script.kinds[kind].size)) {
        return "its memory has been freed or moved";
    }
    ProbePart parts[PROBE_MAX_PARTS];
    uint32_t count = probe_subject_parts(kind, block.address, parts);
    for (uint32_t i = 0; i < count; ++i) {
        if (memcmp(parts[i].start, pattern_of(block), head_size(parts[i])) != 0 ||
            memcmp(tail_of(parts[i]), pattern_of(block), tail_size(parts[i])) != 0) {
            return "the pool has written over it";
        }
    }
    return NULL;
}

ProbeBlock probe_blocks_remove(uint32_t kind, ProbeOrder order) {
    LiveBlocks *live = &live_by_kind[kind];
    uint32_t at = order == PROBE_OLDEST ? live->first : live->end - 1;
    if (order == PROBE_ANY) {
        at = live->first + rng_below(&rng, probe_live_count(kind));
    }
    ProbeBlock block = live->blocks[at];
    if (damage_to(kind, block)) {
        probe_audit();
    }
    if (order == PROBE_OLDEST) {
        ++live->first;
    } else {
        live->blocks[at] = live->blocks[--live->end];
    }
    return block;
}

static int compare_extents(const void *left, const void *right) {
    uintptr_t a = ((const Extent *)left)->start;
    uintptr_t b = ((const Extent *)right)->start;
    return (a > b) - (a < b);
}

static void require_no_overlap(void) {
    probe_sheet->phase = PROBE_READING_LIVE_BLOCKS;
    size_t count = 0;
    for (uint32_t kind = 0; kind < PROBE_KINDS; ++kind) {
        const LiveBlocks *live = &live_by_kind[kind];
        for (uint32_t i = live->first; i < live->end; ++i) {
            ProbePart parts[PROBE_MAX_PARTS];
            for (uint32_t n = probe_subject_parts(kind, live->blocks[i].address, parts); n-- > 0;) {
                extents[count++] = (Extent){.start = (uintptr_t)parts[n].start,
                                            .size = parts[n].size,
                                            .number = live->blocks[i].number};
            }
        }
    }
    qsort(extents, count, sizeof(Extent), compare_extents);
    for (const Extent *high = extents + 1; high < extents + count; ++high) {
        const Extent *low = high - 1;
        if (low->start + low->size > high->start) {
            probe_fault("overlap: b%u and b%u are both live, and share memory", low->number,
                        high->number);
        }
    }
}

void probe_audit(void) {
    require_no_overlap();
    for (uint32_t kind = 0; kind < PROBE_KINDS; ++kind) {
        const LiveBlocks *live = &live_by_kind[kind];
        for (uint32_t i = live->first; i < live->end; ++i) {
            const char *damage = damage_to(kind, live->blocks[i]);
            if (damage) {
                probe_fault("contents lost: b%u is live, but %s", live->blocks[i].number, damage);
            }
        }
    }
}

void probe_audit_if_due(void) {
    enum { FEW = 8 };
    static uint32_t calls_to_skip;
    uint32_t live = 0;
    for (uint32_t kind = 0; kind < PROBE_KINDS; ++kind) {
        live += probe_live_count(kind);
    }
    if (live <= FEW || calls_to_skip-- == 0) {
        probe_audit();
        calls_to_skip = 4 * live;
    }
}
