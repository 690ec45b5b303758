// A run, a gate or another tool's results, as one flat list of cases: what is compared with other
// records, followed over the nights and exported.
#ifndef MODEL_READINGS_H
#define MODEL_READINGS_H

#include "model/comparison.h"

// What the cases that were measured together have in common.
typedef struct {
    const char *name;     // unique in a run: "blaster", "prewarm/load/blaster, prewarm=10"
    const char *scenario; // or "micro"; null for another tool
    const char *setting;  // the parameters, sorted, as text
    const char *digest;   // of the work that was done; or null
    const char *machine;
    const char *build; // the compiler and its flags, or the runtime
    Params params;
    double control;      // its ratio to the baseline; or NaN
    double alpha;        // of the intervals
    const Group *played; // null for another tool
} ReadingGroup;

// A figure other than the time that is judged.
typedef struct {
    const char *name, *label;
    Unit unit;
    Interval value;
    bool lower_is_better;
    bool tracked;         // a count in which compare and history look for changes
    double slack;         // a smaller difference is noise; 0 if the count is exact
    double iterations;    // over which it may be a total; else 0
    const Change *change; // what a gate found; else null
} Measure;
typedef LIST_OF(Measure) Measures;

typedef struct {
    const ReadingGroup *group;
    const char *label; // "blaster/queue"
    const char *strategy, *failure;
    const Case *item; // null for another tool
    Verdict verdict;
    Interval time; // ns per frame, per pair in micro, or as another tool gives it
    Interval metrics[METRIC_COUNT];
    Measures counters; // another tool's, or a gate's
    // How time is judged: by its ratio to the baseline, or to a gate's old side; for another tool,
    // by itself.
    Interval judged;
    double error; // for another tool, the standard error of its logarithm; NaN without repetitions
    bool timed;   // it says something: neither the baseline's own ratio, nor a rough one
    bool counted; // the tracked metrics repeat from run to run
    double divisor;       // the threads among which another tool divided `judged`; or 0
    const Change *change; // what a gate found of its time; else null
} Reading;
typedef LIST_OF(Reading) Readings;

typedef struct {
    const Run *run;         // null for a gate and for another tool's results
    const Comparison *gate; // or null
    const char *tool;       // "poolbench", "hyperfine"
    const char *version, *date, *commit, *system;
    double method; // see MEASURING_METHOD
    bool complete;
    TextList notes;
    Readings readings;
} Record;

Record record_of(const Run *run);
// With no figure known yet.
Reading reading_new(const ReadingGroup *group, const char *strategy, const char *failure);
// Of each reading's `judged`.
Unit record_unit(const Record *record);

// "a=1 b=2", in an order that does not depend on the run.
const char *params_setting(Params params);
// What a ratio depends on besides the code, each as a phrase.
const char *machine_show(const Machine *machine);
const char *build_show(const Build *build);

#endif
