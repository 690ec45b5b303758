#include "measure/execute/shuffle.h"

#include "base/memory.h"
#include "engine/random.h"
#include "protocol/clock.h"

static Dice *shared_dice(void) {
    static Dice dice;
    if (dice.state == 0) {
        dice.state = clock_ns();
    }
    return &dice;
}

uint32_t random_below(uint32_t bound) {
    return dice_below(shared_dice(), bound);
}

uint32_t *shuffled_order(size_t count) {
    uint32_t *order = NEW(uint32_t, count);
    for (uint32_t i = 0; i < count; ++i) {
        order[i] = i;
    }
    dice_shuffle(shared_dice(), order, (uint32_t)count);
    return order;
}
