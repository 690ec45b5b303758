// gc-pooled: the queue, on the Boehm collector (Boehm GC in C)
// settings: gc_heap gc_mode
// package: libgc-dev
// probe: gc/gc.h
// link: -lgc -pthread
//
// Once it is warm nothing is allocated, so nothing starts a collection. It is set up as gc.h is.
#ifndef POOLS_GC_POOLED_H
#define POOLS_GC_POOLED_H

#include "contract/collector.h"

#include "contract/fifo.h"

POOL_FIFO_OF_KIND(KindPool, kind_pool)

#include "contract/per_kind.h"

#endif
