// Which commit brought each regression of a gate.
#ifndef MEASURE_GATE_BISECT_H
#define MEASURE_GATE_BISECT_H

#include "measure/gate/gate.h"

// Of a gate with a revision that has failed. Sets each regression's first bad commit, or notes why
// it has none.
void bisect_regressions(Gating *gating);

#endif
