// What `compare` says besides the figures: what else differs between two records, and how to
// measure a regressed case again.
#ifndef REPORT_CONTENT_GATE_DIFFERENCES_H
#define REPORT_CONTENT_GATE_DIFFERENCES_H

#include "analysis/compare.h"

// Adds the notes, and the command of each regression.
void comparison_explain(Comparison *comparison, const Record *old, const Record *new);

// "frames=600 to frames=300", from the `setting` of two groups.
const char *setting_difference(const char *old_setting, const char *new_setting);

// Said wherever another tool's stored times are judged.
extern const char WEAK_EVIDENCE[];

#endif
