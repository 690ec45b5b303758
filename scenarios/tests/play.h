// Plays a scenario in this process, against the strategy that it was linked with.
#ifndef SCENARIOS_TESTS_PLAY_H
#define SCENARIOS_TESTS_PLAY_H

#include "engine/setup.h"
#include "formats/input.h"
#include "tests/unit.h"

typedef struct {
    uint64_t digest, checksum;
    ObjectCounts object_counts;
    uint64_t *live; // at the end of each frame
} Played;

static inline const Scenario *scenario_named(const char *name) {
    size_t index = 0;
    while (!text_equal(scenario_at(index)->name, name)) {
        ++index;
    }
    return scenario_at(index);
}

// `assignments` are split at spaces; `input` may be null.
static inline Played play_at(uint32_t fps, const char *name, const char *assignments,
                             const ScenarioInput *input) {
    const Scenario *scenario = scenario_named(name);
    TextList list = text_split(assignments, " ");
    GameSetup setup = game_setup(scenario, fps, list.items, list.count);
    Played played = {.object_counts.by_kind = NEW(Tally, GAME_MAX_KINDS),
                     .live = NEW(uint64_t, setup.frames)};
    setup.object_counts = &played.object_counts;
    if (input) {
        setup.input = (const unsigned char *)input->bytes.chars;
        setup.input_size = input->bytes.length;
    }
    GameCost cost = scenario->cost(&setup);
    assert_true(cost.bytes > 0 && cost.bytes < GAME_MAX_BYTES && cost.seconds > 0);

    Digest digest = {0};
    Game *game = scenario->create(&setup);
    scenario->load(game);
    for (uint32_t frame = 0; frame < setup.frames; ++frame) {
        scenario->frame(game, frame);
        scenario->hash(game, &digest);
        played.digest = digest_flush(&digest);
        played.live[frame] = played.object_counts.all.live;
    }
    played.checksum = scenario->finish(game);
    assert_int_equal(played.object_counts.all.live, 0);
    return played;
}

static inline Played play(const char *name, const char *assignments) {
    return play_at(DEFAULT_FPS, name, assignments, NULL);
}

static inline double fact_of(Played played, const char *key) {
    for (size_t i = 0; i < played.object_counts.fact_count; ++i) {
        if (text_equal(played.object_counts.facts[i].key, key)) {
            return played.object_counts.facts[i].value;
        }
    }
    return NAN;
}

#endif
