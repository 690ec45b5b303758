#include "model/rule.h"

#include <string.h>

#include "model/run.h"

static const char *const USAGE[RULE_COUNT] = {[RULE_VERSUS] = "versus STRATEGY OTHER",
                                              [RULE_HURTS] = "hurts STRATEGY OTHER",
                                              [RULE_WORTH] = "worth STRATEGY",
                                              [RULE_VALUES] = "values METRIC STRATEGY",
                                              [RULE_CHANGE] = "change METRIC STRATEGY",
                                              [RULE_RANK] = "rank METRIC",
                                              [RULE_ADDED] = "added METRIC STRATEGY",
                                              [RULE_REMOVED] = "removed METRIC STRATEGY",
                                              [RULE_SPEEDUP] = "speedup STRATEGY OTHER",
                                              [RULE_NEAREST] = "nearest STRATEGY",
                                              [RULE_LOSSES] = "losses STRATEGY",
                                              [RULE_OVERHEAD] = "overhead STRATEGY",
                                              [RULE_MISUSE] = "misuse"};

const Metric *study_metric(const char *name) {
    static const char *const SHORT_NAMES[METRIC_COUNT] = {[METRIC_MEAN_FRAME] = "frame",
                                                          [METRIC_WORST_FRAME] = "worst_frame",
                                                          [METRIC_RAW_MAX] = "pause",
                                                          [METRIC_LOAD] = "load",
                                                          [METRIC_BACKGROUND] = "background",
                                                          [METRIC_COLD] = "cold",
                                                          [METRIC_PLAY_ALLOCATIONS] =
                                                              "allocations"};
    return LIST_FIND(metric, AS_LIST(METRICS),
                     text_equal(metric->name, name) || text_equal(SHORT_NAMES[metric->id], name));
}

static bool parse_arguments(TextList words, Rule *rule, Error *error) {
    TextList usage = text_split(USAGE[rule->kind], " ");
    if (words.count != usage.count) {
        return FAIL(error, "expected answer = %s [KEY=VALUE...]", USAGE[rule->kind]);
    }
    for (size_t i = 1; i < words.count; ++i) {
        const char *word = words.items[i];
        if (text_equal(usage.items[i], "STRATEGY")) {
            rule->strategy = word;
        } else if (text_equal(usage.items[i], "OTHER")) {
            rule->other = word;
        } else if (!(rule->metric = study_metric(word))) {
            return FAIL(error, "unknown metric '%s'; %s", word, text_suggest(word, metric_names()));
        }
    }
    return true;
}

bool rule_parse(const char *text, Rule *rule, Error *error) {
    TextList all = text_split(text, " \t");
    TextList words = LIST_FILTER(word, all, !strchr(*word, '='));
    TextList names = LIST_MAP(TextList, usage, AS_LIST(USAGE), text_split(*usage, " ").items[0]);
    const char *name = words.count > 0 ? words.items[0] : "";
    *rule = (Rule){.kind = (RuleKind)text_list_index(names, name),
                   .filters = LIST_FILTER(word, all, strchr(*word, '='))};
    if (rule->kind == RULE_COUNT) {
        return FAIL(error, "unknown rule '%s'; %s", name, text_suggest(name, names));
    }
    rule->other = rule->kind == RULE_WORTH ? BASELINE : NULL;
    return parse_arguments(words, rule, error);
}

bool rule_compares_times(const Rule *rule) {
    return !rule->metric && rule->kind != RULE_OVERHEAD && rule->kind != RULE_MISUSE;
}
