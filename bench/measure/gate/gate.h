// Old code against new, built and measured now, on this machine. bench/gate.md has the method.
#ifndef MEASURE_GATE_GATE_H
#define MEASURE_GATE_GATE_H

#include "analysis/budget.h"
#include "measure/build/git.h"
#include "measure/gate/trial.h"
#include "measure/plan/request.h"

typedef struct {
    Request request;
    const char *benchmark, *command; // an outside program, in place of pools; or null
    const char *filter;              // of benchmarks; or null
    const char *base,
        *base_revision; // the old file, program or command, or its revision; or neither
    const char *build;  // the user's shell command; or null
    Budgets budgets;
    bool instructions;
    Params options; // as given, to say how a case is reproduced
} Gate;

// A gate at work.
typedef struct {
    const Gate *gate;
    const Revision *revision;  // or null
    bool several_repositories; // then `revision` is that of the pool at hand
    Comparison found;
} Gating;

Comparison gate_run(const Gate *gate);

// The two kinds of gate. Each adds to what is found, and returns its trials, timed.
Trials pools_gate(Gating *gating);
Trials outside_gate(Gating *gating);

// Names a file or a folder that both sides use. One that git tracks, and that has changed, bars the
// gate from passing.
void gating_share(Gating *gating, const char *path);
// Ends the program with status 2.
_Noreturn void die_of_build_failure(const Gating *gating, SideId side, const char *problem,
                                    const char *output);

#endif
