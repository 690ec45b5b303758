// Plays random calls on a pool and on a model of it, while allocations fail. The test that includes
// this defines the three functions.
#ifndef POOLS_TESTS_MODEL_H
#define POOLS_TESTS_MODEL_H

#include "heap.h"

#include "engine/random.h"

typedef struct Model Model;
static void model_open(Model *model, size_t size, size_t align);
// While `rising`, it acquires more than it releases.
static void model_step(Model *model, Rng *rng, bool rising);
static void model_close(Model *model);

static inline void model_play(Model *model, int steps, int steps_per_tide) {
    static const size_t layouts[][2] = {{1, 1},   {3, 1},    {7, 8},    {24, 8},
                                        {64, 64}, {1048, 8}, {100, 256}};
    for (size_t i = 0; i < sizeof layouts / sizeof *layouts; ++i) {
        Rng rng = {i};
        model_open(model, layouts[i][0], layouts[i][1]);
        for (int step = 0; step < steps; ++step) {
            heap.failing_call = rng_below(&rng, 2) ? heap.calls + 1 + rng_below(&rng, 3) : 0;
            model_step(model, &rng, step / steps_per_tide % 2 == 0);
        }
        model_close(model);
    }
}

#endif
