// Blasters that share a pool of shots. A shot flies until it expires or hits a target.
#include <stdio.h>

#include "common/bodies.h"
#include "common/motion.h"

// Seconds from the start of a blaster's burst of fire to the start of its next.
enum { BLASTER_CYCLE = 20 };

typedef struct {
    GamePoint position, velocity;
    uint32_t age, expires_at; // in frames
    uint16_t rotation, pool;
} BlasterShot;

typedef struct {
    GamePoint position;
    uint16_t rotation, pool;
    uint32_t phase; // in frames, of its bursts
    GameTimer refire;
} Blaster;

struct Game {
    const GameSetup *setup;
    GameWorld world;
    ObjectKind *pools; // a pool is a kind of shot
    size_t pool_count;
    char pool_names[GAME_MAX_KINDS][16];
    uint32_t cycle, burst; // in frames
    Rng rng;
    int32_t speed;
    uint32_t sweep;      // how far a blaster turns in a frame
    uint32_t hit_chance; // in millionths
    Blaster *blasters;
    size_t blaster_count;
    BlasterShot **shots;
    size_t shot_count, most_shots;
    uint64_t checksum;
};

static const ScenarioParam BLASTER_PARAMS[] = {
    WHOLE_PARAM("blasters", 3, 1, 10000, "blasters"),
    REAL_PARAM("refire", 0.02, 0.0001, 3600, "seconds between one blaster's shots"),
    REAL_PARAM("lifetime", 5, 0.001, 3600, "seconds until a shot expires"),
    REAL_PARAM("speed", 30, 0, 10000, "units that a shot flies in a second"),
    REAL_PARAM("hit_chance", 0.3, 0, 1, "share of shots that hit a target before they expire"),
    REAL_PARAM("duty", 1, 0, 1, "share of every 20 seconds in which a blaster fires"),
    WHOLE_PARAM("shared", 1, 0, 1, "1 is one pool for all blasters; 0 is a pool each"),
    PARAMS_END};

static size_t blaster_pool_count(const GameSetup *setup) {
    return game_param(setup, "shared") != 0 ? 1 : (size_t)game_param(setup, "blasters");
}

static const char *blaster_kind_name(const GameSetup *setup, size_t index) {
    static char name[16];
    if (index >= blaster_pool_count(setup) || index >= GAME_MAX_KINDS) {
        return NULL;
    }
    snprintf(name, sizeof name, "shot-%u", (unsigned)index + 1);
    return index == 0 ? "shot" : name;
}

static size_t blaster_shots_in(const GameSetup *setup, uint32_t frames) {
    GameTimer refire = timer_every(setup, game_param(setup, "refire"));
    return (size_t)game_param(setup, "blasters") * timer_most_in(refire, frames);
}

static size_t blaster_most_shots(const GameSetup *setup) {
    uint32_t lifetime = frames_in(setup, game_param(setup, "lifetime"));
    return blaster_shots_in(setup, lifetime < setup->frames ? lifetime : setup->frames);
}

static GameCost blaster_cost(const GameSetup *setup) {
    double live = (double)blaster_most_shots(setup);
    double fired = (double)blaster_shots_in(setup, setup->frames);
    double updates = (live + game_param(setup, "blasters")) * setup->frames;
    double size = (double)setup->object_size;
    GameCost cost = {.bytes = cost_of_kind(setup, "shot", live, size + 8),
                     .seconds =
                         updates * cost_of_visit(live * size) + fired * cost_of_spawn(1, size)};
    size_t pools = blaster_pool_count(setup);
    if (pools > GAME_MAX_KINDS) {
        cost.refusal = "with shared=0 there can be at most 256 blasters";
    }
    for (size_t i = 1; i < pools && !cost.refusal; ++i) {
        cost.bytes += cost_of_kind(setup, blaster_kind_name(setup, i), 0, size + 8);
    }
    return cost;
}

static void blaster_define_pools(Game *game) {
    const GameSetup *setup = game->setup;
    game->pool_count = blaster_pool_count(setup);
    if (game->pool_count > GAME_MAX_KINDS) {
        scenario_fail("%s", blaster_cost(setup).refusal);
    }
    game->pools = GAME_ARRAY(ObjectKind, game->pool_count);
    for (uint32_t i = 0; i < game->pool_count; ++i) {
        BlasterShot shot = {.expires_at = frames_in(setup, game_param(setup, "lifetime")),
                            .pool = (uint16_t)i};
        snprintf(game->pool_names[i], sizeof game->pool_names[i], "%s",
                 blaster_kind_name(setup, i));
        game->pools[i] = kind_padded(setup, i, game->pool_names[i], &shot, sizeof shot);
    }
}

static Game *blaster_create(const GameSetup *setup) {
    Game *game = GAME_ARRAY(Game, 1);
    game->setup = setup;
    game->rng.state = setup->seed;
    game->speed = speed_per_frame(setup, game_param(setup, "speed"));
    game->sweep = GAME_TURN / 8 / setup->fps;
    game->hit_chance = (uint32_t)(game_param(setup, "hit_chance") * 1e6);
    game->cycle = frames_in(setup, BLASTER_CYCLE);
    game->burst = (uint32_t)(game_param(setup, "duty") * game->cycle);
    blaster_define_pools(game);
    game->most_shots = blaster_most_shots(setup);
    game->shots = GAME_ARRAY(BlasterShot *, game->most_shots);

    game->blaster_count = (size_t)game_param(setup, "blasters");
    game->blasters = GAME_ARRAY(Blaster, game->blaster_count);
    GameTimer refire = timer_every(setup, game_param(setup, "refire"));
    for (size_t i = 0; i < game->blaster_count; ++i) {
        Blaster *blaster = &game->blasters[i];
        blaster->position = point_at(game_units((int64_t)i), 0);
        blaster->rotation = (uint16_t)rng_below(&game->rng, GAME_TURN);
        blaster->pool = (uint16_t)(i % game->pool_count);
        blaster->phase = game->burst < game->cycle ? rng_below(&game->rng, game->cycle) : 0;
        blaster->refire = refire;
        blaster->refire.elapsed = refire.period / game->blaster_count * i; // they take turns
    }
    return game;
}

static void blaster_load(Game *game) {
    world_open(&game->world, game->setup, game->pools, game->pool_count,
               game->setup->object_counts);
}

static void blaster_fire(Game *game, const Blaster *blaster) {
    if (game->shot_count == game->most_shots) {
        return; // only with a broken pool, which the digest will show
    }
    BlasterShot *shot = (BlasterShot *)world_spawn(&game->world, &game->pools[blaster->pool]);
    shot->position = blaster->position;
    shot->rotation = blaster->rotation;
    shot->velocity = point_towards(blaster->rotation, game->speed);
    bool target_ahead = rng_below(&game->rng, 1000000) < game->hit_chance;
    if (target_ahead) {
        shot->expires_at = 1 + rng_below(&game->rng, shot->expires_at);
    }
    game->shots[game->shot_count++] = shot;
}

static void blaster_remove_shot(Game *game, size_t index) {
    BlasterShot *shot = game->shots[index];
    game->checksum = checksum_with(game->checksum, point_bits(shot->position) + shot->age);
    game->shots[index] = game->shots[--game->shot_count];
    game->shots[game->shot_count] = NULL; // or a collector would keep it
    size_t pool = shot->pool < game->pool_count ? shot->pool : 0;
    world_despawn(&game->world, &game->pools[pool], (GameObject *)shot);
}

static void blaster_frame(Game *game, uint32_t frame) {
    for (size_t i = 0; i < game->shot_count;) {
        BlasterShot *shot = game->shots[i];
        shot->position = point_moved(shot->position, shot->velocity);
        if (++shot->age >= shot->expires_at) {
            blaster_remove_shot(game, i);
        } else {
            ++i;
        }
    }
    for (size_t i = 0; i < game->blaster_count; ++i) {
        Blaster *blaster = &game->blasters[i];
        blaster->rotation = (uint16_t)(blaster->rotation + game->sweep);
        bool firing = (frame + blaster->phase) % game->cycle < game->burst;
        for (uint32_t due = timer_tick(&blaster->refire); firing && due > 0; --due) {
            blaster_fire(game, blaster);
        }
    }
    world_end_frame(&game->world);
}

static void blaster_hash(const Game *game, Digest *digest) {
    digest_add(digest, (int64_t)game->checksum);
    for (size_t i = 0; i < game->shot_count; ++i) {
        const BlasterShot *shot = game->shots[i];
        digest_add_point(digest, shot->position);
        digest_add_point(digest, shot->velocity);
        digest_add_pair(digest, shot->age, shot->expires_at);
        digest_add(digest, shot->rotation);
    }
}

static uint64_t blaster_finish(Game *game) {
    while (game->shot_count > 0) {
        blaster_remove_shot(game, game->shot_count - 1);
    }
    world_close(&game->world);
    uint64_t checksum = game->checksum;
    for (size_t i = 0; i < game->pool_count; ++i) {
        kind_drop_padded(&game->pools[i]);
    }
    POOL_FREE(game->pools);
    POOL_FREE(game->blasters);
    POOL_FREE(game->shots);
    POOL_FREE(game);
    return checksum;
}

static const Scenario BLASTER_SCENARIO = {
    .name = "blaster",
    .summary = "blasters share a pool of shots, which expire or hit a target",
    .default_rank = 1,
    .params = BLASTER_PARAMS,
    .frames = "3600",
    .quick_frames = "1200",
    .object_size = "64",
    .kind_name = blaster_kind_name,
    .cost = blaster_cost,
    .create = blaster_create,
    .load = blaster_load,
    .frame = blaster_frame,
    .hash = blaster_hash,
    .finish = blaster_finish};
SCENARIO_REGISTER(BLASTER_SCENARIO)
