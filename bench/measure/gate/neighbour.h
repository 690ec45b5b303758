// A busy process to measure beside: it writes through more memory than the caches hold.
#ifndef MEASURE_GATE_NEIGHBOUR_H
#define MEASURE_GATE_NEIGHBOUR_H

#include <sys/types.h>

pid_t neighbour_start(void);
void neighbour_stop(pid_t neighbour);

#endif
