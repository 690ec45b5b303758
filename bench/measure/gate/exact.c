#include "measure/gate/exact.h"

#include <math.h>

#include "analysis/summary.h"
#include "base/progress.h"
#include "base/units.h"
#include "measure/execute/count.h"
#include "measure/execute/frame_log.h"
#include "measure/gate/benchmark.h"
#include "measure/gate/callgrind.h"
#include "measure/gate/pool_trial.h"

enum { MIN_RECOUNTS = 2, MAX_RECOUNTS = 8, BUDGET_ROUNDS = 9 };
// A slowdown below this may come from code that only moved.
static const double MAX_LAYOUT_RATIO = 1.1;
static const double RECOUNT_SECONDS = 30, FAR_ABOVE = 4;
// A benchmark's counter may be a rate, which the counting clock's ticks move a little.
static const double SAME_COUNTER = 1e-4, REPEATED_INSTRUCTIONS = 0.001;

typedef struct {
    const char *measure;
    Unit unit;
    double value;
    bool is_counter; // the benchmark's own, so that more may be better
} Count;
typedef LIST_OF(Count) Counts;

// A runtime's player can't count every object that a pool makes, but it can count their bytes.
static Counts counts_of_case(const Trial *trial, const Case *item) {
    Counts counts = {0};
    FOR_EACH_METRIC (metric) {
        if (metric->tracked || (metric->id == METRIC_PLAY_BYTES && trial->group->runtime)) {
            LIST_PUSH(counts, (Count){.measure = metric->name,
                                      .unit = metric->unit,
                                      .value = case_value(item, metric->id)});
        }
    }
    return counts;
}

static Counts counts_of_benchmark(const Trial *trial, SideId id) {
    Launch launch = benchmark_counting_launch(trial, id, true);
    bool ran = solo_play(&launch).outcome.ok;
    const ForeignBenchmark *result = benchmark_result(trial, id);
    Counts counts = {0};
    if (!ran || !result || result->failure) {
        return counts;
    }
    double each = trial->countable ? benchmark_allocations(result) : NAN;
    // The real clock chooses the iterations anew each time, and with them the share of a rare one.
    LIST_PUSH(counts, (Count){.measure = "allocations",
                              .unit = UNIT_COUNT,
                              .value = trial->by_real_clock ? round(each) : each});
    FOR_EACH (counter, result->counters) {
        if (!counter->rate && counter != foreign_cpu(result)) {
            LIST_PUSH(counts, (Count){.measure = text_format("counter %s", counter->name),
                                      .unit = UNIT_COUNT,
                                      .value = figure_value(counter),
                                      .is_counter = true});
        }
    }
    return counts;
}

static Counts count_afresh(Trial *trial, SideId id) {
    if (trial->benchmark) {
        return counts_of_benchmark(trial, id);
    }
    Case again = side_count_again(&trial->sides[id]);
    return counts_of_case(trial, &again);
}

static double value_in(Counts counts, const Count *wanted) {
    const Count *count = LIST_FIND(each, counts, text_equal(each->measure, wanted->measure));
    return count ? count->value : NAN;
}

static bool is_same(const Count *count, double a, double b) {
    return fabs(a - b) <= (count->is_counter ? SAME_COUNTER * fabs(a) : 0);
}

typedef LIST_OF(Counts) Takes;

// A heap depends on where it happens to lie, and may take one of a few sizes by chance. So a
// difference is counted again, many times. Takes alternate between the sides, and are kept.
static bool count_repeats(Trial *trial, const Count *count, Takes *takes) {
    if (trial->group && trial->group->threaded) {
        return false;
    }
    bool is_steady = true;
    bool is_far_above = !count->is_counter; // Mono counts by the page, so never quite the same
    double old_most = value_in(takes->items[SIDE_OLD], count);
    double new_least = count->value;
    double end = seconds_now() + RECOUNT_SECONDS;
    for (size_t i = SIDE_COUNT; (is_steady || is_far_above) && i / SIDE_COUNT <= MAX_RECOUNTS &&
                                (i / SIDE_COUNT <= MIN_RECOUNTS || seconds_now() < end);
         ++i) {
        SideId id = i % SIDE_COUNT;
        if (i == takes->count) {
            LIST_PUSH(*takes, count_afresh(trial, id));
        }
        double again = value_in(takes->items[i], count);
        old_most = id == SIDE_OLD ? fmax(old_most, again) : old_most;
        new_least = id == SIDE_NEW ? fmin(new_least, again) : new_least;
        is_steady &= is_same(count, value_in(takes->items[id], count), again);
        is_far_above &= !isnan(again) && new_least > FAR_ABOVE * old_most;
    }
    return is_steady || is_far_above;
}

bool counts_judge(Trial *trial, Changes *changes) {
    Takes takes = {0};
    for (SideId id = 0; id < SIDE_COUNT; ++id) {
        LIST_PUSH(takes, trial->benchmark ? counts_of_benchmark(trial, id)
                                          : counts_of_case(trial, &trial->sides[id].counts));
    }
    bool counted = false;
    Counts counts = takes.items[SIDE_NEW];
    FOR_EACH (count, counts) {
        double old = value_in(takes.items[SIDE_OLD], count);
        if (isnan(old) || isnan(count->value)) {
            continue;
        }
        Change change =
            change_between(trial->sampler.label, count->measure, count->unit, old, count->value);
        bool differs = !is_same(count, old, count->value) && count_repeats(trial, count, &takes);
        if (!count->is_counter) {
            change_judge_count(&change, differs);
            if (text_equal(count->measure, METRICS[METRIC_PLAY_BYTES].name) &&
                fabs(count->value - old) <= RUNTIME_OWN_BYTES) {
                change.outcome = CHANGE_NONE;
                change.reason = REASON_NONE;
            }
            counted = true;
            LIST_PUSH(*changes, change);
        } else if (differs) {
            change.outcome = CHANGE_NOT_COMPARABLE;
            change.reason = REASON_COUNTER;
            LIST_PUSH(*changes, change);
        }
    }
    return counted;
}

// The new side's counts, with the figures of fresh rounds.
static Case time_new_side(Trial *trial) {
    Side *side = &trial->sides[SIDE_NEW];
    Case item = side->counts;
    size_t count = side->workers->spec->frames;
    FrameLog log = frame_log_make(count, BUDGET_ROUNDS);
    for (uint32_t *room; !side->failure && (room = frame_log_next(&log));) {
        RoundResult result = side_play_alone(side, item.samples[METRIC_TOTAL], room);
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
        // A runtime's other threads may have allocated meanwhile.
        for (int i = 0; i < MIN_RECOUNTS && !timed && trial->group->runtime &&
                        change.outcome == CHANGE_REGRESSED;
             ++i) {
            Case again = side_count_again(side);
            change = budget_judge(*budget, label, &again);
        }
        LIST_PUSH(*changes, change);
    }
}

static bool work_count(const Trial *trial, Work work[SIDE_COUNT], Error *error) {
    if (trial->by_wall_time ||
        (trial->group && (trial->group->threaded || trial->group->runtime))) {
        return FAIL(error, "with threads, a runtime or the real clock, counts do not repeat");
    }
    if (trial->benchmark && !trial->countable) {
        return FAIL(error, "its timed loop can't be told from the rest of the program");
    }
    Launch launches[SIDE_COUNT];
    for (SideId id = 0; id < SIDE_COUNT; ++id) {
        const Side *side = &trial->sides[id];
        launches[id] =
            trial->benchmark ? benchmark_counting_launch(trial, id, false) : side->launch;
        if (trial->group) {
            launches[id] = worker_launch(side->workers, NULL);
            launches[id].timeout = side->workers->spec->timeout;
        }
        launches[id].discard_output = true;
    }
    if (!callgrind_count(launches, trial->benchmark ? benchmark_first_leap(trial) : 0, work,
                         error)) {
        return false;
    }
    for (SideId id = 0; id < SIDE_COUNT && trial->benchmark; ++id) {
        const ForeignBenchmark *result = benchmark_result(trial, id);
        if (!result || result->iterations == 0) {
            return FAIL(error, "under valgrind it gave no result");
        }
        work[id] = (Work){.instructions = work[id].instructions / result->iterations,
                          .near_misses = work[id].near_misses / result->iterations,
                          .far_misses = work[id].far_misses / result->iterations,
                          .kernel_ns = work[id].kernel_ns / result->iterations};
    }
    return true;
}

static bool instructions_repeat(const Trial *trial, const Work first[SIDE_COUNT]) {
    Work again[SIDE_COUNT];
    bool repeats = work_count(trial, again, &(Error){0});
    for (SideId id = 0; id < SIDE_COUNT && repeats; ++id) {
        repeats = fabs(again[id].instructions / first[id].instructions - 1) < REPEATED_INSTRUCTIONS;
    }
    return repeats;
}

Change instructions_judge(const Trial *trial) {
    Work work[SIDE_COUNT];
    Error error = {0};
    Change change = change_between(trial->sampler.label, "instructions", UNIT_COUNT, NAN, NAN);
    if (!work_count(trial, work, &error)) {
        // The user asked for them, so a valgrind that fails is no pass.
        change.bars_passing = text_starts_with(error.message, "under valgrind");
        change.outcome = change.bars_passing ? CHANGE_UNCLEAR : CHANGE_NOT_COMPARABLE;
        change.remark = error.message;
        return change;
    }
    change = change_between(change.label, change.measure, UNIT_COUNT, work[SIDE_OLD].instructions,
                            work[SIDE_NEW].instructions);
    if (fabs(log(change.ratio.value)) > log1p(trial->sampler.tolerance)) {
        change_judge_count(&change, instructions_repeat(trial, work));
    }
    return change;
}

// Valgrind is hundreds of times slower, and a few iterations show most real slowdowns.
static bool is_plainly_more_work(const Trial *trial, Work work[SIDE_COUNT]) {
    const double fewer = 100, plainly_more = 1.01;
    Trial brief = *trial;
    brief.iteration_ns *= fewer;
    return trial->benchmark && benchmark_first_leap(&brief) < benchmark_first_leap(trial) &&
           work_count(&brief, work, &(Error){0}) &&
           work[SIDE_NEW].instructions > work[SIDE_OLD].instructions * plainly_more;
}

void moved_code_excuse(Trial *trial) {
    Change *change = trial->sampler.changes.items;
    bool stops_the_gate = change->outcome == CHANGE_REGRESSED ||
                          (change->outcome == CHANGE_UNCLEAR && change->ratio.low > 1);
    if (!stops_the_gate || change->ratio.value >= MAX_LAYOUT_RATIO || trial_waits(trial)) {
        return;
    }
    Work work[SIDE_COUNT];
    Error error = {0};
    if (!is_plainly_more_work(trial, work) && !work_count(trial, work, &error)) {
        change->remark = text_format("its code may only have moved, but %s", error.message);
        return;
    }
    Work old = work[SIDE_OLD];
    Work new = work[SIDE_NEW];
    change->remark = text_format("%s instructions against %s, and %s cache misses against %s",
                                 show_number(new.instructions), show_number(old.instructions),
                                 show_number(new.near_misses), show_number(old.near_misses));
    if (work_is_same(old, new, change->old_value)) {
        change->outcome = CHANGE_NONE;
        change->reason = REASON_CODE_MOVED;
    }
}
