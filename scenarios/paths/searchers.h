// Who searches, and with whose scratch: the main thread or the workers, each with its own pool.
// Compiled with the strategy, whose header may redirect pthread_create.
#ifndef SCENARIOS_PATHS_SEARCHERS_H
#define SCENARIOS_PATHS_SEARCHERS_H

#include "../common/bodies.h"
#include "jobs.h"

static inline void *path_allocate(size_t size) {
    return POOL_ALLOCATE(size, 8);
}

static inline void path_release(void *block) {
    if (block) {
        POOL_FREE(block);
    }
}

static const PathMemory PATH_MEMORY = {path_allocate, game_allocate, path_release};

static inline bool scratch_construct(const ObjectKind *kind, GameObject *object) {
    const PathMap *map = (const PathMap *)kind->context;
    return path_scratch_make((PathScratch *)object, map, false, &PATH_MEMORY);
}

static inline void scratch_reset(const ObjectKind *kind, GameObject *object) {
    (void)kind;
    path_scratch_clear((PathScratch *)object);
}

static inline void scratch_destruct(const ObjectKind *kind, GameObject *object) {
    (void)kind;
    path_scratch_free((PathScratch *)object, &PATH_MEMORY);
}

static inline ObjectKind scratch_kind(const GameSetup *setup, const PathMap *map) {
    static const PartField collections = {"collections", 0, sizeof(PathScratch), FIELD_OWNED};
    const PathScratch empty = {.marks = NULL};
    ObjectKind kind = kind_padded(setup, PATH_SCRATCH_KIND,
                                  path_kind_name(setup, PATH_SCRATCH_KIND), &empty, sizeof empty);
    kind.body.fields = &collections;
    kind.body.field_count = 1;
    kind.construct = scratch_construct;
    kind.reset = scratch_reset;
    kind.destruct = scratch_destruct;
    kind.context = map;
    return kind;
}

typedef struct {
    GameWorld world; // its first kind is the scratch
    const PathRules *rules;
    const PathMap *map;
    PathScratch unpooled;
    // For a worker thread.
    PathJobs *jobs;
    uint32_t index;
    pthread_t thread;
} PathSearcher;

static inline bool scratch_is_unpooled(const PathRules *rules) {
    return rules->scratch == SCRATCH_FRESH || rules->scratch == SCRATCH_NODES;
}

static inline PathScratch *searcher_take_scratch(PathSearcher *searcher) {
    if (!scratch_is_unpooled(searcher->rules)) {
        return (PathScratch *)world_spawn(&searcher->world, searcher->world.kinds);
    }
    bool heap_nodes = searcher->rules->scratch == SCRATCH_NODES;
    if (!path_scratch_make(&searcher->unpooled, searcher->map, heap_nodes, &PATH_MEMORY)) {
        scenario_fail("out of memory");
    }
    return &searcher->unpooled;
}

static inline void searcher_return_scratch(PathSearcher *searcher, PathScratch *scratch) {
    if (scratch == &searcher->unpooled) {
        path_scratch_free(scratch, &PATH_MEMORY);
    } else {
        world_despawn(&searcher->world, searcher->world.kinds, (GameObject *)scratch);
    }
}

static inline void searcher_do(PathSearcher *searcher, PathJob *job) {
    PathScratch *scratch = job->scratch ? job->scratch : searcher_take_scratch(searcher);
    job->result = path_search(searcher->map, &job->request, scratch, &PATH_MEMORY);
    for (uint32_t i = 0; i < job->result.steps && i < searcher->rules->waypoint_room; ++i) {
        job->waypoints[i] = scratch->path[job->result.steps - 1 - i];
    }
    if (job->scratch) {
        path_scratch_clear(scratch);
    } else {
        searcher_return_scratch(searcher, scratch);
    }
}

static inline bool searcher_has_pool(const PathSearcher *worker) {
    return worker->rules->scratch == SCRATCH_POOLED;
}

static inline void *searcher_work(void *argument) {
    PathSearcher *worker = (PathSearcher *)argument;
    for (PathJob *job = NULL; (job = jobs_take(worker->jobs, worker->index));) {
        searcher_do(worker, job);
        if (searcher_has_pool(worker)) {
            world_end_frame(&worker->world); // a thread has no frames, so a job stands for one
        }
        jobs_finish(worker->jobs, worker->index);
    }
    return NULL;
}

// Its pool is set up before it starts, so that pre-warming counts as load time.
static inline void searcher_start(PathSearcher *worker, const PathSearcher *lead,
                                  const GameSetup *setup, uint32_t index) {
    worker->rules = lead->rules;
    worker->map = lead->map;
    worker->jobs = lead->jobs;
    worker->index = index;
    if (searcher_has_pool(worker)) {
        world_open(&worker->world, setup, lead->world.kinds, 1, NULL);
    }
    if (pthread_create(&worker->thread, NULL, searcher_work, worker) != 0) {
        scenario_fail("a worker thread could not be started; try fewer threads");
    }
}

// The queue has been closed.
static inline void searcher_join(PathSearcher *worker) {
    pthread_join(worker->thread, NULL);
    if (searcher_has_pool(worker)) {
        world_close(&worker->world);
    }
}

#endif
