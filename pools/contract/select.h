// Include this after a pool's header to have a Strategy, whichever contract the header follows.
#ifndef POOLS_CONTRACT_STRATEGY_H
#ifdef TYPED_POOL_LAYOUTS
#include "typed_adapter.hpp"
#endif
#include "block_adapter.h"
#endif
