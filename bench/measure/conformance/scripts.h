// The scripts that a pool must get through.
#ifndef MEASURE_CONFORMANCE_SCRIPTS_H
#define MEASURE_CONFORMANCE_SCRIPTS_H

#include "probe/sheet.h"
#include "support/memory.h"

typedef LIST_OF(ProbeScript) ProbeScripts;

// Always the same ones, the shortest first.
ProbeScripts conformance_scripts(void);

#endif
