// The advice, in sentences and tables. analysis/advice.h makes the decisions.
#ifndef REPORT_CONTENT_RUN_ADVICE_H
#define REPORT_CONTENT_RUN_ADVICE_H

#include "report/content/run/scope.h"
#include "report/document/document.h"

// Whether to pool, with what, what that saves, and from which cost on it pays.
const char *advice_reason(const Group *group);

// Those whose advice is given one by one: all but the points of a sweep longer than this.
enum { LONGEST_SHORT_SWEEP = 3 };
GroupList advised_groups(const Run *run);
// Where pooling pays, then a row for each game and runtime. Nothing for a run without advice.
void add_summary(Document *document, const Run *run);
// A row for each kind.
Table prewarm_table(GroupList groups);
// The lines that declare the best pool for at most `most` kinds, with a sentence before them.
void add_code(Document *document, GroupList groups, const Group *group, size_t most);

#endif
