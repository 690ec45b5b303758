// The end of a run's report: the strategies, the machine, the build, the method and its limits.
#ifndef REPORT_RUN_METHOD_H
#define REPORT_RUN_METHOD_H

#include "report/document.h"

void method_add(Document *document, const Run *run);

#endif
