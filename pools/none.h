// none: no pool; allocate and construct on spawn, destruct and free on despawn
// default: yes
// thread-safe: yes
//
// The baseline: one heap block for the body and one for each component.
#ifndef POOLS_NONE_H
#define POOLS_NONE_H

#include "contract/unpooled.h"

#endif
