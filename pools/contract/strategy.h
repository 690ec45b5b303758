// The contract. A strategy's header includes this one, then defines `struct Strategy` and the
// functions below. One source file uses one strategy; one thread uses one Strategy at a time.
#ifndef POOLS_CONTRACT_STRATEGY_H
#define POOLS_CONTRACT_STRATEGY_H

#include "object.h"

typedef struct Strategy Strategy;

// `kinds` outlives the strategy; `settings` may be null. False when out of memory.
static inline bool strategy_init(Strategy *strategy, const ObjectKind *kinds, size_t kind_count,
                                 const StrategySettings *settings);
// Makes `count` objects of a kind ready, so that acquiring them allocates nothing.
static inline bool strategy_prewarm(Strategy *strategy, const ObjectKind *kind, size_t count);
// A fully reset object whose address is stable until release. Null when out of memory.
static inline GameObject *strategy_acquire(Strategy *strategy, const ObjectKind *kind);
// Never fails.
static inline void strategy_release(Strategy *strategy, const ObjectKind *kind, GameObject *object);
static inline void strategy_end_frame(Strategy *strategy);
// Gives idle memory back, as far as the design can.
static inline void strategy_trim(Strategy *strategy);
// Every object has been released.
static inline void strategy_destroy(Strategy *strategy);

// How many built objects of a kind are waiting; unknown where only raw memory is kept.
#define STRATEGY_IDLE_UNKNOWN SIZE_MAX
static inline size_t strategy_idle_count(const Strategy *strategy, const ObjectKind *kind);

#endif
