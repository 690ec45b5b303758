// Each game does what its page of the manual says.
#include "common/motion.h"
#include "play.h"

static uint64_t most_live(Played played, uint32_t first, uint32_t end) {
    uint64_t most = 0;
    for (uint32_t frame = first; frame < end; ++frame) {
        most = played.live[frame] > most ? played.live[frame] : most;
    }
    return most;
}

TEST(whole_number_trigonometry_is_as_close_as_it_says) {
    for (uint32_t rotation = 0; rotation < GAME_TURN; rotation += 37) {
        double angle = rotation * 2 * M_PI / GAME_TURN;
        assert_near((double)rotation_sine(rotation) / GAME_UNIT, sin(angle), 0.002);
        GamePoint target = point_at(llround(1e7 * cos(angle)), llround(1e7 * sin(angle)));
        int16_t error = (int16_t)(rotation_between(point_at(0, 0), target) - rotation);
        assert_near(error * 360.0 / GAME_TURN, 0, 1.0 / 3);
    }
}

TEST(one_blaster_holds_250_shots_at_any_frame_rate) {
    for (uint32_t fps = 30; fps <= 240; fps += 35) {
        const char *set = text_format("blasters=1 refire=0.02 hit_chance=0 frames=%u", 20 * fps);
        Played played = play_at(fps, "blaster", set, NULL);
        assert_in_range(played.object_counts.all.peak, 249, 251);
        assert_int_equal(played.object_counts.all.acquires, 1000);
    }
}

TEST(hits_shorten_lives_and_leave_the_rate_of_fire_alone) {
    Played played = play("blaster", "blasters=3 refire=0.02 hit_chance=1 frames=1200");
    assert_int_equal(played.object_counts.all.acquires, 3000);
    assert_in_range(played.object_counts.all.peak, 375, 450);
}

TEST(waves_grow_then_level_off_with_quiet_time_between) {
    Played played = play("waves", "frames=2100");
    for (uint32_t wave = 0; wave < 7; ++wave) {
        uint64_t size = wave < 4 ? 150 * (wave + 1) : 600;
        assert_in_range(most_live(played, wave * 300, wave * 300 + 300), size * 0.95, size);
        assert_int_equal(played.live[wave * 300 + 299], 0);
    }
    Played grown = play("waves", "frames=1200");
    for (size_t kind = 0; kind < played.object_counts.kind_count; ++kind) {
        assert_true(played.object_counts.by_kind[kind].peak > 0);
        assert_int_equal(played.object_counts.by_kind[kind].peak,
                         grown.object_counts.by_kind[kind].peak);
    }
    assert_true(fact_of(grown, "double_hits") > 0);
}

TEST(overlapping_waves_spawn_every_enemy) {
    Played played = play("waves", "wave_size=60 growing_waves=1 wave_every=0.5 frames=600");
    const Tally *kinds = played.object_counts.by_kind;
    assert_int_equal(kinds[0].acquires + kinds[1].acquires + kinds[2].acquires, 20 * 60);
}

TEST(about_as_many_bullets_are_alive_as_were_asked_for) {
    for (uint32_t bullets = 2000; bullets <= 20000; bullets *= 10) {
        Played played = play("bullet-hell", text_format("bullets=%u bomb_every=0", bullets));
        for (uint32_t frame = 120; frame < 480; ++frame) {
            assert_near((double)played.live[frame] / bullets, 1, 0.09);
        }
    }
}

TEST(even_a_quick_run_reaches_a_bomb) {
    const char *set = text_format("frames=%s", scenario_named("bullet-hell")->quick_frames);
    Played played = play("bullet-hell", set);
    assert_near(fact_of(played, "bombs"), 1, 0);
    assert_true(played.live[119] > 18000 && played.live[120] < 500);
}

TEST(the_crowd_spawns_what_its_dials_say) {
    Played played = play("crowd", "live=400 turnover=7 aging=3 spike=1000 frames=40 kinds=5");
    assert_int_equal(played.object_counts.all.acquires, 400 + 3 * 400 + 7 * 40 + 1000);
    for (uint32_t frame = 0; frame < 40; ++frame) {
        assert_int_equal(played.live[frame], frame >= 10 && frame < 14 ? 1400 : 400);
    }
}

TEST(the_crowds_names_differ_and_have_the_length_asked_for) {
    const Scenario *crowd = scenario_named("crowd");
    for (size_t length = 8; length <= 1024; length *= 2) {
        TextList set = TEXTS("kinds=256", text_format("key_length=%zu", length));
        GameSetup setup = game_setup(crowd, DEFAULT_FPS, set.items, set.count);
        TextList names = {0};
        for (const char *name = NULL; (name = crowd->kind_name(&setup, names.count));) {
            assert_int_equal(strlen(name), length);
            assert_false(text_list_has(names, name));
            LIST_PUSH(names, text_copy(name, length));
        }
        assert_int_equal(names.count, 256);
    }
}

// Each parameter at each end of its range, in a small game. Only a costly one may be left out.
static size_t play_extremes(const char *name, const char *small) {
    const Scenario *scenario = scenario_named(name);
    static const uint32_t rates[] = {1, 60, 1000};
    size_t played = 0;
    for (const ScenarioParam *param = scenario->params; param->key; ++param) {
        for (size_t i = 0; i < 2 * COUNT_OF(rates) && param->type != PARAM_CHOICE; ++i) {
            const char *set =
                text_format("%s %s=%.10g", small, param->key, i % 2 ? param->most : param->least);
            TextList list = text_split(set, " ");
            GameSetup setup = game_setup(scenario, rates[i / 2], list.items, list.count);
            GameCost cost = scenario->cost(&setup);
            assert_true(isfinite(cost.bytes) && isfinite(cost.seconds));
            if (cost.bytes < 30e6 && cost.seconds < 0.02) {
                play_at(rates[i / 2], name, set, NULL);
                ++played;
            }
        }
    }
    return played;
}

TEST(the_ends_of_every_range_play_cleanly) {
    assert_true(play_extremes("blaster", "frames=20 object_size=33") >= 24);
    assert_true(play_extremes("waves", "frames=20 wave_size=12 object_size=33") >= 12);
    assert_true(play_extremes("bullet-hell", "frames=20 bullets=300 object_size=33") >= 9);
    assert_true(play_extremes("pathfinding", "frames=8 agents=3 map_size=16") >= 36);
    assert_true(play_extremes("crowd", "frames=8 live=3 components=1 buffers=1") >= 50);
    assert_true(play_extremes("jobs", "frames=4 spawns=300") >= 15);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whole_number_trigonometry_is_as_close_as_it_says),
        cmocka_unit_test(one_blaster_holds_250_shots_at_any_frame_rate),
        cmocka_unit_test(hits_shorten_lives_and_leave_the_rate_of_fire_alone),
        cmocka_unit_test(waves_grow_then_level_off_with_quiet_time_between),
        cmocka_unit_test(overlapping_waves_spawn_every_enemy),
        cmocka_unit_test(about_as_many_bullets_are_alive_as_were_asked_for),
        cmocka_unit_test(even_a_quick_run_reaches_a_bomb),
        cmocka_unit_test(the_crowd_spawns_what_its_dials_say),
        cmocka_unit_test(the_crowds_names_differ_and_have_the_length_asked_for),
        cmocka_unit_test(the_ends_of_every_range_play_cleanly)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
