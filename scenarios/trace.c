// A recorded program's allocations, replayed. The kinds that churn come from the strategy, and all
// other blocks from malloc.
#include "common/bodies.h"
#include "inputs/trace_input.h"

#ifndef TRACE_NAME // recording.c plays the same game by another name
#define TRACE_NAME "trace"
#define TRACE_SUMMARY "what a real program allocated, replayed from --trace FILE"
#endif

typedef struct {
    unsigned char *bytes; // null while the slot is empty
    uint32_t action;      // the one that filled it
} TraceHolding;

struct Game {
    const GameSetup *setup;
    const TraceInput *input;
    GameWorld world;
    ObjectKind kinds[TRACE_MAX_KINDS];
    ObjectPart components[TRACE_MAX_KINDS][TRACE_MAX_COMPONENTS];
    TraceHolding *slots;
    uint32_t frames_played;
    uint64_t blocks_made, mallocs;
    uint64_t checksum;
};

static const ScenarioParam TRACE_PARAMS[] = {PARAMS_END};

static const char *trace_kind_name(const GameSetup *setup, size_t index) {
    const TraceInput *input = (const TraceInput *)setup->input;
    return input && index < input->kind_count ? trace_name(input, index) : NULL;
}

static GameCost trace_cost(const GameSetup *setup) {
    const TraceInput *input = (const TraceInput *)setup->input;
    GameCost cost = {.bytes = 0, .seconds = 0, .threaded = false, .refusal = NULL};
    if (!input) {
        cost.refusal = "it needs --" TRACE_NAME " FILE";
        return cost;
    }
    double laps = (double)setup->frames / input->frame_count;
    double held = (double)input->peak_bytes + (double)input->slot_count * COST_BLOCK_BYTES;
    cost.bytes = held * (laps > 1 ? 2 : 1) + (double)input->slot_count * sizeof(TraceHolding);
    for (size_t i = 0; i < input->kind_count; ++i) {
        const TraceKind *kind = &input->kinds[i];
        cost.bytes += cost_of_kind(setup, trace_name(input, i), 0, kind->size);
        for (size_t part = 0; part < kind->component_count; ++part) {
            cost.bytes += cost_of_kind(setup, kind->name, 0, kind->component_sizes[part]);
        }
    }
    double steps = input->load_steps + (input->step_count - input->load_steps) * laps;
    cost.seconds = cost_of_spawn(steps / 2 + setup->frames, 0);
    return cost;
}

static void trace_describe(ObjectPart *part, const char *name, uint32_t size) {
    part->name = name;
    part->size = size;
    part->align = TRACE_ALIGN;
}

static Game *trace_create(const GameSetup *setup) {
    if (!setup->input) {
        scenario_fail("the trace scenario needs --input");
    }
    Game *game = GAME_ARRAY(Game, 1);
    game->setup = setup;
    game->input = (const TraceInput *)setup->input;
    game->slots = GAME_ARRAY(TraceHolding, game->input->slot_count);
    // No templates: malloc promises nothing about a block's bytes, so a pool need not either.
    for (uint32_t id = 0; id < game->input->kind_count; ++id) {
        const TraceKind *recorded = &game->input->kinds[id];
        ObjectKind *kind = &game->kinds[id];
        kind->id = id;
        kind->name = trace_name(game->input, id);
        trace_describe(&kind->body, "body", recorded->size);
        kind->components = game->components[id];
        kind->component_count = recorded->component_count;
        for (uint32_t part = 0; part < recorded->component_count; ++part) {
            trace_describe(&game->components[id][part], "part", recorded->component_sizes[part]);
        }
    }
    // Maps the input's pages now, or play would pay for their faults.
    for (size_t offset = 0; offset < setup->input_size; offset += 4096) {
        (void)*(const volatile unsigned char *)(setup->input + offset);
    }
    return game;
}

static inline size_t trace_size(const Game *game, uint32_t action) {
    return action < TRACE_SPAWN ? action : game->kinds[action - TRACE_SPAWN].body.size;
}

// A block is stamped at both ends, and the stamps are read back before it is freed.
static inline void trace_stamp(unsigned char *bytes, size_t size, uint32_t stamp) {
    if (size >= sizeof stamp) {
        memcpy(bytes, &stamp, sizeof stamp);
        memcpy(bytes + size - sizeof stamp, &stamp, sizeof stamp);
    } else if (size > 0) {
        bytes[0] = bytes[size - 1] = (unsigned char)stamp;
    }
}

static inline uint64_t trace_stamps(const unsigned char *bytes, size_t size) {
    uint32_t first = 0;
    uint32_t last = 0;
    if (size >= sizeof first) {
        memcpy(&first, bytes, sizeof first);
        memcpy(&last, bytes + size - sizeof last, sizeof last);
    } else if (size > 0) {
        first = bytes[0];
        last = bytes[size - 1];
    }
    return (uint64_t)first << 32 | last;
}

static inline void trace_fill(Game *game, TraceHolding *slot, uint32_t action) {
    slot->action = action;
    if (action >= TRACE_SPAWN) {
        slot->bytes =
            (unsigned char *)world_spawn(&game->world, &game->kinds[action - TRACE_SPAWN]);
    } else {
        slot->bytes = (unsigned char *)malloc(action > 0 ? action : 1);
        ++game->mallocs;
        if (!slot->bytes) {
            scenario_fail("out of memory");
        }
    }
    trace_stamp(slot->bytes, trace_size(game, action), (uint32_t)++game->blocks_made);
}

static inline void trace_empty(Game *game, TraceHolding *slot) {
    game->checksum =
        checksum_with(game->checksum, trace_stamps(slot->bytes, trace_size(game, slot->action)));
    if (slot->action >= TRACE_SPAWN) {
        world_despawn(&game->world, &game->kinds[slot->action - TRACE_SPAWN],
                      (GameObject *)slot->bytes);
    } else {
        free(slot->bytes);
    }
    slot->bytes = NULL;
}

// When the recording is played again, what the last lap left in a slot makes way.
static void trace_play(Game *game, uint32_t first, uint32_t end) {
    const TraceStep *steps = trace_steps(game->input);
    for (uint32_t i = first; i < end; ++i) {
        TraceHolding *slot = &game->slots[steps[i].slot];
        if (slot->bytes) {
            trace_empty(game, slot);
        }
        if (steps[i].action != TRACE_FREE) {
            trace_fill(game, slot, steps[i].action);
        }
    }
}

static void trace_load(Game *game) {
    world_open(&game->world, game->setup, game->kinds, game->input->kind_count,
               game->setup->object_counts);
    trace_play(game, 0, game->input->load_steps);
    game->mallocs = 0;
}

static void trace_frame(Game *game, uint32_t frame) {
    const uint32_t *ends = trace_frame_ends(game->input);
    uint32_t recorded = frame % game->input->frame_count;
    trace_play(game, recorded > 0 ? ends[recorded - 1] : game->input->load_steps, ends[recorded]);
    ++game->frames_played;
    world_end_frame(&game->world);
}

// A block reaches the checksum when it is freed. Those that never are get hashed at the end.
static void trace_hash(const Game *game, Digest *digest) {
    digest_add(digest, (int64_t)game->checksum);
    digest_add(digest, (int64_t)game->blocks_made);
    if (game->frames_played < game->setup->frames) {
        return;
    }
    for (size_t i = 0; i < game->input->slot_count; ++i) {
        const TraceHolding *slot = &game->slots[i];
        if (slot->bytes) {
            digest_add(digest, (int64_t)trace_stamps(slot->bytes, trace_size(game, slot->action)));
        }
    }
}

static uint64_t trace_finish(Game *game) {
    counts_fact(game->setup->object_counts, "unpooled_allocations", (double)game->mallocs);
    for (size_t i = 0; i < game->input->slot_count; ++i) {
        if (game->slots[i].bytes) {
            trace_empty(game, &game->slots[i]);
        }
    }
    world_close(&game->world);
    uint64_t checksum = game->checksum;
    POOL_FREE(game->slots);
    POOL_FREE(game);
    return checksum;
}

static const Scenario TRACE_SCENARIO = {.name = TRACE_NAME,
                                        .summary = TRACE_SUMMARY,
                                        .default_rank = 0,
                                        .params = TRACE_PARAMS,
                                        .frames = "600",
                                        .quick_frames = "600",
                                        .object_size = NULL,
                                        .kind_name = trace_kind_name,
                                        .cost = trace_cost,
                                        .create = trace_create,
                                        .load = trace_load,
                                        .frame = trace_frame,
                                        .rest = NULL,
                                        .hash = trace_hash,
                                        .finish = trace_finish};
SCENARIO_REGISTER(TRACE_SCENARIO)
