// A job system. In each frame worker threads spawn sparks, while the main thread moves the earlier
// ones and despawns those that have burnt out. So one pool serves all threads, and every object is
// released by another thread than acquired it.
#include <pthread.h>

#include "common/bodies.h"
#include "common/motion.h"

enum { JOBS_MAX_WORKERS = 64, JOBS_SPARKS_EACH = 250 };
#define JOBS_KIND_NAME "effects/spark.scene"

typedef struct {
    GamePoint position, velocity;
    uint32_t age, lifetime; // in frames
} JobsSpark;

typedef struct {
    Game *game;
    uint32_t index;
    pthread_t thread;
} JobsWorker;

struct Game {
    const GameSetup *setup;
    GameWorld world;
    ObjectKind kind;
    uint32_t spawns, longest_life, worker_count;
    int32_t speed;
    JobsSpark **spawned; // by the workers, in this frame
    JobsWorker workers[JOBS_MAX_WORKERS];

    // The main thread writes these two only while the workers wait at the barrier.
    uint32_t frame;
    bool closing;
    pthread_barrier_t barrier; // met twice in a frame: to start the jobs, and when they are done

    JobsSpark **sparks;
    size_t spark_count;
    uint64_t checksum;
};

static const ScenarioParam JOBS_PARAMS[] = {
    WHOLE_PARAM("workers", 2, 1, JOBS_MAX_WORKERS, "threads that spawn"),
    WHOLE_PARAM("spawns", 5000, 1, 200000, "objects spawned in each frame"),
    WHOLE_PARAM("life_frames", 4, 1, 600, "the most frames that an object lives"), PARAMS_END};

static const char *jobs_kind_name(const GameSetup *setup, size_t index) {
    (void)setup;
    return index == 0 ? JOBS_KIND_NAME : NULL;
}

static double jobs_most_sparks(const GameSetup *setup) {
    return game_param(setup, "spawns") * game_param(setup, "life_frames");
}

static GameCost jobs_cost(const GameSetup *setup) {
    double size = (double)setup->object_size;
    double spawns = game_param(setup, "spawns");
    double most = jobs_most_sparks(setup) + spawns;
    GameCost cost = {.bytes = cost_of_kind(setup, JOBS_KIND_NAME, most, size + 8),
                     .seconds = setup->frames * (most / 2 * cost_of_visit(most * size) +
                                                 2 * spawns * cost_of_spawn(1, size)),
                     .threaded = true};
    return cost;
}

// A job's sparks depend only on the frame and the job, not on which worker runs it or when.
static void jobs_run_job(Game *game, uint32_t first, uint32_t end) {
    Rng rng = {checksum_with(checksum_with(game->setup->seed, game->frame), first)};
    GamePoint origin = point_towards(rng_below(&rng, GAME_TURN), game_units(50));
    for (uint32_t i = first; i < end; ++i) {
        JobsSpark *spark = (JobsSpark *)strategy_acquire(&game->world.strategy, &game->kind);
        if (POOL_UNLIKELY(!spark)) {
            scenario_fail("the pool is full, or out of memory, for %s", game->kind.name);
        }
        spark->position = origin;
        spark->velocity = point_towards(rng_below(&rng, GAME_TURN), game->speed);
        spark->lifetime = 1 + rng_below(&rng, game->longest_life);
        game->spawned[i] = spark;
    }
}

static void *jobs_work(void *argument) {
    const JobsWorker *worker = (const JobsWorker *)argument;
    Game *game = worker->game;
    pthread_barrier_wait(&game->barrier);
    while (!game->closing) {
        for (uint32_t first = worker->index * JOBS_SPARKS_EACH; first < game->spawns;
             first += game->worker_count * JOBS_SPARKS_EACH) {
            uint32_t end = first + JOBS_SPARKS_EACH;
            jobs_run_job(game, first, end < game->spawns ? end : game->spawns);
        }
        pthread_barrier_wait(&game->barrier);
        pthread_barrier_wait(&game->barrier);
    }
    return NULL;
}

static Game *jobs_create_game(const GameSetup *setup) {
    Game *game = GAME_ARRAY(Game, 1);
    game->setup = setup;
    game->spawns = (uint32_t)game_param(setup, "spawns");
    game->longest_life = (uint32_t)game_param(setup, "life_frames");
    game->worker_count = (uint32_t)game_param(setup, "workers");
    game->speed = speed_per_frame(setup, 20);
    JobsSpark spark = {.age = 0};
    game->kind = kind_padded(setup, 0, JOBS_KIND_NAME, &spark, sizeof spark);
    game->spawned = GAME_ARRAY(JobsSpark *, game->spawns);
    game->sparks = GAME_ARRAY(JobsSpark *, (size_t)jobs_most_sparks(setup));
    pthread_barrier_init(&game->barrier, NULL, game->worker_count + 1);
    for (uint32_t i = 0; i < game->worker_count; ++i) {
        JobsWorker *worker = &game->workers[i];
        worker->game = game;
        worker->index = i;
        if (pthread_create(&worker->thread, NULL, jobs_work, worker) != 0) {
            scenario_fail("cannot start a worker thread");
        }
    }
    return game;
}

static void jobs_load(Game *game) {
    world_open(&game->world, game->setup, &game->kind, 1, game->setup->object_counts);
}

// It works on copies, so as not to write beside what the workers are reading.
static void jobs_move_sparks(Game *game) {
    JobsSpark **sparks = game->sparks;
    uint64_t checksum = game->checksum;
    size_t kept = 0;
    for (size_t i = 0, count = game->spark_count; i < count; ++i) {
        JobsSpark *spark = sparks[i];
        spark->position = point_moved(spark->position, spark->velocity);
        if (++spark->age < spark->lifetime) {
            sparks[kept++] = spark;
        } else {
            checksum = checksum_with(checksum, point_bits(spark->position) + spark->age);
            world_despawn(&game->world, &game->kind, (GameObject *)spark);
        }
    }
    game->spark_count = kept;
    game->checksum = checksum;
}

// Only the main thread may count objects, so the workers' are counted as they join the game.
static void jobs_adopt_spawned(Game *game) {
    memcpy(game->sparks + game->spark_count, game->spawned, game->spawns * sizeof *game->spawned);
    game->spark_count += game->spawns;
    for (uint32_t i = 0; game->world.object_counts && i < game->spawns; ++i) {
        counts_acquired(game->world.object_counts, game->kind.id);
        world_observe(&game->world, &game->kind, (GameObject *)game->spawned[i], true);
    }
}

static void jobs_frame(Game *game, uint32_t frame) {
    game->frame = frame;
    pthread_barrier_wait(&game->barrier);
    jobs_move_sparks(game);
    pthread_barrier_wait(&game->barrier);
    jobs_adopt_spawned(game);
    world_end_frame(&game->world);
}

static void jobs_hash(const Game *game, Digest *digest) {
    digest_add(digest, (int64_t)game->checksum);
    for (size_t i = 0; i < game->spark_count; ++i) {
        digest_add_point(digest, game->sparks[i]->position);
        digest_add_point(digest, game->sparks[i]->velocity);
        digest_add_pair(digest, game->sparks[i]->age, game->sparks[i]->lifetime);
    }
}

static uint64_t jobs_finish_game(Game *game) {
    game->closing = true;
    pthread_barrier_wait(&game->barrier);
    for (uint32_t i = 0; i < game->worker_count; ++i) {
        pthread_join(game->workers[i].thread, NULL);
    }
    pthread_barrier_destroy(&game->barrier);
    for (size_t i = 0; i < game->spark_count; ++i) {
        world_despawn(&game->world, &game->kind, (GameObject *)game->sparks[i]);
    }
    world_close(&game->world);
    uint64_t checksum = game->checksum;
    kind_drop_padded(&game->kind);
    POOL_FREE(game->spawned);
    POOL_FREE(game->sparks);
    POOL_FREE(game);
    return checksum;
}

static const Scenario JOBS_SCENARIO = {
    .name = "jobs",
    .summary = "worker threads spawn and the main thread despawns, all from one pool",
    .default_rank = 0,
    .shares_pool = true,
    .params = JOBS_PARAMS,
    .frames = "120",
    .quick_frames = "30",
    .object_size = "64",
    .kind_name = jobs_kind_name,
    .cost = jobs_cost,
    .create = jobs_create_game,
    .load = jobs_load,
    .frame = jobs_frame,
    .hash = jobs_hash,
    .finish = jobs_finish_game};
SCENARIO_REGISTER(JOBS_SCENARIO)
