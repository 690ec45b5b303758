// The runner's own randomness, for the order of turns. It differs from run to run.
#ifndef MEASURE_EXECUTE_SHUFFLE_H
#define MEASURE_EXECUTE_SHUFFLE_H

#include <stddef.h>
#include <stdint.h>

uint32_t random_below(uint32_t bound);
// The numbers from 0 to count - 1.
uint32_t *shuffled_order(size_t count);

#endif
