// The scripts that a pool must get through. They are always the same, the shortest first.
#ifndef MEASURE_CHECK_SCRIPTS_H
#define MEASURE_CHECK_SCRIPTS_H

#include "base/list.h"
#include "protocol/probe.h"

typedef struct {
    const char *topic; // what goes untested without it: "large blocks"
    ProbeScript script;
} NamedScript;
typedef LIST_OF(NamedScript) ProbeScripts;

// With `to_the_limits`, also the largest blocks and alignments that a workload may ask for.
ProbeScripts scripts_of_contract(bool to_the_limits);
// Has this many blocks live, twice over.
NamedScript script_of_use(ProbeKind kind, double live);

#endif
