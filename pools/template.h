// template: clones from a template; an object and its components are pooled together, in one block
// default: yes
//
// Each kind has a stack of whole objects, unless its `pooling` asks for POOLING_SPLIT or
// POOLING_NONE.
//
//     GameObject *slime = strategy_acquire(&pool, &slime_kind);
//     Health *health = (Health *)object_component(&slime_kind, slime, 0);
#ifndef POOLS_TEMPLATE_H
#define POOLS_TEMPLATE_H

#define TEMPLATE_POOLING POOLING_TOGETHER
#include "contract/template_engine.h"

#endif
