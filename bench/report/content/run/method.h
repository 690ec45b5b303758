// The end of a run's report: the strategies, the machine, the build, the method and its limits.
#ifndef REPORT_CONTENT_RUN_METHOD_H
#define REPORT_CONTENT_RUN_METHOD_H

#include "report/document/document.h"

void method_add(Document *document, const Run *run);

#endif
