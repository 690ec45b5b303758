// pmr-sync: the C++ library's std::pmr::synchronized_pool_resource, for many threads
// form: block-pool
// thread-safe: yes
#ifndef POOLS_RIVALS_PMR_SYNC_HPP
#define POOLS_RIVALS_PMR_SYNC_HPP

#define BLOCK_POOL_THREAD_SAFE
#define PMR_RESOURCE std::pmr::synchronized_pool_resource
#include "pmr.hpp"

#endif
