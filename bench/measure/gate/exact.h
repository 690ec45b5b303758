// What a gate judges in a game besides the time of old against new. The sides have been counted.
#ifndef MEASURE_GATE_EXACT_H
#define MEASURE_GATE_EXACT_H

#include "analysis/budget.h"
#include "measure/gate/trial.h"

void counts_judge(Trial *trial, Changes *changes);
void budgets_judge(Trial *trial, Budgets budgets, Changes *changes);
// Of the whole process, under callgrind, which needs no hardware counters and feels no noise.
Change instructions_judge(const Trial *trial, double tolerance);

#endif
