// The six steps of pathfinding keep the game the same, or keep their own invariant.
#include "base/files.h"
#include "formats/game/map.h"
#include "paths/level.h"
#include "play.h"

#include <stdlib.h>

#define SHARED_MAP "../shared/data/maps/random-32-32-20"

static const PathMemory HEAP = {malloc, calloc, free};

static ScenarioInput input_of(const char *map, const char *queries) {
    ScenarioInput input;
    Error error = {0};
    if (!map_input_read(map, queries, &input, &error)) {
        fail_msg("%s", error.message);
    }
    return input;
}

static void assert_no_switch_changes(const char *game, const ScenarioInput *input) {
    static const char *const switches[] = {"threads=1",
                                           "threads=2",
                                           "threads=8",
                                           "scratch=agent",
                                           "scratch=fresh",
                                           "scratch=nodes",
                                           "scratch=agent threads=2",
                                           "scratch=nodes threads=8",
                                           "baked_positions=0",
                                           "reuse_queries=0"};
    Played usual = play_at(DEFAULT_FPS, "pathfinding", game, input);
    assert_true(fact_of(usual, "solved") > 0.8 * fact_of(usual, "requests"));
    for (size_t i = 0; i < COUNT_OF(switches); ++i) {
        const char *set = text_format("%s %s", game, switches[i]);
        Played played = play_at(DEFAULT_FPS, "pathfinding", set, input);
        assert_int_equal(played.digest, usual.digest);
        assert_int_equal(played.checksum, usual.checksum);
        if (!strstr(switches[i], "scratch")) {
            assert_int_equal(played.object_counts.all.acquires, usual.object_counts.all.acquires);
        }
    }
}

TEST(threads_scratch_baking_and_buffers_change_no_path) {
    assert_no_switch_changes("frames=200", NULL);
    ScenarioInput roamed = input_of("scenarios/tests/maps/pond.map", NULL);
    assert_no_switch_changes("frames=200", &roamed);
    ScenarioInput asked =
        input_of("scenarios/tests/maps/pond.map", "scenarios/tests/maps/pond.scen");
    assert_no_switch_changes("frames=2 agents=2", &asked);
}

TEST(jitter_spreads_requests_and_no_path_outlives_its_limit) {
    Played together = play("pathfinding", "jitter=0 path_lifetime=0.5 map_size=32");
    Played spread = play("pathfinding", "jitter=1 path_lifetime=0.5 map_size=32");
    assert_in_range(fact_of(together, "oldest_path_frames"), 25, 30);
    assert_in_range(fact_of(spread, "oldest_path_frames"), 25, 30);
    assert_near(fact_of(together, "largest_burst"), 40, 0);
    assert_true(fact_of(spread, "largest_burst") < 20);
    assert_near(fact_of(spread, "requests") / fact_of(together, "requests"), 1, 0.05);
    assert_near(fact_of(spread, "wait_ms"), 50, 0);
}

static PathRules rules_of(const char *assignments) {
    TextList list = text_split(assignments, " ");
    GameSetup setup =
        game_setup(scenario_named("pathfinding"), DEFAULT_FPS, list.items, list.count);
    return path_rules(&setup);
}

static void load_level(PathLevel *level, const PathRules *rules, uint64_t seed,
                       uint32_t *cells_before) {
    level_create(level, rules, seed, &HEAP);
    *cells_before = level->map.walkable_count;
    PathScratch scratch;
    assert_true(path_scratch_make(&scratch, &level->map, false, &HEAP));
    level_load(level, &scratch);
    path_scratch_free(&scratch, &HEAP);
}

TEST(either_boundary_trims_the_map_and_cuts_off_no_point) {
    uint32_t attempts[2] = {0};
    for (uint32_t seed = 0; seed < 120; ++seed) {
        PathRules rules = rules_of(
            text_format("boundary=%s map_size=%u", seed % 2 ? "retry" : "routed", 16 + seed / 2));
        PathLevel level;
        uint32_t cells_before = 0;
        load_level(&level, &rules, seed, &cells_before);
        assert_int_equal(level_reachable_points(&level), LEVEL_POINTS);
        assert_true(level.map.walkable_count < cells_before);
        attempts[seed % 2] += level.boundary_attempts;
        level_drop(&level);
    }
    assert_int_equal(attempts[0], 60);
    assert_true(attempts[1] > 120);
}

TEST(the_quadtree_finds_what_a_scan_of_every_cell_does) {
    PathRules rules = rules_of("map_size=37");
    PathLevel level;
    uint32_t cells_before = 0;
    load_level(&level, &rules, 5, &cells_before);
    const PathMap *map = &level.map;
    for (uint32_t i = 0; i < map->walkable_count; ++i) {
        uint32_t reach = i % (QUADTREE_LONGEST_REACH + 1);
        GamePoint centre = path_map_position(map, map->walkable[i]);
        uint64_t expected = 0;
        for (uint32_t other = 0; other < map->walkable_count; ++other) {
            int64_t apart =
                point_distance_squared(path_map_position(map, map->walkable[other]), centre);
            expected += apart <= game_units(reach) * game_units(reach) ? map->walkable[other] : 0;
        }
        uint32_t found[QUADTREE_MAX_FOUND];
        for (uint32_t n = quadtree_find(&level.walkable, map, map->walkable[i], reach, found);
             n-- > 0;) {
            expected -= found[n];
        }
        assert_int_equal(expected, 0);
    }
    level_drop(&level);
}

// The fewest steps from the first walkable cell: the flood fill lists cells in that order.
static uint32_t *steps_by_flood(const PathMap *map) {
    uint32_t *steps = NEW(uint32_t, map->cell_count);
    for (uint32_t i = 0; i < map->walkable_count; ++i) {
        uint32_t cell = map->walkable[i];
        for (unsigned exits = map->cells[cell].exits; exits; exits &= exits - 1) {
            uint32_t next = path_map_neighbour(map, cell, __builtin_ctz(exits));
            PathCell from = map->cells[cell];
            PathCell to = map->cells[next];
            assert_true(from.elevation == to.elevation || from.transition || to.transition);
            steps[next] = steps[next] || next == map->walkable[0] ? steps[next] : steps[cell] + 1;
        }
    }
    return steps;
}

TEST(hex_paths_are_shortest_and_avoidance_varies_them) {
    PathRules rules = rules_of("map_size=40");
    PathLevel level;
    uint32_t cells_before = 0;
    load_level(&level, &rules, 2, &cells_before);
    const uint32_t *steps = steps_by_flood(&level.map);
    PathScratch scratch;
    assert_true(path_scratch_make(&scratch, &level.map, false, &HEAP));
    uint32_t varied = 0;
    for (uint32_t i = 0; i < level.map.walkable_count; ++i) {
        PathRequest request = {.start = level.home, .goal = level.map.walkable[i]};
        PathResult plain = path_search(&level.map, &request, &scratch, &HEAP);
        path_scratch_clear(&scratch);
        assert_true(plain.found);
        assert_int_equal(plain.steps, steps[request.goal]);
        request = (PathRequest){request.start, request.goal, NULL, &level.walkable, 25, i};
        varied +=
            path_search(&level.map, &request, &scratch, &HEAP).fingerprint != plain.fingerprint;
        path_scratch_clear(&scratch);
    }
    assert_true(varied > level.map.walkable_count / 3);
    path_scratch_free(&scratch, &HEAP);
    level_drop(&level);
}

static void assert_solves(const ScenarioInput *input, double queries, double total_length) {
    static const char *const sets[] = {"frames=1", "frames=1000", "frames=7 threads=3 agents=5"};
    for (size_t i = 0; i < COUNT_OF(sets); ++i) {
        Played played = play_at(DEFAULT_FPS, "pathfinding", sets[i], input);
        assert_near(fact_of(played, "queries"), queries, 0);
        assert_near(fact_of(played, "solved"), queries, 0);
        assert_near(fact_of(played, "wrong_lengths"), 0, 0);
        assert_near(fact_of(played, "total_length"), total_length, 0.0005);
        assert_int_equal(played.object_counts.by_kind[PATH_SCRATCH_KIND].acquires, queries);
    }
}

TEST(queries_cut_no_corner_cross_swamp_and_stay_out_of_water) {
    ScenarioInput input =
        input_of("scenarios/tests/maps/pond.map", "scenarios/tests/maps/pond.scen");
    assert_solves(&input, 5, 25 + M_SQRT2);

    MapQuery *queries = (MapQuery *)(input.bytes.chars + sizeof(MapInput));
    queries[0].published_length += 1;
    queries[1].goal = queries[2].goal; // in the pond
    Played played = play_at(DEFAULT_FPS, "pathfinding", "", &input);
    assert_near(fact_of(played, "solved"), 4, 0);
    assert_near(fact_of(played, "wrong_lengths"), 2, 0);
}

TEST(published_queries_are_solved_at_their_published_lengths) {
    if (!path_exists(SHARED_MAP ".map")) {
        print_message("# the reference data is not beside the checkout\n");
        skip();
    }
    ScenarioInput input = input_of(SHARED_MAP ".map", SHARED_MAP "-random-1.scen");
    assert_solves(&input, 409, 7958.841);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_scratch_baking_and_buffers_change_no_path),
        cmocka_unit_test(jitter_spreads_requests_and_no_path_outlives_its_limit),
        cmocka_unit_test(either_boundary_trims_the_map_and_cuts_off_no_point),
        cmocka_unit_test(the_quadtree_finds_what_a_scan_of_every_cell_does),
        cmocka_unit_test(hex_paths_are_shortest_and_avoidance_varies_them),
        cmocka_unit_test(queries_cut_no_corner_cross_swamp_and_stay_out_of_water),
        cmocka_unit_test(published_queries_are_solved_at_their_published_lengths)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
