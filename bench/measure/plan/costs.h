// --cost KIND=CREATE[,DESTROY[,REUSE]].
#ifndef MEASURE_PLAN_COSTS_H
#define MEASURE_PLAN_COSTS_H

#include "model/advice.h"

// Puts each cost on the kinds that it names. Ends the program if one is wrong or names none.
void costs_apply(TextList costs, KindPointers kinds);

#endif
