// A limit that a user sets on one field of a case, such as play_allocations=0.
#ifndef ANALYSIS_BUDGET_H
#define ANALYSIS_BUDGET_H

#include "model/comparison.h"

typedef struct {
    const Metric *field;
    double most;
} Budget;
typedef LIST_OF(Budget) Budgets;

// "FIELD=MAX". A time or a size may carry a unit; without one it is in nanoseconds or bytes.
bool budget_parse(const char *text, Budget *budget, Error *error);
Change budget_judge(Budget budget, const char *label, const Case *item);

#endif
