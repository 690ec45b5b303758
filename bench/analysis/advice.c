#include "analysis/advice.h"

#include <math.h>

#include "analysis/summary.h"
#include "base/units.h"
#include "report/content/run/declaration.h"

// One comparison, of a pool already chosen, and only to back up what the frames' medians show.
static const double WORST_FRAME_ALPHA = 0.05;
// Savings vary by about this factor with what else the machine is doing.
static const double CLOSE_CALL_FACTOR = 2;

typedef struct {
    const Case *pool;           // the best one; null if no pool was measured
    TextList ties, too_close;   // all that it is not clearly ahead of, and those not shown equal
    const Case *with, *without; // that pool and the baseline: the warmed ones, if there are any
    double mean_saving_ns, worst_saving_ns;
    bool worst_is_clear, worthwhile;
} Choice;

static bool has_form(const Run *run, const Case *item, const char *form) {
    const StrategyNote *note = run_strategy(run, item->strategy);
    return note && text_equal(note->form, form);
}

static bool is_tie(Verdict verdict) {
    return verdict == VERDICT_SAME || verdict == VERDICT_UNCLEAR;
}

// With `tied_to`, only among the pools in plain C that can't be told from that one.
static const Case *fastest_pool(const Run *run, const Group *group, const Case *tied_to) {
    const Case *best = NULL;
    FOR_EACH (item, group->cases) {
        const StrategyNote *note = run_strategy(run, item->strategy);
        if (note && case_contends(item) && !has_form(run, item, "allocator") &&
            (!best || item->ratio.value < best->ratio.value) &&
            (!tied_to ||
             (!note->cxx && is_tie(compare_cases(group, item, tied_to, run->tolerance).verdict)))) {
            best = item;
        }
    }
    return best ? best : tied_to;
}

const Case *best_pool(const Run *run, const Group *group) {
    const Case *fastest = fastest_pool(run, group, NULL);
    return fastest ? fastest_pool(run, group, fastest) : NULL;
}

static Choice choose(const Run *run, const Group *group) {
    Choice choice = {.pool = best_pool(run, group), .mean_saving_ns = NAN, .worst_saving_ns = NAN};
    if (!choice.pool || !group->cases.items) {
        return choice;
    }
    FOR_EACH (item, group->cases) {
        if (item == choice.pool || !case_contends(item)) {
            continue;
        }
        Verdict verdict = compare_cases(group, item, choice.pool, run->tolerance).verdict;
        if (is_tie(verdict)) {
            LIST_PUSH(choice.ties, item->strategy);
        }
        if (verdict == VERDICT_UNCLEAR) {
            LIST_PUSH(choice.too_close, item->strategy);
        }
    }
    Group warmed = group_warmed(group);
    const Case *warm = group_case(&warmed, choice.pool->strategy);
    const Case *pool = choice.with = warm && !warm->failure ? warm : choice.pool;
    const Case *baseline = choice.without = (pool == warm ? warmed.cases : group->cases).items;
    choice.mean_saving_ns = -pool->difference_us * 1000;
    choice.worst_saving_ns = baseline->frame_ns.max - pool->frame_ns.max;
    choice.worst_is_clear =
        paired_ratio(pool->worst_ns, baseline->worst_ns, WORST_FRAME_ALPHA).high < 1;
    double enough_ns = WORTHWHILE_BUDGET_SHARE * group_budget_ns(group);
    choice.worthwhile = (pool->verdict == VERDICT_FASTER && choice.mean_saving_ns >= enough_ns) ||
                        (pool->verdict != VERDICT_SLOWER && choice.worst_is_clear &&
                         choice.worst_saving_ns >= enough_ns);
    return choice;
}

static const char *show_saving(const Group *group, double saving_ns, const char *where) {
    return text_format("%s %s %s (%s of the budget)", saving_ns < 0 ? "adds" : "saves",
                       show_time(fabs(saving_ns)), where,
                       show_percent(fabs(saving_ns) / group_budget_ns(group)));
}

static const char *describe_effect(const Group *group, const Choice *choice) {
    double extra_bytes = choice->with->peak_bytes - choice->without->peak_bytes;
    bool mean_is_clear =
        choice->with->verdict == VERDICT_FASTER || choice->with->verdict == VERDICT_SLOWER;
    return text_format(
        "%s %s and %s, for %s %s memory at the peak",
        choice->with == choice->pool ? "As measured, it" : "Pre-warmed to the peak, it",
        mean_is_clear ? show_saving(group, choice->mean_saving_ns, "in the mean frame")
                      : "makes no clear difference to the mean frame",
        show_saving(group, choice->worst_saving_ns,
                    choice->worst_is_clear || choice->worst_saving_ns < 0
                        ? "in the worst"
                        : "in the worst, which may be noise"),
        show_bytes(fabs(extra_bytes)), extra_bytes < 0 ? "less" : "more");
}

static const char *describe_ties(const Choice *choice) {
    TextList equal = {0};
    FOR_EACH (name, choice->ties) {
        if (!text_list_has(choice->too_close, *name)) {
            LIST_PUSH(equal, *name);
        }
    }
    TextList parts = {0};
    if (equal.count > 0) {
        LIST_PUSH(parts, text_format("tied with %s", text_join_and(equal)));
    }
    if (choice->too_close.count > 0) {
        LIST_PUSH(parts,
                  text_format("too close to call against %s", text_join_and(choice->too_close)));
    }
    return parts.count > 0 ? text_format(" (%s)", text_join(parts, "; ")) : "";
}

static void add_decision(Buffer *reason, const Group *group, const Choice *choice) {
    if (!choice->pool) {
        buffer_add(reason, "Do not pool on this evidence: no pool has results.");
        return;
    }
    const char *name = choice->pool->strategy;
    const char *ties = describe_ties(choice);
    double worth = fmax(choice->mean_saving_ns, choice->worst_saving_ns) /
                   (WORTHWHILE_BUDGET_SHARE * group_budget_ns(group));
    if (choice->worthwhile) {
        buffer_printf(reason, "Pool with %s%s. %s.", name, ties, describe_effect(group, choice));
    } else {
        bool in_doubt = choice->with->verdict != VERDICT_SLOWER && worth >= 1;
        buffer_printf(
            reason,
            "Do not pool%s: no pool clearly saves %s of the %s frame budget. The best is %s%s. %s.",
            in_doubt ? " on this evidence, but measure for longer" : "",
            show_percent(WORTHWHILE_BUDGET_SHARE), show_time(group_budget_ns(group)), name, ties,
            describe_effect(group, choice));
    }
    if (worth > 1 / CLOSE_CALL_FACTOR && worth < CLOSE_CALL_FACTOR) {
        buffer_printf(reason,
                      " This is a close call: it lies near the line of %s, so another run may "
                      "decide otherwise.",
                      show_percent(WORTHWHILE_BUDGET_SHARE));
    }
}

static const char *explain(const Run *run, const Group *group, const Choice *choice) {
    Buffer reason = {0};
    add_decision(&reason, group, choice);
    TextList losers = {0};
    FOR_EACH (item, group->cases) {
        if (!case_contends(item) || (choice->worthwhile && item == choice->pool)) {
            continue;
        }
        if (item->verdict == VERDICT_SLOWER) {
            LIST_PUSH(losers,
                      text_format("%s (%s)", item->strategy, show_ratio(item->ratio.value)));
        } else if (has_form(run, item, "allocator") && item->verdict == VERDICT_FASTER &&
                   (!choice->pool ||
                    compare_cases(group, item, choice->pool, run->tolerance).verdict !=
                        VERDICT_SLOWER)) {
            buffer_printf(&reason, " With no pool at all, linking %s %s.", item->strategy,
                          show_saving(group, -item->difference_us * 1000, "a frame"));
        }
    }
    if (losers.count > 0) {
        buffer_printf(&reason, " Do not use %s: %s slower than no pool.", text_join_and(losers),
                      losers.count == 1 ? "it is" : "they are");
    }
    return reason.chars;
}

static void advise_group(Run *run, const Group *group) {
    Choice choice = choose(run, group);
    const char *reason = explain(run, group, &choice);
    const char *fastest = choice.pool ? choice.pool->strategy : NULL;
    FOR_EACH (kind, group->kinds) {
        // A kind whose objects are all alive at once gives a pool nothing to reuse.
        bool pool = choice.worthwhile && kind->acquires > kind->peak_live;
        LIST_PUSH(
            run->advice,
            (Advice){.scenario = group->scenario,
                     .point = group->context.point,
                     .kind = kind->name,
                     .pool = pool,
                     .strategy = pool ? fastest : BASELINE,
                     .fastest = fastest,
                     .ties = choice.ties,
                     .prewarm = kind->peak_live,
                     .prewarm_p99 = kind->p99_live,
                     .prewarmed = choice.with != choice.pool,
                     .mean_saving_us = choice.mean_saving_ns / 1000,
                     .worst_saving_us = choice.worst_saving_ns / 1000,
                     .mean_budget_share = choice.mean_saving_ns / group_budget_ns(group),
                     .worst_budget_share = choice.worst_saving_ns / group_budget_ns(group),
                     .extra_bytes =
                         choice.pool ? choice.with->peak_bytes - choice.without->peak_bytes : NAN,
                     .reason = reason,
                     .code = fastest ? pool_declaration(run_strategy(run, fastest), group, kind)
                                     : NULL});
    }
}

void advise(Run *run) {
    run->advice.count = 0;
    FOR_EACH (group, run->groups) {
        if (!group->context.study) {
            advise_group(run, group);
        }
    }
}
