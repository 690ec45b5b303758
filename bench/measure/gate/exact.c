#include "measure/gate/exact.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/summary.h"
#include "measure/build/cores.h"
#include "measure/execute/count.h"
#include "measure/execute/frame_log.h"
#include "measure/gate/pool_trial.h"

enum { RECOUNTS = 2, BUDGET_ROUNDS = 9, CALLGRIND_SLOWDOWN = 50 };

// A collector's heap depends on where it happens to lie, so a difference is counted again.
static bool count_repeats(Trial *trial, MetricId id) {
    bool repeats = !trial->group->threaded;
    for (int i = 0; i < SIDE_COUNT * RECOUNTS && repeats; ++i) {
        Side *side = &trial->sides[i % SIDE_COUNT];
        Case again = side_count_again(side);
        repeats = case_value(&again, id) == case_value(&side->counts, id);
    }
    return repeats;
}

void counts_judge(Trial *trial, Changes *changes) {
    FOR_EACH_METRIC (metric) {
        double old = case_value(&trial->sides[SIDE_OLD].counts, metric->id);
        double new = case_value(&trial->sides[SIDE_NEW].counts, metric->id);
        if (metric->tracked && !isnan(old) && !isnan(new)) {
            Change change =
                change_between(trial->sampler.label, metric->name, metric->unit, old, new);
            change_judge_count(&change, old == new || count_repeats(trial, metric->id));
            LIST_PUSH(*changes, change);
        }
    }
}

// The new side's counts, with the figures of fresh rounds.
static Case time_new_side(Trial *trial) {
    Side *side = &trial->sides[SIDE_NEW];
    Case item = side->counts;
    size_t count = side->workers->spec->frames;
    FrameLog log = frame_log_make(count, BUDGET_ROUNDS);
    for (uint32_t *room; !side->failure && (room = frame_log_next(&log));) {
        RoundResult result = side_play_alone(side, room);
        reported_store(&result.reported, &item);
    }
    FrameSeries frames = {.items = NEW(Frame, count), .count = count};
    frame_log_medians(&log, frames);
    summarize_frames(trial->group, &item, frames);
    summarize_case(trial->group, &item);
    memory_free(frames.items);
    memory_free(log.frame_ns);
    return item;
}

void budgets_judge(Trial *trial, Budgets budgets, Changes *changes) {
    Side *side = &trial->sides[SIDE_NEW];
    const char *label = trial->sampler.label;
    LIST_OF(Case) runs = {0};
    FOR_EACH (budget, budgets) {
        bool timed = budget->field->combine != COMBINE_EXACT;
        if (!timed && isnan(case_value(&side->counts, budget->field->id))) {
            count_memory(side->workers, &side->counts);
        }
        if (timed && runs.count == 0) {
            LIST_PUSH(runs, time_new_side(trial));
        }
        Change change = budget_judge(*budget, label, timed ? runs.items : &side->counts);
        if (timed && change.outcome == CHANGE_REGRESSED) {
            if (runs.count == 1) {
                LIST_PUSH(runs, time_new_side(trial));
            }
            change = budget_judge(*budget, label, LIST_LAST(runs));
            change.reason =
                change.outcome == CHANGE_REGRESSED ? REASON_CONFIRMED : REASON_NOT_CONFIRMED;
        }
        LIST_PUSH(*changes, change);
    }
}

static Launch under_callgrind(const Worker *worker) {
    Launch launch = worker_launch(worker, NULL);
    TextList valgrind = TEXTS("valgrind", "--tool=callgrind", "--command-line-only=yes",
                              "--vgdb=no", "--callgrind-out-file=/dev/null");
    launch.arguments = LIST_CONCAT(valgrind, launch.arguments);
    launch.timeout = worker->spec->timeout * CALLGRIND_SLOWDOWN;
    return launch;
}

static double instructions_in(const Outcome *outcome) {
    static const char label[] = "Collected :";
    const char *line = strstr(buffer_text(&outcome->errors), label);
    if (!outcome->ok || !line) {
        die(STATUS_CANNOT_TELL, "cannot count instructions: valgrind %s",
            outcome_describe(outcome));
    }
    return strtod(line + strlen(label), NULL);
}

Change instructions_judge(const Trial *trial, double tolerance) {
    const char *label = trial->sampler.label;
    if (trial->group->threaded || trial->group->runtime) {
        Change change = change_between(label, "instructions", UNIT_COUNT, NAN, NAN);
        change.outcome = CHANGE_NOT_COMPARABLE;
        change.reason = REASON_NO_REPEAT;
        return change;
    }
    Launch launches[] = {under_callgrind(trial->sides[SIDE_OLD].workers),
                         under_callgrind(trial->sides[SIDE_NEW].workers)};
    Outcome outcomes[SIDE_COUNT] = {0};
    pin_to_one_core(false);
    process_run_all(launches, SIDE_COUNT, outcomes, NULL);
    Change change =
        change_between(label, "instructions", UNIT_COUNT, instructions_in(&outcomes[SIDE_OLD]),
                       instructions_in(&outcomes[SIDE_NEW]));
    if (fabs(log(change.ratio.value)) > log1p(tolerance)) {
        change.outcome = change.ratio.value > 1 ? CHANGE_REGRESSED : CHANGE_IMPROVED;
    }
    return change;
}
