// The gate's decisions, on seeded rounds that each take a tenth of a second.
#include "analysis/budget.h"
#include "analysis/trials.h"
#include "tests/synthetic.h"
#include "tests/unit.h"

typedef struct {
    Sampler sampler;
    Rng rng;
    double noise;
    double first_slowdown[TRIAL_LAYOUTS]; // of trial 0, by layout
    double other_slowdown;                // of the rest
    size_t noisy_trials;                  // this many have twenty times the noise
    size_t rounds;
} Pretender;

static TrialRound pretend(Sampler *sampler, size_t trial, size_t layout) {
    Pretender *self = (Pretender *)sampler;
    ++self->rounds;
    double machine = 1e6 * exp(0.2 * gaussian(&self->rng));
    double noise = self->noise * (trial < self->noisy_trials ? 20 : 1);
    double slowdown = trial == 0 ? self->first_slowdown[layout] : self->other_slowdown;
    double hiccup = uniform(&self->rng) < 0.04 ? exp(0.5 * gaussian(&self->rng)) : 1;
    return (TrialRound){machine,
                        machine * (1 + slowdown) * hiccup * exp(noise * gaussian(&self->rng)), 0.1};
}

static Pretender pretender(uint64_t seed, double slowdown) {
    Pretender self = {.sampler.play = pretend, .rng = {seed}, .noise = 0.015};
    for (size_t i = 0; i < TRIAL_LAYOUTS; ++i) {
        self.first_slowdown[i] = slowdown;
    }
    return self;
}

static TrialResult *decide(Pretender *self, size_t count, double tolerance) {
    return trials_decide(&self->sampler, count,
                         (TrialRules){tolerance, 9.0 * (double)count, count});
}

static size_t gates_with_status(Status status, double slowdown, double tolerance) {
    size_t count = 0;
    for (uint64_t seed = 1; seed <= 100; ++seed) {
        Pretender self = pretender(seed, slowdown);
        count += trials_status(decide(&self, 4, tolerance), 4) == status;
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
        Pretender self = pretender(seed, 0);
        assert_int_equal(trials_status(decide(&self, 200, 0.02), 200), STATUS_OK);
    }
}

TEST(everything_twice_as_slow_is_a_regression) {
    Pretender self = pretender(1, 1);
    self.other_slowdown = 1;
    const TrialResult *results = decide(&self, 8, 0.02);
    for (size_t i = 0; i < 8; ++i) {
        assert_int_equal(results[i].outcome, CHANGE_REGRESSED);
        assert_near(results[i].ratio.value, 2, 0.05);
    }
}

TEST(a_slowdown_that_a_fresh_run_does_not_show_is_no_alarm) {
    Pretender self = pretender(1, 0);
    for (size_t i = 0; i < STAGE_LAYOUTS; ++i) {
        self.first_slowdown[i] = 0.1;
    }
    const TrialResult *results = decide(&self, 4, 0.02);
    assert_int_equal(trials_status(results, 4), STATUS_OK);
    assert_int_equal(results[0].reason, REASON_NOT_CONFIRMED);
}

TEST(an_unlucky_layout_in_each_run_is_no_alarm) {
    Pretender self = pretender(1, 0);
    self.first_slowdown[0] = self.first_slowdown[STAGE_LAYOUTS] = 0.15;
    assert_int_not_equal(decide(&self, 4, 0.02)->outcome, CHANGE_REGRESSED);
}

TEST(a_few_unclear_cases_pass_and_many_cannot_tell) {
    Pretender self = pretender(1, 0);
    self.noisy_trials = 1;
    const TrialResult *results = decide(&self, 8, 0.02);
    assert_int_equal(results[0].outcome, CHANGE_UNCLEAR);
    assert_true(results[0].rounds > 4 * results[1].rounds);
    assert_true(results[0].resolution > results[1].resolution);
    assert_int_equal(trials_status(results, 8), STATUS_OK);
    self.noisy_trials = 8;
    assert_int_equal(trials_status(decide(&self, 8, 0.02), 8), STATUS_CANNOT_TELL);
}

TEST(the_time_limit_holds_and_too_little_time_never_passes) {
    Pretender self = pretender(1, 0);
    const TrialResult *results = trials_decide(&self.sampler, 4, (TrialRules){0.02, 1, 4});
    assert_in_range(self.rounds, 1, 10);
    assert_int_equal(trials_status(results, 4), STATUS_CANNOT_TELL);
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
        cmocka_unit_test(an_unlucky_layout_in_each_run_is_no_alarm),
        cmocka_unit_test(a_few_unclear_cases_pass_and_many_cannot_tell),
        cmocka_unit_test(the_time_limit_holds_and_too_little_time_never_passes),
        cmocka_unit_test(a_budget_takes_units_and_refuses_the_wrong_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
