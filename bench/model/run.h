// A run in memory. Fields under "measured" are raw samples and exact counts; those under "derived"
// are computed from them by analysis/summary.h. A figure that is not known is NaN.
#ifndef MODEL_RUN_H
#define MODEL_RUN_H

#include "analysis/statistics.h"
#include "base/text.h"

#define BASELINE "none"
enum { RUN_FORMAT = 1 };

// A parameter or a fact. Text that reads as a number is stored in JSON as one.
typedef struct {
    const char *key, *text;
} Param;
typedef LIST_OF(Param) Params;

typedef struct {
    double mean, p50, p99, max;
} FrameTimes;

// One strategy in one group.
typedef struct {
    const char *strategy;
    const char *failure; // why it has no figures; null if it has them
    bool reference;      // a line to compare with, not a contender: the packed floor

    // Measured, exactly, in the counting pass.
    const char *digest;
    double acquires, releases, peak_live;
    double setup_allocations, play_allocations, teardown_allocations, play_frees, play_bytes;
    double peak_bytes, final_bytes; // held at most, and after the last frame
    Params facts;
    // Measured, one sample per round. Equal indexes are the same round.
    Samples total_ns, load_ns, worst_ns, background_ns, resident_bytes, minor_faults;
    Samples cold_ns;         // one sample per round of hyperfine
    const char *frames_file; // its FrameSeries, relative to the run's folder

    // Derived.
    FrameTimes frame_ns; // over each frame's median across rounds
    double raw_max_ns;   // the median over rounds of each round's worst frame
    bool moving_pause;   // raw_max_ns is far above frame_ns.max
    double frames_over_budget;
    Interval ratio; // time over the baseline's
    Verdict verdict;
    double difference_us; // per frame, from the baseline; negative is a saving
    double budget_share;  // that difference, as a fraction of the frame budget
    double load_time_ns, peak_resident_bytes, minor_fault_count;
    Interval cold; // of a whole cold process, in ns
} Case;
typedef LIST_OF(Case) Cases;

// How one kind of object was used; the same for every strategy.
typedef struct {
    const char *name;
    double size, align; // of its body
    double bytes;       // with its components
    double acquires, peak_live, p99_live;
} KindUse;

// What a measurement is for, and how sure its intervals are.
typedef struct {
    const char *study, *part; // null outside a study
    const char *point;        // its place in a sweep or study: "prewarm=10", "+ threads"; or null
    Params swept;             // the swept parameters' values here
    double alpha;             // the chance of error spent on each interval
    double order;             // its place in the whole selection, the same in every shard
    const char *machine;      // where it was measured, in a run merged from several; or null
} CaseContext;

// One scenario with one set of parameters, whose cases were played in lockstep.
typedef struct {
    const char *scenario;
    Params params;
    CaseContext context;
    double fps;
    bool threaded;  // then whole processes alternated, on all cores
    TextList notes; // what was assumed about a user's input
    LIST_OF(KindUse) kinds;
    Cases cases;        // the baseline first
    Samples control_ns; // total_ns of the baseline built with another layout
    Interval control;   // derived: its ratio to the baseline
    // The baseline and the best pool, played again with each kind pre-warmed to its peak, as the
    // advice has it. Empty in sweeps and studies; a summary holds only the advice.
    Cases warmed;
    Samples warmed_control_ns;
} Group;

typedef struct {
    const char *strategy;
    const char *failure;
    Samples pair_ns; // measured: one sample per round
    bool cut_short;  // stopped part-way because it would take minutes: a rough figure
    double peak_bytes;

    Interval ns_per_pair, ratio; // derived
    Verdict verdict;
} MicroCase;

typedef struct {
    const char *pattern;
    double live, size;
    CaseContext context;
    LIST_OF(MicroCase) cases; // the baseline first
} MicroCell;

// What one mistake did to one design.
typedef struct {
    const char *strategy, *mistake;
    bool checked;
    const char *outcome; // "caught", "survived", "crashed" or "corrupts"
    const char *detail;
} Misuse;

typedef struct {
    const char *name, *title;
    TextList chart; // names of the metrics to draw; see model/metric.h
    TextList rules; // how the answer is computed; see report/content/answers/answers.h
} StudyPart;

typedef struct {
    const char *name, *question;
    LIST_OF(StudyPart) parts;
    TextList answer; // derived: sentences, the most important first
} Study;

// For one kind in one group.
typedef struct {
    const char *scenario, *point, *kind;
    bool pool;
    const char *strategy; // the baseline when `pool` is false
    const char *fastest;  // the best pool, also when none is worth having; or null
    TextList ties;
    double prewarm, prewarm_p99;
    bool prewarmed; // the savings were measured at that capacity
    double mean_saving_us, worst_saving_us, mean_budget_share, worst_budget_share, extra_bytes;
    const char *reason; // the decision in sentences; the same for all kinds of a group
    const char *code;   // declares `fastest` at this capacity; or null
} Advice;

// A contender, as the run knew it.
typedef struct {
    const char *name, *summary;
    const char *form;   // "strategy", "block-pool", "allocator" or "reference"
    const char *header; // as an #include names it; null for an allocator
    const char *option; // how a user's own was given: "--pool my.h"; null for a built-in one
    bool cxx;
} StrategyNote;

typedef struct {
    const char *name, *cpu, *system; // name is $POOLBENCH_MACHINE, if set
    double cores, memory_bytes;
} Machine;

typedef struct {
    const char *version, *compiler, *flags, *benchmark, *hyperfine;
} Build;

typedef struct {
    const char *folder; // where it was read from or is being written; not stored
    bool complete, quick;
    const char *date;   // UTC, as 2026-01-31T02:00:00Z
    const char *commit; // of the code under test; or null
    Machine machine;
    Build build;
    double seconds, tolerance;
    // The same `selection` marks shards of one whole; an unsplit run is 1 of 1.
    const char *selection;
    double shard, shard_count;
    LIST_OF(StrategyNote) strategies;
    TextList notes; // sentences about the run, such as which rivals were absent
    LIST_OF(Group) groups;
    LIST_OF(MicroCell) micro;
    LIST_OF(Misuse) misuse;
    LIST_OF(Study) studies;

    LIST_OF(Advice) advice; // derived
    TextList cautions;      // derived: costs that grow with the pool's size
} Run;

// One frame of one case. Time is the median across rounds; the rest is from the counting pass.
typedef struct {
    double time_ns, allocations, frees, allocated_bytes, held_bytes, live;
    double idle; // built objects waiting in the pool; NaN where the design keeps only raw memory
} Frame;
typedef LIST_OF(Frame) FrameSeries;

// Null, or NaN, if the key is not there.
const char *params_text(Params params, const char *key);
double params_number(Params params, const char *key);
void params_set(Params *params, const char *key, const char *text);
// "a=1 b=2".
const char *params_show(Params params);

bool is_baseline(const char *strategy);
// It has figures, and is neither the baseline nor a reference.
bool case_contends(const Case *item);
// It is in no study and no sweep.
bool group_stands_alone(const Group *group);
// The group with its warmed cases in place of the others.
Group group_warmed(const Group *group);
const Case *group_case(const Group *group, const char *strategy);
const MicroCase *micro_case(const MicroCell *cell, const char *strategy);
const StrategyNote *run_strategy(const Run *run, const char *name);
// With a null outcome, all mistakes made in that kind of build.
size_t misuse_count(const Run *run, bool checked, const char *outcome);

// "blaster" or "blaster, prewarm=10"; "random, 250 live, 64 B".
const char *group_label(const Group *group);
const char *micro_label(const MicroCell *cell);
double group_budget_ns(const Group *group);

#endif
