// Running the probes: the contract probe on one script, and the thread probe. shrink.c and calls.c
// work on an attempt that failed.
#ifndef MEASURE_CHECK_ATTEMPT_H
#define MEASURE_CHECK_ATTEMPT_H

#include "measure/build/strategies.h"
#include "measure/check/scripts.h"

// No call of a working pool takes this long.
enum { HANG_SECONDS = 4 };

typedef struct {
    const char *program;
    const char *left_out; // why a TypedPool has no large blocks or alignments here; or null
} Probe;

typedef struct {
    double seconds;      // for the script; a pool that is slower passes
    double hang_seconds; // for one call
    bool locate;         // look up the source line of a crash, which is slow
} AttemptLimits;

typedef struct {
    ProbeScript script;
    const char *fault; // null if it passed
    bool hung;
    ProbeFindings found;
    double calls_made;
    LIST_OF(ProbeCall) calls;
} Attempt;

// For these scripts. A pool that does not compile ends the program, as in programs_require.
Probe probe_build(const StrategyInfo *strategy, ProbeScripts scripts);
Attempt attempt_run(const Probe *probe, const ProbeScript *script, AttemptLimits limits);

// For scripts like this one. A hang is not waited out in full, or there would be time for few.
AttemptLimits limits_to_repeat(const Attempt *failed);
// Cuts its script down until nothing more can go, or the time is up.
Attempt attempt_shrink(const Probe *probe, const Attempt *failed, double seconds);
// As C, one call a line; a long run of like calls is folded into one.
TextList attempt_show_calls(const Attempt *attempt);

typedef struct {
    const char *fault;    // null if none was found
    const char *obstacle; // why it could not be tested; or null
} ThreadVerdict;

// Finds nothing unless the pool says that it is thread-safe, and that rule is not waived.
ThreadVerdict threads_check(const StrategyInfo *strategy);

#endif
