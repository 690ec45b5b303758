// Include this after a pool's header to have a Strategy, whichever contract the header follows.
#ifndef POOLS_CONTRACT_STRATEGY_H
#include "block_adapter.h"
#endif
