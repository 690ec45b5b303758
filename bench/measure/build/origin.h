// When, where and with what a run is made. Nothing that it records is a path or a host's name.
#ifndef MEASURE_BUILD_ORIGIN_H
#define MEASURE_BUILD_ORIGIN_H

#include "model/run.h"

// Fills in the date, the machine and the build.
void origin_describe(Run *run);
// Such as "1.15.0"; ends the program if hyperfine is missing.
const char *hyperfine_version(void);

#endif
