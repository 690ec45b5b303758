// The live blocks. Each is filled with bytes of its own, and must keep them and its place.
#ifndef PROGRAMS_PROBE_BLOCKS_H
#define PROGRAMS_PROBE_BLOCKS_H

#include "protocol/probe.h"

typedef struct {
    void *address;
    uint32_t number;
} ProbeBlock;

// Before each play of the script.
void probe_blocks_open(void);
uint32_t probe_live_count(uint32_t kind);

// Tests a block that was just acquired, and fills it.
void probe_blocks_add(uint32_t kind, ProbeBlock block);
// One is live. It is tested a last time.
ProbeBlock probe_blocks_remove(uint32_t kind, ProbeOrder order);

// Tests all the live blocks.
void probe_audit(void);
// After every call while few blocks are live; later seldom enough that the cost stays linear.
void probe_audit_if_due(void);

#endif
