// A pattern, as tables of slots in the array of live objects, so that one loop plays them all and
// no random number is drawn while the clock runs.
#ifndef PROGRAMS_MICRO_ORDER_H
#define PROGRAMS_MICRO_ORDER_H

#include <stdint.h>

#include "../../protocol/micro.h"

// A step releases the objects in `batch` slots, then fills the same slots again. The next step
// starts `batch` entries further on, modulo `period`; the tables reach far enough past it.
typedef struct {
    const uint32_t *releases, *acquires;
    uint32_t batch, period;
} MicroOrder;

// The tables are not on the heap, and last until the program ends.
MicroOrder order_newest_first(uint32_t live);
MicroOrder order_oldest_first(uint32_t live);
MicroOrder order_random(uint32_t live);
MicroOrder order_all_at_once(uint32_t live);
// Random within `count` slots from `first` on.
MicroOrder order_random_among(uint32_t first, uint32_t count);

static inline uint32_t order_next(const MicroOrder *order, uint32_t cursor) {
    cursor += order->batch;
    return cursor >= order->period ? cursor - order->period : cursor;
}

#endif
