// Emitters fill the screen with rings, spirals and aimed fans. A bullet leaves the screen or hits
// the player, and now and then a bomb clears them all.
#include "common/bodies.h"
#include "common/live_list.h"
#include "common/motion.h"

typedef struct {
    GamePoint position, velocity;
    uint32_t age;    // in frames
    uint32_t radius; // within which it hits the player
    uint16_t rotation;
    uint8_t pattern, damage;
} HellBullet;

enum { HELL_RING, HELL_SPIRAL, HELL_FAN, HELL_PATTERNS };
enum { HELL_EMITTERS = 12, HELL_SCREEN_REACH = 64 * GAME_UNIT };

// Each pattern fires its own kind of bullet.
typedef struct {
    const char *bullet;
    uint32_t volley, spread; // how many bullets, and the rotation between two of them
    double speed;
    uint32_t radius;
    uint8_t damage;
} HellPattern;

static const HellPattern HELL_PATTERN_TABLE[HELL_PATTERNS] = {
    {"bullets/orb.scene", 48, GAME_TURN / 48, 50, GAME_UNIT * 2, 3},
    {"bullets/pellet.scene", 4, GAME_TURN / 4, 70, GAME_UNIT, 1},
    {"bullets/needle.scene", 7, GAME_TURN / 40, 100, GAME_UNIT / 2, 2}};
// Follows from those speeds and the size of the screen.
#define HELL_MEAN_FLIGHT_SECONDS 1.04

typedef struct {
    uint8_t pattern;
    uint16_t orbit, rotation;
    int32_t speed;
    GameTimer refire;
} HellEmitter;

struct Game {
    const GameSetup *setup;
    ObjectKind kinds[HELL_PATTERNS];
    Rng rng;
    HellEmitter emitters[HELL_EMITTERS];
    LiveList bullets;
    GamePoint player;
    uint32_t bomb_period, bombs;
    uint64_t damage, checksum;
};

static const ScenarioParam HELL_PARAMS[] = {
    WHOLE_PARAM("bullets", 20000, 1, 5000000, "about how many bullets are alive"),
    REAL_PARAM("bomb_every", 4, 0, 3600, "seconds between bombs, the first after half; 0 for none"),
    PARAMS_END};

static const char *hell_kind_name(const GameSetup *setup, size_t index) {
    (void)setup;
    return index < HELL_PATTERNS ? HELL_PATTERN_TABLE[index].bullet : NULL;
}

// Emitters hold their fire while this many are alive.
static size_t hell_most_bullets(const GameSetup *setup) {
    return (size_t)(game_param(setup, "bullets") * 1.1) + 64;
}

static GameCost hell_cost(const GameSetup *setup) {
    double bullets = game_param(setup, "bullets");
    double size = (double)setup->object_size;
    double fired = bullets * setup->frames / setup->fps / HELL_MEAN_FLIGHT_SECONDS;
    GameCost cost = {.seconds = bullets * setup->frames * cost_of_visit(bullets * size) +
                                fired * cost_of_spawn(1, size)};
    for (size_t i = 0; i < HELL_PATTERNS; ++i) {
        cost.bytes += cost_of_kind(setup, hell_kind_name(setup, i), bullets * 1.1 / 3, size + 8);
    }
    return cost;
}

static Game *hell_create(const GameSetup *setup) {
    Game *game = GAME_ARRAY(Game, 1);
    game->setup = setup;
    game->rng.state = setup->seed;
    double bomb_every = game_param(setup, "bomb_every");
    game->bomb_period = bomb_every > 0 ? frames_in(setup, bomb_every) : 0;
    for (uint32_t i = 0; i < HELL_PATTERNS; ++i) {
        const HellPattern *pattern = &HELL_PATTERN_TABLE[i];
        HellBullet bullet = {
            .radius = pattern->radius, .pattern = (uint8_t)i, .damage = pattern->damage};
        game->kinds[i] = kind_padded(setup, i, pattern->bullet, &bullet, sizeof bullet);
    }
    double seconds_a_bullet =
        HELL_MEAN_FLIGHT_SECONDS * (double)HELL_EMITTERS / game_param(setup, "bullets");
    for (uint32_t i = 0; i < HELL_EMITTERS; ++i) {
        HellEmitter *emitter = &game->emitters[i];
        emitter->pattern = (uint8_t)(i % HELL_PATTERNS);
        const HellPattern *pattern = &HELL_PATTERN_TABLE[emitter->pattern];
        emitter->orbit = (uint16_t)(i * GAME_TURN / HELL_EMITTERS);
        emitter->speed = speed_per_frame(setup, pattern->speed);
        emitter->refire = timer_every(setup, seconds_a_bullet * pattern->volley);
        emitter->refire.elapsed = emitter->refire.period / HELL_EMITTERS * i;
    }
    live_list_create(&game->bullets, hell_most_bullets(setup));
    return game;
}

static void hell_load(Game *game) {
    live_list_open(&game->bullets, game->setup, game->kinds, HELL_PATTERNS);
}

static void hell_spawn(Game *game, const HellEmitter *emitter, GamePoint position,
                       uint16_t rotation) {
    const ObjectKind *kind = &game->kinds[emitter->pattern];
    HellBullet *bullet = (HellBullet *)live_list_spawn(&game->bullets, kind);
    bullet->position = position;
    bullet->rotation = rotation;
    bullet->velocity = point_towards(rotation, emitter->speed);
}

static inline void hell_despawn(Game *game, size_t index) {
    const HellBullet *bullet = (const HellBullet *)live_list_at(&game->bullets, index);
    game->checksum = checksum_with(game->checksum, point_bits(bullet->position) + bullet->age);
    const ObjectKind *kind = &game->kinds[bullet->pattern % HELL_PATTERNS];
    live_list_despawn(&game->bullets, kind, index);
}

static void hell_clear_screen(Game *game) {
    while (live_list_count(&game->bullets) > 0) {
        hell_despawn(game, live_list_count(&game->bullets) - 1);
    }
}

static void hell_fire_volley(Game *game, HellEmitter *emitter, GamePoint position) {
    const HellPattern *pattern = &HELL_PATTERN_TABLE[emitter->pattern];
    if (emitter->pattern == HELL_RING) {
        emitter->rotation = (uint16_t)rng_below(&game->rng, GAME_TURN);
    } else if (emitter->pattern == HELL_SPIRAL) {
        emitter->rotation = (uint16_t)(emitter->rotation + GAME_TURN / 97);
    } else {
        uint32_t aim = rotation_between(position, game->player);
        emitter->rotation = (uint16_t)(aim - pattern->spread * (pattern->volley / 2));
    }
    for (uint32_t i = 0; i < pattern->volley && !live_list_is_full(&game->bullets); ++i) {
        hell_spawn(game, emitter, position, (uint16_t)(emitter->rotation + i * pattern->spread));
    }
}

static void hell_move_bullets(Game *game) {
    const GamePoint player = game->player;
    for (size_t i = 0; i < live_list_count(&game->bullets);) {
        HellBullet *bullet = (HellBullet *)live_list_at(&game->bullets, i);
        GamePoint position = point_moved(bullet->position, bullet->velocity);
        bullet->position = position;
        ++bullet->age;
        if (POOL_UNLIKELY(point_is_near(position, player, bullet->radius))) {
            game->damage += bullet->damage;
            hell_despawn(game, i);
        } else if (POOL_UNLIKELY(!point_is_near(position, point_at(0, 0), HELL_SCREEN_REACH))) {
            hell_despawn(game, i);
        } else {
            ++i;
        }
    }
}

static void hell_frame(Game *game, uint32_t frame) {
    // The emitters circle the middle in eight seconds, and the player runs the other way.
    uint32_t turned = (uint32_t)((uint64_t)frame * (GAME_TURN / 8) / game->setup->fps);
    game->player = point_towards(0 - 3 * turned, game_units(48));
    hell_move_bullets(game);
    if (game->bomb_period > 0 && frame % game->bomb_period == game->bomb_period / 2) {
        hell_clear_screen(game);
        ++game->bombs;
    }
    for (size_t i = 0; i < HELL_EMITTERS; ++i) {
        HellEmitter *emitter = &game->emitters[i];
        GamePoint position = point_towards(emitter->orbit + turned, game_units(24));
        for (uint32_t due = timer_tick(&emitter->refire); due > 0; --due) {
            hell_fire_volley(game, emitter, position);
        }
    }
    world_end_frame(&game->bullets.world);
}

static void hell_hash(const Game *game, Digest *digest) {
    digest_add(digest, (int64_t)game->checksum);
    digest_add(digest, (int64_t)game->damage);
    for (size_t i = 0; i < live_list_count(&game->bullets); ++i) {
        const HellBullet *bullet = (const HellBullet *)live_list_at(&game->bullets, i);
        digest_add_point(digest, bullet->position);
        digest_add_point(digest, bullet->velocity);
        digest_add_pair(digest, bullet->age, bullet->radius);
        digest_add_pair(digest, bullet->rotation, (uint32_t)bullet->pattern << 8 | bullet->damage);
    }
}

static uint64_t hell_finish(Game *game) {
    counts_fact(game->setup->object_counts, "bombs", game->bombs);
    hell_clear_screen(game);
    live_list_close(&game->bullets);
    uint64_t checksum = checksum_with(game->checksum, game->damage);
    for (size_t i = 0; i < HELL_PATTERNS; ++i) {
        kind_drop_padded(&game->kinds[i]);
    }
    POOL_FREE(game);
    return checksum;
}

static const Scenario HELL_SCENARIO = {
    .name = "bullet-hell",
    .summary = "tens of thousands of bullets in rings, spirals and fans, cleared by bombs",
    .default_rank = 3,
    .params = HELL_PARAMS,
    .frames = "480",
    .quick_frames = "135",
    .object_size = "64",
    .kind_name = hell_kind_name,
    .cost = hell_cost,
    .create = hell_create,
    .load = hell_load,
    .frame = hell_frame,
    .hash = hell_hash,
    .finish = hell_finish};
SCENARIO_REGISTER(HELL_SCENARIO)
