// The few lines that declare a pool for one kind as it was measured, pre-warmed to its peak.
#ifndef REPORT_CONTENT_RUN_DECLARATION_H
#define REPORT_CONTENT_RUN_DECLARATION_H

#include "model/run.h"

// In C, a whole source file, given pools/ and the user's own header on the include path. Those for
// the kinds of one group can be pasted together. Null for a language that is not known.
const char *pool_declaration(const StrategyNote *pool, const Group *group, const KindUse *kind);
// As a Markdown fence names it.
const char *declaration_language(const Group *group, const char *code);

#endif
