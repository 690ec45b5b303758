#include "model/run.h"

#include <math.h>

#include "base/units.h"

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

bool is_baseline(const char *strategy) {
    return text_equal(strategy, BASELINE);
}

bool case_contends(const Case *item) {
    return !item->failure && !item->reference && !is_baseline(item->strategy);
}

bool group_stands_alone(const Group *group) {
    return !group->context.study && !group->context.point;
}

Group group_warmed(const Group *group) {
    Group warmed = *group;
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

const StrategyNote *run_strategy(const Run *run, const char *name) {
    FOR_EACH (note, run->strategies) {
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

double group_budget_ns(const Group *group) {
    return 1e9 / group->fps;
}
