// One case of a gate: the old side and the new, in one game, micro cell, benchmark or command.
#ifndef MEASURE_GATE_TRIAL_H
#define MEASURE_GATE_TRIAL_H

#include "analysis/trials.h"
#include "measure/build/git.h"
#include "measure/execute/worker.h"

typedef struct {
    const char *failure, *output; // how it failed, and its last lines; or null

    // Of a pool. A gate of budgets alone has no old strategy.
    const StrategyInfo *strategy;
    const Revision *revision; // whose tree it is played in; or null
    Worker workers[TRIAL_LAYOUTS];
    Case counts;
    uint32_t *least_frame_ns;

    // Of an outside program.
    Launch launch;
    bool skipped, absent; // its failure is that it skipped the benchmark, or gave no result

    long usual_waits; // how often its process gives up the processor without waiting in its work
} Side;

typedef struct {
    Sampler sampler; // first, so that a pointer to it is a pointer to this
    Side sides[SIDE_COUNT];
    bool optional;      // the user did not name it, so it counts only if the old side can play it
    bool by_wall_time;  // its sides take turns, and are not compared by processor time
    TextList selection; // the options that choose it alone

    const Group *group; // of a game; or null
    const Group *cell;  // of a micro test; or null
    double last_ns;     // the old side's latest round; or 0
    double extra_work;  // for calibration: see Worker

    bool same_program, same_file; // on both sides; with the latter, even the path is the same
    bool may_wait;                // so its rounds also play each side alone
    size_t waiting_rounds;        // in which one did
    size_t layout;                // of a micro test's latest round

    // Of an outside program.
    const char *benchmark; // its name; null for a command
    size_t occurrence;     // among the benchmarks of that name
    bool listed_only;      // the name is from the program's console, and may be none
    bool by_real_clock;    // its author asked for real or manual time
    bool countable;        // both sides take the counting clock
    bool full_length;      // its rounds are as long as its author made them
    double iteration_ns;   // on the old side, in the latest round
} Trial;
typedef LIST_OF(Trial) Trials;

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a declared name
#define FOR_EACH_SIDE(side, trial)                                                                 \
    for (Side *side = (trial)->sides; side < (trial)->sides + SIDE_COUNT; ++side)
// NOLINTEND(bugprone-macro-parentheses)

bool trial_has_failed(const Trial *trial);
// In more rounds than a busy disk would account for.
bool trial_waits(const Trial *trial);
// Whether the program ended well. If not, the side has failed.
bool side_check(Side *side, const Outcome *outcome);

// Times those of a part that have two working sides, in its share of the time for the whole.
// `limit` is the user's, or 0.
void trials_time(Trials part, Trials whole, double limit, bool shows_progress);
// Its failure, or else its timings.
Changes trial_changes(const Trial *trial);

#endif
