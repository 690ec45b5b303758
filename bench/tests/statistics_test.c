#include "analysis/statistics.h"
#include "tests/synthetic.h"
#include "tests/unit.h"

#define SAMPLES(...) ((Samples){(double[]){__VA_ARGS__}, COUNT_OF(((double[]){__VA_ARGS__}))})

TEST(quantiles_interpolate_between_neighbours) {
    assert_near(median(SAMPLES(9, 1, 5)), 5, 0);
    assert_near(median(SAMPLES(4, 1, 3, 2)), 2.5, 0);
    assert_near(quantile(SAMPLES(10, 20, 30, 40, 50), 0.9), 46, 1e-12);
    assert_true(isnan(median((Samples){0})));
}

TEST(critical_values_match_the_published_table_of_t) {
    assert_near(student_t_critical(0.05, 1), 12.706, 5e-4);
    assert_near(student_t_critical(0.05, 2), 4.303, 5e-4);
    assert_near(student_t_critical(0.01, 5), 4.032, 5e-4);
    assert_near(student_t_critical(0.05, 10), 2.228, 5e-4);
    assert_near(student_t_critical(0.001, 30), 3.646, 5e-4);
}

// Winsorized, these are 3 3 3 4 5 6 7 8 8 8, whose squares about 5.5 sum to 42.5.
TEST(the_trimmed_mean_matches_a_worked_example) {
    Interval found = trimmed_mean(SAMPLES(1, 2, 3, 4, 5, 6, 7, 8, 9, 1000), 0.05);
    assert_near(found.value, 5.5, 1e-12);
    assert_near(found.high - found.value, 2.5706 * sqrt(42.5 / 30), 1e-3);
    assert_true(isnan(trimmed_mean(SAMPLES(1, 2), 0.05).low));
}

TEST(intervals_cover_the_truth_as_often_as_they_claim) {
    enum { TRIES = 2000, ROUNDS = 12 };
    Rng rng = {1};
    double covered = 0;
    for (int try = 0; try < TRIES; ++try) {
        double old[ROUNDS];
        double new[ROUNDS];
        for (int i = 0; i < ROUNDS; ++i) {
            double machine = exp(0.3 * gaussian(&rng));
            double hiccup = uniform(&rng) < 0.05 ? 3 : 1;
            old[i] = machine * exp(0.01 * gaussian(&rng));
            new[i] = 1.05 * machine *hiccup *exp(0.01 * gaussian(&rng));
        }
        Interval found = paired_ratio((Samples){new, ROUNDS}, (Samples){old, ROUNDS}, 0.05);
        covered += found.low <= 1.05 && 1.05 <= found.high;
    }
    assert_near(covered / TRIES, 0.95, 0.02);
}

TEST(fixed_differences_between_strata_are_no_noise) {
    enum { TRIES = 2000, STRATA = 8, ROUNDS = 27 };
    static const double OFFSETS[STRATA] = {-0.1, 0.05, 0, 0.03, -0.05, 0.1, -0.03, 0};
    Rng rng = {1};
    double covered = 0;
    double narrowing = 0;
    for (int try = 0; try < TRIES; ++try) {
        Samples old = {0};
        Samples new = {0};
        for (int i = 0; i < ROUNDS; ++i) {
            LIST_PUSH(old, 1);
            LIST_PUSH(new, 1.05 * exp(OFFSETS[i % STRATA] + 0.02 * gaussian(&rng)));
        }
        Interval found = stratified_ratio(new, old, STRATA, 0.05);
        Interval plain = paired_ratio(new, old, 0.05);
        covered += found.low <= 1.05 && 1.05 <= found.high;
        narrowing += (found.high - found.low) / (plain.high - plain.low);
    }
    assert_near(covered / TRIES, 0.95, 0.02);
    assert_true(narrowing / TRIES < 0.5);
}

TEST(a_baseline_of_zero_gives_no_ratio) {
    assert_true(isnan(paired_ratio(SAMPLES(1, 2, 3), SAMPLES(0, 0, 0), 0.05).value));
}

TEST(a_verdict_needs_the_interval_the_tolerance_and_the_control) {
    assert_int_equal(verdict_of((Interval){1.05, 1.03, 1.07}, 0.02, 1), VERDICT_SLOWER);
    assert_int_equal(verdict_of((Interval){0.95, 0.93, 0.97}, 0.02, NAN), VERDICT_FASTER);
    assert_int_equal(verdict_of((Interval){1.05, 0.99, 1.11}, 0.02, 1), VERDICT_UNCLEAR);
    assert_int_equal(verdict_of((Interval){1.05, 1.03, 1.07}, 0.02, 0.94), VERDICT_UNCLEAR);
    assert_int_equal(verdict_of((Interval){1.01, 1.005, 1.015}, 0.02, 1), VERDICT_SAME);
    assert_int_equal(verdict_of((Interval){1, NAN, NAN}, 0.02, 1), VERDICT_UNCLEAR);
}

// U is 25 of 25, so z is (25 - 12.5 - 0.5) / sqrt(25 * 11 / 12).
TEST(the_u_test_matches_a_worked_example) {
    assert_near(mann_whitney_p(SAMPLES(6, 7, 8, 9, 10), SAMPLES(1, 2, 3, 4, 5)), 0.01219, 1e-5);
    assert_near(mann_whitney_p(SAMPLES(2, 2, 2), SAMPLES(2, 2, 2)), 1, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quantiles_interpolate_between_neighbours),
        cmocka_unit_test(critical_values_match_the_published_table_of_t),
        cmocka_unit_test(the_trimmed_mean_matches_a_worked_example),
        cmocka_unit_test(intervals_cover_the_truth_as_often_as_they_claim),
        cmocka_unit_test(fixed_differences_between_strata_are_no_noise),
        cmocka_unit_test(a_baseline_of_zero_gives_no_ratio),
        cmocka_unit_test(a_verdict_needs_the_interval_the_tolerance_and_the_control),
        cmocka_unit_test(the_u_test_matches_a_worked_example),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
