// Where the kernel happens to keep a program's file in memory can slow it by 40%, in every process
// that is started from it. Timing a new copy each round turns that bias into noise.
#ifndef MEASURE_EXECUTE_FRESH_COPY_H
#define MEASURE_EXECUTE_FRESH_COPY_H

// A path for a Launch's `executable`. Start it at once: later calls reuse it.
const char *fresh_copy(const char *program);

#endif
