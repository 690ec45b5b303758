// The command line that measures one stored case again.
#ifndef ANALYSIS_REPRODUCE_H
#define ANALYSIS_REPRODUCE_H

#include "analysis/readings.h"

// `all` are the run's readings. A run does not keep the path of a user's input: FILE stands for it.
const char *reproduce_command(const Run *run, Readings all, const Reading *reading);

#endif
