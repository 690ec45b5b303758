// Which cores the runner, and every program that it then starts, may use.
#ifndef MEASURE_BUILD_CORES_H
#define MEASURE_BUILD_CORES_H

#include <stdbool.h>
#include <sys/types.h>

// True keeps to the core in use now; false allows all that were allowed at the start.
void pin_to_one_core(bool pinned);
// Moves a program's main thread to the runner's cores. Its other threads stay where they may.
void share_cores_with(pid_t program);

#endif
