// The one rule for when a pool is worth its reset bugs, its memory and its load time.
#ifndef ANALYSIS_WORTH_H
#define ANALYSIS_WORTH_H

#include "model/advice.h"

// A pool must save this share of the frame budget in the mean frame,
#define WORTHWHILE_BUDGET_SHARE 0.01
// or take this share off a frame or a pause that comes at least this often.
#define WORTHWHILE_HITCH_SHARE 0.25
#define WORTHWHILE_HITCH_INTERVAL_NS 600e9

typedef LIST_OF(Saving) Savings;

// Fills in a decision for each kind, all but its break-even, and returns the whole game's. The
// savings are those on a device that is `slowdown` times slower than this machine.
Decision decide(Savings kinds, double budget_ns, double slowdown, Decision *decisions);

#endif
