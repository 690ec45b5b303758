// The advice, in sentences and tables. analysis/advice.h makes the decisions.
#ifndef REPORT_CONTENT_RUN_ADVICE_H
#define REPORT_CONTENT_RUN_ADVICE_H

#include "report/content/run/scope.h"
#include "report/document/document.h"

// Whether to pool, which kinds, with what, what that saves, and where the answer turns.
const char *advice_reason(const Run *run, const Group *group);

// Those whose advice is given one by one: all but the points of a sweep longer than this.
enum { LONGEST_SHORT_SWEEP = 3 };
GroupList advised_groups(const Run *run);
// Where pooling pays, then a row for each game and runtime. Nothing for a run without advice.
// In a narrow table, kinds are only counted.
void add_summary(Document *document, const Run *run, bool is_narrow);
// A row for each kind, and one for the kinds that the sentences are about.
Table prewarm_table(GroupList groups);
// What was measured with and without the advice's pool, all in one pass.
Table evidence_table(const Group *group);
// The lines to paste for at most `most` of the kinds to pool, with a sentence before them.
void add_code(Document *document, const Run *run, GroupList groups, const Group *group,
              size_t most);

#endif
