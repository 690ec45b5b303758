// The parts of a run that a report treats apart, and the order of the cases within one.
#ifndef REPORT_CONTENT_RUN_SCOPE_H
#define REPORT_CONTENT_RUN_SCOPE_H

#include "model/run.h"

typedef LIST_OF(const Group *) GroupList;
typedef LIST_OF(GroupList) GroupLists;
typedef LIST_OF(const MicroCell *) CellList;

// Those in no study and no sweep.
GroupList plain_groups(const Run *run);
// Those in a sweep outside any study, a list for each scenario.
GroupLists swept_groups(const Run *run);
GroupList groups_of_part(const Run *run, const Study *study, const StudyPart *part);
// With a null study and part, the cells outside any study.
CellList cells_of_part(const Run *run, const Study *study, const StudyPart *part);
GroupList only_group(const Group *group);

// What tells a group from the others in the list: its scenario, its point, or a parameter.
const char *group_name(GroupList groups, const Group *group);
TextList strategies_of_groups(GroupList groups);
TextList scenarios_in(GroupList groups);
TextList swept_keys(const Group *group);

// The floor, if it has figures; else null.
const Case *group_reference(const Group *group);

// The fastest first.
CaseList cases_by_time(const Group *group);

// At most `most` of `ranked`, in its order. The baseline, a user's own and the last are kept first.
TextList strategies_featured(const Run *run, TextList ranked, size_t most);

#endif
