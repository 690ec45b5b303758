// A runtime's `check` command, which tries a user's pool. pools/checking.md has its protocol.
#ifndef MEASURE_BUILD_CHECKER_H
#define MEASURE_BUILD_CHECKER_H

#include "measure/build/runtimes.h"

typedef struct {
    const char *word;   // done, full, twice, dirty, pass, fail or skip
    double count;       // with done, the objects made; with full and twice, those that were lent
    double reused;      // with done
    const char *detail; // with full and fail
} TrialResult;
typedef LIST_OF(TrialResult) TrialResults;

// One for each trial; a crash, a hang or a printed error is a `fail`. None, and the checker's own
// words as the error, if the pool does not load. Without a checker, each is `done`.
TrialResults checker_try(const Runtime *runtime, const StrategyInfo *pool, TextList trials,
                         Error *error);

#endif
