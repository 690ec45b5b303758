// A history of gates, made up from known slowdowns and seeded noise.
#include "analysis/chain.h"

#include "report/content/history/history_words.h"
#include "tests/synthetic.h"
#include "tests/unit.h"

enum { MAX_GATES = 200, SEEDS = 200 };
static const double TOLERANCE = 0.02;

typedef struct {
    size_t old, new; // commits
    double ratio, error;
} Gated;

static Gated gates[MAX_GATES];
static size_t gate_count;
static History history;
static Rng rng;

static void start(uint64_t seed) {
    gate_count = 0;
    rng = (Rng){seed};
}

static void gate(size_t old, size_t new, double ratio, double error) {
    gates[gate_count++] = (Gated){old, new, ratio *exp(error * gaussian(&rng)), error};
}

static Changelog follow(void) {
    history = (History){0};
    for (size_t i = 0; i < gate_count; ++i) {
        Change change = change_between("BM_a", "time", UNIT_NANOSECONDS, 1, gates[i].ratio);
        change.ratio.low = gates[i].ratio * exp(-1.96 * gates[i].error);
        change.ratio.high = gates[i].ratio * exp(1.96 * gates[i].error);
        change.outcome = change.ratio.low > 1 + TOLERANCE    ? CHANGE_REGRESSED
                         : change.ratio.high < 1 - TOLERANCE ? CHANGE_IMPROVED
                                                             : CHANGE_NONE;
        Comparison found = {.old_commit = text_format("c%zu", gates[i].old)};
        Record record = {.gate = &found, .commit = text_format("c%zu", gates[i].new)};
        Reading reading = reading_new(&(ReadingGroup){.name = "BM_a"}, "BM_a", NULL);
        reading.label = "BM_a";
        reading.change = &change;
        reading.judged = change.ratio;
        reading.timed = true;
        LIST_PUSH(record.readings, reading);
        history_add(&history, (Night){.name = "night", .seconds = 86400.0 * i}, &record);
    }
    history_sort(&history);
    return change_points_of(&history, TOLERANCE);
}

static size_t alarms_tonight(void) {
    MemoryMark mark = memory_mark();
    size_t alarms = follow().alarms;
    memory_free_since(mark);
    return alarms;
}

// Goes on from the commit of the last gate.
static size_t alarms_in(size_t nights, double ratio, double error) {
    size_t alarms = 0;
    for (size_t night = 0; night < nights; ++night) {
        size_t old = gate_count ? gates[gate_count - 1].new : 0;
        gate(old, old + 1, ratio, error);
        alarms += alarms_tonight();
    }
    return alarms;
}

TEST(ten_nights_that_each_add_one_percent_raise_one_alarm) {
    for (uint64_t seed = 0; seed < SEEDS; ++seed) {
        start(seed);
        size_t before = alarms_in(seed % 2 * 20, 1, 0.003);
        assert_int_equal(before, 0);
        assert_int_equal(alarms_in(10, 1.01, 0.003), 1);
        assert_int_equal(alarms_in(seed % 10 ? 0 : 40, 1, 0.003), 0);
    }
    Changelog log = follow();
    assert_int_equal(log.points.count, 1);
    assert_int_equal(log.points.items->kind, SHIFT_DRIFT);
    assert_near(log.points.items->to / log.points.items->from, 1.10, 0.04);
}

TEST(thirty_unchanged_nights_raise_none) {
    for (uint64_t seed = 0; seed < SEEDS; ++seed) {
        start(seed);
        assert_int_equal(alarms_in(30, 1, seed % 2 ? 0.002 : 0.005), 0);
    }
}

TEST(nor_when_each_build_has_a_layout_of_its_own) {
    for (uint64_t seed = 0; seed < SEEDS / 4; ++seed) {
        start(seed);
        double layout = 1;
        for (size_t night = 0; night < 30; ++night) {
            double next = 1 + 0.018 * uniform(&rng);
            assert_int_equal(alarms_in(1, next / layout, 0.0005), 0);
            layout = next;
        }
    }
}

TEST(the_trends_interval_holds_the_truth_nineteen_times_in_twenty) {
    size_t held = 0;
    for (uint64_t seed = 0; seed < SEEDS; ++seed) {
        start(seed);
        for (size_t night = 0; night < 10; ++night) {
            gate(night, night + 1, 1.01, 0.005);
        }
        follow();
        Interval level = chain_level(history.tracks.items);
        held += level.low < pow(1.01, 10) && pow(1.01, 10) < level.high;
    }
    assert_in_range(held, 0.90 * SEEDS, 0.99 * SEEDS);
}

TEST(with_a_gate_against_the_first_night_too_it_is_still_one_alarm) {
    for (uint64_t seed = 0; seed < SEEDS / 4; ++seed) {
        start(seed);
        size_t alarms = 0;
        for (size_t night = 1; night <= 10; ++night) {
            gate(night - 1, night, 1.01, 0.003);
            if (night > 1) {
                gate(0, night, pow(1.01, (double)night), 0.003);
            }
            alarms += alarms_tonight();
        }
        assert_int_equal(alarms, 1);
    }
    assert_int_equal(follow().standing, 1);
    Interval level = chain_level(history.tracks.items);
    assert_near(level.value, 1.105, 0.012);
    assert_near(level.high / level.low, exp(2 * 1.96 * 0.003), 1e-6);
}

TEST(a_level_near_the_tolerance_raises_one_alarm_however_noisy_the_later_nights) {
    for (uint64_t seed = 0; seed < SEEDS / 10; ++seed) {
        start(seed);
        size_t alarms = 0;
        for (size_t night = 1; night <= 20; ++night) {
            gate(night - 1, night, night <= 2 ? 1.013 : 1, night <= 2 ? 0.001 : 0.01);
            gate(0, night, night == 1 ? 1.013 : 1.026, 0.001);
            alarms += alarms_tonight();
        }
        assert_int_equal(alarms, 1);
    }
}

TEST(a_step_fails_its_night_and_stands_until_it_is_undone) {
    start(1);
    assert_int_equal(alarms_in(1, 1.2, 0.003), 1);
    assert_contains(change_point_show(follow().points.items), "slower, in commits c0..c1.");
    gate(1, 1, 1, 0.003);
    assert_int_equal(follow().alarms, 0);
    assert_int_equal(follow().standing, 1);
    assert_int_equal(alarms_in(10, 1.01, 0.003), 1);
    alarms_in(1, 0.75, 0.003);
    assert_int_equal(follow().standing, 0);
}

TEST(gates_against_one_base_and_repeated_gates_do_not_add_up) {
    start(1);
    for (size_t night = 1; night <= 20; ++night) {
        gate(0, night / 2 + 1, 1.01, 0.001);
        assert_int_equal(alarms_tonight(), 0);
    }
    follow();
    assert_near(chain_level(history.tracks.items).value, 1.01, 0.005);
}

TEST(a_drift_that_goes_on_is_raised_again_after_four_weeks) {
    start(1);
    assert_int_equal(alarms_in(CHAIN_WINDOW, 1.01, 0.003), 1);
    assert_int_equal(alarms_in(CHAIN_WINDOW, 1.01, 0.003), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ten_nights_that_each_add_one_percent_raise_one_alarm),
        cmocka_unit_test(thirty_unchanged_nights_raise_none),
        cmocka_unit_test(nor_when_each_build_has_a_layout_of_its_own),
        cmocka_unit_test(the_trends_interval_holds_the_truth_nineteen_times_in_twenty),
        cmocka_unit_test(with_a_gate_against_the_first_night_too_it_is_still_one_alarm),
        cmocka_unit_test(
            a_level_near_the_tolerance_raises_one_alarm_however_noisy_the_later_nights),
        cmocka_unit_test(a_step_fails_its_night_and_stands_until_it_is_undone),
        cmocka_unit_test(gates_against_one_base_and_repeated_gates_do_not_add_up),
        cmocka_unit_test(a_drift_that_goes_on_is_raised_again_after_four_weeks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
