// What the probe needs from either contract. block_subject.h and strategy_subject.h each define it.
#ifndef PROGRAMS_PROBE_SUBJECT_H
#define PROGRAMS_PROBE_SUBJECT_H

#include <string.h>

#include "../../../pools/contract/select.h"
#include "heap.h"

enum { PROBE_MAX_PARTS = 3, PROBE_NOISE_BYTES = 1 << 14, PROBE_NOISE_STARTS = 4093 };

// Random bytes: the source of templates, and of what is written to live blocks.
static unsigned char probe_noise[PROBE_NOISE_BYTES];

// A stretch of memory that belongs to a live block.
typedef struct {
    unsigned char *start;
    uint32_t size, align;
} ProbePart;

// Whether the pool has this call; for PROBE_INIT and PROBE_DESTROY, whether this kind has its own.
static bool probe_subject_offers(ProbeAction action, uint32_t kind);
// Before the first call and after the last, with no allocation failed.
static void probe_subject_open(void);
static void probe_subject_close(void);
// False if the pool returned null or false. An acquire sets `block`, and a release reads it.
static bool probe_subject_call(ProbeAction action, uint32_t kind, uint32_t count, void **block);
// The memory that the caller may write, as many parts as are returned.
static uint32_t probe_subject_parts(uint32_t kind, void *block, ProbePart *parts);
// Whether a block that was just acquired holds what the contract promises.
static bool probe_subject_is_fresh(uint32_t kind, void *block);

#endif
