#include "analysis/advice.h"

#include "analysis/summary.h"

// Savings vary by about this factor with what else the machine is doing.
static const double CLOSE_CALL_FACTOR = 2;
// A pool that seems this much slower than another is no equal of it, however wide the interval.
static const double EQUAL_UP_TO = 1.15;
// A pool that leaves at most this share of the garbage has removed the pause.
static const double GARBAGE_LEFT = 0.25;

static bool has_form(const Run *run, const Group *group, const Case *item, const char *form) {
    const StrategyNote *note = group_strategy(run, group, item->strategy);
    return note && text_equal(note->form, form);
}

// What pooling saves on one spawn and despawn, by the user's own figures.
static double stated_saving_ns(const KindUse *kind) {
    return kind->note.create_cost_ns + kind->note.destroy_cost_ns - kind->note.reuse_cost_ns;
}

static bool has_stated_costs(const KindUse *kind) {
    return kind->note.create_cost_ns + kind->note.destroy_cost_ns + kind->note.reuse_cost_ns > 0;
}

static bool states_costs(const Group *group) {
    return LIST_FIND(kind, group->kinds, has_stated_costs(kind)) != NULL;
}

// A pool of raw blocks builds each object anew, so it would not save what the user has stated.
static bool is_candidate(const Run *run, const Group *group, const Case *item) {
    bool is_raw =
        has_form(run, group, item, "block-pool") || has_form(run, group, item, "typed-pool");
    return case_contends(item) &&
           (has_form(run, group, item, "strategy") || (is_raw && !states_costs(group)));
}

static Verdict verdict_between(const Run *run, const Group *group, const Case *a, const Case *b) {
    return compare_cases(group, a, b, run->tolerance).verdict;
}

static bool is_tie(Verdict verdict) {
    return verdict == VERDICT_SAME || verdict == VERDICT_UNCLEAR;
}

// After few rounds a low ratio may be luck, so pools are ranked by the far end of their interval.
static double cautious_ratio(const Case *item) {
    Interval ratio = case_interval(item, METRIC_RATIO);
    return fmax(ratio.value, ratio.high);
}

// Lower is preferred. A fixed order among equals keeps two runs from naming different pools.
static int preference(const Run *run, const Group *group, const Case *pool) {
    if (text_equal(pool->strategy, "hidden")) {
        return 0; // Godot's: its lead grows with the game
    }
    if (text_equal(pool->strategy, "queue")) {
        return 1; // the simplest
    }
    return group_strategy(run, group, pool->strategy)->cxx ? 3 : 2;
}

const Case *best_pool(const Run *run, const Group *group) {
    CaseList all = LIST_MAP(CaseList, item, group->cases, item);
    CaseList candidates = LIST_FILTER(item, all, is_candidate(run, group, *item));
    CaseList ranked = LIST_SORTED(item, candidates, cautious_ratio(*item));
    if (ranked.count == 0) {
        return NULL;
    }
    const Case *leader = ranked.items[0];
    FOR_EACH (item, ranked) {
        if (verdict_between(run, group, *item, leader) == VERDICT_FASTER) {
            leader = *item;
        }
    }
    const Case *best = leader;
    FOR_EACH (item, ranked) {
        PairedComparison found = compare_cases(group, *item, leader, run->tolerance);
        if (is_tie(found.verdict) && found.ratio.value < EQUAL_UP_TO &&
            preference(run, group, *item) < preference(run, group, best)) {
            best = *item;
        }
    }
    return best;
}

static double device_factor(const Group *group) {
    return group->slowdown > 0 ? group->slowdown : 1;
}

static double mean_saving_ns(const Case *item) {
    return -1000 * case_value(item, METRIC_DIFFERENCE_US);
}

static void rank_the_others(const Run *run, const Group *group, const Case *pool, Advice *advice) {
    CaseList ranked = cases_ranked(group, &METRICS[METRIC_RATIO]);
    FOR_EACH (each, ranked) {
        const Case *item = *each;
        if (!case_contends(item)) {
            continue;
        }
        if (item->verdict == VERDICT_SLOWER && (item != pool || group->warmed.count == 0)) {
            LIST_PUSH(advice->slower, item->strategy);
        }
        Verdict verdict = pool ? verdict_between(run, group, item, pool) : VERDICT_FASTER;
        if (item != pool && is_tie(verdict)) {
            LIST_PUSH(advice->ties, item->strategy);
        }
        if (verdict == VERDICT_UNCLEAR) {
            LIST_PUSH(advice->too_close, item->strategy);
        }
        if (item->verdict != VERDICT_FASTER || verdict == VERDICT_SLOWER) {
            continue;
        }
        if (!advice->allocator && has_form(run, group, item, "allocator")) {
            advice->allocator = item->strategy;
            advice->allocator_saving_ns = mean_saving_ns(item) * device_factor(group);
        }
        if (!advice->moving && has_form(run, group, item, "moving")) {
            advice->moving = item->strategy;
            advice->moving_saving_ns = mean_saving_ns(item) * device_factor(group);
        }
    }
}

static void measure_savings(const Case *with, const Case *without, Advice *advice) {
    advice->measured_mean_ns = mean_saving_ns(with);
    advice->measured_worst_ns =
        case_value(without, METRIC_WORST_FRAME) - case_value(with, METRIC_WORST_FRAME);
    advice->mean_is_clear = !is_tie(with->verdict);
    // One comparison, of a pool already chosen, and only to back up what the frames' medians show.
    Interval longest =
        paired_ratio(with->samples[METRIC_RAW_MAX], without->samples[METRIC_RAW_MAX], PLAIN_ALPHA);
    advice->worst_is_clear = advice->measured_worst_ns > 0 ? longest.high < 1 : longest.low > 1;
    advice->extra_bytes =
        case_value(with, METRIC_PEAK_BYTES) - case_value(without, METRIC_PEAK_BYTES);
}

// Even a kind that is never reused gains: pre-warming moves its making to load time.
static bool gains_from_pooling(const KindUse *kind) {
    bool is_spawned = kind->acquires > 0 || kind->note.full_peak > 0;
    return is_spawned && (!has_stated_costs(kind) || stated_saving_ns(kind) > 0);
}

static double spawns_per_frame(const Group *group, const KindUse *kind) {
    return kind->acquires / group_frames(group);
}

// Bursts of different kinds need not meet: the worst frame has one kind's, and the others' mean.
static void add_stated_savings(const Group *group, Advice *advice) {
    double largest_burst_ns = 0;
    FOR_EACH (kind, group->kinds) {
        if (gains_from_pooling(kind)) {
            const KindNote *note = &kind->note;
            double mean_ns = spawns_per_frame(group, kind) * stated_saving_ns(kind);
            double burst_ns =
                fmax(kind->peak_acquires * (note->create_cost_ns - note->reuse_cost_ns / 2),
                     kind->peak_releases * (note->destroy_cost_ns - note->reuse_cost_ns / 2));
            advice->stated_mean_ns += mean_ns;
            largest_burst_ns = fmax(largest_burst_ns, burst_ns - mean_ns);
        }
    }
    advice->stated_worst_ns = advice->stated_mean_ns + largest_burst_ns;
}

// The cost at which the frame with the most spawns would save enough. A trace's frames are cut by a
// coarse clock, which makes bursts that never were, so there the mean frame must save enough.
static void find_break_even(Group *group, const Case *pool) {
    double enough_ns = WORTHWHILE_BUDGET_SHARE * group_budget_ns(group);
    double reuse_ns =
        pool ? fmax(0, case_value(pool, METRIC_REUSE_COST)) * device_factor(group) : 0;
    double all_spawns = 0;
    double largest_burst = 0;
    double all_reuse_ns = 0;
    FOR_EACH (kind, group->kinds) {
        double spawns = spawns_per_frame(group, kind);
        double busiest = group->lower_bound ? spawns : fmax(spawns, kind->peak_acquires);
        double own_reuse_ns = reuse_ns + kind->note.reuse_cost_ns;
        kind->break_even_ns = busiest > 0 ? enough_ns / busiest + own_reuse_ns : NAN;
        all_spawns += spawns;
        all_reuse_ns += spawns * own_reuse_ns;
        largest_burst = fmax(largest_burst, busiest - spawns);
    }
    group->advice.break_even_ns =
        all_spawns > 0 ? enough_ns / (all_spawns + largest_burst) + all_reuse_ns / all_spawns : NAN;
}

// How far past the line the pause is: 1 on it, and 0 if the pool does not remove it.
static double pause_worth(const Group *group, const Case *with, const Case *without) {
    const Advice *advice = &group->advice;
    bool is_removed = case_value(with, METRIC_PLAY_BYTES) <=
                      GARBAGE_LEFT * case_value(without, METRIC_PLAY_BYTES);
    double length = advice->pause_ns / (WORTHWHILE_BUDGET_SHARE * group_budget_ns(group));
    double frequency = WORTHWHILE_PAUSE_INTERVAL_NS / advice->pause_interval_ns;
    return is_removed && length > 0 && frequency > 0 ? fmin(length, frequency) : 0;
}

// A measured difference that is only noise neither adds to a stated saving nor takes from it.
static void decide(Group *group, const Case *with, const Case *without) {
    Advice *advice = &group->advice;
    double factor = device_factor(group);
    double enough_ns = WORTHWHILE_BUDGET_SHARE * group_budget_ns(group);
    advice->mean_saving_ns = advice->measured_mean_ns * factor + advice->stated_mean_ns;
    advice->worst_saving_ns = advice->measured_worst_ns * factor + advice->stated_worst_ns;
    double sure_mean_ns = advice->mean_is_clear ? advice->mean_saving_ns : advice->stated_mean_ns;
    double sure_worst_ns =
        advice->worst_is_clear ? advice->worst_saving_ns : advice->stated_worst_ns;
    double pause = pause_worth(group, with, without);
    bool costs_time = sure_mean_ns < 0;
    double sure = costs_time ? 0 : fmax(sure_mean_ns, sure_worst_ns) / enough_ns;
    double seeming =
        costs_time ? 0 : fmax(advice->mean_saving_ns, advice->worst_saving_ns) / enough_ns;
    if (sure_mean_ns > -enough_ns) {
        advice->removes_pause = pause >= 1;
        sure = fmax(sure, pause);
    }
    advice->pool = sure >= 1;
    advice->in_doubt = !advice->pool && seeming >= 1;
    advice->close_call =
        advice->pool ? sure < CLOSE_CALL_FACTOR : fmax(sure, seeming) > 1 / CLOSE_CALL_FACTOR;
}

void advise(const Run *run, Group *group) {
    const Case *pool = best_pool(run, group);
    const Case *baseline = group->cases.items;
    Advice *advice = &group->advice;
    *advice = (Advice){.given = true,
                       .fastest = pool ? pool->strategy : NULL,
                       .mean_saving_ns = NAN,
                       .worst_saving_ns = NAN,
                       .extra_bytes = NAN,
                       .modelled = device_factor(group) != 1 || states_costs(group),
                       .measured_mean_ns = NAN,
                       .measured_worst_ns = NAN,
                       .pause_ns = case_value(baseline, METRIC_PAUSE) * device_factor(group),
                       .pause_interval_ns = case_value(baseline, METRIC_PAUSE_INTERVAL),
                       .allocator_saving_ns = NAN,
                       .moving_saving_ns = NAN};
    rank_the_others(run, group, pool, advice);
    add_stated_savings(group, advice);
    find_break_even(group, pool);
    if (pool) {
        Group warmed = group_warmed(group);
        const Case *warm = group_case(&warmed, pool->strategy);
        if (warm && !warm->failure) {
            pool = warm;
            baseline = warmed.cases.items;
        }
        advice->prewarmed = pool == warm || group->prewarmed;
        measure_savings(pool, baseline, advice);
        decide(group, pool, baseline);
    }
    FOR_EACH (kind, group->kinds) {
        kind->prewarm = fmax(kind->peak_live, kind->note.full_peak);
        kind->pool = advice->pool && gains_from_pooling(kind);
    }
    advice->pool = LIST_FIND(kind, group->kinds, kind->pool) != NULL;
}
