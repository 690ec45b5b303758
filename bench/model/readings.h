// A run as one flat list of cases, scenarios and micro alike: what is compared with other runs,
// followed over the nights and exported.
#ifndef MODEL_READINGS_H
#define MODEL_READINGS_H

#include "model/run.h"

// The exact figures, of which less is better.
enum { COUNT_PLAY_ALLOCATIONS, COUNT_SETUP_ALLOCATIONS, COUNT_PEAK_BYTES, COUNT_KINDS };
typedef struct {
    const char *name; // as summary.json spells it
    const char *label;
    Unit unit;
} CountKind;
extern const CountKind COUNTS[COUNT_KINDS];
double case_count(const Case *item, size_t kind);

// What the cases that were measured together have in common.
typedef struct {
    const char *name;     // unique in the run: "blaster", "prewarm/load/blaster, prewarm=10"
    const char *scenario; // or "micro"
    const char *setting;  // the parameters, sorted, as text
    const char *digest;   // of the work that was done; null in micro
    const char *machine;
    Params params;
    double fps;     // NaN in micro
    double control; // its ratio to the baseline; or NaN
    double alpha;   // of the intervals
} ReadingGroup;

typedef struct {
    const ReadingGroup *bench;
    const char *label; // "blaster/queue"
    const char *strategy, *failure;
    const Case *item; // null in micro
    Verdict verdict;
    Interval ratio; // time over the baseline's
    Interval time;  // ns per frame, or per pair in micro
    double counts[COUNT_KINDS];
    bool timed;   // the ratio says something: not the baseline's own, nor a rough one
    bool counted; // the counts repeat from run to run
} Reading;
typedef LIST_OF(Reading) Readings;

Readings readings_of(const Run *run);
const Reading *reading_find(Readings readings, const char *label);

// "a=1 b=2", in an order that does not depend on the run.
const char *params_setting(Params params);
// What a ratio depends on besides the code, each as a phrase.
const char *machine_show(const Machine *machine);
const char *build_show(const Build *build);

#endif
