// The few lines of C that declare a pool for one kind, pre-warmed to its peak.
#ifndef ANALYSIS_DECLARATION_H
#define ANALYSIS_DECLARATION_H

#include "analysis/run.h"

// A whole source file, given pools/ and the user's own header on the include path. Those for the
// kinds of one group can be pasted together.
const char *pool_declaration(const StrategyNote *pool, const Group *group, const KindUse *kind);

#endif
