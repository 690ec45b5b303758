#include "model/run.h"

#include <string.h>

#include "base/units.h"

const char *const VERDICT_NAMES[] = {"same", "faster", "slower", "unclear", "failed"};

const char *params_text(Params params, const char *key) {
    FOR_EACH (param, params) {
        if (text_equal(param->key, key)) {
            return param->text;
        }
    }
    return NULL;
}

double params_number(Params params, const char *key) {
    const char *text = params_text(params, key);
    double number = NAN;
    return text && text_to_number(text, &number) ? number : NAN;
}

void params_set(Params *params, const char *key, const char *text) {
    FOR_EACH (param, *params) {
        if (text_equal(param->key, key)) {
            param->text = text;
            return;
        }
    }
    LIST_PUSH(*params, (Param){key, text});
}

const char *params_show(Params params) {
    TextList pairs = {0};
    FOR_EACH (param, params) {
        LIST_PUSH(pairs, text_format("%s=%s", param->key, param->text));
    }
    return text_join(pairs, " ");
}

Case case_new(const char *strategy) {
    Case item = {.strategy = strategy};
    FOR_EACH_METRIC (metric) {
        item.metrics[metric->id] = exactly(NAN);
    }
    return item;
}

MicroCase micro_case_new(const char *strategy) {
    return (MicroCase){.strategy = strategy, .peak_bytes = NAN, .held_bytes = NAN};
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
    CaseList ranked = {0};
    Samples keys = {0};
    FOR_EACH (item, group->cases) {
        double value = case_value(item, metric->id);
        double key = metric->higher_is_better ? -value : value;
        LIST_INSERT_SORTED(ranked, keys, item, isnan(key) ? INFINITY : key);
    }
    return ranked;
}

bool is_baseline(const char *strategy) {
    return text_equal(strategy, BASELINE);
}

bool case_contends(const Case *item) {
    return !item->failure && !item->reference && !is_baseline(item->strategy);
}

bool run_has_advice(const Run *run) {
    FOR_EACH (group, run->groups) {
        if (group->advice.given) {
            return true;
        }
    }
    return false;
}

bool group_stands_alone(const Group *group) {
    return !group->context.study && !group->context.point;
}

Group group_warmed(const Group *group) {
    Group warmed = *group;
    warmed.prewarmed = true;
    warmed.cases = group->warmed;
    warmed.control_ns = group->warmed_control_ns;
    return warmed;
}

const Case *group_case(const Group *group, const char *strategy) {
    FOR_EACH (item, group->cases) {
        if (text_equal(item->strategy, strategy)) {
            return item;
        }
    }
    return NULL;
}

const MicroCase *micro_case(const MicroCell *cell, const char *strategy) {
    FOR_EACH (item, cell->cases) {
        if (text_equal(item->strategy, strategy)) {
            return item;
        }
    }
    return NULL;
}

static const StrategyNote *find_strategy(const Run *run, const char *runtime, const char *name) {
    FOR_EACH (note, run->strategies) {
        if (text_equal(note->name, name) && text_equal(note->runtime, runtime)) {
            return note;
        }
    }
    return NULL;
}

const StrategyNote *run_strategy(const Run *run, const char *name) {
    return find_strategy(run, NULL, name);
}

const StrategyNote *group_strategy(const Run *run, const Group *group, const char *name) {
    return find_strategy(run, group->runtime, name);
}

const RuntimeNote *run_runtime(const Run *run, const char *name) {
    FOR_EACH (note, run->runtimes) {
        if (text_equal(note->name, name)) {
            return note;
        }
    }
    return NULL;
}

size_t misuse_count(const Run *run, bool checked, const char *outcome) {
    size_t count = 0;
    FOR_EACH (misuse, run->misuse) {
        count += misuse->checked == checked && (!outcome || text_equal(misuse->outcome, outcome));
    }
    return count;
}

const char *group_label(const Group *group) {
    const char *point = group->context.point;
    return point ? text_format("%s, %s", group->scenario, point) : group->scenario;
}

const char *micro_label(const MicroCell *cell) {
    return text_format("%s, %s live, %s B", cell->pattern, show_count(cell->live),
                       show_count(cell->size));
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
