// The command that gates one case again.
#ifndef MEASURE_GATE_REPRODUCE_H
#define MEASURE_GATE_REPRODUCE_H

#include "measure/gate/gate.h"

// `commit` is what --base-rev named, since a name such as HEAD~1 moves on.
const char *gate_reproduce(const Gate *gate, const Trial *trial, const char *commit);

#endif
