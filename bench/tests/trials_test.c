// The gate's decisions, on seeded rounds that each take a tenth of a second.
#include "analysis/budget.h"
#include "analysis/looks.h"
#include "analysis/trials.h"
#include "tests/synthetic.h"
#include "tests/unit.h"

typedef struct {
    Sampler sampler;
    Rng rng;
    double noise;
    double slowdown[TRIAL_LAYOUTS];
    double added_load_ns;
    size_t slow_period;         // the slowdown comes in one round of so many; or 0
    size_t rounds, slow_rounds; // with the latter, the slowdown ends after that many
} Pretender;
typedef LIST_OF(Pretender) Suite;

static TrialRound pretend(Sampler *sampler, size_t layout) {
    Pretender *self = (Pretender *)sampler;
    ++self->rounds;
    double machine = 1e6 * exp(0.2 * gaussian(&self->rng));
    double hiccup = uniform(&self->rng) < 0.04 ? exp(0.5 * gaussian(&self->rng)) : 1;
    bool is_over = (self->slow_rounds > 0 && self->rounds > self->slow_rounds) ||
                   (self->slow_period > 0 && self->rounds % self->slow_period != 0);
    double ratio = (1 + (is_over ? 0 : self->slowdown[layout])) * hiccup *
                   exp(self->noise * gaussian(&self->rng));
    return (TrialRound){
        .ns = {[SIDE_OLD] = {[TIMING_TIME] = machine, [TIMING_LOAD] = 1e4},
               [SIDE_NEW] =
                   {[TIMING_TIME] = machine * ratio, [TIMING_LOAD] = 1e4 + self->added_load_ns}},
        .seconds = 0.05 * (1 + ratio)};
}

// The first `slowed` cases have the slowdown.
static Suite suite_of(size_t count, uint64_t seed, size_t slowed, double slowdown) {
    Suite suite = {0};
    for (size_t i = 0; i < count; ++i) {
        Pretender self = {.sampler = {.play = pretend, .label = "case", .seconds = 9},
                          .rng = {seed * 1000 + i},
                          .noise = 0.015};
        for (size_t layout = 0; layout < TRIAL_LAYOUTS && i < slowed; ++layout) {
            self.slowdown[layout] = slowdown;
        }
        LIST_PUSH(suite, self);
    }
    return suite;
}

static Status decide(Suite suite, double tolerance, double seconds) {
    Samplers samplers = {0};
    FOR_EACH (self, suite) {
        self->sampler.tolerance = tolerance;
        LIST_PUSH(samplers, &self->sampler);
    }
    trials_decide(samplers, (TrialRules){.seconds = seconds, .suite = suite.count});
    Changes changes = {0};
    FOR_EACH (self, suite) {
        FOR_EACH (change, self->sampler.changes) {
            LIST_PUSH(changes, *change);
        }
    }
    return gate_status(changes);
}

static const Change *time_of(Suite suite, size_t index) {
    return suite.items[index].sampler.changes.items;
}

static size_t gates_with_status(Status status, double slowdown, double tolerance) {
    size_t count = 0;
    for (uint64_t seed = 1; seed <= 100; ++seed) {
        count += decide(suite_of(4, seed, 1, slowdown), tolerance, 0) == status;
    }
    return count;
}

TEST(equal_code_passes_and_a_real_slowdown_fails) {
    assert_int_equal(gates_with_status(STATUS_OK, 0, 0.02), 100);
    assert_in_range(gates_with_status(STATUS_FINDING, 0.05, 0.02), 99, 100);
    assert_in_range(gates_with_status(STATUS_FINDING, 0.02, 0.01), 95, 100);
    assert_int_equal(gates_with_status(STATUS_FINDING, 0.01, 0.02), 0);
}

TEST(two_hundred_unchanged_cases_raise_no_alarm) {
    for (uint64_t seed = 1; seed <= 5; ++seed) {
        assert_int_equal(decide(suite_of(200, seed, 0, 0), 0.02, 0), STATUS_OK);
    }
}

TEST(everything_twice_as_slow_is_a_regression) {
    Suite suite = suite_of(8, 1, 8, 1);
    decide(suite, 0.02, 0);
    for (size_t i = 0; i < suite.count; ++i) {
        assert_int_equal(time_of(suite, i)->outcome, CHANGE_REGRESSED);
        assert_near(time_of(suite, i)->ratio.value, 2, 0.05);
    }
}

TEST(a_side_that_uses_up_the_time_by_being_slow_fails) {
    for (uint64_t seed = 1; seed <= 20; ++seed) {
        Suite gross = suite_of(4, seed, 1, 64);
        assert_int_equal(decide(gross, 0.10, 1), STATUS_FINDING);
        assert_int_equal(gross.items->rounds, 5);
        assert_int_not_equal(decide(suite_of(4, seed, 1, 0.5), 0.10, 1), STATUS_OK);
    }
}

TEST(a_longer_load_fails_only_when_it_can_be_felt) {
    Suite suite = suite_of(4, 1, 0, 0);
    suite.items->added_load_ns = 0.5e6;
    assert_int_equal(decide(suite, 0.02, 0), STATUS_OK);
    suite.items->added_load_ns = 1.5e6;
    assert_int_equal(decide(suite, 0.02, 0), STATUS_FINDING);
    assert_string_equal(LIST_LAST(suite.items->sampler.changes)->measure, "load time");
}

TEST(a_slowdown_that_a_fresh_run_does_not_show_is_no_alarm) {
    Suite suite = suite_of(4, 1, 1, 0.1);
    suite.items->slow_rounds = FIRST_LOOK;
    assert_int_equal(decide(suite, 0.02, 0), STATUS_OK);
    assert_int_equal(time_of(suite, 0)->reason, REASON_NOT_CONFIRMED);
}

TEST(a_cost_in_a_few_rounds_is_not_trimmed_away_where_rounds_may_differ) {
    for (uint64_t seed = 1; seed <= 20; ++seed) {
        Suite slowed = suite_of(1, seed, 1, 10);
        Suite equal = suite_of(1, seed, 0, 0);
        slowed.items->slow_period = 7;
        slowed.items->sampler.has_rare_costs = equal.items->sampler.has_rare_costs = true;
        assert_int_equal(decide(slowed, 0.02, 60), STATUS_FINDING);
        assert_int_equal(decide(equal, 0.02, 60), STATUS_OK);
    }
}

// What each layout costs is as measured in bullet-hell. The new side's code has moved.
static Status decide_with_moved_code(uint64_t seed, double slowdown) {
    static const double COSTS[TRIAL_LAYOUTS] = {1.02, 0.98, 0.98, 1.02, 0.975, 1.02, 1.07, 0.975};
    Suite suite = suite_of(4, seed, 0, 0);
    for (size_t i = 0; i < TRIAL_LAYOUTS; ++i) {
        double moved = COSTS[(i + seed) % TRIAL_LAYOUTS] / COSTS[i];
        suite.items->slowdown[i] = moved * (1 + slowdown) - 1;
    }
    return decide(suite, 0.02, 0);
}

TEST(code_that_only_moved_is_no_alarm_and_hides_no_slowdown) {
    for (uint64_t seed = 1; seed <= 40; ++seed) {
        assert_int_equal(decide_with_moved_code(seed, 0), STATUS_OK);
        assert_int_equal(decide_with_moved_code(seed, 0.05), STATUS_FINDING);
    }
}

TEST(one_very_slow_build_is_no_alarm_and_hides_no_slowdown) {
    for (uint64_t seed = 1; seed <= 20; ++seed) {
        Suite new_is_unlucky = suite_of(4, seed, 0, 0);
        new_is_unlucky.items->slowdown[seed % TRIAL_LAYOUTS] = 0.4;
        assert_int_equal(decide(new_is_unlucky, 0.02, 0), STATUS_OK);
        Suite old_is_unlucky = suite_of(4, seed, 1, 0.05);
        old_is_unlucky.items->slowdown[seed % TRIAL_LAYOUTS] = 1.05 / 1.4 - 1;
        assert_int_equal(decide(old_is_unlucky, 0.02, 0), STATUS_FINDING);
    }
}

TEST(an_unclear_case_whose_interval_is_above_the_tolerance_never_passes) {
    size_t seen = 0;
    for (uint64_t seed = 1; seed <= 20; ++seed) {
        Suite suite = suite_of(8, seed, 1, 0.06);
        suite.items->noise = 0.04;
        Status status = decide(suite, 0.02, 11); // about ten rounds each
        if (time_of(suite, 0)->outcome == CHANGE_UNCLEAR && time_of(suite, 0)->ratio.low > 1.02) {
            ++seen;
            assert_int_equal(status, STATUS_CANNOT_TELL);
        }
    }
    assert_true(seen > 0);
}

TEST(a_few_unclear_cases_pass_and_many_cannot_tell) {
    Suite suite = suite_of(8, 1, 1, 0.02);
    suite.items->noise = 0.3;
    assert_int_equal(decide(suite, 0.02, 0), STATUS_OK);
    assert_int_equal(time_of(suite, 0)->outcome, CHANGE_UNCLEAR);
    assert_true(suite.items[0].rounds > 4 * suite.items[1].rounds);
    FOR_EACH (self, suite) {
        self->noise = 0.5;
    }
    assert_int_equal(decide(suite, 0.02, 0), STATUS_CANNOT_TELL);
}

TEST(the_time_limit_holds_and_too_little_time_never_passes) {
    Suite suite = suite_of(4, 1, 0, 0);
    assert_int_equal(decide(suite, 0.02, 1), STATUS_CANNOT_TELL);
    assert_in_range(suite.items->rounds, 1, 3);
}

TEST(a_budget_takes_units_and_refuses_the_wrong_ones) {
    Budget budget = {0};
    Error error = {0};
    assert_true(budget_parse("frame_ns.max = 1.5 ms", &budget, &error));
    assert_int_equal(
        budget_judge(budget, "", &(Case){.metrics[METRIC_WORST_FRAME].value = 1.5e6}).outcome,
        CHANGE_NONE);
    assert_int_equal(
        budget_judge(budget, "", &(Case){.metrics[METRIC_WORST_FRAME].value = 1.6e6}).outcome,
        CHANGE_REGRESSED);
    assert_true(budget_parse("peak_bytes=2KiB", &budget, &error));
    assert_near(budget.most, 2048, 0);
    assert_false(budget_parse("peak_bytes=2ms", &budget, &error));
    assert_false(budget_parse("play_allocations=-1", &budget, &error));
    assert_false(budget_parse("play_allocation=0", &budget, &error));
    assert_contains(error.message, "did you mean 'play_allocations'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_code_passes_and_a_real_slowdown_fails),
        cmocka_unit_test(two_hundred_unchanged_cases_raise_no_alarm),
        cmocka_unit_test(everything_twice_as_slow_is_a_regression),
        cmocka_unit_test(a_slowdown_that_a_fresh_run_does_not_show_is_no_alarm),
        cmocka_unit_test(a_cost_in_a_few_rounds_is_not_trimmed_away_where_rounds_may_differ),
        cmocka_unit_test(code_that_only_moved_is_no_alarm_and_hides_no_slowdown),
        cmocka_unit_test(one_very_slow_build_is_no_alarm_and_hides_no_slowdown),
        cmocka_unit_test(an_unclear_case_whose_interval_is_above_the_tolerance_never_passes),
        cmocka_unit_test(a_side_that_uses_up_the_time_by_being_slow_fails),
        cmocka_unit_test(a_longer_load_fails_only_when_it_can_be_felt),
        cmocka_unit_test(a_few_unclear_cases_pass_and_many_cannot_tell),
        cmocka_unit_test(the_time_limit_holds_and_too_little_time_never_passes),
        cmocka_unit_test(a_budget_takes_units_and_refuses_the_wrong_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
