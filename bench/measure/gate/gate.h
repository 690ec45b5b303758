// Old code against new, built and measured now, on this machine. bench/gate.md has the method.
#ifndef MEASURE_GATE_GATE_H
#define MEASURE_GATE_GATE_H

#include "analysis/budget.h"
#include "measure/build/git.h"
#include "measure/gate/trial.h"
#include "measure/plan/request.h"

typedef struct {
    const char *pattern;
    double tolerance;
} NamedTolerance;

typedef struct {
    Request request;
    TextList programs;         // outside ones, with their arguments, in place of pools
    bool of_benchmarks;        // they use Google Benchmark, and are not timed as commands
    TextList base_programs;    // the old version of each; or none
    const char *filter;        // of benchmarks; or null
    const char *base;          // the old pool or allocator; or null
    const char *base_revision; // or null
    const char *build;         // the user's shell command; or null
    LIST_OF(NamedTolerance) tolerances;
    Budgets budgets;
    bool instructions, bisect;
    Params options; // as given, to say how a case is reproduced
} Gate;

// A gate at work.
typedef struct {
    const Gate *gate;
    const Revision *revision;                  // or null
    bool several_repositories;                 // then `revision` is that of the pool at hand
    const Revision *candidate;                 // the new side, where that is not the working tree
    TextList only;                             // the labels of the cases to play; all if empty
    double old_build_started, old_build_ended; // by the clock that dates files; or 0
    Comparison found;
} Gating;

Comparison gate_run(const Gate *gate);
// Builds `candidate`, and gates it against the old side that `first` has built, in the cases with
// these labels. One that does not build ends the program with status 2.
Comparison gate_candidate(const Gating *first, const Revision *candidate, TextList labels);

// The two kinds of gate. Each adds to what is found, and returns its trials, timed.
Trials pools_gate(Gating *gating);
Trials outside_gate(Gating *gating);

bool gating_wants(const Gating *gating, const char *label);
// Ends the program with status 2.
_Noreturn void die_of_build_failure(const Gating *gating, SideId side, const char *problem,
                                    const char *output);
// Names a file or a folder that both sides use. One that git tracks, and that has changed, bars the
// gate from passing.
void gating_share(Gating *gating, const char *path);

#endif
