// The few lines of C that declare a pool for one kind, pre-warmed to its peak.
#ifndef REPORT_CONTENT_RUN_DECLARATION_H
#define REPORT_CONTENT_RUN_DECLARATION_H

#include "model/run.h"

// A whole source file, given pools/ and the user's own header on the include path. Those for the
// kinds of one group can be pasted together.
const char *pool_declaration(const StrategyNote *pool, const Group *group, const KindUse *kind);

#endif
