#include "report/content/run/scope.h"

#include "base/names.h"

static bool serves(const CaseContext *context, const Study *study, const StudyPart *part) {
    return text_equal(context->study, study ? study->name : NULL) &&
           text_equal(context->part, part ? part->name : NULL);
}

static GroupList all_groups(const Run *run, bool micro) {
    GroupList all = LIST_MAP(GroupList, group, run->groups, group);
    return LIST_FILTER(group, all, group_is_micro(*group) == micro);
}

GroupList groups_of_part(const Run *run, const Study *study, const StudyPart *part) {
    return LIST_FILTER(group, all_groups(run, false), serves(&(*group)->context, study, part));
}

GroupList cells_of_part(const Run *run, const Study *study, const StudyPart *part) {
    return LIST_FILTER(group, all_groups(run, true), serves(&(*group)->context, study, part));
}

GroupList plain_groups(const Run *run) {
    return LIST_FILTER(group, groups_of_part(run, NULL, NULL), !(*group)->context.point);
}

static const char *sweep_name(const Group *group) {
    TextList keys = LIST_MAP(TextList, param, group->context.swept, param->key);
    return text_format("%s %s", group->scenario, text_join(keys, " "));
}

GroupLists swept_groups(const Run *run) {
    GroupList groups = LIST_FILTER(group, groups_of_part(run, NULL, NULL), (*group)->context.point);
    return groups_split(groups, LIST_MAP(TextList, group, groups, sweep_name(*group)));
}

GroupList only_group(const Group *group) {
    GroupList groups = {0};
    LIST_PUSH(groups, group);
    return groups;
}

const char *group_link(const Group *group) {
    return text_format("%s %g %s", group_label(group), group->fps, params_show(group->params));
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
    return groups_split(groups, LIST_MAP(TextList, group, groups, (*group)->scenario));
}

GroupLists groups_by_runtime(GroupList groups) {
    return groups_split(groups, LIST_MAP(TextList, group, groups, (*group)->runtime));
}

MetricId tail_metric(const Group *group) {
    return group->runtime ? METRIC_RAW_MAX : METRIC_WORST_FRAME;
}

CaseList cases_by_time(const Group *group) {
    return cases_ranked(group, &METRICS[METRIC_RATIO]);
}

TextList strategies_featured(const Run *run, TextList ranked, size_t most) {
    TextList wanted = LIST_FILTER(
        name, ranked, is_baseline(*name) || is_own_pool(run, *name) || name == LIST_LAST(ranked));
    FOR_EACH (name, ranked) {
        text_list_add_once(&wanted, *name);
    }
    return LIST_FILTER(name, ranked, text_list_index(wanted, *name) < most);
}

bool is_own_pool(const Run *run, const char *strategy) {
    const StrategyNote *note = run_strategy(run, strategy);
    return note && note->option;
}

bool is_allocator(const Run *run, const char *strategy) {
    const StrategyNote *note = run_strategy(run, strategy);
    return note && text_equal(note->form, "allocator");
}
