// How often the gate, and the usual method, raise an alarm on code whose slowdown is known.
#ifndef MODEL_CALIBRATION_H
#define MODEL_CALIBRATION_H

#include "model/run.h"

// What is slowed: a game's frames, a pool's calls, or a Google Benchmark program.
typedef enum { SUBJECT_FRAMES, SUBJECT_CALLS, SUBJECT_BENCHMARKS, SUBJECT_COUNT } SubjectKind;
static const char *const SUBJECT_NAMES[SUBJECT_COUNT] = {"frames", "calls", "benchmarks"};

// How a slowdown comes. All but the first are for benchmarks.
typedef enum { COST_STEADY, COST_RARE, COST_WAIT, COST_MOVED, COST_COUNT } CostKind;
static const char *const COST_NAMES[COST_COUNT] = {"steady", "rare", "wait", "moved"};

// Of each side, in the usual method. Nine is the fewest that Google Benchmark's U test accepts.
enum { USUAL_GAME_REPETITIONS = 12, USUAL_BENCHMARK_REPETITIONS = 9 };

typedef struct {
    bool busy;        // beside a busy process
    CostKind cost;    // code that only moved has no slowdown
    double slowdown;  // the work added to one case, as a share of its time; 0 for equal code
    double tolerance; // of the gate
    size_t gates, failed, untold; // how many were run, exited 1, and exited 3
    size_t excused;               // regressions that were put down to code that moved
    size_t usual_alarms;
    Samples measured; // each gate's ratio for the slowed case
    Samples seconds;  // each gate's, builds aside
} Condition;

typedef struct {
    SubjectKind kind;
    const char *strategy; // null for benchmarks
    TextList cases;       // those that are slowed, each in turn
    size_t gates_wanted;
    double seconds;
    LIST_OF(Condition) conditions;
} Subject;

typedef struct {
    Run run; // only for the date, the machine and the build
    LIST_OF(Subject) subjects;
} Calibration;

#endif
