// The few lines that declare the advised pool for one kind, pre-warmed to its peak.
#ifndef REPORT_CONTENT_RUN_DECLARATION_H
#define REPORT_CONTENT_RUN_DECLARATION_H

#include "model/run.h"

// Null if the kind is not to be pooled, or its lines are not known. Those before the first blank
// one are needed once for all kinds. In C they are a whole source file.
const char *lines_to_paste(const Run *run, const Group *group, const KindUse *kind);
// As a Markdown fence names it.
const char *lines_language(const Run *run, const Group *group);
// Stated costs are an engine's, so a game that has them is in C only if its user says so.
bool language_is_unknown(const Group *group);

#endif
