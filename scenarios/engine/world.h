// A scenario's door to the strategy under test, whose header the build includes ahead of this one.
#ifndef SCENARIOS_ENGINE_WORLD_H
#define SCENARIOS_ENGINE_WORLD_H

#include "../../pools/contract/select.h"
#include "random.h"
#include "scenario.h"

#define WORLD_FAST_PATH static inline __attribute__((always_inline))

typedef struct GameWorld {
    Strategy strategy;
    const ObjectKind *kinds;
    size_t kind_count;
    ObjectCounts *object_counts;
} GameWorld;

// A game's own zeroed memory. It comes from where objects do, so that a collector can see through
// it to them. Free it with POOL_FREE.
static inline void *game_allocate(size_t count, size_t size) {
    size_t bytes = count * size + 1;
    void *block = POOL_ALLOCATE(bytes, 64);
    if (!block) {
        scenario_fail("out of memory");
    }
    // The barrier keeps this from becoming a calloc, whose pages would first be touched in play.
    __asm__ volatile("" : "+r"(block));
    return memset(block, 0, bytes);
}
#define GAME_ARRAY(Type, count) ((Type *)game_allocate(count, sizeof(Type)))

static inline void world_trim(GameWorld *world) {
    strategy_trim(&world->strategy);
}

// Sets the strategy up and pre-warms it. Only the main thread's world counts its objects.
static inline void world_open(GameWorld *world, const GameSetup *setup, const ObjectKind *kinds,
                              size_t kind_count, ObjectCounts *object_counts) {
    world->kinds = kinds;
    world->kind_count = kind_count;
    world->object_counts = object_counts;
    if (object_counts) {
        object_counts->kinds = kinds;
        object_counts->kind_count = kind_count;
        if (setup->trimmer) {
            setup->trimmer->world = world;
            setup->trimmer->trim = world_trim;
        }
    }
    if (!strategy_init(&world->strategy, kinds, kind_count, &setup->settings)) {
        scenario_fail("the pool could not be set up");
    }
    for (size_t i = 0; i < kind_count; ++i) {
        size_t count = game_prewarm(setup, kinds[i].name);
        if (count > 0 && !strategy_prewarm(&world->strategy, &kinds[i], count)) {
            scenario_fail("the pool is full, or out of memory, while pre-warming %s",
                          kinds[i].name);
        }
    }
}

static inline void world_observe(const GameWorld *world, const ObjectKind *kind,
                                 const GameObject *object, bool spawned) {
    if (world->object_counts->observer) {
        world->object_counts->observer(kind->id, object, spawned);
    }
}

POOL_SLOW_PATH __attribute__((noreturn)) void world_fail_to_spawn(const GameWorld *world,
                                                                  const ObjectKind *kind) {
    if (world->object_counts) {
        scenario_fail("the pool is full, or out of memory, with %llu objects live",
                      (unsigned long long)world->object_counts->all.live);
    }
    scenario_fail("the pool is full, or out of memory, for %s", kind->name);
}

WORLD_FAST_PATH GameObject *world_spawn(GameWorld *world, const ObjectKind *kind) {
    GameObject *object = strategy_acquire(&world->strategy, kind);
    if (POOL_UNLIKELY(!object)) {
        world_fail_to_spawn(world, kind);
    }
    // Makes the pointer escape, or the compiler may delete a malloc and free pair.
    __asm__ volatile("" : "+r"(object));
    if (POOL_UNLIKELY(world->object_counts)) {
        counts_acquired(world->object_counts, kind->id);
        world_observe(world, kind, object, true);
    }
    return object;
}

WORLD_FAST_PATH void world_despawn(GameWorld *world, const ObjectKind *kind, GameObject *object) {
    if (POOL_UNLIKELY(world->object_counts)) {
        counts_released(world->object_counts, kind->id);
        world_observe(world, kind, object, false);
    }
    strategy_release(&world->strategy, kind, object);
}

static inline void world_end_frame(GameWorld *world) {
    strategy_end_frame(&world->strategy);
    if (POOL_UNLIKELY(world->object_counts)) {
        size_t total = 0;
        for (size_t i = 0; i < world->kind_count && total != STRATEGY_IDLE_UNKNOWN; ++i) {
            size_t idle = strategy_idle_count(&world->strategy, &world->kinds[i]);
            total = idle == STRATEGY_IDLE_UNKNOWN ? idle : total + idle;
        }
        world->object_counts->idle = total;
    }
}

// Every object has been despawned.
static inline void world_close(GameWorld *world) {
    strategy_end_frame(&world->strategy);
    strategy_destroy(&world->strategy);
}

#endif
