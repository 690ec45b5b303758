// The hyperfine instrument: each program as a whole cold process.
#ifndef MEASURE_RUN_COLD_H
#define MEASURE_RUN_COLD_H

#include "measure/execute/group_run.h"

// After the group's rounds, which tell how many runs there is time for.
void cold_measure(const GroupRun *group_run, bool quick);

#endif
