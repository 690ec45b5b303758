// One run of the contract probe on one script.
#ifndef MEASURE_CHECK_ATTEMPT_H
#define MEASURE_CHECK_ATTEMPT_H

#include "measure/build/strategies.h"
#include "protocol/probe.h"

// No call of a working pool takes this long.
enum { HANG_SECONDS = 4 };

typedef struct {
    const char *program;
    TextList environment;
    ProbeSheet *sheet;
} Probe;

typedef struct {
    double seconds;      // for the script; a pool that is slower passes
    double hang_seconds; // for one call
    bool locate;         // look up the source line of a crash, which is slow
} AttemptLimits;

typedef struct {
    ProbeScript script;
    const char *fault; // null if it passed
    bool hung, gave_block, is_block_pool;
    double calls_made, slowest_call_seconds;
    LIST_OF(ProbeCall) calls;
} Attempt;

Probe probe_build(const StrategyInfo *strategy);
void probe_close(Probe *probe);
Attempt attempt_run(const Probe *probe, const ProbeScript *script, AttemptLimits limits);

#endif
