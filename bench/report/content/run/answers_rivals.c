#include "analysis/advice.h"
#include "analysis/significance.h"
#include "report/content/run/answers.h"
#include "report/content/run/games.h"
#include "report/content/run/words.h"

// The rule's strategy against one other, at one point or over several micro tests.
typedef struct {
    const Group *group; // null over several
    const char *rival;  // null for the best one of each test
    PairedComparison found;
    double saved_ns; // in a frame
} Matchup;
typedef LIST_OF(Matchup) Matchups;

static Matchups at_each_point(const Question *question) {
    const Rule *rule = &question->rule;
    Matchups matchups = {0};
    FOR_EACH (group, question->groups) {
        const Case *rival = rule->other ? group_case(*group, rule->other)
                                        : rival_in(question->run, *group, rule->strategy);
        if (rival) {
            PairedComparison found = compare_cases(*group, group_case(*group, rule->strategy),
                                                   rival, question->run->tolerance);
            LIST_PUSH(matchups, (Matchup){.group = *group,
                                          .rival = rival->strategy,
                                          .found = found,
                                          .saved_ns = (1 - found.ratio.value) *
                                                      case_value(rival, METRIC_MEAN_FRAME)});
        }
    }
    return matchups;
}

static const char *all_tests(const Question *question) {
    const char *tests = show_counted((double)question->groups.count, "test");
    TextList filters = question->rule.filters;
    return filters.count > 0 ? text_format("%s with %s", tests, text_join_and(filters)) : tests;
}

static void add_row(Table *table, const Question *question, const Matchup *matchup) {
    table->title = "One strategy against another";
    table->headers = TEXTS("where", "strategy", "against", "time", "verdict", "saves a frame");
    const char *where = matchup->group ? point_name(question, matchup->group) : all_tests(question);
    table_row(table, question->rule.strategy);
    table_text(table, phrase_of(TEXTS(question->game, where)));
    table_text(table, question->rule.strategy);
    table_text(table, matchup->rival ? matchup->rival : "the best in each");
    table_interval(table, UNIT_RATIO, matchup->found.ratio);
    table_verdict(table, NULL, matchup->found.verdict);
    table_figure(table, UNIT_NANOSECONDS, matchup->saved_ns);
}

static const char *tell(const Question *question, const char *place, const Matchup *matchup) {
    const char *rival = question->rule.other || is_baseline(matchup->rival)
                            ? rival_name(matchup->rival)
                            : text_format("its nearest rival, %s", as_code(matchup->rival));
    return text_format("%s, %s %s %s", place, as_code(question->rule.strategy),
                       tell_comparison(matchup->found), rival);
}

static Matchup over_tests(const Question *question, const char *rival) {
    return (Matchup){
        .rival = rival,
        .found = compare_over(question->run, question->groups, question->rule.strategy, rival),
        .saved_ns = NAN};
}

static const char *answer_over_tests(const Question *question, Table *table) {
    const Run *run = question->run;
    const Rule *rule = &question->rule;
    Matchup nearest = over_tests(
        question, rule->other ? rule->other : rival_over(run, question->groups, rule->strategy));
    if (!nearest.rival) {
        return NULL;
    }
    add_row(table, question, &nearest);
    Matchup best = over_tests(question, NULL);
    if (!rule->other && best.found.ratio.value != nearest.found.ratio.value) {
        add_row(table, question, &best);
    }
    const char *place =
        text_format("on %s, over %s", run->machine.cpu ? run->machine.cpu : "this machine",
                    all_tests(question));
    return text_format("%s: %s.", tell(question, place, &nearest),
                       show_brief(UNIT_RATIO, nearest.found.ratio));
}

// Games and runtimes have no order, so there is no point from which anything holds.
static const char *tell_each_place(const Question *question, Matchups matchups) {
    TextList places = {0};
    FOR_EACH (each, matchups) {
        const char *amount = show_time(fabs(each->saved_ns));
        bool loses = each->saved_ns < 0;
        if (each == matchups.items || loses != (each[-1].saved_ns < 0)) {
            amount = text_format("%s %s a frame", loses ? "loses" : "saves", amount);
        }
        const char *doubt = verdict_is_clear(each->found.verdict) ? "" : " (which may be noise)";
        LIST_PUSH(places,
                  text_format("%s %s%s", amount, point_place(question, each->group), doubt));
    }
    return text_format("against %s, %s %s.", rival_name(matchups.items->rival),
                       as_code(question->rule.strategy), text_join_and(places));
}

// The first point from which, at every later one too, the verdict holds by enough of a frame.
static const char *tell_threshold(const Question *question, Matchups matchups) {
    Verdict verdict = question->rule.kind == RULE_WORTH ? VERDICT_FASTER : VERDICT_SLOWER;
    const Matchup *first = NULL;
    FOR_EACH (each, matchups) {
        if (each->found.verdict != verdict ||
            fabs(each->saved_ns) < WORTHWHILE_BUDGET_SHARE * group_budget_ns(each->group)) {
            first = NULL;
        } else if (!first) {
            first = each;
        }
    }
    const Rule *rule = &question->rule;
    const char *subject = as_code(rule->strategy);
    if (rule->kind == RULE_HURTS) {
        subject = text_format("against %s, %s", rival_name(rule->other), subject);
    }
    const char *verb = verdict == VERDICT_FASTER ? "save" : "lose";
    const char *share = show_percent(WORTHWHILE_BUDGET_SHARE);
    if (!first) {
        return text_format("%s does not clearly %s %s of a frame, even %s.", subject, verb, share,
                           point_place(question, *LIST_LAST(question->groups)));
    }
    return text_format("%s %ss over %s of a frame from %s up (%s there).", subject, verb, share,
                       point_name(question, first->group), show_time(fabs(first->saved_ns)));
}

// The clear difference that is largest, and how the other points went.
static const char *tell_largest(const Question *question, Matchups matchups) {
    Matchups clear = LIST_FILTER(each, matchups, verdict_is_clear(each->found.verdict));
    Matchups ranked =
        LIST_SORTED(each, clear.count > 0 ? clear : matchups, -fabs(log(each->found.ratio.value)));
    const char *largest = tell(question, point_place(question, ranked.items->group), ranked.items);
    size_t faster = LIST_FILTER(each, clear, each->found.verdict == VERDICT_FASTER).count;
    if (matchups.count == 1) {
        return text_format("%s.", largest);
    }
    if (clear.count == 0) {
        return text_format("%s, and no other case shows a clear difference.", largest);
    }
    size_t slower = clear.count - faster;
    TextList tally = TEXTS(faster > 0 ? text_format("faster in %zu", faster) : NULL,
                           slower > 0 ? text_format("slower in %zu", slower) : NULL);
    return text_format("%s; it is %s of %zu cases.", largest, text_join_and(without_nulls(tally)),
                       matchups.count);
}

const char *answer_rivals(const Question *question, Table tables[ANSWER_TABLES]) {
    RuleKind kind = question->rule.kind;
    if (group_is_micro(*question->groups.items) && kind != RULE_LOSSES) {
        return answer_over_tests(question, &tables[ANSWER_RIVALS]);
    }
    Matchups matchups = at_each_point(question);
    if (matchups.count == 0) {
        return NULL;
    }
    // A loss that is not clear is listed too.
    FOR_EACH (each, matchups) {
        if (kind != RULE_LOSSES || each->found.ratio.value > 1) {
            add_row(&tables[ANSWER_RIVALS], question, each);
        }
    }
    if (kind == RULE_WORTH || kind == RULE_HURTS) {
        bool has_points = matchups.items->group->context.point;
        return (has_points ? tell_threshold : tell_each_place)(question, matchups);
    }
    if (kind == RULE_LOSSES) {
        return text_format("a rival is clearly ahead of %s in %zu of %s.",
                           as_code(question->rule.strategy),
                           LIST_FILTER(each, matchups, each->found.verdict == VERDICT_SLOWER).count,
                           show_counted((double)matchups.count, "case"));
    }
    return tell_largest(question, matchups);
}
