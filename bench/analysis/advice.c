#include "analysis/advice.h"

#include "analysis/summary.h"

// A pool that seems this much slower than another is no equal of it, however wide the interval.
static const double EQUAL_UP_TO = 1.15;
// A pool that leaves at most this share of the garbage has stopped the pauses,
static const double GARBAGE_LEFT = 0.25;
// and it takes the kinds that make this share of it.
static const double GARBAGE_TO_POOL = 0.9;
// Touching a page of this size costs about as much as allocating a block.
static const double PAGE_BYTES = 4096;

static bool has_form(const Run *run, const Group *group, const Case *item, const char *form) {
    const StrategyNote *note = group_strategy(run, group, item->strategy);
    return note && text_equal(note->form, form);
}

bool states_costs(const Group *group) {
    return LIST_FIND(kind, group->kinds, kind->note.costs.given) != NULL;
}

// The fastest first. A pool of raw blocks builds each object anew, so it saves no stated cost.
static CaseList candidates(const Run *run, const Group *group) {
    bool takes_raw = !states_costs(group);
    return LIST_FILTER(item, cases_ranked(group, &METRICS[METRIC_RATIO]),
                       case_contends(*item) &&
                           (has_form(run, group, *item, "strategy") ||
                            (takes_raw && (has_form(run, group, *item, "block-pool") ||
                                           has_form(run, group, *item, "typed-pool")))));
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
static double preference(const Run *run, const Group *group, const Case *pool) {
    const StrategyNote *note = group_strategy(run, group, pool->strategy);
    if (group->runtime) {
        return note->rank > 0 ? note->rank : INFINITY;
    }
    return text_equal(note->name, "queue") ? 0 : 1 + note->cxx; // the simplest first
}

const Case *best_pool(const Run *run, const Group *group) {
    CaseList ranked = LIST_SORTED(item, candidates(run, group), cautious_ratio(*item));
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

static void rank_the_others(const Run *run, const Group *group, const Case *pool, Advice *advice) {
    CaseList ranked =
        LIST_FILTER(item, cases_ranked(group, &METRICS[METRIC_RATIO]), case_contends(*item));
    FOR_EACH (each, ranked) {
        const Case *item = *each;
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
        bool wins = item->verdict == VERDICT_FASTER && verdict != VERDICT_SLOWER;
        if (wins && !advice->allocator && has_form(run, group, item, "allocator")) {
            advice->allocator = item->strategy;
        }
        if (wins && !advice->moving && has_form(run, group, item, "moving")) {
            advice->moving = item->strategy;
        }
    }
}

Group advice_pass(const Group *group) {
    Group warmed = group_warmed(group);
    const Case *pool = group_case(&warmed, group->advice.best);
    return pool && !pool->failure ? warmed : *group;
}

// It is one comparison, of a pool that is already chosen, so its interval is a plain one. It takes
// in zero unless the difference is clear.
static Interval saved(const Run *run, const Group *pass, const Case *with, MetricId metric) {
    const Case *without = pass->cases.items;
    MetricId sampled = metric == METRIC_MEAN_FRAME ? METRIC_TOTAL : METRIC_RAW_MAX;
    Interval ratio = paired_ratio(with->samples[sampled], without->samples[sampled], PLAIN_ALPHA);
    Interval control = paired_ratio(pass->control_ns, without->samples[METRIC_TOTAL], PLAIN_ALPHA);
    double before = case_value(without, metric);
    double value = before - case_value(with, metric);
    double held = verdict_is_clear(verdict_of(ratio, run->tolerance, control.value)) ? value : 0;
    return (Interval){.value = value,
                      .low = fmin(fmin(value, held), before * (1 - ratio.high)),
                      .high = fmax(fmax(value, held), before * (1 - ratio.low))};
}

static void measure_savings(const Run *run, Group *group) {
    Advice *advice = &group->advice;
    Group pass = advice_pass(group);
    Case unknown = case_new(NULL);
    const Case *without = pass.cases.items;
    const Case *with = advice->best ? group_case(&pass, advice->best) : &unknown;
    advice->prewarmed = pass.prewarmed;
    advice->measured = (Saving){.mean_ns = saved(run, &pass, with, METRIC_MEAN_FRAME),
                                .worst_ns = saved(run, &pass, with, METRIC_WORST_FRAME),
                                .pause_ns = case_interval(without, METRIC_PAUSE),
                                .pause_interval_ns = case_value(without, METRIC_PAUSE_INTERVAL)};
    advice->stops_garbage = case_value(with, METRIC_PLAY_BYTES) <=
                            GARBAGE_LEFT * case_value(without, METRIC_PLAY_BYTES);
    advice->extra_bytes =
        case_value(with, METRIC_PEAK_BYTES) - case_value(without, METRIC_PEAK_BYTES);
}

bool pause_is_extrapolated(const Group *group) {
    return group->advice.measured.pause_interval_ns > 0 &&
           !(case_value(advice_pass(group).cases.items, METRIC_COLLECTIONS) > 0);
}

static double garbage_of(const KindUse *kind) {
    return kind->bytes + kind->note.buffers * kind->note.buffer_bytes;
}

static double weight_of(const KindUse *kind) {
    double blocks = 1 + (double)kind->components.count + kind->note.buffers;
    return kind->note.is_no_scene ? 0 : blocks + garbage_of(kind) / PAGE_BYTES;
}

static double burst_of(const KindUse *kind) {
    return fmax(kind->peak_acquires, kind->peak_releases);
}

// Pooling some of the garbage makes a pause rarer but no shorter, so it takes nearly all of it.
static void share_out_pause(Group *group, double garbage) {
    KindPointers all = LIST_MAP(KindPointers, kind, group->kinds, kind);
    KindPointers needed = {0};
    double left = GARBAGE_TO_POOL * garbage;
    all = LIST_SORTED(kind, all, -(*kind)->acquires * garbage_of(*kind));
    FOR_EACH (kind, all) {
        if (left > 0 && saving_by_costs(group, *kind, (*kind)->note.costs).mean_ns.value >= 0) {
            left -= (*kind)->acquires * garbage_of(*kind);
            LIST_PUSH(needed, *kind);
        }
    }
    for (size_t i = 0; i < needed.count && left <= 0; ++i) {
        needed.items[i]->measured.pause_ns = group->advice.measured.pause_ns;
        needed.items[i]->measured.pause_interval_ns = group->advice.measured.pause_interval_ns;
    }
}

void advice_share_out(Group *group) {
    const Saving *whole = &group->advice.measured;
    double spawned = 0;
    double bursts = 0;
    double garbage = 0;
    FOR_EACH (kind, group->kinds) {
        spawned += kind->acquires * weight_of(kind);
        bursts += burst_of(kind) * weight_of(kind);
        garbage += kind->acquires * garbage_of(kind);
    }
    double played_ns =
        fmin(group_frames(group) * group_budget_ns(group), WORTHWHILE_HITCH_INTERVAL_NS);
    FOR_EACH (kind, group->kinds) {
        double weight = weight_of(kind);
        double stated_ns = kind->note.burst_interval_ns;
        kind->measured =
            (Saving){.mean_ns = interval_scaled(whole->mean_ns, kind->acquires * weight / spawned),
                     .worst_ns = interval_scaled(whole->worst_ns, burst_of(kind) * weight / bursts),
                     .worst_interval_ns = stated_ns > 0 ? stated_ns : played_ns};
    }
    if (group->advice.stops_garbage && whole->pause_interval_ns > 0) {
        share_out_pause(group, garbage);
    }
}

double device_slowdown(const Group *group) {
    return group->slowdown > 0 ? group->slowdown : 1;
}

bool advice_is_modelled(const Group *group) {
    return device_slowdown(group) != 1 || states_costs(group);
}

// The frame with the most spawns, or that with the most despawns, has the mean of the other.
static double worst_frame_ns(const KindUse *kind, double mean, double spawn_ns, double despawn_ns) {
    return fmax(fmax(kind->peak_acquires, mean) * spawn_ns + mean * despawn_ns,
                fmax(kind->peak_releases, mean) * despawn_ns + mean * spawn_ns);
}

Saving saving_by_costs(const Group *group, const KindUse *kind, StatedCosts costs) {
    double mean = kind->acquires / group_frames(group);
    return (Saving){
        .mean_ns = exactly(mean * (costs.create_ns + costs.destroy_ns - costs.reuse_ns)),
        .worst_ns = exactly(worst_frame_ns(kind, mean, costs.create_ns, costs.destroy_ns) -
                            worst_frame_ns(kind, mean, costs.reuse_ns / 2, costs.reuse_ns / 2)),
        .worst_interval_ns = kind->note.burst_interval_ns};
}

static Saving on_device(const Group *group, const KindUse *kind) {
    Saving saving = kind->measured;
    saving.mean_ns = interval_scaled(saving.mean_ns, device_slowdown(group));
    saving.worst_ns = interval_scaled(saving.worst_ns, device_slowdown(group));
    if (kind->note.costs.given && group->advice.best) {
        saving = saving_by_costs(group, kind, kind->note.costs);
    }
    saving.pause_ns = interval_scaled(kind->measured.pause_ns, device_slowdown(group));
    saving.pause_interval_ns = kind->measured.pause_interval_ns;
    return saving;
}

static double break_even_ns(const Group *group, double acquires, double burst, double reuse_ns) {
    double share = fmin(WORTHWHILE_BUDGET_SHARE * group_frames(group) / acquires,
                        WORTHWHILE_HITCH_SHARE / burst);
    return acquires > 0 ? share * group_budget_ns(group) + reuse_ns : NAN;
}

// What no figure can settle.
static Answer qualified(const Group *group, Answer answer, bool is_lower_bound) {
    if (!group->advice.best) {
        return ANSWER_UNCLEAR;
    }
    return answer != ANSWER_YES && is_lower_bound ? ANSWER_MAYBE : answer;
}

void advice_decide(Group *group) {
    Decision *game = &group->advice.decision;
    Decision *decisions = NEW(Decision, group->kinds.count);
    *game = decide(LIST_MAP(Savings, kind, group->kinds, on_device(group, kind)),
                   group_budget_ns(group), device_slowdown(group), decisions);
    const Case *pool = group_case(group, group->advice.best);
    double reuse_ns =
        fmax(0, pool ? case_value(pool, METRIC_REUSE_COST) : 0) * device_slowdown(group);
    double acquires = 0;
    double burst = 0;
    FOR_EACH (kind, group->kinds) {
        const KindNote *note = &kind->note;
        double own_burst =
            note->burst_interval_ns > WORTHWHILE_HITCH_INTERVAL_NS ? 0 : kind->peak_acquires;
        kind->prewarm = fmax(kind->peak_live, note->full_peak);
        kind->decision = decisions[kind - group->kinds.items];
        kind->decision.answer =
            qualified(group, kind->decision.answer, group->lower_bound && !note->costs.given);
        kind->decision.break_even_ns = break_even_ns(
            group, kind->acquires, own_burst, note->costs.given ? note->costs.reuse_ns : reuse_ns);
        acquires += kind->acquires;
        burst = fmax(burst, own_burst);
    }
    game->answer = qualified(group, game->answer, group->lower_bound && !states_costs(group));
    game->break_even_ns = group->kinds.count == 1 ? group->kinds.items->decision.break_even_ns
                                                  : break_even_ns(group, acquires, burst, reuse_ns);
}

void advise(const Run *run, Group *group) {
    const Case *pool = best_pool(run, group);
    const Case **fastest = candidates(run, group).items;
    group->advice = (Advice){.given = true,
                             .fastest = fastest ? (*fastest)->strategy : NULL,
                             .best = pool ? pool->strategy : NULL};
    rank_the_others(run, group, pool, &group->advice);
    measure_savings(run, group);
    advice_share_out(group);
    advice_decide(group);
}
