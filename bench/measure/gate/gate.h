// Old code against new, built and measured now, on this machine. bench/gate.md has the method.
#ifndef MEASURE_GATE_GATE_H
#define MEASURE_GATE_GATE_H

#include "analysis/budget.h"
#include "measure/gate/base.h"
#include "measure/gate/trial.h"
#include "measure/plan/plan.h"

typedef struct {
    Request request;
    Base base;
    Budgets budgets;
    bool instructions;
    Params options; // as given, to say how a case is reproduced
} Gate;

// The plan of a request, with the four games if it names no scenario. What a gate can't play
// ends the program with status 2.
Plan gate_plan(Request request);
// The time for all rounds of these trials.
double gate_seconds(const Request *request, Trials trials);

Comparison gate_run(const Gate *gate);

#endif
