#include "measure/execute/shuffle.h"

#include <glib.h>

#include "base/memory.h"

uint32_t random_below(uint32_t bound) {
    return (uint32_t)g_random_int_range(0, (gint32)bound);
}

uint32_t *shuffled_order(size_t count) {
    uint32_t *order = NEW(uint32_t, count);
    for (uint32_t i = 0; i < count; ++i) {
        uint32_t place = random_below(i + 1);
        order[i] = order[place];
        order[place] = i;
    }
    return order;
}
