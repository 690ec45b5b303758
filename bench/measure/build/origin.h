// When, where and with what a run is made. Nothing that it records is a path or a host's name.
#ifndef MEASURE_BUILD_ORIGIN_H
#define MEASURE_BUILD_ORIGIN_H

#include "model/run.h"

const char *origin_date(void);
Machine origin_machine(void);
// Fills in the date, the machine and the build.
void origin_describe(Run *run);
// From a file like /proc/cpuinfo.
const char *cpu_name(const char *cpuinfo, const char *architecture);

// Both end the program with status 3 if the tool is missing, and the first if it is too old.
void gnuplot_require(void);
// Fills in its version; or, if it is too old to time a process without a shell, adds a note.
void hyperfine_find(Run *run);

#endif
