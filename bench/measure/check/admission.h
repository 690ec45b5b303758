// Decides in which games the user's pools and allocators take part, before any of them is timed.
#ifndef MEASURE_CHECK_ADMISSION_H
#define MEASURE_CHECK_ADMISSION_H

#include "measure/plan/plan.h"

// Checks each pool at the sizes and counts of the plan's games, and sets its `uses` and
// `note.waived`. A case gets a failure if its pool is broken, or fills up without having said that
// it would. If a declared capacity is too small, the case is dropped, and the run's notes say so.
// `waived` holds the values of --waive.
void pools_admit(Plan *plan, TextList waived);

#endif
