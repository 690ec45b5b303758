// What a reader must know before trusting a run's figures.
#ifndef REPORT_CONTENT_RUN_CAUTIONS_H
#define REPORT_CONTENT_RUN_CAUTIONS_H

#include "report/document/document.h"

// What failed or is missing, and whether the run is rough: these stand above everything else.
TextList warnings_of(const Run *run);
// What was assumed, waived or absent, and where the figures hide something.
TextList cautions_of(const Run *run);
// At most one sentence for each strategy whose cost grows with the size of its pool.
TextList growing_costs(const Run *run);

// method.c: the report's end, with the method, its limits, the strategies and the machine.
void add_method(Document *document, const Run *run);

#endif
