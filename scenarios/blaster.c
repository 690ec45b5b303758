// Blasters that share a pool of shots. A shot flies until it expires or hits a target.
#include "common/bodies.h"
#include "common/motion.h"

typedef struct {
    GamePoint position, velocity;
    uint32_t age, expires_at; // in frames
    uint16_t rotation;
} BlasterShot;

typedef struct {
    GamePoint position;
    uint16_t rotation;
    GameTimer refire;
} Blaster;

struct Game {
    const GameSetup *setup;
    GameWorld world;
    ObjectKind shot_kind;
    Dice dice;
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
    WHOLE_PARAM("blasters", 3, 1, 10000, "blasters that share the pool"),
    REAL_PARAM("refire", 0.02, 0.0001, 3600, "seconds between one blaster's shots"),
    REAL_PARAM("lifetime", 5, 0.001, 3600, "seconds until a shot expires"),
    REAL_PARAM("speed", 30, 0, 10000, "units that a shot flies in a second"),
    REAL_PARAM("hit_chance", 0.3, 0, 1, "share of shots that hit a target before they expire"),
    PARAMS_END};

static const char *blaster_kind_name(const GameSetup *setup, size_t index) {
    (void)setup;
    return index == 0 ? "shot" : NULL;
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
    return cost;
}

static Game *blaster_create(const GameSetup *setup) {
    Game *game = GAME_ARRAY(Game, 1);
    game->setup = setup;
    game->dice.state = setup->seed;
    game->speed = speed_per_frame(setup, game_param(setup, "speed"));
    game->sweep = GAME_TURN / 8 / setup->fps;
    game->hit_chance = (uint32_t)(game_param(setup, "hit_chance") * 1e6);
    BlasterShot shot = {.expires_at = frames_in(setup, game_param(setup, "lifetime"))};
    game->shot_kind = kind_padded(setup, 0, "shot", &shot, sizeof shot);
    game->most_shots = blaster_most_shots(setup);
    game->shots = GAME_ARRAY(BlasterShot *, game->most_shots);

    game->blaster_count = (size_t)game_param(setup, "blasters");
    game->blasters = GAME_ARRAY(Blaster, game->blaster_count);
    GameTimer refire = timer_every(setup, game_param(setup, "refire"));
    for (size_t i = 0; i < game->blaster_count; ++i) {
        Blaster *blaster = &game->blasters[i];
        blaster->position = point_at(game_units((int64_t)i), 0);
        blaster->rotation = (uint16_t)dice_below(&game->dice, GAME_TURN);
        blaster->refire = refire;
        blaster->refire.elapsed = refire.period / game->blaster_count * i; // they take turns
    }
    return game;
}

static void blaster_load(Game *game) {
    world_open(&game->world, game->setup, &game->shot_kind, 1, game->setup->census);
}

static void blaster_fire(Game *game, GamePoint position, uint16_t rotation) {
    if (game->shot_count == game->most_shots) {
        return; // only with a broken pool, which the digest will show
    }
    BlasterShot *shot = (BlasterShot *)world_spawn(&game->world, &game->shot_kind);
    shot->position = position;
    shot->rotation = rotation;
    shot->velocity = point_towards(rotation, game->speed);
    bool target_ahead = dice_below(&game->dice, 1000000) < game->hit_chance;
    if (target_ahead) {
        shot->expires_at = 1 + dice_below(&game->dice, shot->expires_at);
    }
    game->shots[game->shot_count++] = shot;
}

static void blaster_remove_shot(Game *game, size_t index) {
    BlasterShot *shot = game->shots[index];
    game->checksum = checksum_with(game->checksum, point_bits(shot->position) + shot->age);
    game->shots[index] = game->shots[--game->shot_count];
    game->shots[game->shot_count] = NULL; // or a collector would keep it
    world_despawn(&game->world, &game->shot_kind, (GameObject *)shot);
}

static void blaster_frame(Game *game, uint32_t frame) {
    (void)frame;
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
        for (uint32_t due = timer_tick(&blaster->refire); due > 0; --due) {
            blaster_fire(game, blaster->position, blaster->rotation);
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
    kind_drop_padded(&game->shot_kind);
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
