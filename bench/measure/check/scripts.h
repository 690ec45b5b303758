// The scripts that a pool must get through.
#ifndef MEASURE_CHECK_SCRIPTS_H
#define MEASURE_CHECK_SCRIPTS_H

#include "base/memory.h"
#include "protocol/probe.h"

typedef LIST_OF(ProbeScript) ProbeScripts;

// Always the same ones, the shortest first.
ProbeScripts conformance_scripts(void);

#endif
