// The parts of a run that a report treats apart, and the order of the cases within one.
#ifndef REPORT_CONTENT_RUN_SCOPE_H
#define REPORT_CONTENT_RUN_SCOPE_H

#include "model/run.h"

typedef LIST_OF(GroupList) GroupLists;

// The games in no study and no sweep.
GroupList plain_groups(const Run *run);
// Those in a sweep outside any study, a list for each scenario.
GroupLists swept_groups(const Run *run);
// Its games, and its micro tests. With a null study and part, those outside any study.
GroupList groups_of_part(const Run *run, const Study *study, const StudyPart *part);
GroupList cells_of_part(const Run *run, const Study *study, const StudyPart *part);
GroupList only_group(const Group *group);
// The key by which a table's row links to the group's section.
const char *group_link(const Group *group);

// A list for each distinct key, in the order in which they first appear. There is a key for each
// group.
GroupLists groups_split(GroupList groups, TextList keys);
GroupLists groups_by_scenario(GroupList groups);
GroupLists groups_by_runtime(GroupList groups);

// Under a collector a pause moves between frames, and only a round's own longest frame shows it.
MetricId tail_metric(const Group *group);
// The fastest first.
CaseList cases_by_time(const Group *group);
// At most `most` of `ranked`, in its order. The baseline, a user's own and the last are kept first.
TextList strategies_featured(const Run *run, TextList ranked, size_t most);
// A pool in C that the user brought.
bool is_own_pool(const Run *run, const char *strategy);
// A malloc to link. What was asked of it says nothing about what it holds.
bool is_allocator(const Run *run, const char *strategy);

#endif
