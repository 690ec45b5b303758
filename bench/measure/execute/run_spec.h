// One scenario with one set of parameters, as a scenario program is asked to play it.
#ifndef MEASURE_EXECUTE_RUN_SPEC_H
#define MEASURE_EXECUTE_RUN_SPEC_H

#include "base/process.h"
#include "engine/scenario.h"
#include "measure/build/strategies.h"

typedef struct {
    const Scenario *scenario;
    TextList arguments; // all that follows the mode on the program's command line
    uint32_t frames;
    TextList kinds;
    GameCost cost;
    double timeout; // seconds of silence after which a program has hung
    double seconds; // the time allowed for its rounds
} RunSpec;

// One program that plays a match.
typedef struct {
    const StrategyInfo *strategy;
    const char *program;
    double extra_work;   // steps of arithmetic added per frame
    uint64_t checksum;   // from the counting pass; each timed pass must give it too
    const char *failure; // set when it crashes, hangs or plays another game; it then sits out
    bool died;           // the failure was a crash or a hang
} Worker;

// `mode` is a flag from protocol/worker.h, or null to play once.
Launch run_spec_launch(const RunSpec *spec, const Worker *worker, const char *mode);
// On a crash or a hang, finishes the process and sets the player's failure.
bool run_spec_receive(const RunSpec *spec, Worker *worker, Process *process, void *bytes,
                      size_t size);
// For a program that has said all that it had to.
bool run_spec_finish(const RunSpec *spec, Worker *worker, Process *process);

#endif
