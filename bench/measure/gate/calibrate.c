#include "measure/gate/calibrate.h"

#include <math.h>

#include "analysis/looks.h"
#include "analysis/statistics.h"
#include "base/progress.h"
#include "measure/build/origin.h"
#include "measure/execute/round.h"
#include "measure/execute/shuffle.h"
#include "measure/gate/gate.h"
#include "measure/gate/neighbour.h"
#include "protocol/clock.h"

// The two sides of a gate never share a layout, and each gate draws its own.
enum { LAYOUTS = 2 * TRIAL_LAYOUTS, USUAL_REPETITIONS = 12 };
static const double USUAL_ALPHA = 0.05;
static const double SLOWDOWNS[] = {0, 0.02, 0.05, 0.10};

typedef struct {
    const Request *request;
    Trials trials;
    double *doubling; // for each trial, the extra_work_per_ns that would double its time
} Rig;

static void deal_layouts(Trial *trial) {
    const uint32_t *order = shuffled_order(LAYOUTS);
    for (size_t i = 0; i < TRIAL_LAYOUTS; ++i) {
        trial->old.layouts[i] = order[i];
        trial->new.layouts[i] = order[TRIAL_LAYOUTS + i];
    }
}

static void require_working(const Trial *trial) {
    const Worker *worker = trial->old.worker.failure ? &trial->old.worker : &trial->new.worker;
    if (worker->failure) {
        die(STATUS_CANNOT_TELL, "cannot calibrate with %s: %s", trial_label(trial),
            worker->failure);
    }
}

// Found with much added work, next to which the noise is small. The work has a steady cost, but
// the game's own speed drifts, so the amount follows the latest round.
static double work_to_double(Trial *trial) {
    Worker workers[] = {trial->old.worker, trial->old.worker};
    workers[1].extra_work = trial->spec->cost.seconds * 1e9 / trial->spec->frames / 4;
    Samples plain = {0};
    Samples slowed = {0};
    for (size_t round = 0; round < (size_t)2 * FIRST_LOOK; ++round) {
        RoundResult results[COUNT_OF(workers)] = {0};
        round_play(workers, COUNT_OF(workers), plain, results);
        LIST_PUSH(plain, results[0].total_ns);
        LIST_PUSH(slowed, results[1].total_ns);
    }
    double added = paired_ratio(slowed, plain, USUAL_ALPHA).value - 1;
    if (!(added > 0)) {
        die(STATUS_CANNOT_TELL, "cannot calibrate: added work does not show in %s",
            trial_label(trial));
    }
    trial->last_ns = median(plain);
    return workers[1].extra_work / added / trial->last_ns;
}

static Samples repetitions(Side *side) {
    Samples times = {0};
    side->worker.program = side->programs[0];
    while (times.count < USUAL_REPETITIONS) {
        RoundResult result = {0};
        round_play(&side->worker, 1, times, &result);
        LIST_PUSH(times, result.wall_ns);
    }
    return times;
}

// All repetitions of the old code, then all of the new, and a U test for each scenario.
static bool usual_method_alarms(Trials trials) {
    bool alarm = false;
    FOR_EACH (trial, trials) {
        Samples old = repetitions(&trial->old);
        trial->new.worker.extra_work = trial->extra_work_per_ns *median(old);
        Samples new = repetitions(&trial->new);
        alarm = alarm || (mann_whitney_p(old, new) < USUAL_ALPHA && median(new) > median(old));
    }
    return alarm;
}

// A slowed scenario is played alone, with a whole suite's caution and only its own share of time.
static void run_gate(const Rig *rig, Condition *condition, const Condition *twin) {
    size_t slowed = condition->gates % rig->trials.count;
    Trials trials = condition->slowdown > 0 ? (Trials){&rig->trials.items[slowed], 1} : rig->trials;
    FOR_EACH (trial, trials) {
        deal_layouts(trial);
        trial->extra_work_per_ns = condition->slowdown * rig->doubling[slowed];
    }
    double share = (double)trials.count / (double)rig->trials.count;
    TrialRules rules = {condition->tolerance, gate_seconds(rig->request, rig->trials) * share,
                        rig->trials.count};
    double started = clock_seconds();
    const TrialResult *results = trials_time(trials, rules, false);
    LIST_PUSH(condition->seconds, clock_seconds() - started);
    Status status = trials_status(results, trials.count);
    ++condition->gates;
    condition->failed += status == STATUS_FINDING;
    condition->untold += status == STATUS_CANNOT_TELL;
    // The usual method has no tolerance, so one try serves both conditions of a slowdown.
    condition->usual_alarms =
        twin ? twin->usual_alarms : condition->usual_alarms + usual_method_alarms(trials);
    FOR_EACH (trial, trials) {
        require_working(trial);
        LIST_PUSH(condition->measured, results[trial - trials.items].ratio.value);
    }
}

static void add_conditions(Calibration *calibration, bool busy, double tolerance) {
    for (size_t i = 0; i < COUNT_OF(SLOWDOWNS); ++i) {
        Condition condition = {.busy = busy, .slowdown = SLOWDOWNS[i], .tolerance = tolerance};
        LIST_PUSH(calibration->conditions, condition);
        // The smallest slowdown is only meant to fail under a tighter tolerance.
        condition.tolerance = SLOWDOWNS[1] / 2;
        if (SLOWDOWNS[i] <= SLOWDOWNS[1] && tolerance > condition.tolerance) {
            LIST_PUSH(calibration->conditions, condition);
        }
    }
}

// The conditions take turns, so that each has as many gates if time runs out.
static void run_conditions(Rig *rig, Calibration *calibration, bool busy, double seconds) {
    double started = clock_seconds();
    FOR_EACH (trial, rig->trials) {
        rig->doubling[trial - rig->trials.items] = work_to_double(trial);
    }
    double longest_turn = 0;
    for (size_t turn = 0; turn < calibration->gates_wanted; ++turn) {
        double turn_started = clock_seconds();
        if (turn > 0 && turn_started + longest_turn > started + seconds) {
            break;
        }
        FOR_EACH (condition, calibration->conditions) {
            if (condition->busy == busy) {
                bool has_twin = condition > calibration->conditions.items &&
                                condition[-1].slowdown == condition->slowdown;
                run_gate(rig, condition, has_twin ? condition - 1 : NULL);
            }
        }
        longest_turn = fmax(longest_turn, clock_seconds() - turn_started);
        progress_update((double)(turn + 1) / (double)calibration->gates_wanted);
    }
}

static Rig rig_up(const Request *request, Plan *plan) {
    Rig rig = {.request = request};
    const StrategyInfo *pool = LIST_LAST(plan->strategies);
    if (plan->strategies.count > 2 || pool->preload || plan->run.groups.count == 0) {
        die(STATUS_BAD_INPUT, "calibrate takes one pool: one --strategy, or one --pool FILE");
    }
    for (size_t i = 0; i < plan->run.groups.count; ++i) {
        Trial trial = trial_make(&plan->run.groups.items[i], &plan->specs.items[i], pool, pool);
        for (size_t layout = 0; layout < TRIAL_LAYOUTS; ++layout) {
            trial.new.layouts[layout] += TRIAL_LAYOUTS;
        }
        LIST_PUSH(rig.trials, trial);
    }
    rig.doubling = NEW(double, rig.trials.count);
    trials_build(rig.trials, NULL, 0, TRIAL_LAYOUTS);
    trials_count(rig.trials, plan->strategies.items);
    FOR_EACH (trial, rig.trials) {
        require_working(trial);
    }
    return rig;
}

Calibration calibrate(const Request *request, size_t gates, double seconds) {
    double end = clock_seconds() + seconds;
    Plan plan = gate_plan(*request);
    Rig rig = rig_up(request, &plan);
    Calibration calibration = {.strategy = LIST_LAST(plan.strategies)->note.name,
                               .gates_wanted = gates};
    origin_describe(&calibration.run);
    FOR_EACH (trial, rig.trials) {
        LIST_PUSH(calibration.scenarios, group_label(trial->group));
    }
    add_conditions(&calibration, false, request->tolerance);
    add_conditions(&calibration, true, request->tolerance);

    double half = (end - clock_seconds()) / 2;
    progress_stage("gating on a quiet machine", half, half);
    run_conditions(&rig, &calibration, false, half);
    progress_stage("gating beside a busy process", end - clock_seconds(), 0);
    pid_t neighbour = neighbour_start();
    run_conditions(&rig, &calibration, true, end - clock_seconds());
    neighbour_stop(neighbour);
    progress_clear();
    return calibration;
}
