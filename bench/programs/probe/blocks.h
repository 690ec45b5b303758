// The live blocks. Each is filled with bytes of its own, and must keep them and its place.
#ifndef PROGRAMS_PROBE_BLOCKS_H
#define PROGRAMS_PROBE_BLOCKS_H

#include "subject.h"

typedef struct {
    void *address;
    uint32_t kind, number;
} ProbeBlock;

// Oldest first, from `first` up to `end`.
typedef struct {
    uint32_t first, end;
    ProbeBlock blocks[PROBE_MAX_BLOCKS];
} ProbeLive;

typedef struct {
    uintptr_t start;
    uint32_t size, number;
} ProbeExtent;

static ProbeLive probe_live[PROBE_KINDS];
static ProbeExtent probe_extents[PROBE_KINDS * PROBE_MAX_BLOCKS * PROBE_MAX_PARTS];

static const unsigned char *probe_pattern(const ProbeBlock *block) {
    return probe_noise + PROBE_KINDS + (size_t)block->number * 61 % PROBE_NOISE_STARTS;
}

static void probe_require_alignment(const ProbeBlock *block, const void *start, uint32_t align) {
    if ((uintptr_t)start % align != 0) {
        probe_fault("alignment: b%u is not aligned to %u bytes", block->number, align);
    }
}

static void probe_fill(const ProbeBlock *block) {
    probe_sheet->phase = PROBE_WRITING_NEW_BLOCK;
    probe_require_alignment(block, block->address, probe_sheet->script.kinds[block->kind].align);
    ProbePart parts[PROBE_MAX_PARTS];
    uint32_t count = probe_subject_parts(block->kind, block->address, parts);
    for (uint32_t i = 0; i < count; ++i) {
        probe_require_alignment(block, parts[i].start, parts[i].align);
        if (probe_is_poisoned(parts[i].start, parts[i].size)) {
            probe_fault("bad block: the %u bytes of b%u are not all inside memory that the pool "
                        "holds",
                        parts[i].size, block->number);
        }
    }
    if (!probe_subject_is_fresh(block->kind, block->address)) {
        probe_fault("not reset: b%u differs from its template", block->number);
    }
    for (uint32_t i = 0; i < count; ++i) {
        memcpy(parts[i].start, probe_pattern(block), parts[i].size);
    }
}

// Null if it is as it was left.
static const char *probe_damage(const ProbeBlock *block) {
    probe_sheet->phase = PROBE_READING_LIVE_BLOCKS;
    if (probe_is_poisoned(block->address, probe_sheet->script.kinds[block->kind].size)) {
        return "its memory has been freed or moved";
    }
    ProbePart parts[PROBE_MAX_PARTS];
    uint32_t count = probe_subject_parts(block->kind, block->address, parts);
    for (uint32_t i = 0; i < count; ++i) {
        if (memcmp(parts[i].start, probe_pattern(block), parts[i].size) != 0) {
            return "the pool has written over it";
        }
    }
    return NULL;
}

static int probe_compare_extents(const void *left, const void *right) {
    uintptr_t a = ((const ProbeExtent *)left)->start;
    uintptr_t b = ((const ProbeExtent *)right)->start;
    return (a > b) - (a < b);
}

static void probe_require_no_overlap(void) {
    probe_sheet->phase = PROBE_READING_LIVE_BLOCKS;
    size_t count = 0;
    for (const ProbeLive *live = probe_live; live < probe_live + PROBE_KINDS; ++live) {
        for (uint32_t i = live->first; i < live->end; ++i) {
            const ProbeBlock *block = &live->blocks[i];
            ProbePart parts[PROBE_MAX_PARTS];
            for (uint32_t n = probe_subject_parts(block->kind, block->address, parts); n-- > 0;) {
                ProbeExtent extent = {(uintptr_t)parts[n].start, parts[n].size, block->number};
                probe_extents[count++] = extent;
            }
        }
    }
    qsort(probe_extents, count, sizeof(ProbeExtent), probe_compare_extents);
    for (const ProbeExtent *high = probe_extents + 1; high < probe_extents + count; ++high) {
        const ProbeExtent *low = high - 1;
        if (low->start + low->size > high->start) {
            probe_fault("overlap: b%u and b%u are both live, and share memory", low->number,
                        high->number);
        }
    }
}

static void probe_audit(void) {
    probe_require_no_overlap();
    for (const ProbeLive *live = probe_live; live < probe_live + PROBE_KINDS; ++live) {
        for (uint32_t i = live->first; i < live->end; ++i) {
            const char *damage = probe_damage(&live->blocks[i]);
            if (damage) {
                probe_fault("contents lost: b%u is live, but %s", live->blocks[i].number, damage);
            }
        }
    }
}

// After every call while few blocks are live; later seldom enough that the cost stays linear.
static void probe_audit_if_due(void) {
    enum { FEW = 8 };
    static uint32_t calls_to_skip;
    uint32_t live = 0;
    for (uint32_t kind = 0; kind < PROBE_KINDS; ++kind) {
        live += probe_live[kind].end - probe_live[kind].first;
    }
    if (live <= FEW || calls_to_skip-- == 0) {
        probe_audit();
        calls_to_skip = 4 * live;
    }
}

#endif
