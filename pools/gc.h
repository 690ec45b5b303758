// gc: no pool; allocates from the Boehm collector and never frees (Boehm GC in C)
// settings: gc_heap gc_mode
// package: libgc-dev
// probe: gc/gc.h
// link: -lgc -pthread
//
// A release runs the destruct hook and leaves the memory to the collector. contract/collector.h
// says where pointers must be kept. It does not predict any engine's figures.
//
//     StrategySettings settings = {.gc_heap_bytes = 64 << 20, .gc_incremental = true};
//     strategy_init(&pool, kinds, kind_count, &settings);
#ifndef POOLS_GC_H
#define POOLS_GC_H

#include "contract/collector.h"

#include "contract/unpooled.h"

#endif
