// The command line that measures one stored case again.
#ifndef REPORT_CONTENT_GATE_REPRODUCE_H
#define REPORT_CONTENT_GATE_REPRODUCE_H

#include "model/readings.h"

// `all` are the run's readings. A run does not keep the path of a user's input: FILE stands for it.
const char *reproduce_command(const Run *run, Readings all, const Reading *reading);

#endif
