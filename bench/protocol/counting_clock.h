// What passes between the gate and programs/preload/clock.c, in a Google Benchmark
// program. The library reads the processor's clock as each timed loop starts and stops, so with a
// clock that counts allocations, its own results say how many each loop made.
#ifndef PROTOCOL_COUNTING_CLOCK_H
#define PROTOCOL_COUNTING_CLOCK_H

// From the reading that this variable numbers, each one also adds a leap. The library runs batches
// of 1, 10, 100... iterations until one has taken long enough, so the first leap picks the last.
#define COUNTING_CLOCK_FIRST_LEAP "POOLBENCH_FIRST_LEAP"
#define COUNTING_CLOCK_LEAP_NS 200000000000
enum { COUNTING_CLOCK_ALLOCATION_NS = 100 };

// This function is called at each of the first readings, for callgrind to cut its counts at.
#define COUNTING_CLOCK_MARK "poolbench_clock_mark"
enum { COUNTING_CLOCK_MAX_READINGS = 2000 };

#endif
