// Agents travel between points of interest, each along a cached path. When a path expires, or an
// alarm calls a squad away, a search is requested, and its path is delivered a few frames later.
// Given the user's queries, the agents ask for those instead. The rest is in paths/.
#include "paths/level.h"
#include "paths/searchers.h"

enum { PATH_SQUADS = 4 };
// Published lengths may be rounded to two decimals.
#define PATH_LENGTH_TOLERANCE 0.01

typedef struct {
    uint32_t *waypoints;
    uint32_t length, walked;
    uint32_t age; // frames since its delivery
} CachedPath;

typedef struct {
    CachedPath *path;     // or null, before its first request
    bool waiting;         // for that path to be filled in
    PathScratch *scratch; // its own; or null
    uint32_t cell, goal;
    uint32_t expiry_tick;
    uint32_t frights; // entities seen
} PathAgent;

struct Game {
    const GameSetup *setup;
    PathRules rules;
    PathLevel level;
    ObjectKind kinds[PATH_KINDS];
    PathJobs jobs;
    PathSearcher lead, *workers; // `lead` is the main thread
    PathAgent *agents;
    uint32_t solved, wrong_lengths, largest_burst, oldest_path;
    double total_length;
    uint64_t checksum;
};

static bool cached_path_construct(const ObjectKind *kind, GameObject *object) {
    CachedPath *path = (CachedPath *)object;
    uint32_t room = ((const PathRules *)kind->context)->waypoint_room;
    path->waypoints = POOL_ALLOCATE_ARRAY(uint32_t, room);
    return path->waypoints != NULL;
}

static void cached_path_destruct(const ObjectKind *kind, GameObject *object) {
    (void)kind;
    POOL_FREE(((CachedPath *)object)->waypoints);
}

static ObjectKind cached_path_kind(const GameSetup *setup, const PathRules *rules) {
    static const PartField waypoints = PART_FIELD(CachedPath, waypoints, FIELD_OWNED);
    const CachedPath empty = {.waypoints = NULL};
    ObjectKind kind = kind_padded(setup, PATH_CACHED_KIND, path_kind_name(setup, PATH_CACHED_KIND),
                                  &empty, sizeof empty);
    kind.body.fields = &waypoints;
    kind.body.field_count = 1;
    kind.construct = cached_path_construct;
    kind.destruct = cached_path_destruct;
    kind.context = rules;
    return kind;
}

static Game *path_create(const GameSetup *setup) {
    Game *game = GAME_ARRAY(Game, 1);
    game->setup = setup;
    game->rules = path_rules(setup);
    level_create(&game->level, &game->rules, setup->seed, &PATH_MEMORY);
    // An agent waits for one path at a time.
    jobs_create(&game->jobs, game->rules.agents, game->rules.threads, &PATH_MEMORY);
    game->kinds[PATH_SCRATCH_KIND] = scratch_kind(setup, &game->level.map);
    game->kinds[PATH_CACHED_KIND] = cached_path_kind(setup, &game->rules);
    game->lead.rules = &game->rules;
    game->lead.map = &game->level.map;
    game->lead.jobs = &game->jobs;
    game->workers = GAME_ARRAY(PathSearcher, game->rules.threads);
    game->agents = GAME_ARRAY(PathAgent, game->rules.agents);
    return game;
}

static uint32_t path_random_point(Game *game) {
    return game->level.points[rng_below(&game->level.rng, LEVEL_POINTS)];
}

static void path_place_agent(Game *game, PathAgent *agent) {
    agent->cell = level_random_cell(&game->level);
    agent->goal = path_random_point(game);
    // Jitter moves each agent's tick, and leaves the number of requests alone.
    uint32_t tick = rng_below(&game->level.rng, game->rules.path_lifetime);
    agent->expiry_tick = game->rules.jitter ? tick : 0;
}

static void path_load(Game *game) {
    world_open(&game->lead.world, game->setup, game->kinds, PATH_KINDS, game->setup->object_counts);
    PathScratch *scratch = game->rules.input ? NULL : searcher_take_scratch(&game->lead);
    level_load(&game->level, scratch);
    if (scratch) {
        searcher_return_scratch(&game->lead, scratch);
        world_end_frame(&game->lead.world);
    }
    for (uint32_t i = 0; i < game->rules.agents; ++i) {
        if (game->rules.query_count == 0) {
            path_place_agent(game, &game->agents[i]);
        }
        if (game->rules.scratch == SCRATCH_AGENT) {
            game->agents[i].scratch = searcher_take_scratch(&game->lead);
        }
    }
    for (uint32_t i = 0; i < game->rules.threads; ++i) {
        searcher_start(&game->workers[i], &game->lead, game->setup, i);
    }
}

static void path_forget(Game *game, PathAgent *agent) {
    if (agent->path) {
        game->checksum =
            checksum_with(game->checksum, (uint64_t)agent->cell << 32 | agent->frights);
        game->checksum = checksum_with(game->checksum, agent->path->age);
        world_despawn(&game->lead.world, &game->kinds[PATH_CACHED_KIND], (GameObject *)agent->path);
    }
}

static void path_request(Game *game, uint32_t index, const PathRequest *request, uint32_t frame) {
    PathAgent *agent = &game->agents[index];
    path_forget(game, agent);
    agent->path = (CachedPath *)world_spawn(&game->lead.world, &game->kinds[PATH_CACHED_KIND]);
    agent->waiting = true;
    PathJob *job = jobs_add(&game->jobs);
    job->request = *request;
    job->scratch = agent->scratch;
    job->waypoints = agent->path->waypoints;
    job->agent = index;
    job->due_frame = frame + game->rules.delay;
    if (game->rules.threads == 0) {
        searcher_do(&game->lead, job);
    } else if (game->setup->object_counts && game->rules.scratch == SCRATCH_POOLED) {
        // Counted here for the worker, so that the counts don't depend on timing.
        counts_acquired(game->setup->object_counts, PATH_SCRATCH_KIND);
        counts_released(game->setup->object_counts, PATH_SCRATCH_KIND);
    }
}

static void path_deliver_oldest(Game *game) {
    uint64_t number = game->jobs.collected;
    const PathJob *job = jobs_collect(&game->jobs);
    const PathResult *result = &job->result;
    PathAgent *agent = &game->agents[job->agent];
    uint32_t room = game->rules.waypoint_room;
    agent->path->length = result->steps < room ? result->steps : room;
    agent->waiting = false;
    game->checksum = checksum_with(game->checksum, result->fingerprint + result->cost);
    game->solved += result->found;
    if (game->rules.query_count > 0) {
        double length = (double)result->cost / (double)PATH_STEP_COST;
        double error = length - map_input_queries(game->rules.input)[number].published_length;
        game->total_length += length;
        game->wrong_lengths += error > PATH_LENGTH_TOLERANCE || error < -PATH_LENGTH_TOLERANCE;
    }
}

static void path_deliver_until(Game *game, uint32_t frame) {
    while (jobs_oldest(&game->jobs) && jobs_oldest(&game->jobs)->due_frame <= frame) {
        path_deliver_oldest(game);
    }
}

// An entity in the way makes the agent wait.
static void path_follow(Game *game, PathAgent *agent) {
    CachedPath *path = agent->path;
    ++path->age;
    game->oldest_path = path->age > game->oldest_path ? path->age : game->oldest_path;
    if (path->age % game->rules.agent_stride == 0 && path->walked < path->length &&
        !cell_set_has(game->level.occupied, path->waypoints[path->walked])) {
        agent->cell = path->waypoints[path->walked++];
    }
}

// One request in three avoids some of the cells near its start, so that paths vary.
static void path_replan(Game *game, uint32_t index, bool alarmed, uint32_t frame) {
    PathAgent *agent = &game->agents[index];
    Rng *rng = &game->level.rng;
    if (alarmed || agent->cell == agent->goal) {
        agent->goal = path_random_point(game);
    }
    PathRequest request = {.start = agent->cell,
                           .goal = agent->goal,
                           .blocked = level_snapshot(&game->level),
                           .walkable = &game->level.walkable};
    request.avoid_percent = rng_below(rng, 3) == 0 ? 10 + rng_below(rng, 30) : 0;
    request.seed = rng_next(rng);
    path_request(game, index, &request, frame);
}

static void path_update_agents(Game *game, uint32_t frame) {
    const PathRules *rules = &game->rules;
    bool alarm = frame % rules->alarm_period == rules->alarm_period / 2;
    uint32_t squad = frame / rules->alarm_period % PATH_SQUADS;
    uint32_t tick = frame % rules->path_lifetime;
    for (uint32_t i = 0; i < rules->agents; ++i) {
        PathAgent *agent = &game->agents[i];
        agent->frights += level_entities_near(&game->level, agent->cell);
        if (agent->waiting) {
            continue;
        }
        bool alarmed = alarm && i % PATH_SQUADS == squad;
        if (alarmed || tick == agent->expiry_tick) {
            path_replan(game, i, alarmed, frame);
        } else if (agent->path) {
            path_follow(game, agent);
        }
    }
}

// The queries are spread evenly over the frames, and the last frame waits for all the answers.
static void path_ask_queries(Game *game, uint32_t frame) {
    uint32_t frames = game->setup->frames;
    while (game->jobs.added < (uint64_t)game->rules.query_count * (frame + 1) / frames) {
        const MapQuery *query = &map_input_queries(game->rules.input)[game->jobs.added];
        uint32_t index = (uint32_t)(game->jobs.added % game->rules.agents);
        if (game->agents[index].waiting) {
            path_deliver_oldest(game);
        }
        PathRequest request = {.start = query->start, .goal = query->goal};
        path_request(game, index, &request, frame);
    }
    if (frame + 1 == frames) {
        path_deliver_until(game, UINT32_MAX);
    }
}

static void path_frame(Game *game, uint32_t frame) {
    uint64_t before = game->jobs.added;
    path_deliver_until(game, frame);
    if (game->rules.query_count > 0) {
        path_ask_queries(game, frame);
    } else {
        level_move_entities(&game->level, frame);
        path_update_agents(game, frame);
    }
    jobs_publish(&game->jobs);
    uint32_t burst = (uint32_t)(game->jobs.added - before);
    game->largest_burst = burst > game->largest_burst ? burst : game->largest_burst;
    world_end_frame(&game->lead.world);
}

static void path_rest(Game *game, uint64_t wait_ns) {
    jobs_rest(&game->jobs, wait_ns);
}

static void path_hash(const Game *game, Digest *digest) {
    digest_add(digest, (int64_t)game->checksum);
    digest_add_bytes(digest, game->level.entities, game->level.entity_count * sizeof(uint32_t));
    for (uint32_t i = 0; i < game->rules.agents; ++i) {
        const PathAgent *agent = &game->agents[i];
        digest_add_pair(digest, agent->cell, agent->frights);
        if (agent->path && !agent->waiting) {
            const CachedPath *path = agent->path;
            digest_add_pair(digest, path->walked, path->age);
            digest_add_bytes(digest, path->waypoints, path->length * sizeof *path->waypoints);
        }
    }
}

static void path_report_facts(const Game *game, ObjectCounts *object_counts) {
    const PathRules *rules = &game->rules;
    counts_fact(object_counts, "requests", (double)game->jobs.added);
    counts_fact(object_counts, "solved", game->solved);
    counts_fact(object_counts, "wait_frames", rules->delay);
    counts_fact(object_counts, "wait_ms", rules->delay * 1000.0 / game->setup->fps);
    if (rules->query_count > 0) {
        counts_fact(object_counts, "queries", rules->query_count);
        counts_fact(object_counts, "total_length", game->total_length);
        counts_fact(object_counts, "wrong_lengths", game->wrong_lengths);
        return;
    }
    counts_fact(object_counts, "largest_burst", game->largest_burst);
    counts_fact(object_counts, "oldest_path_frames", game->oldest_path);
    counts_fact(object_counts, "points_cut_off",
                LEVEL_POINTS - level_reachable_points(&game->level));
    counts_fact(object_counts, "boundary_attempts", game->level.boundary_attempts);
}

static uint64_t path_finish(Game *game) {
    path_deliver_until(game, UINT32_MAX);
    path_report_facts(game, game->setup->object_counts);
    jobs_close(&game->jobs);
    for (uint32_t i = 0; i < game->rules.threads; ++i) {
        searcher_join(&game->workers[i]);
    }
    for (uint32_t i = 0; i < game->rules.agents; ++i) {
        path_forget(game, &game->agents[i]);
        if (game->agents[i].scratch) {
            searcher_return_scratch(&game->lead, game->agents[i].scratch);
        }
    }
    world_close(&game->lead.world);
    uint64_t checksum = game->checksum;
    for (size_t i = 0; i < PATH_KINDS; ++i) {
        kind_drop_padded(&game->kinds[i]);
    }
    jobs_drop(&game->jobs, &PATH_MEMORY);
    level_drop(&game->level);
    POOL_FREE(game->workers);
    POOL_FREE(game->agents);
    POOL_FREE(game);
    return checksum;
}

static const Scenario PATH_SCENARIO = {
    .name = "pathfinding",
    .summary = "bursts of A* requests on a hex map, or on your own map; the pool supplies scratch",
    .default_rank = 4,
    .params = PATH_PARAMS,
    .frames = "600",
    .quick_frames = "130",
    .object_size = "64",
    .kind_name = path_kind_name,
    .cost = path_cost,
    .create = path_create,
    .load = path_load,
    .frame = path_frame,
    .rest = path_rest,
    .hash = path_hash,
    .finish = path_finish};
SCENARIO_REGISTER(PATH_SCENARIO)
