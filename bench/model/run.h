// A run in memory. Fields under "measured" are raw samples and exact counts; those under "derived"
// are computed from them by analysis/summary.h. A figure that is not known is NaN.
#ifndef MODEL_RUN_H
#define MODEL_RUN_H

#include "model/advice.h"
#include "model/metric.h"
#include "model/own_game.h"
#include "model/sample.h"

#define BASELINE "none"
enum { RUN_FORMAT = 1 };
// Goes up when a change to the way of measuring moves the figures of unchanged code.
enum { MEASURING_METHOD = 3 };
#define DEFAULT_TOLERANCE 0.02

// A parameter or a fact. Text that reads as a number is stored in JSON as one.
typedef struct {
    const char *key, *text;
} Param;
typedef LIST_OF(Param) Params;

// One strategy in one group.
typedef struct {
    const char *strategy;
    const char *failure; // why it has no figures; null if it has them
    bool reference;      // a line to compare with, not a candidate: the floor
    bool cut_short;      // a micro test stopped part-way, as it would take minutes: a rough figure
    const char *digest;
    Params facts;
    const char *frames_file; // its FrameSeries, relative to the run's folder; or null

    Samples samples[METRIC_COUNT];  // measured: one a round. Equal indexes are the same round.
    Interval metrics[METRIC_COUNT]; // measured if exact, else derived

    // Derived.
    Verdict verdict;   // on METRIC_RATIO
    bool moving_pause; // a round's longest frame is far above the worst of the frames' medians
} Case;
typedef LIST_OF(Case) Cases;
typedef LIST_OF(const Case *) CaseList;

// What a measurement is for, and how sure its intervals are.
typedef struct {
    const char *study, *part; // null outside a study
    const char *point;        // its place in a sweep or study: "prewarm=10", "+ threads"; or null
    Params swept;             // the swept parameters' values here
    double alpha;             // the chance of error spent on each interval
    double order;             // its place in the whole selection, the same in every shard
    const char *machine;      // where it was measured, in a run merged from several; or null
} CaseContext;

// One scenario with one set of parameters in one runtime, with its own baseline and control.
typedef struct {
    const char *scenario;      // outside C with its runtime: "waves@luajit"
    const char *runtime;       // null for C
    const char *runtime_label; // as in its RuntimeNote; not stored
    Params params;
    CaseContext context;
    double fps;
    double slowdown;    // how many times slower the user's device is; 0 unless stated
    bool threaded;      // then whole processes alternated, on all cores
    bool lower_bound;   // a trace: what constructors cost is missing, so a pool saves at least this
    bool prewarmed;     // `cases` were played with each kind pre-warmed to its peak
    bool runtime_named; // by the user, even if it is C
    TextList notes;     // what was assumed about a user's input
    KindUses kinds;
    Cases cases;        // the baseline first
    Samples control_ns; // METRIC_TOTAL of the control: the baseline again, in C with another layout
    // The baseline and the best pool, played again with each kind pre-warmed to its peak, as the
    // advice has it. Empty in sweeps and studies; a summary holds only the advice.
    Cases warmed;
    Samples warmed_control_ns;

    Interval control; // derived: its ratio to the baseline
    Advice advice;    // derived
} Group;
typedef LIST_OF(const Group *) GroupList;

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
    TextList rules; // how the answer is computed; see model/rule.h
} StudyPart;

typedef struct {
    const char *name, *question;
    LIST_OF(StudyPart) parts;
    TextList answer; // from the report: sentences, the most important first
} Study;

// A strategy, as the run knew it.
typedef struct {
    const char *name, *summary;
    const char *runtime; // null for C
    const char *form;    // strategy, block-pool, typed-pool, moving, allocator or reference
    const char *header;  // its file, as an #include names it; null for an allocator
    const char *option;  // how a user's own was given: "--pool my.h"; null for a built-in one
    bool cxx;
    TextList waived; // rules of the contract that it was allowed to break
    // From the opening comment of a built-in pool outside C; else null or 0.
    const char *usage;  // the lines to paste, with {name}, {Name}, {scene} and {count}
    const char *colour; // on a light and a dark page: "#009e73,#22c497"
    double rank;        // among pools that tie, the lowest above 0 is preferred
} StrategyNote;
typedef LIST_OF(StrategyNote) StrategyNotes;

typedef struct {
    const char *name;  // "luajit"
    const char *label; // "LuaJIT"
    const char *title; // what was run: "LuaJIT 2.1.0"
    // Each may be null.
    const char *language;             // of its pools, as Markdown names it: "lua"
    const char *collector, *settings; // what its pauses depend on
    const char *caveat;               // sentences on what its figures do not show
} RuntimeNote;

typedef struct {
    const char *name, *cpu, *system; // name is $POOLBENCH_MACHINE, if set
    double cores, memory_bytes;
} Machine;

typedef struct {
    const char *version, *compiler, *flags, *benchmark, *hyperfine;
    double method; // MEASURING_METHOD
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
    StrategyNotes strategies;
    LIST_OF(RuntimeNote) runtimes; // other than C
    TextList notes;                // sentences about the run, such as which rivals were absent
    LIST_OF(Group) groups;
    OwnGame own; // of --game or --scene
    LIST_OF(Misuse) misuse;
    LIST_OF(Study) studies;

    TextList cautions; // from the report: costs that grow with the pool's size
} Run;

// One frame of one case. Time is the median across rounds; the rest is from the counting pass.
typedef struct {
    double time_ns, allocations, frees, allocated_bytes, held_bytes, live;
    double idle;    // built objects waiting in the pool; NaN where the design keeps only raw memory
    double raw_ns;  // in the one round whose longest frame was the median, pauses included; or NaN
    double objects; // the engine's own count; or NaN
} Frame;
typedef LIST_OF(Frame) FrameSeries;

// Null, or NaN, if the key is not there.
const char *params_text(Params params, const char *key);
double params_number(Params params, const char *key);
void params_set(Params *params, const char *key, const char *text);
// Each returns a new list. A value from above replaces one with its key.
Params params_merged(Params below, Params above);
Params params_without(Params params, const char *key);
// "a=1" and "b=2"; and the same as "a=1 b=2".
TextList params_pairs(Params params);
const char *params_show(Params params);

// With no figure known yet.
Case case_new(const char *strategy);
Frame frame_new(void);
// What a measured program reported: an exact count, or one more round's sample. NaN is ignored.
void case_record(Case *item, MetricId id, double value);
// NaN for a failed case.
Interval case_interval(const Case *item, MetricId id);
double case_value(const Case *item, MetricId id);
// The best first, and those without a figure last.
CaseList cases_ranked(const Group *group, const Metric *metric);

bool is_baseline(const char *strategy);
// It has figures, and is neither the baseline nor a reference.
bool case_contends(const Case *item);
bool run_has_advice(const Run *run);
// It times acquire and release alone, and has no frames: its METRIC_TOTAL is that of one pair.
bool group_is_micro(const Group *group);
// It is a game in no study and no sweep.
bool group_stands_alone(const Group *group);
// The group with its warmed cases in place of the others.
Group group_warmed(const Group *group);
const Case *group_case(const Group *group, const char *strategy);
// A strategy of C, and one of the group's own runtime.
const StrategyNote *run_strategy(const Run *run, const char *name);
const StrategyNote *group_strategy(const Run *run, const Group *group, const char *name);
const RuntimeNote *run_runtime(const Run *run, const char *name);
// With a null outcome, all mistakes made in that kind of build.
size_t misuse_count(const Run *run, bool checked, const char *outcome);

// "blaster", "blaster, prewarm=10" or "micro, random, 250 live, 64 B"; and the end of the last.
const char *group_label(const Group *group);
const char *micro_label(const Group *group);
// Of the objects that a micro test with these parameters keeps alive.
double micro_live_bytes(Params params);
// "waves" for waves@luajit.
const char *group_game(const Group *group);
double group_frames(const Group *group);
double group_budget_ns(const Group *group);

#endif
