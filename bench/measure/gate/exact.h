// What a gate judges besides the time of old against new. A pool's sides have been counted.
#ifndef MEASURE_GATE_EXACT_H
#define MEASURE_GATE_EXACT_H

#include "analysis/budget.h"
#include "measure/gate/trial.h"

// Of a game: allocations and memory. Of a benchmark: allocations, and its own counters. Returns
// whether there was anything that could be counted.
bool counts_judge(Trial *trial, Changes *changes);
void budgets_judge(Trial *trial, Budgets budgets, Changes *changes);
// Of a game's or a command's whole process, or of an iteration of a benchmark.
Change instructions_judge(const Trial *trial);
// Takes back a small regression of an outside program whose sides do the same work.
void moved_code_excuse(Trial *trial);

#endif
