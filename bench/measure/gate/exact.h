// What a gate judges besides the time of old against new: counts, and the user's budgets.
#ifndef MEASURE_GATE_EXACT_H
#define MEASURE_GATE_EXACT_H

#include "analysis/budget.h"
#include "measure/gate/trial.h"

// Both add their changes to the comparison. The sides have been counted.
void counts_judge(Trial *trial, Comparison *comparison);
void budgets_judge(Trial *trial, Budgets budgets, Comparison *comparison);

#endif
