#include "model/run.h"

#include <string.h>

#include "base/units.h"
#include "model/selection.h"

const char *const VERDICT_NAMES[] = {"same", "faster", "slower", "unclear", "failed"};

const char *params_text(Params params, const char *key) {
    const Param *found = LIST_FIND(param, params, text_equal(param->key, key));
    return found ? found->text : NULL;
}

double params_number(Params params, const char *key) {
    const char *text = params_text(params, key);
    double number = NAN;
    return text && text_to_number(text, &number) ? number : NAN;
}

void params_set(Params *params, const char *key, const char *text) {
    Param *found = LIST_FIND(param, *params, text_equal(param->key, key));
    if (found) {
        found->text = text;
    } else {
        LIST_PUSH(*params, (Param){.key = key, .text = text});
    }
}

Params params_merged(Params below, Params above) {
    Params merged = LIST_COPY(below);
    FOR_EACH (param, above) {
        params_set(&merged, param->key, param->text);
    }
    return merged;
}

Params params_without(Params params, const char *key) {
    return LIST_FILTER(param, params, !text_equal(param->key, key));
}

TextList params_pairs(Params params) {
    return LIST_MAP(TextList, param, params, text_format("%s=%s", param->key, param->text));
}

const char *params_show(Params params) {
    return text_join(params_pairs(params), " ");
}

Case case_new(const char *strategy) {
    Case item = {.strategy = strategy};
    FOR_EACH_METRIC (metric) {
        item.metrics[metric->id] = exactly(NAN);
    }
    return item;
}

Frame frame_new(void) {
    return (Frame){.time_ns = NAN,
                   .allocations = NAN,
                   .frees = NAN,
                   .allocated_bytes = NAN,
                   .held_bytes = NAN,
                   .live = NAN,
                   .idle = NAN,
                   .raw_ns = NAN,
                   .objects = NAN};
}

void case_record(Case *item, MetricId id, double value) {
    if (isnan(value)) {
        return;
    }
    if (metric_is_sampled(&METRICS[id])) {
        LIST_PUSH(item->samples[id], value);
    } else {
        item->metrics[id] = exactly(value);
    }
}

Interval case_interval(const Case *item, MetricId id) {
    return item->failure ? exactly(NAN) : item->metrics[id];
}

double case_value(const Case *item, MetricId id) {
    return case_interval(item, id).value;
}

CaseList cases_ranked(const Group *group, const Metric *metric) {
    CaseList cases = LIST_MAP(CaseList, item, group->cases, item);
    double sign = metric->higher_is_better ? -1 : 1;
    return LIST_SORTED(item, cases, sign * case_value(*item, metric->id));
}

bool is_baseline(const char *strategy) {
    return text_equal(strategy, BASELINE);
}

bool case_contends(const Case *item) {
    return !item->failure && !item->reference && !is_baseline(item->strategy);
}

bool run_has_advice(const Run *run) {
    return LIST_FIND(group, run->groups, group->advice.given) != NULL;
}

bool group_is_micro(const Group *group) {
    return text_equal(group->scenario, MICRO_SCENARIO);
}

bool group_stands_alone(const Group *group) {
    return !group_is_micro(group) && !group->context.study && !group->context.point;
}

Group group_warmed(const Group *group) {
    Group warmed = *group;
    warmed.prewarmed = true;
    warmed.cases = group->warmed;
    warmed.control_ns = group->warmed_control_ns;
    return warmed;
}

const Case *group_case(const Group *group, const char *strategy) {
    return LIST_FIND(item, group->cases, text_equal(item->strategy, strategy));
}

static const StrategyNote *find_strategy(const Run *run, const char *runtime, const char *name) {
    return LIST_FIND(note, run->strategies,
                     text_equal(note->name, name) && text_equal(note->runtime, runtime));
}

const StrategyNote *run_strategy(const Run *run, const char *name) {
    return find_strategy(run, NULL, name);
}

const StrategyNote *group_strategy(const Run *run, const Group *group, const char *name) {
    return find_strategy(run, group->runtime, name);
}

const RuntimeNote *run_runtime(const Run *run, const char *name) {
    return LIST_FIND(note, run->runtimes, text_equal(note->name, name));
}

size_t misuse_count(const Run *run, bool checked, const char *outcome) {
    size_t count = 0;
    FOR_EACH (misuse, run->misuse) {
        count += misuse->checked == checked && (!outcome || text_equal(misuse->outcome, outcome));
    }
    return count;
}

const char *group_label(const Group *group) {
    const char *point = group_is_micro(group) ? micro_label(group) : group->context.point;
    return point ? text_format("%s, %s", group->scenario, point) : group->scenario;
}

const char *micro_label(const Group *group) {
    return text_format("%s, %s live, %s B", params_text(group->params, "pattern"),
                       show_count(params_number(group->params, "live")),
                       show_count(params_number(group->params, "size")));
}

double micro_live_bytes(Params params) {
    return params_number(params, "live") * params_number(params, "size");
}

const char *group_game(const Group *group) {
    return text_copy(group->scenario, strcspn(group->scenario, "@"));
}

double group_frames(const Group *group) {
    return params_number(group->params, "frames");
}

double group_budget_ns(const Group *group) {
    return 1e9 / group->fps;
}
