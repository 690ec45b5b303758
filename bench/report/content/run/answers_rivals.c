#include <string.h>

#include "analysis/advice.h"
#include "analysis/summary.h"
#include "report/content/run/answers.h"
#include "report/content/run/labels.h"
#include "report/content/run/micro.h"
#include "report/content/run/words.h"

// A test is lost when even the best end of its interval is this much slower than a rival.
static const double LOSING_RATIO = 1 / 0.95;

static PairedComparison against(const Question *question, const Group *group, const char *other) {
    return compare_cases(group, group_case(group, question->rule.strategy),
                         group_case(group, other), question->run->tolerance);
}

// In a frame, whichever way it goes.
static double gap_ns(const Question *question, const Group *group, const char *other) {
    return fabs(against(question, group, other).ratio.value - 1) *
           case_value(group_case(group, other), METRIC_MEAN_FRAME);
}

// Returns at how many points the verdict holds.
static size_t say_verdict(const Question *question, Verdict verdict, TextList *answer) {
    const char *other = question->rule.other;
    GroupList found =
        LIST_FILTER(group, question->groups, against(question, *group, other).verdict == verdict);
    found = LIST_SORTED(group, found, fabs(log(against(question, *group, other).ratio.value)));
    const char *name = as_code(question->rule.strategy);
    FOR_EACH (group, found) {
        const char *place = question_place(question, *group);
        const char *gap = text_format(
            "%s %s (%s a frame)", compared(against(question, *group, other).ratio.value),
            rival_name(other), show_time(gap_ns(question, *group, other)));
        if (found.count <= 2) {
            say(answer, "%s, %s %s.", place, name, gap);
        } else if (group == LIST_LAST(found)) {
            say(answer, "%s is %s %s, and most of all %s, where it %s.", name,
                VERDICT_NAMES[verdict],
                found.count == question->groups.count
                    ? "throughout"
                    : text_format("in %zu of %zu cases", found.count, question->groups.count),
                place, gap);
        }
    }
    return found.count;
}

void answer_versus(const Question *question, TextList *answer) {
    size_t clear = say_verdict(question, VERDICT_FASTER, answer);
    clear += say_verdict(question, VERDICT_SLOWER, answer);
    bool same =
        !LIST_FIND(group, question->groups,
                   against(question, *group, question->rule.other).verdict == VERDICT_UNCLEAR);
    if (clear < question->groups.count) {
        say(answer, "%s%s %s %s.", clear > 0 ? "Elsewhere " : "",
            clear > 0 ? "it" : as_code(question->rule.strategy),
            same ? "takes the same time as" : "can't be told from",
            rival_name(question->rule.other));
    }
}

// The first point from which, at every later one too, the verdict holds by this share of a frame.
static const Group *holds_from(const Question *question, const char *other, Verdict verdict,
                               double budget_share) {
    const Group *first = NULL;
    FOR_EACH (group, question->groups) {
        if (against(question, *group, other).verdict != verdict ||
            gap_ns(question, *group, other) < budget_share * group_budget_ns(*group)) {
            first = NULL;
        } else if (!first) {
            first = *group;
        }
    }
    return first;
}

void answer_hurts(const Question *question, TextList *answer) {
    const char *other = question->rule.other;
    const Group *first = holds_from(question, other, VERDICT_SLOWER, 0);
    if (!first) {
        answer_versus(question, answer);
        return;
    }
    const Group *costly = holds_from(question, other, VERDICT_SLOWER, WORTHWHILE_BUDGET_SHARE);
    const Group *shown = costly ? costly : *LIST_LAST(question->groups);
    say(answer, "%s is slower than %s from %s up. That %s %s of a frame %s %s (%s).",
        as_code(question->rule.strategy), rival_name(other), group_name(question->groups, first),
        costly ? "passes" : "stays below", show_percent(WORTHWHILE_BUDGET_SHARE),
        costly ? "at" : "even at", group_name(question->groups, shown),
        show_time(gap_ns(question, shown, other)));
}

void answer_worth(const Question *question, TextList *answer) {
    const Group *first = holds_from(question, BASELINE, VERDICT_FASTER, WORTHWHILE_BUDGET_SHARE);
    const char *name = as_code(question->rule.strategy);
    if (first) {
        say(answer, "%s pays from %s up, where it saves %s a frame.", name,
            group_name(question->groups, first), show_time(gap_ns(question, first, BASELINE)));
    } else if (question->groups.count > 0) {
        say(answer, "%s does not clearly save %s of a frame, even %s.", name,
            show_percent(WORTHWHILE_BUDGET_SHARE),
            question_place(question, *LIST_LAST(question->groups)));
    }
}

// "over 3 tests with the random pattern".
static const char *over_tests(const Question *question) {
    Params filters = {0};
    FOR_EACH (filter, question->rule.filters) {
        size_t length = strcspn(*filter, "=");
        params_set(&filters, text_copy(*filter, length), *filter + length + 1);
    }
    return text_format("over %s%s%s", show_counted((double)question->cells.count, "test"),
                       filters.count > 0 ? " with " : "", params_phrase(filters));
}

static const char *show_speed(Interval time_ratio) {
    return show_brief(UNIT_RATIO, (Interval){.value = 1 / time_ratio.value,
                                             .low = 1 / time_ratio.high,
                                             .high = 1 / time_ratio.low});
}

void answer_speedup(const Question *question, TextList *answer) {
    const Rule *rule = &question->rule;
    Interval ratio = micro_mean_ratio(question->cells, rule->strategy, rule->other);
    if (ratio.value > 0) {
        say(answer, "%s, %s is %s as fast as %s.", over_tests(question), as_code(rule->strategy),
            show_speed(ratio), rival_name(rule->other));
    }
}

// The fastest other strategy whose objects stay in place.
static const Case *rival_in(const Question *question, const Group *group) {
    CaseList ranked = cases_by_time(group);
    FOR_EACH (item, ranked) {
        const StrategyNote *note = group_strategy(question->run, group, (*item)->strategy);
        if (!(*item)->failure && !(*item)->reference &&
            !(note && text_equal(note->form, "moving")) &&
            !text_equal((*item)->strategy, question->rule.strategy)) {
            return *item;
        }
    }
    return NULL;
}

static void say_game_rivals(const Question *question, bool only_losses, TextList *answer) {
    FOR_EACH (group, question->groups) {
        const Case *rival = rival_in(question, *group);
        if (!rival) {
            continue;
        }
        PairedComparison found = against(question, *group, rival->strategy);
        bool clear = found.verdict == VERDICT_FASTER || found.verdict == VERDICT_SLOWER;
        if (!only_losses || found.verdict == VERDICT_SLOWER) {
            say(answer, "%s, %s %s %s.", question_place(question, *group),
                as_code(question->rule.strategy),
                clear ? compared(found.ratio.value) : "can't be told from",
                rival_name(rival->strategy));
        }
    }
}

void answer_nearest(const Question *question, TextList *answer) {
    const char *strategy = question->rule.strategy;
    const char *nearest = NULL;
    Interval closest = {0};
    FOR_EACH (note, question->run->strategies) {
        Interval ratio = micro_mean_ratio(question->cells, strategy, note->name);
        if (ratio.value > closest.value && !text_equal(note->name, strategy) &&
            !is_batched(note->name)) {
            nearest = note->name;
            closest = ratio;
        }
    }
    if (nearest) {
        const char *cpu = question->run->machine.cpu;
        say(answer, "On %s, %s, %s is %s as fast as its nearest rival, %s%s.",
            cpu ? cpu : "this machine", over_tests(question), as_code(strategy),
            show_speed(closest), as_code(nearest),
            closest.high < 1 || closest.low > 1 ? "" : ", which is no clear difference");
        const char *overall = show_speed(micro_mean_ratio(question->cells, strategy, NULL));
        if (!text_equal(overall, show_speed(closest))) {
            say(answer, "Against whichever rival is best in each test, it is %s as fast.", overall);
        }
    }
    say_game_rivals(question, false, answer);
}

static void say_lost_tests(const Question *question, TextList *answer) {
    const char *strategy = question->rule.strategy;
    // Not divided among comparisons: a loss of the pool in question is easier to show than a win.
    CellList lost = LIST_FILTER(cell, question->cells,
                                micro_ratio(*cell, strategy, NULL, PLAIN_ALPHA).low > LOSING_RATIO);
    lost = LIST_SORTED(cell, lost, micro_ratio(*cell, strategy, NULL, PLAIN_ALPHA).value);
    if (lost.count > 0) {
        const MicroCell *worst = *LIST_LAST(lost);
        say(answer, "A rival is clearly ahead of %s in %zu of %s. At worst (%s), it %s %s.",
            as_code(strategy), lost.count, show_counted((double)question->cells.count, "test"),
            micro_label(worst), compared(micro_ratio(worst, strategy, NULL, PLAIN_ALPHA).value),
            rival_name(micro_rival(worst, strategy)->strategy));
    } else if (question->cells.count > 0) {
        say(answer, "No rival is clearly ahead of %s in any test.", as_code(strategy));
    }
}

void answer_losses(const Question *question, TextList *answer) {
    say_lost_tests(question, answer);
    size_t before = answer->count;
    say_game_rivals(question, true, answer);
    if (question->groups.count > 0 && answer->count == before) {
        say(answer, "No rival whose objects stay in place is clearly ahead of %s.",
            as_code(question->rule.strategy));
    }
}

void answer_overhead(const Question *question, TextList *answer) {
    const char *strategy = question->rule.strategy;
    MetricId metric = micro_memory_metric(question->cells);
    TextList figures = {0};
    FOR_EACH (cell, question->cells) {
        double ratio = micro_memory(question->run, metric, *cell, micro_case(*cell, strategy));
        if (ratio > 0) {
            text_list_add_once(&figures, text_format("%s the bytes of its objects with %s alive",
                                                     show_ratio(ratio), show_count((*cell)->live)));
        }
    }
    if (figures.count > 0) {
        say(answer, "%s %s %s.", as_code(strategy),
            metric == METRIC_HELD_BYTES ? "holds" : "asks for", join_some(figures));
    }
}
