// A crowd of walkers that come and go at random. It is no game: each property that a study asks
// about is a parameter, so that it can be varied alone.
#include <stdio.h>

#include "common/bodies.h"
#include "common/live_list.h"
#include "common/motion.h"

enum {
    CROWD_MAX_COMPONENTS = 32,
    CROWD_MAX_BUFFERS = 32,
    CROWD_LONGEST_KEY = 1024,
    CROWD_SPIKE_FRAMES = 4,
    CROWD_AGING_BATCHES = 4 // to replace the whole population once
};

// The pointers to its buffers follow it.
typedef struct {
    GamePoint position, velocity;
    uint32_t age; // in frames
    uint16_t rotation, kind;
} CrowdWalker;

struct Game {
    const GameSetup *setup;
    ObjectKind *kinds;
    uint32_t kind_count;
    char *kind_names;
    ObjectPart components[CROWD_MAX_COMPONENTS];
    char component_names[CROWD_MAX_COMPONENTS][16];
    uint64_t *component_prototype;
    PartField buffer_field;
    size_t component_count, buffer_count, buffer_size;
    uint32_t live, turnover, aging, spike;
    bool trim;
    int32_t speed;
    Rng rng;
    LiveList walkers; // the spike's come after the first `live`
    uint64_t checksum;
};

static const ScenarioParam CROWD_PARAMS[] = {
    WHOLE_PARAM("live", 10000, 1, 2000000, "objects alive"),
    WHOLE_PARAM("turnover", 100, 0, 2000000, "objects replaced at random in each frame"),
    WHOLE_PARAM("kinds", 1, 1, GAME_MAX_KINDS, "kinds of object"),
    WHOLE_PARAM("key_length", 32, 8, CROWD_LONGEST_KEY, "characters in a kind's name"),
    WHOLE_PARAM("components", 0, 0, CROWD_MAX_COMPONENTS, "components of each object"),
    WHOLE_PARAM("component_size", 32, 8, 1 << 20, "bytes in a component"),
    WHOLE_PARAM("buffers", 0, 0, CROWD_MAX_BUFFERS, "buffers that each object owns"),
    WHOLE_PARAM("buffer_size", 256, 8, 1 << 24, "bytes in a buffer, zeroed when it is made"),
    WHOLE_PARAM("aging", 0, 0, 1000, "times that the population is replaced at random, at load"),
    WHOLE_PARAM("spike", 0, 0, 2000000, "extra objects, for a few frames at a quarter of the run"),
    WHOLE_PARAM("trim", 0, 0, 1, "1 trims the pool at half time"),
    PARAMS_END};

// Such as "assets/crowd/assets/007.res": as in a real project, names differ only near their ends.
static const char *crowd_kind_name(const GameSetup *setup, size_t index) {
    static const char folders[] = "assets/crowd/";
    static char name[CROWD_LONGEST_KEY + 1];
    if (index >= (size_t)game_param(setup, "kinds")) {
        return NULL;
    }
    size_t padding = (size_t)game_param(setup, "key_length") - strlen("/000.res");
    for (size_t i = 0; i < padding; ++i) {
        name[i] = folders[i % strlen(folders)];
    }
    snprintf(name + padding, sizeof name - padding, "/%03u.res", (unsigned)index % 1000);
    return name;
}

static GameCost crowd_cost(const GameSetup *setup) {
    double live = game_param(setup, "live");
    double spike = game_param(setup, "spike");
    double turnover = game_param(setup, "turnover");
    double components = game_param(setup, "components");
    double buffers = game_param(setup, "buffers");
    double kinds = game_param(setup, "kinds");
    double size = (double)setup->object_size + 8 +
                  components * (game_param(setup, "component_size") + 8 + COST_BLOCK_BYTES) +
                  buffers * (game_param(setup, "buffer_size") + 8 + COST_BLOCK_BYTES);
    double spawns = live * (1 + game_param(setup, "aging")) + spike +
                    (turnover < live ? turnover : live) * setup->frames;
    double updates = live * setup->frames + spike * (double)CROWD_SPIKE_FRAMES;
    GameCost cost = {.bytes = kinds * (double)setup->object_size,
                     .seconds = updates * (1 + components) * cost_of_visit(live * size) +
                                spawns * cost_of_spawn(1 + components + buffers, size)};
    for (size_t i = 0; i < (size_t)kinds; ++i) {
        cost.bytes += cost_of_kind(setup, crowd_kind_name(setup, i), (live + spike) / kinds, size);
    }
    return cost;
}

static inline uint64_t **crowd_buffers(const CrowdWalker *walker) {
    return (uint64_t **)(walker + 1);
}

static inline uint64_t *crowd_component(const Game *game, CrowdWalker *walker, size_t index) {
    // Every kind has the same layout.
    return (uint64_t *)object_component(&game->kinds[0], (GameObject *)walker, index);
}

static void crowd_free_buffers(GameObject *object, size_t count) {
    while (count > 0) {
        POOL_FREE(crowd_buffers((CrowdWalker *)object)[--count]);
    }
}

static bool crowd_construct(const ObjectKind *kind, GameObject *object) {
    const Game *game = (const Game *)kind->context;
    for (size_t i = 0; i < game->buffer_count; ++i) {
        uint64_t *buffer = (uint64_t *)POOL_ALLOCATE(game->buffer_size, 8);
        if (!buffer) {
            crowd_free_buffers(object, i);
            return false;
        }
        crowd_buffers((CrowdWalker *)object)[i] = (uint64_t *)memset(buffer, 0, game->buffer_size);
    }
    return true;
}

static void crowd_destruct(const ObjectKind *kind, GameObject *object) {
    crowd_free_buffers(object, ((const Game *)kind->context)->buffer_count);
}

static void crowd_define_components(Game *game) {
    size_t size = (size_t)game_param(game->setup, "component_size");
    game->component_prototype = (uint64_t *)game_allocate(1, size);
    game->component_prototype[0] = 1;
    for (unsigned i = 0; i < CROWD_MAX_COMPONENTS; ++i) {
        snprintf(game->component_names[i], sizeof game->component_names[i], "part-%u", i);
        ObjectPart part = {.name = game->component_names[i],
                           .size = size,
                           .align = 8,
                           .prototype = game->component_prototype};
        game->components[i] = part;
    }
}

static void crowd_define_kinds(Game *game) {
    size_t name_size = (size_t)game_param(game->setup, "key_length") + 1;
    PartField buffers = {"buffers", sizeof(CrowdWalker), game->buffer_count * sizeof(uint64_t *),
                         FIELD_OWNED};
    game->buffer_field = buffers;
    game->kinds = GAME_ARRAY(ObjectKind, game->kind_count);
    game->kind_names = (char *)game_allocate(game->kind_count, name_size);
    for (uint32_t i = 0; i < game->kind_count; ++i) {
        char *name = game->kind_names + i * name_size;
        memcpy(name, crowd_kind_name(game->setup, i), name_size);
        struct {
            CrowdWalker walker;
            uint64_t *buffers[CROWD_MAX_BUFFERS];
        } body = {.walker = {.kind = (uint16_t)i}};
        ObjectKind *kind = &game->kinds[i];
        *kind = kind_padded(game->setup, i, name, &body, buffers.offset + buffers.size);
        kind->components = game->components;
        kind->component_count = game->component_count;
        if (game->buffer_count > 0) {
            kind->body.fields = &game->buffer_field;
            kind->body.field_count = 1;
            kind->construct = crowd_construct;
            kind->destruct = crowd_destruct;
            kind->context = game;
        }
    }
}

static Game *crowd_create(const GameSetup *setup) {
    Game *game = GAME_ARRAY(Game, 1);
    game->setup = setup;
    game->rng.state = setup->seed;
    game->speed = speed_per_frame(setup, 2);
    game->live = (uint32_t)game_param(setup, "live");
    uint32_t turnover = (uint32_t)game_param(setup, "turnover");
    game->turnover = turnover < game->live ? turnover : game->live;
    game->aging = (uint32_t)game_param(setup, "aging");
    game->spike = (uint32_t)game_param(setup, "spike");
    game->trim = game_param(setup, "trim") != 0;
    game->kind_count = (uint32_t)game_param(setup, "kinds");
    game->component_count = (size_t)game_param(setup, "components");
    game->buffer_count = (size_t)game_param(setup, "buffers");
    game->buffer_size = (size_t)game_param(setup, "buffer_size");
    crowd_define_components(game);
    crowd_define_kinds(game);
    live_list_create(&game->walkers, (size_t)game->live + game->spike);
    return game;
}

// Into gaps, or at the end of the list.
static void crowd_spawn(Game *game, size_t first, size_t end) {
    for (size_t i = first; i < end; ++i) {
        const ObjectKind *kind = &game->kinds[rng_below(&game->rng, game->kind_count)];
        uint64_t place = rng_next(&game->rng);
        CrowdWalker *walker = (CrowdWalker *)(i < live_list_count(&game->walkers)
                                                  ? live_list_refill(&game->walkers, kind, i)
                                                  : live_list_spawn(&game->walkers, kind));
        walker->position = point_at((int64_t)(place >> 40), (int64_t)(place >> 16 & 0xFFFFFF));
        walker->rotation = (uint16_t)place;
        walker->velocity = point_towards(walker->rotation, game->speed);
        for (size_t buffer = 0; buffer < game->buffer_count; ++buffer) {
            crowd_buffers(walker)[buffer][0] = place + buffer;
        }
    }
}

static inline uint64_t crowd_belongings(const Game *game, CrowdWalker *walker) {
    uint64_t sum = 0;
    for (size_t i = 0; i < game->component_count; ++i) {
        sum += crowd_component(game, walker, i)[0];
    }
    for (size_t i = 0; i < game->buffer_count; ++i) {
        sum += crowd_buffers(walker)[i][0];
    }
    return sum;
}

// Leaves gaps.
static void crowd_despawn(Game *game, size_t first, size_t end) {
    for (size_t i = first; i < end; ++i) {
        CrowdWalker *walker = (CrowdWalker *)live_list_at(&game->walkers, i);
        uint64_t state = point_bits(walker->position) + walker->age;
        game->checksum = checksum_with(game->checksum, state + crowd_belongings(game, walker));
        uint32_t kind = walker->kind < game->kind_count ? walker->kind : 0;
        live_list_vacate(&game->walkers, &game->kinds[kind], i);
    }
}

// Moves `count` walkers, chosen at random, to the end of the list, and replaces them there.
static void crowd_replace(Game *game, uint32_t count) {
    for (uint32_t left = game->live; left > game->live - count; --left) {
        live_list_swap(&game->walkers, rng_below(&game->rng, left), left - 1);
    }
    crowd_despawn(game, game->live - count, game->live);
    crowd_spawn(game, game->live - count, game->live);
}

static void crowd_resize(Game *game, size_t count) {
    crowd_spawn(game, live_list_count(&game->walkers), count);
    crowd_despawn(game, count, live_list_count(&game->walkers));
    live_list_truncate(&game->walkers, count);
}

static void crowd_load(Game *game) {
    live_list_open(&game->walkers, game->setup, game->kinds, game->kind_count);
    crowd_resize(game, game->live);
    for (uint32_t batch = 0; batch < game->aging * CROWD_AGING_BATCHES; ++batch) {
        crowd_replace(game, (game->live + CROWD_AGING_BATCHES - 1) / CROWD_AGING_BATCHES);
        world_end_frame(&game->walkers.world);
    }
}

static void crowd_frame(Game *game, uint32_t frame) {
    uint32_t quarter = game->setup->frames / 4;
    uint32_t half = game->setup->frames / 2;
    bool spiking = frame >= quarter && frame < quarter + CROWD_SPIKE_FRAMES && frame < half;
    crowd_resize(game, game->live + (spiking ? game->spike : 0));
    const size_t component_count = game->component_count;
    for (size_t i = 0, count = live_list_count(&game->walkers); i < count; ++i) {
        CrowdWalker *walker = (CrowdWalker *)live_list_at(&game->walkers, i);
        walker->position = point_moved(walker->position, walker->velocity);
        ++walker->age;
        for (size_t part = 0; part < component_count; ++part) {
            crowd_component(game, walker, part)[0] += walker->rotation + part;
        }
    }
    crowd_replace(game, game->turnover);
    world_end_frame(&game->walkers.world);
    if (game->trim && frame == half) {
        world_trim(&game->walkers.world);
    }
}

static void crowd_hash(const Game *game, Digest *digest) {
    digest_add(digest, (int64_t)game->checksum);
    for (size_t i = 0; i < live_list_count(&game->walkers); ++i) {
        CrowdWalker *walker = (CrowdWalker *)live_list_at(&game->walkers, i);
        digest_add_point(digest, walker->position);
        digest_add_pair(digest, walker->age, (uint32_t)walker->kind << 16 | walker->rotation);
        digest_add(digest, (int64_t)crowd_belongings(game, walker));
    }
}

static uint64_t crowd_finish(Game *game) {
    crowd_resize(game, 0);
    live_list_close(&game->walkers);
    uint64_t checksum = game->checksum;
    for (uint32_t i = 0; i < game->kind_count; ++i) {
        kind_drop_padded(&game->kinds[i]);
    }
    POOL_FREE(game->kinds);
    POOL_FREE(game->kind_names);
    POOL_FREE(game->component_prototype);
    POOL_FREE(game);
    return checksum;
}

static const Scenario CROWD_SCENARIO = {
    .name = "crowd",
    .summary = "a synthetic population with a dial for each property, for the studies",
    .default_rank = 0,
    .params = CROWD_PARAMS,
    .frames = "300",
    .quick_frames = "60",
    .object_size = "64",
    .kind_name = crowd_kind_name,
    .cost = crowd_cost,
    .create = crowd_create,
    .load = crowd_load,
    .frame = crowd_frame,
    .hash = crowd_hash,
    .finish = crowd_finish};
SCENARIO_REGISTER(CROWD_SCENARIO)
