#include "report/content/run/scope.h"

#include "report/document/chart.h"

GroupList plain_groups(const Run *run) {
    GroupList groups = {0};
    FOR_EACH (group, run->groups) {
        if (group_stands_alone(group)) {
            LIST_PUSH(groups, group);
        }
    }
    return groups;
}

static bool in_one_sweep(const Group *a, const Group *b) {
    bool same =
        text_equal(a->scenario, b->scenario) && a->context.swept.count == b->context.swept.count;
    FOR_EACH (param, a->context.swept) {
        same = same && params_text(b->context.swept, param->key);
    }
    return same;
}

GroupLists swept_groups(const Run *run) {
    GroupLists sweeps = {0};
    FOR_EACH (group, run->groups) {
        if (group->context.study || !group->context.point) {
            continue;
        }
        size_t place = 0;
        while (place < sweeps.count && !in_one_sweep(sweeps.items[place].items[0], group)) {
            ++place;
        }
        if (place == sweeps.count) {
            LIST_PUSH(sweeps, (GroupList){0});
        }
        LIST_PUSH(sweeps.items[place], group);
    }
    return sweeps;
}

static bool serves(const CaseContext *context, const Study *study, const StudyPart *part) {
    return text_equal(context->study, study ? study->name : NULL) &&
           text_equal(context->part, part ? part->name : NULL);
}

GroupList groups_of_part(const Run *run, const Study *study, const StudyPart *part) {
    GroupList groups = {0};
    FOR_EACH (group, run->groups) {
        if (serves(&group->context, study, part)) {
            LIST_PUSH(groups, group);
        }
    }
    return groups;
}

CellList cells_of_part(const Run *run, const Study *study, const StudyPart *part) {
    CellList cells = {0};
    FOR_EACH (cell, run->micro) {
        if (serves(&cell->context, study, part) && cell->cases.count > 0) {
            LIST_PUSH(cells, cell);
        }
    }
    return cells;
}

GroupList only_group(const Group *group) {
    GroupList groups = {0};
    LIST_PUSH(groups, group);
    return groups;
}

const char *group_name(GroupList groups, const Group *group) {
    bool one_scenario = true;
    Params differing = {0};
    FOR_EACH (other, groups) {
        bool same_scenario = text_equal((*other)->scenario, group->scenario);
        one_scenario = one_scenario && same_scenario;
        if (!same_scenario || !text_equal((*other)->context.point, group->context.point)) {
            continue;
        }
        FOR_EACH (param, group->params) {
            if (!text_equal(params_text((*other)->params, param->key), param->text)) {
                params_set(&differing, param->key, param->text);
            }
        }
        if ((*other)->fps != group->fps) {
            params_set(&differing, "fps", text_format("%g", group->fps));
        }
    }
    const char *name =
        one_scenario && group->context.point ? group->context.point : group_label(group);
    return differing.count > 0 ? text_format("%s, %s", name, params_show(differing)) : name;
}

TextList strategies_of_groups(GroupList groups) {
    TextList names = {0};
    FOR_EACH (group, groups) {
        FOR_EACH (item, (*group)->cases) {
            text_list_add_once(&names, item->strategy);
        }
    }
    return names;
}

TextList scenarios_in(GroupList groups) {
    TextList names = {0};
    FOR_EACH (group, groups) {
        text_list_add_once(&names, (*group)->scenario);
    }
    return names;
}

TextList swept_keys(const Group *group) {
    TextList keys = {0};
    FOR_EACH (param, group->context.swept) {
        LIST_PUSH(keys, param->key);
    }
    return keys;
}

const Case *group_reference(const Group *group) {
    FOR_EACH (item, group->cases) {
        if (item->reference && !item->failure) {
            return item;
        }
    }
    return NULL;
}

CaseList cases_by_time(const Group *group) {
    return cases_ranked(group, &METRICS[METRIC_RATIO]);
}

TextList strategies_featured(const Run *run, TextList ranked, size_t most) {
    TextList wanted = {0};
    FOR_EACH (name, ranked) {
        const StrategyNote *note = run_strategy(run, *name);
        if (is_baseline(*name) || (note && note->option) || name == LIST_LAST(ranked)) {
            LIST_PUSH(wanted, *name);
        }
    }
    FOR_EACH (name, ranked) {
        text_list_add_once(&wanted, *name);
    }
    wanted.count = wanted.count < most ? wanted.count : most;
    TextList featured = {0};
    FOR_EACH (name, ranked) {
        if (text_list_has(wanted, *name)) {
            LIST_PUSH(featured, *name);
        }
    }
    return featured;
}
