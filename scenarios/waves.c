// Waves of enemies cross the screen from the right, under fire from the player's turrets. They die
// in collision handling and drop pickups, which the player collects or which fall off the screen.
#include "common/bodies.h"
#include "common/motion.h"
#include "waves/cast.h"

enum {
    WAVE_SCREEN_WIDTH = 160,
    WAVE_SCREEN_HEIGHT = 90,
    WAVE_TURRETS = 4,
    WAVE_LONGEST_STAY = 6 // seconds from a wave's start until its last pickup is gone
};

// An actor that is released leaves a null behind, so that a second hit in that frame finds no one.
typedef struct {
    WaveActor *actor;
    const ObjectKind *kind;
} WaveEntry;

typedef struct {
    WaveEntry *entries;
    size_t count;
} WaveEnemies;

struct Game {
    const GameSetup *setup;
    GameWorld world;
    ObjectKind kinds[WAVE_KINDS];
    int32_t speeds[WAVE_KINDS];
    Rng rng;
    uint32_t wave_size, growing_waves;
    uint32_t period, entrance, reload; // in frames
    WaveEnemies enemies, pickups;
    size_t capacity; // of each list of enemies
    uint32_t *hits;  // this frame's, as places in `enemies`
    size_t hit_count;
    uint64_t score, double_hits, checksum;
};

static const ScenarioParam WAVE_PARAMS[] = {
    WHOLE_PARAM("wave_size", 600, 1, 1000000, "enemies in a full-grown wave"),
    WHOLE_PARAM("growing_waves", 4, 1, 1000, "waves that it takes to grow to that size"),
    REAL_PARAM("wave_every", 5, 0.5, 3600, "seconds from one wave to the next"), PARAMS_END};

static const char *wave_kind_name(const GameSetup *setup, size_t index) {
    (void)setup;
    return index < WAVE_KINDS ? WAVE_CAST[index].name : NULL;
}

static size_t wave_most_actors(const GameSetup *setup) {
    uint32_t period = frames_in(setup, game_param(setup, "wave_every"));
    size_t waves_at_once = (WAVE_LONGEST_STAY * setup->fps + 2) / period + 1;
    return (size_t)game_param(setup, "wave_size") * waves_at_once;
}

static GameCost wave_cost(const GameSetup *setup) {
    double most = (double)wave_most_actors(setup);
    double size = (double)setup->object_size + 200;
    double spawns = 1.5 * game_param(setup, "wave_size") *
                    (1 + setup->frames / (game_param(setup, "wave_every") * setup->fps));
    GameCost cost = {
        .bytes = most * 48,
        .seconds = spawns * (cost_of_spawn(4, size) + 4 * setup->fps * cost_of_visit(most * size))};
    for (size_t i = 0; i < WAVE_KINDS; ++i) {
        cost.bytes += cost_of_kind(setup, WAVE_CAST[i].name, most / 8, size);
    }
    return cost;
}

static Game *wave_create(const GameSetup *setup) {
    Game *game = GAME_ARRAY(Game, 1);
    game->setup = setup;
    game->wave_size = (uint32_t)game_param(setup, "wave_size");
    game->growing_waves = (uint32_t)game_param(setup, "growing_waves");
    game->period = frames_in(setup, game_param(setup, "wave_every"));
    game->entrance = frames_in(setup, 0.25);
    game->reload = frames_in(setup, 0.1);
    const WaveActor actor = {.age = 0};
    for (uint32_t i = 0; i < WAVE_KINDS; ++i) {
        game->kinds[i] = kind_padded(setup, i, WAVE_CAST[i].name, &actor, sizeof actor);
        game->kinds[i].components = WAVE_CAST[i].components;
        game->kinds[i].component_count = WAVE_CAST[i].component_count;
        game->speeds[i] = speed_per_frame(setup, WAVE_CAST[i].speed);
    }
    game->capacity = wave_most_actors(setup);
    game->enemies.entries = GAME_ARRAY(WaveEntry, game->capacity);
    game->pickups.entries = GAME_ARRAY(WaveEntry, game->capacity);
    game->hits = GAME_ARRAY(uint32_t, game->capacity * WAVE_TURRETS);
    return game;
}

static void wave_load(Game *game) {
    world_open(&game->world, game->setup, game->kinds, WAVE_KINDS, game->setup->object_counts);
}

#define WAVE_COMPONENT(Type, entry, index)                                                         \
    ((Type *)object_component((entry).kind, (GameObject *)(entry).actor, index))

static void wave_spawn(Game *game, WaveEnemies *enemies, uint32_t kind_id, GamePoint position,
                       uint16_t rotation) {
    if (enemies->count == game->capacity) {
        return; // only with a broken pool, which the digest will show
    }
    const ObjectKind *kind = &game->kinds[kind_id];
    WaveEntry entry = {(WaveActor *)world_spawn(&game->world, kind), kind};
    entry.actor->position = position;
    entry.actor->rotation = rotation;
    WAVE_COMPONENT(WaveMotion, entry, WAVE_MOTION)->velocity =
        point_towards(rotation, game->speeds[kind_id]);
    enemies->entries[enemies->count++] = entry;
}

static void wave_despawn(Game *game, WaveEntry *entry) {
    uint64_t state = point_bits(entry->actor->position) + entry->actor->age +
                     WAVE_COMPONENT(WaveSprite, *entry, WAVE_SPRITE)->clock;
    game->checksum = checksum_with(game->checksum, state);
    world_despawn(&game->world, entry->kind, (GameObject *)entry->actor);
    entry->actor = NULL;
}

static void wave_close_ranks(WaveEnemies *enemies) {
    for (size_t i = enemies->count; i-- > 0;) {
        if (!enemies->entries[i].actor) {
            enemies->entries[i] = enemies->entries[--enemies->count];
            enemies->entries[enemies->count].actor = NULL; // or a collector would keep it
        }
    }
}

// A wave's size decides its script, so full-grown waves repeat.
static void wave_send_enemies(Game *game, uint32_t wave, uint32_t tick) {
    uint64_t level = wave < game->growing_waves ? wave + 1 : game->growing_waves;
    if (tick == 0) {
        game->rng.state = game->setup->seed << 16 | level;
    }
    if (tick >= game->entrance) {
        return;
    }
    uint64_t size = (game->wave_size * level + game->growing_waves - 1) / game->growing_waves;
    uint64_t end = size * (tick + 1) / game->entrance;
    for (uint64_t i = size * tick / game->entrance; i < end; ++i) {
        GamePoint position = point_at(game_units(WAVE_SCREEN_WIDTH),
                                      rng_below(&game->rng, WAVE_SCREEN_HEIGHT * GAME_UNIT));
        uint32_t rotation = GAME_TURN / 2 - GAME_TURN / 64 + rng_below(&game->rng, GAME_TURN / 32);
        wave_spawn(game, &game->enemies, WAVE_MARCHING_ORDER[i % WAVE_MARCHING_ORDER_LENGTH],
                   position, (uint16_t)rotation);
    }
}

// Returns whether the actor is still on the screen.
static inline bool wave_move(WaveEntry entry) {
    WaveMotion *motion = WAVE_COMPONENT(WaveMotion, entry, WAVE_MOTION);
    WaveSprite *sprite = WAVE_COMPONENT(WaveSprite, entry, WAVE_SPRITE);
    entry.actor->position = point_moved(entry.actor->position, motion->velocity);
    ++entry.actor->age;
    ++motion->steps;
    sprite->clock += sprite->rate;
    return entry.actor->position.x >= 0 && entry.actor->position.y >= 0;
}

static void wave_move_enemies(Game *game) {
    for (size_t i = 0; i < game->enemies.count; ++i) {
        if (!wave_move(game->enemies.entries[i])) {
            wave_despawn(game, &game->enemies.entries[i]);
        }
    }
}

// Each turret shells a spot in the left part of the screen. The blasts may overlap.
static void wave_find_hits(Game *game) {
    game->hit_count = 0;
    for (size_t turret = 0; turret < WAVE_TURRETS; ++turret) {
        uint32_t x = rng_below(&game->rng, WAVE_SCREEN_WIDTH / 2 * GAME_UNIT);
        GamePoint blast = point_at(x, rng_below(&game->rng, WAVE_SCREEN_HEIGHT * GAME_UNIT));
        for (uint32_t i = 0; i < game->enemies.count; ++i) {
            const WaveActor *enemy = game->enemies.entries[i].actor;
            if (enemy && point_is_near(enemy->position, blast, 14 * GAME_UNIT)) {
                game->hits[game->hit_count++] = i;
            }
        }
    }
}

static void wave_handle_hit(Game *game, WaveEntry *enemy) {
    if (!enemy->actor) {
        ++game->double_hits;
        return;
    }
    WaveHealth *health = WAVE_COMPONENT(WaveHealth, *enemy, WAVE_HEALTH);
    ++health->hits_taken;
    if (enemy->kind->component_count > WAVE_SHIELD) {
        WaveShield *shield = WAVE_COMPONENT(WaveShield, *enemy, WAVE_SHIELD);
        if (shield->charges > 0) {
            --shield->charges;
            return;
        }
    }
    if (health->hits_taken >= health->points) {
        GamePoint position = enemy->actor->position;
        game->score += (uint64_t)health->bounty * health->hits_taken;
        wave_despawn(game, enemy);
        if (rng_below(&game->rng, 3) > 0) {
            wave_spawn(game, &game->pickups, WAVE_COIN, position, GAME_TURN * 3 / 4);
        }
    }
}

static void wave_move_pickups(Game *game, GamePoint player) {
    for (size_t i = 0; i < game->pickups.count; ++i) {
        WaveEntry *pickup = &game->pickups.entries[i];
        bool on_screen = wave_move(*pickup);
        bool collected = point_is_near(pickup->actor->position, player, 10 * GAME_UNIT);
        game->score += collected;
        if (collected || !on_screen) {
            wave_despawn(game, pickup);
        }
    }
}

static void wave_frame(Game *game, uint32_t frame) {
    uint32_t tick = frame % game->period;
    uint32_t pacing = (uint32_t)((uint64_t)tick * (GAME_TURN / 2) / game->setup->fps);
    wave_send_enemies(game, frame / game->period, tick);
    wave_move_enemies(game);
    wave_move_pickups(game, point_at(game_units(40) + 30 * rotation_sine(pacing), game_units(10)));
    if (tick % game->reload == 0) {
        wave_find_hits(game);
        for (size_t i = 0; i < game->hit_count; ++i) {
            wave_handle_hit(game, &game->enemies.entries[game->hits[i]]);
        }
    }
    wave_close_ranks(&game->enemies);
    wave_close_ranks(&game->pickups);
    world_end_frame(&game->world);
}

static void wave_hash_enemies(const WaveEnemies *enemies, Digest *digest) {
    for (size_t i = 0; i < enemies->count; ++i) {
        WaveEntry entry = enemies->entries[i];
        digest_add_point(digest, entry.actor->position);
        digest_add_pair(digest, entry.actor->age, entry.actor->rotation);
        for (size_t part = 0; part < entry.kind->component_count; ++part) {
            digest_add_bytes(digest, WAVE_COMPONENT(char, entry, part),
                             entry.kind->components[part].size);
        }
    }
}

static void wave_hash(const Game *game, Digest *digest) {
    digest_add(digest, (int64_t)game->checksum);
    digest_add(digest, (int64_t)game->score);
    wave_hash_enemies(&game->enemies, digest);
    wave_hash_enemies(&game->pickups, digest);
}

static void wave_dismiss(Game *game, WaveEnemies *enemies) {
    for (size_t i = 0; i < enemies->count; ++i) {
        wave_despawn(game, &enemies->entries[i]);
    }
    POOL_FREE(enemies->entries);
}

static uint64_t wave_finish(Game *game) {
    counts_fact(game->setup->object_counts, "double_hits", (double)game->double_hits);
    wave_dismiss(game, &game->enemies);
    wave_dismiss(game, &game->pickups);
    world_close(&game->world);
    uint64_t checksum = checksum_with(game->checksum, game->score);
    for (size_t i = 0; i < WAVE_KINDS; ++i) {
        kind_drop_padded(&game->kinds[i]);
    }
    POOL_FREE(game->hits);
    POOL_FREE(game);
    return checksum;
}

static const Scenario WAVE_SCENARIO = {
    .name = "waves",
    .summary = "growing waves of enemies made of components, which die and drop pickups",
    .default_rank = 2,
    .params = WAVE_PARAMS,
    .frames = "3600",
    .quick_frames = "1500",
    .object_size = "64",
    .kind_name = wave_kind_name,
    .cost = wave_cost,
    .create = wave_create,
    .load = wave_load,
    .frame = wave_frame,
    .hash = wave_hash,
    .finish = wave_finish};
SCENARIO_REGISTER(WAVE_SCENARIO)
