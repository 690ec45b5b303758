// What differs between two runs apart from their figures, in sentences: the machine, the build,
// the parameters, and the cases that came, went or were renamed.
#ifndef REPORT_CONTENT_GATE_DIFFERENCES_H
#define REPORT_CONTENT_GATE_DIFFERENCES_H

#include "analysis/compare.h"

void comparison_explain(Comparison *comparison, const Run *old_run, const Run *new_run);

// "frames=600 to frames=300", from two of Bench's `setting`.
const char *setting_difference(const char *old_setting, const char *new_setting);

#endif
