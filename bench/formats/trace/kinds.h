// Which of a trace's blocks the strategies get, as kinds of object.
#ifndef FORMATS_TRACE_KINDS_H
#define FORMATS_TRACE_KINDS_H

#include "formats/trace/sites.h"
#include "inputs/trace_input.h"

// The action for a component's block, which comes and goes with its body.
#define TRACE_SKIP (TRACE_FREE - 1)

typedef struct {
    TraceKind layout; // whose name is by its size
    const char *name; // by its function, if that is known; else the same
    const BlockGroup *body;
    const char *site; // in words; or null
} ChosenKind;
typedef LIST_OF(ChosenKind) ChosenKinds;

// The busiest first. Sets every group's action.
ChosenKinds kinds_choose(SiteTable *table, SiteList objects, const CallStacks *stacks);

#endif
