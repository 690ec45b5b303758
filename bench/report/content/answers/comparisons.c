// One strategy's time against another's, point by point.
#include <math.h>

#include "analysis/advice.h"
#include "analysis/summary.h"
#include "base/units.h"
#include "report/content/answers/rule.h"

typedef struct {
    PairedComparison paired;
    double extra_ns; // in a frame; negative is a saving
} Gap;

static Gap gap_in(const Question *question, const Group *group, const char *other_name) {
    const Case *other = group_case(group, other_name);
    PairedComparison found = compare_cases(group, group_case(group, question->strategy), other,
                                           question->run->tolerance);
    return (Gap){found, (found.ratio.value - 1) * case_value(other, METRIC_MEAN_FRAME)};
}

static const char *show_gap(const Question *question, const Group *group, Gap gap) {
    return text_format("%s (%s, %s a frame)", question_place(question, group),
                       show_ratio(gap.paired.ratio.value), show_time(fabs(gap.extra_ns)));
}

TextList rule_versus(const Question *question) {
    static const struct {
        Verdict verdict;
        const char *words;
    } CLAUSES[] = {{VERDICT_FASTER, "is faster"},
                   {VERDICT_SLOWER, "is slower"},
                   {VERDICT_SAME, "makes no difference"},
                   {VERDICT_UNCLEAR, "makes no clear difference"}};
    Groups groups = question_groups(question);
    TextList clauses = {0};
    for (size_t i = 0; i < COUNT_OF(CLAUSES); ++i) {
        Verdict verdict = CLAUSES[i].verdict;
        TextList places = {0};
        FOR_EACH (group, groups) {
            Gap gap = gap_in(question, group, question->other);
            if (gap.paired.verdict == verdict) {
                LIST_PUSH(places, verdict == VERDICT_FASTER || verdict == VERDICT_SLOWER
                                      ? show_gap(question, group, gap)
                                      : question_place(question, group));
            }
        }
        if (places.count > 0) {
            LIST_PUSH(clauses, text_format("%s %s", CLAUSES[i].words, text_join_and(places)));
        }
    }
    if (clauses.count == 0) {
        return clauses;
    }
    return TEXTS(text_format("Against %s, %s %s.", question->other, question->strategy,
                             text_join(clauses, "; it ")));
}

// The first point from which, at every later one too, the verdict holds by this share of the
// budget.
static const Group *holds_from(const Question *question, Groups groups, const char *other,
                               Verdict verdict, double budget_share) {
    const Group *first = NULL;
    FOR_EACH (group, groups) {
        Gap gap = gap_in(question, group, other);
        bool holds = gap.paired.verdict == verdict &&
                     fabs(gap.extra_ns) >= budget_share * group_budget_ns(group);
        first = !holds ? NULL : first ? first : group;
    }
    return first;
}

// "costs 1% of the frame budget starting at ..." or "does not cost ... even at ...".
static const char *budget_threshold(const Question *question, Groups groups, const char *other,
                                    Verdict verdict) {
    const Group *first = holds_from(question, groups, other, verdict, WORTHWHILE_BUDGET_SHARE);
    const Group *shown = first ? first : LIST_LAST(groups);
    return text_format("%s%s%s %s of the frame budget %s %s", first ? "" : "does not clearly ",
                       verdict == VERDICT_SLOWER ? "cost" : "save", first ? "s" : "",
                       show_percent(WORTHWHILE_BUDGET_SHARE), first ? "starting" : "even",
                       show_gap(question, shown, gap_in(question, shown, other)));
}

TextList rule_hurts(const Question *question) {
    Groups groups = question_groups(question);
    const char *other = question->other;
    const Group *first = holds_from(question, groups, other, VERDICT_SLOWER, 0);
    if (!first) {
        return rule_versus(question);
    }
    return TEXTS(text_format("Against %s, %s is slower starting %s. That %s.", other,
                             question->strategy,
                             show_gap(question, first, gap_in(question, first, other)),
                             budget_threshold(question, groups, other, VERDICT_SLOWER)));
}

TextList rule_worth(const Question *question) {
    Groups groups = question_groups(question);
    if (groups.count == 0) {
        return (TextList){0};
    }
    return TEXTS(text_format("Pooling with %s %s.", question->strategy,
                             budget_threshold(question, groups, BASELINE, VERDICT_FASTER)));
}
