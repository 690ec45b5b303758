// What the probe needs from a pool of either contract. Only subject.c is compiled with the pool's
// header, as C or C++; the rest of the probe is libprobe.a.
#ifndef PROGRAMS_PROBE_SUBJECT_H
#define PROGRAMS_PROBE_SUBJECT_H

#include <stddef.h>

#include "../../protocol/probe.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { PROBE_MAX_PARTS = 3, PROBE_NOISE_BYTES = 1 << 14 };

// Random bytes: the source of templates, and of what is written to live blocks.
extern unsigned char probe_noise[PROBE_NOISE_BYTES];

// A stretch of memory that belongs to a live block.
typedef struct {
    unsigned char *start;
    uint32_t size, align;
} ProbePart;

// Before the first call and after the last. No allocation fails in these three.
ProbeTraits probe_subject_open(const ProbeKind *kinds);
void probe_subject_close(void);
// Before each try at PROBE_INIT.
void probe_subject_renew(uint32_t kind);
// False if the pool returned null or false. An acquire sets `blocks`, and a release reads them.
bool probe_subject_call(ProbeAction action, uint32_t kind, uint32_t count, void **blocks);
// The memory that the caller may write, as many parts as are returned.
uint32_t probe_subject_parts(uint32_t kind, void *block, ProbePart *parts);
// Whether a block that was just acquired holds what the contract promises.
bool probe_subject_is_fresh(uint32_t kind, void *block);

// For operator new: counts the request, and says whether it is to fail.
bool probe_request_fails(size_t size, bool by_throwing);

#ifdef __cplusplus
}
#endif

#endif
