// Compiles one source file against one strategy, with the same flags for all, and caches the
// program until the command or any file that it included changes.
//
// The strategy's header comes first, by -include, with POOL_BLOCK_CONTRACT defined: a header that
// has its own interface, such as slab.h, then defines BlockPool too. A C++ strategy has the
// source compiled as C++.
#ifndef MEASURE_BUILD_PROGRAMS_H
#define MEASURE_BUILD_PROGRAMS_H

#include "measure/build/strategies.h"

typedef struct {
    const StrategyInfo *strategy;
    const char *source;  // relative to the checkout: "scenarios/blaster.c"
    const char *variant; // names these extra flags in the program's file name; or null
    TextList flags;      // after the common ones, so they win
    TextList libraries;  // for the linker; "libworker.a" is one of our own
    unsigned layout;     // 0 is the usual one; the others shift the same code about in memory

    // Set by programs_build.
    const char *path;
    const char *problem, *output; // if it did not build, the compiler's first error and last lines
} Program;
typedef LIST_OF(Program) Programs;

enum { CONTROL_LAYOUT = 1 };

Program program_with_layout(Program program, unsigned layout);
// A TypedPool is instantiated for these; any other pool's program is left as it is.
Program program_with_uses(Program program, BlockUses uses);
Program program_of_scenario(const StrategyInfo *strategy, const char *scenario, unsigned layout);
Program program_of_micro_size(const StrategyInfo *strategy, unsigned size);

// Builds those that are out of date, on all cores. False if any has a problem.
bool programs_build(Program *programs, size_t count);
// The same, but a failure ends the program: with status 2 and what the contract expects for a
// user's pool, and with status 3 otherwise.
void programs_require(Program *programs, size_t count);
// The sources, headers and libraries that a built program was made from.
TextList program_inputs(const Program *program);

// Why an optional strategy can't be measured here, as a sentence; null if it can.
const char *strategy_obstacle(const StrategyInfo *strategy);

#endif
