#include "report/content/run/scope.h"

#include "base/names.h"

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

GroupList plain_groups(const Run *run) {
    GroupList groups = {0};
    FOR_EACH (group, run->groups) {
        if (group_stands_alone(group)) {
            LIST_PUSH(groups, group);
        }
    }
    return groups;
}

GroupLists swept_groups(const Run *run) {
    GroupList groups = {0};
    TextList keys = {0};
    FOR_EACH (group, run->groups) {
        if (!group->context.study && group->context.point) {
            const char *key = group->scenario;
            FOR_EACH (param, group->context.swept) {
                key = text_format("%s %s", key, param->key);
            }
            LIST_PUSH(groups, group);
            LIST_PUSH(keys, key);
        }
    }
    return groups_split(groups, keys);
}

GroupList only_group(const Group *group) {
    GroupList groups = {0};
    LIST_PUSH(groups, group);
    return groups;
}

GroupLists groups_split(GroupList groups, TextList keys) {
    NameIndex index = {0};
    GroupLists lists = {0};
    for (size_t i = 0; i < groups.count && i < keys.count; ++i) {
        size_t place = name_number(&index, keys.items[i] ? keys.items[i] : "");
        while (place >= lists.count) {
            LIST_PUSH(lists, (GroupList){0});
        }
        LIST_PUSH(lists.items[place], groups.items[i]);
    }
    return lists;
}

GroupLists groups_by_scenario(GroupList groups) {
    TextList keys = {0};
    FOR_EACH (group, groups) {
        LIST_PUSH(keys, (*group)->scenario);
    }
    return groups_split(groups, keys);
}

GroupLists groups_by_runtime(GroupList groups) {
    TextList keys = {0};
    FOR_EACH (group, groups) {
        LIST_PUSH(keys, (*group)->runtime);
    }
    return groups_split(groups, keys);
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

bool is_allocator(const Run *run, const char *strategy) {
    const StrategyNote *note = run_strategy(run, strategy);
    return note && text_equal(note->form, "allocator");
}
