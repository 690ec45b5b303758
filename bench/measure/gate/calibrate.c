#include "measure/gate/calibrate.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

#include "analysis/looks.h"
#include "analysis/statistics.h"
#include "base/cleanup.h"
#include "base/files.h"
#include "base/home.h"
#include "base/progress.h"
#include "measure/build/compiler.h"
#include "measure/check/admission.h"
#include "measure/execute/shuffle.h"
#include "measure/gate/benchmark.h"
#include "measure/gate/gate_plan.h"
#include "measure/gate/neighbour.h"
#include "measure/gate/outside_trial.h"

#define PROGRAMS "bench/programs/calibration/"
static const double USUAL_ALPHA = 0.05, SMALL_SLOWDOWN = 0.02;
// As if the benchmarks' author had chosen it. The library's own would take five times as long.
#define FULL_LENGTH_FLAG "--benchmark_min_time=0.1"

// A trial whose new side can be slowed.
typedef struct {
    Sampler sampler; // first, so that a pointer to it is a pointer to this
    Trial *trial;
    SubjectKind kind;
    double slowdown;
    double work_per_ns; // that doubles a game's time, for each nanosecond of a round
} Rig;
typedef LIST_OF(Rig) Rigs;

static void set_work(const Rig *rig, double work) {
    if (rig->kind == SUBJECT_FRAMES) {
        rig->trial->extra_work = rig->trial->sides[SIDE_NEW].workers->extra_work = work;
    } else {
        setenv("POOLBENCH_NEW_WORK", text_format("%g", work), 1);
    }
}

// Added work has a steady cost, but a game's own speed drifts, so the amount follows its last
// round.
static void slow_down(const Rig *rig, double round_ns) {
    set_work(rig, rig->slowdown * rig->work_per_ns * round_ns);
}

static TrialRound play_checked(Trial *trial, size_t layout) {
    TrialRound round = trial->sampler.play(&trial->sampler, layout);
    if (round.failed) {
        die(STATUS_CANNOT_TELL, "cannot calibrate with %s: %s", trial->sampler.label,
            trial_changes(trial).items->remark);
    }
    return round;
}

static TrialRound play_slowed(Sampler *sampler, size_t layout) {
    const Rig *rig = (Rig *)sampler;
    slow_down(rig, rig->trial->last_ns);
    return play_checked(rig->trial, layout);
}

// The share of time that this much work adds.
static double added_by(const Rig *rig, double work, size_t rounds, double *round_ns) {
    Samples ratios = {0};
    Samples totals = {0};
    set_work(rig, work);
    while (ratios.count < rounds) {
        TrialRound round = play_checked(rig->trial, ratios.count % TRIAL_LAYOUTS);
        LIST_PUSH(ratios, round.ns[SIDE_NEW][TIMING_TIME] / round.ns[SIDE_OLD][TIMING_TIME]);
        LIST_PUSH(totals, rig->trial->last_ns);
    }
    *round_ns = median(totals);
    return median(ratios) - 1;
}

// Found with much added work, next to which the noise is small.
static void find_work_per_ns(Rig *rig) {
    const double enough = 0.3, most_work = 1e9;
    double round_ns = 0;
    double work = 16;
    while (work < most_work && added_by(rig, work, 1, &round_ns) < enough) {
        work *= 4;
    }
    double added = added_by(rig, work, FIRST_LOOK, &round_ns);
    for (; work < most_work && added < enough; added = added_by(rig, work, FIRST_LOOK, &round_ns)) {
        work *= 4;
    }
    if (added < enough) {
        die(STATUS_CANNOT_TELL, "cannot calibrate: added work does not show in %s",
            rig->sampler.label);
    }
    rig->work_per_ns = work / added / round_ns;
}

static Samples repetitions(const Rig *rig, SideId side) {
    Samples times = {0};
    while (times.count < USUAL_GAME_REPETITIONS) {
        LIST_PUSH(times, side_play_alone(&rig->trial->sides[side], (Samples){0}, NULL).wall_ns);
    }
    return times;
}

static bool usual_test_alarms(Samples old, Samples new) {
    return mann_whitney_p(old, new) < USUAL_ALPHA && median(new) > median(old);
}

// All repetitions of the old code, then all of the new, and a U test for each case.
static bool usual_method_alarms(Rigs rigs) {
    FOR_EACH (rig, rigs) {
        if (!rig->trial->optional) {
            Samples old = repetitions(rig, SIDE_OLD);
            slow_down(rig, median(old));
            if (usual_test_alarms(old, repetitions(rig, SIDE_NEW))) {
                return true;
            }
        }
    }
    return false;
}

static Samples benchmark_repetitions(const Trial *trial, SideId side) {
    Launch launch = benchmark_launch(trial, side, false);
    LIST_PUSH(launch.arguments,
              text_format("--benchmark_repetitions=%d", USUAL_BENCHMARK_REPETITIONS));
    solo_play(&launch);
    const ForeignBenchmark *result = benchmark_result(trial, side);
    return result && foreign_cpu(result) ? foreign_cpu(result)->samples : (Samples){0};
}

static void count_gate(Condition *condition, Samplers samplers, double started) {
    LIST_PUSH(condition->seconds, seconds_now() - started);
    Changes changes = {0};
    FOR_EACH (sampler, samplers) {
        LIST_APPEND(changes, (*sampler)->changes);
        LIST_PUSH(condition->measured, (*sampler)->changes.items->ratio.value);
        condition->excused += (*sampler)->changes.items->reason == REASON_CODE_MOVED;
    }
    Status status = gate_status(changes);
    ++condition->gates;
    condition->failed += status == STATUS_FINDING;
    condition->untold += status == STATUS_CANNOT_TELL;
}

// As run_gate does for a pool, with all that the gate of a program does to judge its time.
static void run_benchmark_gate(Trials suite, double time_limit, Condition *condition) {
    bool is_one = condition->slowdown > 0 || condition->cost == COST_MOVED;
    Trials trials =
        LIST_FILTER(trial, suite, !is_one || trial == &suite.items[condition->gates % suite.count]);
    FOR_EACH (trial, trials) {
        Launch *new = &trial->sides[SIDE_NEW].launch;
        new->environment = TEXTS(text_format("POOLBENCH_EXTRA_WORK=%g", condition->slowdown),
                                 text_format("POOLBENCH_COST=%s", COST_NAMES[condition->cost]));
        if (condition->cost == COST_MOVED) {
            new->arguments = TEXTS(path_join(scratch_folder(), "moved"), FULL_LENGTH_FLAG);
        }
        trial->sampler.tolerance = condition->tolerance;
    }
    double started = seconds_now();
    outside_trials_time(trials, suite, time_limit, false);
    const Trial *failed = LIST_FIND(trial, trials, trial_has_failed(trial));
    if (failed) {
        die(STATUS_CANNOT_TELL, "cannot calibrate with %s: %s", failed->sampler.label,
            trial_changes(failed).items->remark);
    }
    count_gate(condition, LIST_MAP(Samplers, trial, trials, &trial->sampler), started);
    FOR_EACH (trial, trials) {
        Samples old = benchmark_repetitions(trial, SIDE_OLD);
        if (usual_test_alarms(old, benchmark_repetitions(trial, SIDE_NEW))) {
            ++condition->usual_alarms;
            break;
        }
    }
}

// A change can move the new side's code by any amount, so any two layouts may meet.
static void shuffle_layouts(Side *side) {
    const Side before = *side;
    const uint32_t *order = shuffled_order(TRIAL_LAYOUTS);
    for (size_t i = 0; i < TRIAL_LAYOUTS; ++i) {
        side->workers[i] = before.workers[order[i]];
    }
}

// A slowed case is played alone, with a whole suite's caution and only its own share of the time.
static void run_gate(Rigs suite, size_t slowable, double time_limit, Condition *condition,
                     const Condition *twin) {
    assert(slowable > 0);
    Rigs rigs = suite;
    if (condition->slowdown > 0) {
        rigs = (Rigs){.items = &suite.items[condition->gates % slowable], .count = 1};
    }
    Samplers samplers = {0};
    FOR_EACH (rig, rigs) {
        FOR_EACH_SIDE(side, rig->trial) {
            shuffle_layouts(side);
            side->least_frame_ns = NULL;
        }
        rig->slowdown = condition->slowdown;
        rig->sampler.tolerance = rig->trial->optional && rig->kind == SUBJECT_CALLS
                                     ? rig->trial->sampler.tolerance
                                     : condition->tolerance;
        LIST_PUSH(samplers, &rig->sampler);
    }
    double started = seconds_now();
    trials_decide(samplers,
                  (TrialRules){.seconds = time_limit * (double)rigs.count / (double)suite.count,
                               .suite = suite.count});
    count_gate(condition, samplers, started);
    // The usual method has no tolerance, so one try serves both conditions of a slowdown.
    condition->usual_alarms =
        twin ? twin->usual_alarms : condition->usual_alarms + usual_method_alarms(rigs);
}

static void add_conditions(Subject *subject, TextList rows, bool busy, double tolerance) {
    static const Condition ROWS[] = {{0},
                                     {.slowdown = SMALL_SLOWDOWN},
                                     {.slowdown = 0.05},
                                     {.slowdown = 0.10},
                                     {.slowdown = 0.10, .cost = COST_RARE},
                                     {.slowdown = 0.10, .cost = COST_WAIT},
                                     {.cost = COST_MOVED}};
    static const char *const NAMES[COUNT_OF(ROWS)] = {CALIBRATION_ROWS};
    bool in_full = subject->kind == SUBJECT_FRAMES;
    for (size_t i = 0; i < COUNT_OF(ROWS); ++i) {
        Condition condition = ROWS[i];
        bool applies = condition.cost == COST_STEADY ? in_full || condition.slowdown < 0.10
                                                     : subject->kind == SUBJECT_BENCHMARKS;
        if (!applies || !text_list_has(rows, NAMES[i])) {
            continue;
        }
        condition.busy = busy;
        condition.tolerance = tolerance;
        // The smallest slowdown is only meant to fail under a tighter tolerance.
        bool tighter = (i == 1 || (i == 0 && in_full)) && tolerance > SMALL_SLOWDOWN / 2;
        if (in_full || !tighter) {
            LIST_PUSH(subject->conditions, condition);
        }
        condition.tolerance = SMALL_SLOWDOWN / 2;
        if (tighter) {
            LIST_PUSH(subject->conditions, condition);
        }
    }
}

// The conditions take turns, so that each has as many gates if time runs out.
static void run_conditions(Trials trials, const Request *request, Subject *subject, bool busy,
                           double seconds) {
    double started = seconds_now();
    progress_stage(text_format("gating %s %s", SUBJECT_NAMES[subject->kind],
                               busy ? "beside a busy process" : "on a quiet machine"),
                   seconds, 0);
    Rigs rigs = {0};
    FOR_EACH (trial, trials) {
        LIST_PUSH(rigs, (Rig){.sampler = trial->sampler, .trial = trial, .kind = subject->kind});
        LIST_LAST(rigs)->sampler.play = play_slowed;
        if (!trial->optional) {
            find_work_per_ns(LIST_LAST(rigs));
        }
    }
    double longest_turn = 0;
    for (size_t turn = 0; turn < subject->gates_wanted; ++turn) {
        double turn_started = seconds_now();
        if (turn > 0 && turn_started + longest_turn > started + seconds) {
            break;
        }
        FOR_EACH (condition, subject->conditions) {
            if (condition->busy == busy && subject->kind == SUBJECT_BENCHMARKS) {
                run_benchmark_gate(trials, request->time_limit, condition);
            } else if (condition->busy == busy) {
                bool has_twin = condition > subject->conditions.items &&
                                condition[-1].busy == busy &&
                                condition[-1].slowdown == condition->slowdown;
                run_gate(rigs, subject->cases.count, request->time_limit, condition,
                         has_twin ? condition - 1 : NULL);
            }
        }
        longest_turn = fmax(longest_turn, seconds_now() - turn_started);
        progress_update((double)(turn + 1) / (double)subject->gates_wanted);
    }
}

// The two sides never share a layout.
static Trials trials_of_pool(Request request, Subject *subject) {
    if (subject->kind == SUBJECT_CALLS) {
        request.pools = TEXTS(home_source(PROGRAMS "slowed_slab.h"));
        request.selection.strategies = (TextList){0};
        request.cflags = "-DSLOWED_NEW";
    }
    GatePlan *plan = NEW(GatePlan, 1);
    *plan = gate_plan(request);
    const StrategyInfo *new = LIST_LAST(plan->plan.strategies);
    if (plan->plan.strategies.count > 2 || new->preload || new->note.runtime ||
        plan->selected_groups == 0 || plan->selected_cells > 0) {
        die(STATUS_BAD_INPUT,
            "calibrate takes games in C, and one pool: one --strategy, or one --pool FILE");
    }
    if (subject->kind == SUBJECT_FRAMES) {
        pools_admit(&plan->plan, request.waived);
    }
    StrategyInfo *old = NEW(StrategyInfo, 1);
    *old = *new;
    subject->strategy = new->note.name;
    if (subject->kind == SUBJECT_CALLS) {
        old->compile_flags = (TextList){0};
        subject->strategy = "slab";
        gate_plan_add_cases(plan);
    }
    Trials trials = gate_trials(plan, old, new, false);
    FOR_EACH (trial, trials) {
        FOR_EACH (worker, AS_LIST(trial->sides[SIDE_NEW].workers)) {
            worker->layout += TRIAL_LAYOUTS;
        }
        if (!trial->optional) {
            LIST_PUSH(subject->cases, group_label(trial->group));
        }
    }
    trials_prepare(NEW(Gating, 1), trials, &plan->plan);
    return trials;
}

// Each function starts this far into its cache line, and loops are aligned as compilers do unless
// told. The padding is never run.
static Launch build_benchmarks(const char *name, unsigned padding, const Request *request) {
    const char *program = path_join(scratch_folder(), name);
    Launch build = {.arguments = compiler_command(true)};
    LIST_APPEND(build.arguments,
                TEXTS("-falign-loops=16",
                      text_format("-fpatchable-function-entry=%u,%u", padding, padding),
                      home_source(PROGRAMS "benchmarks.cpp"), "-o", program, "-lbenchmark"));
    LIST_APPEND(build.arguments, compiler_link_flags());
    Outcome built = process_run(&build);
    if (!built.ok) {
        die(STATUS_CANNOT_TELL, "cannot build the benchmarks: %s; run `make setup`",
            compiler_first_error(&built));
    }
    return (Launch){.arguments = TEXTS(program, FULL_LENGTH_FLAG), .timeout = request->timeout};
}

static Trials trials_of_benchmarks(const Request *request, Subject *subject) {
    enum { MOVED_BY = 16 };
    Launch old = build_benchmarks("old", 0, request);
    if (LIST_FIND(condition, subject->conditions, condition->cost == COST_MOVED)) {
        build_benchmarks("moved", MOVED_BY, request);
    }
    // Two files, as in a real gate: each has its own place in memory.
    Launch new = old;
    new.arguments = TEXTS(path_join(scratch_folder(), "new"), FULL_LENGTH_FLAG);
    file_copy(old.arguments.items[0], new.arguments.items[0]);
    Trial whole = outside_trial((Launch[]){old, new}, "benchmarks", request);
    Trials trials = benchmarks_find(&(Gating){.gate = NEW(Gate, 1)}, &whole);
    if (trials.count == 0) {
        die(STATUS_CANNOT_TELL, "cannot calibrate: the benchmarks gave no results");
    }
    subject->cases = LIST_MAP(TextList, trial, trials, trial->sampler.label);
    return trials;
}

Subject calibrate(SubjectKind kind, const Request *request, const CalibrationPlan *plan) {
    double start = seconds_now();
    Subject subject = {.kind = kind, .gates_wanted = plan->gates};
    FOR_EACH (machine, plan->machines) {
        add_conditions(&subject, plan->rows, text_equal(*machine, "busy"), request->tolerance);
    }
    if (subject.conditions.count == 0) {
        return subject;
    }
    Trials trials = kind == SUBJECT_BENCHMARKS ? trials_of_benchmarks(request, &subject)
                                               : trials_of_pool(*request, &subject);
    for (size_t left = plan->machines.count; left > 0; --left) {
        bool busy = text_equal(plan->machines.items[plan->machines.count - left], "busy");
        pid_t neighbour = busy ? neighbour_start() : 0;
        run_conditions(trials, request, &subject, busy,
                       (start + plan->seconds - seconds_now()) / (double)left);
        if (busy) {
            neighbour_stop(neighbour);
        }
    }
    progress_clear();
    subject.seconds = seconds_now() - start;
    return subject;
}
