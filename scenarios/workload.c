// A user's workload: kinds of object that spawn at a rate and in bursts, are updated in every
// frame, and expire.
#include "common/bodies.h"
#include "inputs/workload_input.h"

// An object may be too small to hold its own age.
typedef struct {
    GameObject *object;
    uint32_t frames_left;
} WorkloadActor;

// The living objects of one kind, the oldest first.
typedef struct {
    const WorkloadKind *plan;
    ObjectPart components[WORKLOAD_MAX_COMPONENTS];
    PartField buffer_field; // the pointers to its buffers, after the rest of its body
    WorkloadActor *actors;
    size_t count, newborn;
    uint64_t spawned;
    uint32_t shortest_life, life_choices;
} WorkloadCrowd;

struct Game {
    const GameSetup *setup;
    GameWorld world;
    ObjectKind *kinds;
    WorkloadCrowd *crowds;
    size_t kind_count;
    unsigned char *pattern; // every template is a stretch of it
    Rng rng;
    uint64_t checksum;
};

static const ScenarioParam WORKLOAD_PARAMS[] = {PARAMS_END};

static size_t workload_kind_count(const GameSetup *setup) {
    return setup->input ? setup->input_size / sizeof(WorkloadKind) : 0;
}

static const WorkloadKind *workload_plan(const GameSetup *setup, size_t index) {
    return (const WorkloadKind *)setup->input + index;
}

static const char *workload_kind_name(const GameSetup *setup, size_t index) {
    return index < workload_kind_count(setup) ? workload_plan(setup, index)->name : NULL;
}

static GameCost workload_cost(const GameSetup *setup) {
    GameCost cost = {.bytes = 0, .seconds = 0, .threaded = false, .refusal = NULL};
    cost.refusal = setup->input ? NULL : "it needs --workload FILE";
    for (size_t i = 0; i < workload_kind_count(setup); ++i) {
        const WorkloadKind *plan = workload_plan(setup, i);
        double bytes = workload_object_bytes(plan);
        double live = workload_most_live(plan, setup->fps, setup->frames);
        double spawns = workload_spawns_in(plan, setup->fps, setup->frames);
        cost.bytes += cost_of_kind(setup, plan->name, live, bytes);
        cost.seconds +=
            workload_updates_in(plan, setup->fps, setup->frames) * cost_of_visit(live * bytes) +
            spawns * cost_of_spawn(1 + plan->component_count + plan->buffer_count, bytes);
    }
    return cost;
}

static unsigned char *workload_make_pattern(const GameSetup *setup) {
    size_t size = 0;
    for (size_t i = 0; i < workload_kind_count(setup); ++i) {
        const WorkloadKind *plan = workload_plan(setup, i);
        size = plan->size > size ? plan->size : size;
        for (size_t part = 0; part < plan->component_count; ++part) {
            size = plan->components[part].size > size ? plan->components[part].size : size;
        }
    }
    size += (WORKLOAD_MAX_BUFFERS + 1) * sizeof(unsigned char *);
    unsigned char *pattern = GAME_ARRAY(unsigned char, size);
    Rng rng = {0};
    for (size_t i = 0; i < size; ++i) {
        pattern[i] = (unsigned char)rng_next(&rng);
    }
    return pattern;
}

static void workload_describe_part(const Game *game, ObjectPart *part, const char *name,
                                   size_t size, size_t align) {
    part->name = name;
    part->size = size;
    part->align = align;
    part->prototype = game->pattern;
}

static inline const WorkloadCrowd *workload_crowd_of(const ObjectKind *kind) {
    return (const WorkloadCrowd *)kind->context;
}

static inline unsigned char **workload_buffers(const ObjectKind *kind, GameObject *object) {
    return (unsigned char **)((char *)object + workload_crowd_of(kind)->buffer_field.offset);
}

static void workload_free_buffers(const ObjectKind *kind, GameObject *object, size_t count) {
    while (count > 0) {
        POOL_FREE(workload_buffers(kind, object)[--count]);
    }
}

static bool workload_construct(const ObjectKind *kind, GameObject *object) {
    const WorkloadKind *plan = workload_crowd_of(kind)->plan;
    for (size_t i = 0; i < plan->buffer_count; ++i) {
        unsigned char *buffer = (unsigned char *)POOL_ALLOCATE(plan->buffer_size, 8);
        if (!buffer) {
            workload_free_buffers(kind, object, i);
            return false;
        }
        workload_buffers(kind, object)[i] = (unsigned char *)memset(buffer, 0, plan->buffer_size);
    }
    return true;
}

// A reused buffer is emptied by its count, as a list is, and keeps its memory.
static void workload_reset(const ObjectKind *kind, GameObject *object) {
    for (size_t i = 0; i < workload_crowd_of(kind)->plan->buffer_count; ++i) {
        *workload_buffers(kind, object)[i] = 0;
    }
}

static void workload_destruct(const ObjectKind *kind, GameObject *object) {
    workload_free_buffers(kind, object, workload_crowd_of(kind)->plan->buffer_count);
}

static void workload_add_buffers(ObjectKind *kind, WorkloadCrowd *crowd) {
    size_t pointer = sizeof(unsigned char *);
    PartField *field = &crowd->buffer_field;
    field->name = "buffers";
    field->offset = (kind->body.size + pointer - 1) / pointer * pointer;
    field->size = crowd->plan->buffer_count * pointer;
    field->role = FIELD_OWNED;
    kind->body.size = field->offset + field->size;
    kind->body.align = kind->body.align > pointer ? kind->body.align : pointer;
    kind->body.fields = field;
    kind->body.field_count = 1;
    kind->construct = workload_construct;
    kind->reset = workload_reset;
    kind->destruct = workload_destruct;
}

static void workload_add_kind(Game *game, uint32_t id) {
    const GameSetup *setup = game->setup;
    const WorkloadKind *plan = workload_plan(setup, id);
    WorkloadCrowd *crowd = &game->crowds[id];
    crowd->plan = plan;
    crowd->actors =
        GAME_ARRAY(WorkloadActor, (size_t)workload_most_live(plan, setup->fps, setup->frames));
    crowd->shortest_life = (uint32_t)workload_frames_of(plan->shortest_life, setup->fps);
    crowd->life_choices =
        (uint32_t)workload_frames_of(plan->longest_life, setup->fps) - crowd->shortest_life + 1;

    ObjectKind *kind = &game->kinds[id];
    kind->id = id;
    kind->name = plan->name;
    kind->components = crowd->components;
    kind->component_count = plan->component_count;
    kind->pooling = (KindPooling)plan->pooling;
    workload_describe_part(game, &kind->body, "body", plan->size, plan->align);
    kind->context = crowd;
    if (plan->buffer_count > 0) {
        workload_add_buffers(kind, crowd);
    }
    for (size_t i = 0; i < plan->component_count; ++i) {
        const WorkloadComponent *component = &plan->components[i];
        workload_describe_part(game, &crowd->components[i], component->name, component->size,
                               component->align);
    }
}

static Game *workload_create(const GameSetup *setup) {
    if (workload_kind_count(setup) == 0) {
        scenario_fail("the workload scenario needs --input");
    }
    Game *game = GAME_ARRAY(Game, 1);
    game->setup = setup;
    game->rng.state = setup->seed;
    game->kind_count = workload_kind_count(setup);
    game->kinds = GAME_ARRAY(ObjectKind, game->kind_count);
    game->crowds = GAME_ARRAY(WorkloadCrowd, game->kind_count);
    game->pattern = workload_make_pattern(setup);
    for (uint32_t id = 0; id < game->kind_count; ++id) {
        workload_add_kind(game, id);
    }
    return game;
}

static void workload_load(Game *game) {
    world_open(&game->world, game->setup, game->kinds, game->kind_count,
               game->setup->object_counts);
}

// Adds to the number at the start of a part. Nothing is ever overwritten, so a missed reset shows.
static inline uint64_t workload_advance_part(void *part, size_t size, uint64_t step) {
    if (size < sizeof(uint64_t)) {
        return *(unsigned char *)part += (unsigned char)step;
    }
    uint64_t state = 0;
    memcpy(&state, part, sizeof state);
    state += step;
    memcpy(part, &state, sizeof state);
    return state;
}

static inline uint64_t workload_advance(const ObjectKind *kind, GameObject *object, uint64_t step) {
    uint64_t sum = workload_advance_part(object, workload_crowd_of(kind)->plan->size, step);
    for (size_t i = 0; i < kind->component_count; ++i) {
        sum += workload_advance_part(object_component(kind, object, i), kind->components[i].size,
                                     step);
    }
    return sum;
}

static void workload_update(Game *game, const ObjectKind *kind, WorkloadCrowd *crowd) {
    WorkloadActor *actors = crowd->actors;
    size_t kept = 0;
    uint64_t sum = 0;
    for (size_t i = 0, count = crowd->count; i < count; ++i) {
        WorkloadActor actor = actors[i];
        sum += workload_advance(kind, actor.object, actor.frames_left);
        if (--actor.frames_left > 0) {
            actors[kept++] = actor;
        } else {
            world_despawn(&game->world, kind, actor.object);
        }
    }
    crowd->count = kept;
    game->checksum = checksum_with(game->checksum, sum);
}

static void workload_spawn(Game *game, const ObjectKind *kind, WorkloadCrowd *crowd,
                           uint32_t frame) {
    uint64_t due = (uint64_t)workload_spawns_in(crowd->plan, game->setup->fps, frame + 1);
    crowd->newborn = due - crowd->spawned;
    for (; crowd->spawned < due; ++crowd->spawned) {
        WorkloadActor *actor = &crowd->actors[crowd->count++];
        actor->object = world_spawn(&game->world, kind);
        actor->frames_left = crowd->shortest_life + rng_below(&game->rng, crowd->life_choices);
        workload_advance(kind, actor->object, rng_next(&game->rng) | 1);
        for (size_t i = 0; i < crowd->plan->buffer_count; ++i) {
            game->checksum += ++*workload_buffers(kind, actor->object)[i];
        }
    }
}

static void workload_frame(Game *game, uint32_t frame) {
    for (size_t i = 0; i < game->kind_count; ++i) {
        workload_update(game, &game->kinds[i], &game->crowds[i]);
        workload_spawn(game, &game->kinds[i], &game->crowds[i], frame);
    }
    world_end_frame(&game->world);
}

static void workload_hash_object(const ObjectKind *kind, GameObject *object, Digest *digest) {
    digest_add_bytes(digest, object, workload_crowd_of(kind)->plan->size);
    for (size_t i = 0; i < kind->component_count; ++i) {
        digest_add_bytes(digest, object_component(kind, object, i), kind->components[i].size);
    }
}

// Every byte of an object is hashed in its first frame and in its last. In between, all that
// should change is in the checksum.
static void workload_hash(const Game *game, Digest *digest) {
    digest_add(digest, (int64_t)game->checksum);
    for (size_t id = 0; id < game->kind_count; ++id) {
        const WorkloadCrowd *crowd = &game->crowds[id];
        for (size_t i = 0; i < crowd->count; ++i) {
            if (crowd->actors[i].frames_left == 1 || i + crowd->newborn >= crowd->count) {
                workload_hash_object(&game->kinds[id], crowd->actors[i].object, digest);
            }
        }
    }
}

static uint64_t workload_finish(Game *game) {
    for (size_t id = 0; id < game->kind_count; ++id) {
        const WorkloadCrowd *crowd = &game->crowds[id];
        for (size_t i = 0; i < crowd->count; ++i) {
            world_despawn(&game->world, &game->kinds[id], crowd->actors[i].object);
        }
        POOL_FREE(crowd->actors);
    }
    world_close(&game->world);
    uint64_t checksum = game->checksum;
    POOL_FREE(game->pattern);
    POOL_FREE(game->crowds);
    POOL_FREE(game->kinds);
    POOL_FREE(game);
    return checksum;
}

static const Scenario WORKLOAD_SCENARIO = {
    .name = "workload",
    .summary = "your own kinds, rates, lifetimes and bursts, from --workload FILE",
    .default_rank = 0,
    .params = WORKLOAD_PARAMS,
    .frames = "600",
    .quick_frames = "600",
    .object_size = NULL,
    .kind_name = workload_kind_name,
    .cost = workload_cost,
    .create = workload_create,
    .load = workload_load,
    .frame = workload_frame,
    .rest = NULL,
    .hash = workload_hash,
    .finish = workload_finish};
SCENARIO_REGISTER(WORKLOAD_SCENARIO)
