// template-split: clones from a template; bodies and each component type have pools, shared by all
//
// An object is assembled on each spawn, unless its kind's `pooling` asks for POOLING_TOGETHER or
// POOLING_NONE. Its components may differ from one spawn to the next, so a construct hook must
// not keep their addresses. It is used as template.h is.
#ifndef POOLS_TEMPLATE_SPLIT_H
#define POOLS_TEMPLATE_SPLIT_H

#define TEMPLATE_POOLING POOLING_SPLIT
#include "contract/template_engine.h"

#endif
