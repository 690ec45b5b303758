// One run of the contract probe on one script.
#ifndef MEASURE_CHECK_ATTEMPT_H
#define MEASURE_CHECK_ATTEMPT_H

#include "measure/build/strategies.h"
#include "measure/check/scripts.h"

// No call of a working pool takes this long.
enum { HANG_SECONDS = 4 };

typedef struct {
    const char *program;
    TextList environment;
    ProbeSheet *sheet;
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
void probe_close(Probe *probe);
Attempt attempt_run(const Probe *probe, const ProbeScript *script, AttemptLimits limits);

#endif
