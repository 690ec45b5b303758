#include "measure/gate/exact.h"

#include <math.h>

#include "analysis/summary.h"
#include "measure/execute/frame_log.h"
#include "measure/execute/round.h"

enum { RECOUNTS = 2, BUDGET_ROUNDS = 9 };

// A collector's heap depends on where it happens to lie, so a difference is counted again.
static bool count_repeats(Trial *trial, MetricId id) {
    bool repeats = !trial->group->threaded;
    for (int i = 0; i < 2 * RECOUNTS && repeats; ++i) {
        Side *side = i % 2 == 0 ? &trial->old : &trial->new;
        Case again = side_count_again(side);
        repeats = case_value(&again, id) == case_value(&side->counts, id);
    }
    return repeats;
}

void counts_judge(Trial *trial, Comparison *comparison) {
    FOR_EACH_METRIC (metric) {
        double old = case_value(&trial->old.counts, metric->id);
        double new = case_value(&trial->new.counts, metric->id);
        if (!metric->tracked || isnan(old) || isnan(new)) {
            continue;
        }
        Change change = change_between(trial_label(trial), metric->name, metric->unit, old, new);
        change_judge_count(&change, old == new || count_repeats(trial, metric->id));
        LIST_PUSH(comparison->changes, change);
    }
}

// The new side's frames, each the median of fresh rounds.
static void time_frames(Trial *trial) {
    size_t count = trial->spec->frames;
    FrameLog log = frame_log_make(count, BUDGET_ROUNDS);
    for (uint32_t *room; (room = frame_log_next(&log));) {
        RoundResult result = {.frame_ns = room};
        round_play(&trial->new.worker, 1, (Samples){0}, &result);
        case_record(&trial->new.counts, METRIC_TOTAL, result.total_ns);
    }
    FrameSeries frames = {NEW(Frame, count), count};
    frame_log_medians(&log, frames);
    summarize_frames(trial->group, &trial->new.counts, frames);
    summarize_case(trial->group, &trial->new.counts);
    memory_free(frames.items);
    memory_free(log.frame_ns);
}

void budgets_judge(Trial *trial, Budgets budgets, Comparison *comparison) {
    bool timed = false;
    FOR_EACH (budget, budgets) {
        if (budget->field->combine != COMBINE_EXACT && !timed) {
            time_frames(trial);
            timed = true;
        }
        Change change = budget_judge(*budget, trial_label(trial), &trial->new.counts);
        if (budget->field->combine != COMBINE_EXACT && change.outcome == CHANGE_REGRESSED) {
            time_frames(trial);
            change = budget_judge(*budget, trial_label(trial), &trial->new.counts);
            change.reason =
                change.outcome == CHANGE_REGRESSED ? REASON_CONFIRMED : REASON_NOT_CONFIRMED;
        }
        LIST_PUSH(comparison->changes, change);
    }
}
