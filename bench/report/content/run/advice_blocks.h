// The advice, as a report and a terminal show it.
#ifndef REPORT_CONTENT_RUN_ADVICE_BLOCKS_H
#define REPORT_CONTENT_RUN_ADVICE_BLOCKS_H

#include "report/document/document.h"

// The decisions, the capacities, and the C that declares each recommended pool. Adds nothing to
// the report of a run without advice. A brief one fits a terminal.
void advice_add(Document *document, const Run *run, bool brief);
// The C for the best pool of a group that is better off without one, unless the advice has it.
void advice_add_unadvised_code(Document *document, const Run *run, const Group *group);

#endif
