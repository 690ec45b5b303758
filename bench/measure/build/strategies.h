// The strategies. A built-in one is a header under pools/ or pools/rivals/ whose opening comment
// is its card: "// NAME: summary" for NAME.h or NAME.hpp, then any of these lines:
//
//   // default: yes             part of a default run
//   // form: block-pool         or allocator, moving or reference; a full strategy if left out
//   // only: bullet-hell, micro the scenarios that it plays
//   // thread-safe: yes         any thread may acquire and release
//   // settings: batch          the strategy parameters that it reads
//   // package: libgc-dev       what to install when it is absent
//   // probe: gc/gc.h           it is absent unless the compiler finds one of these headers
//   // link: -lgc               for the linker
//   // preload: liba.so liba.so.2  an allocator: `none`, with the first that loads in place of
//   malloc
#ifndef MEASURE_BUILD_STRATEGIES_H
#define MEASURE_BUILD_STRATEGIES_H

#include "model/run.h"

// What a game asks of one instance of a block pool.
typedef struct {
    const char *scenario;
    uint32_t size, align;
    double live; // at most
} BlockUse;
typedef LIST_OF(BlockUse) BlockUses;

typedef struct {
    StrategyNote note;
    const char *path;    // the header to compile
    const char *pools;   // the pools/ folder whose contract it is compiled with
    const char *preload; // the allocator's library; or null
    const char *only;
    TextList settings, compile_flags, link_flags;
    bool is_default, is_users, thread_safe;
    const char *package, *probe;
    TextList missing; // names of the contract that a user's header does not have
    BlockUses uses;   // of a user's pool, in the games ahead; a TypedPool is instantiated for these
} StrategyInfo;
typedef LIST_OF(StrategyInfo) StrategyList;

// The baseline first, then by folder and name. `pools` is a pools/ folder.
StrategyList strategies_in(const char *pools);
const StrategyInfo *strategy_find(StrategyList strategies, const char *name);
// Names repeat from one runtime to the next; that of C is null.
const StrategyInfo *strategy_find_in(StrategyList strategies, const char *runtime,
                                     const char *name);
bool strategy_is_installed(const StrategyInfo *strategy);
bool strategy_plays(const StrategyInfo *strategy, const char *scenario);

// From `option` (--pool or --base) and --allocator; a file that can't be used ends the program with
// status 2. The name is the file's stem, made different from those `taken`. The flags may be null.
StrategyInfo strategy_of_pool(const char *option, const char *path, const char *cflags,
                              const char *ldflags, StrategyList taken);
StrategyInfo runtime_strategy_of_pool(const char *option, const char *path, StrategyList taken);
StrategyInfo strategy_of_allocator(const char *path, StrategyList taken);

// The environment for one of its programs, with the allocation counter in front if `counted`.
TextList strategy_environment(const StrategyInfo *strategy, bool counted);

#endif
