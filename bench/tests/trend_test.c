// The error rates of the change-point search, on series from a noisy machine: twice the spread
// that their intervals admit, and one night in fifty off by about a fifth.
#include "analysis/trend.h"

#include <stdlib.h>

#include "tests/synthetic.h"
#include "tests/unit.h"

enum { SUITE = 200, ONSET = 40 };
static Rng rng = {6};

// TREND_TRIALS=20 gives closer figures, and takes as many times as long.
static size_t series_count(void) {
    const char *text = getenv("TREND_TRIALS");
    double times = 1;
    return text && text_to_number(text, &times) && times >= 1 ? SUITE * (size_t)times : SUITE;
}

static Shifts shifts_in(size_t nights, double step, double slope) {
    TrendPoints points = {0};
    for (size_t night = 0; night < nights; ++night) {
        double level = night >= ONSET ? log1p(step) + log1p(slope) * (double)(night - ONSET) : 0;
        double odd = uniform(&rng) < 0.02 ? 0.2 * gaussian(&rng) : 0;
        LIST_PUSH(points, (TrendPoint){level + 0.01 * gaussian(&rng) + odd, 0.005, SUITE});
    }
    Shifts shifts = trend_of(points, log1p(0.02)).shifts;
    memory_free(points.items);
    return shifts;
}

TEST(a_year_of_two_hundred_unchanged_cases_has_about_no_alarm) {
    size_t alarms = 0;
    for (size_t i = 0; i < series_count(); ++i) {
        Shifts shifts = shifts_in(365, 0, 0);
        FOR_EACH (shift, shifts) {
            alarms += shift->to > shift->from;
        }
    }
    print_message("%zu false alarms in %zu years of %d cases\n", alarms, series_count() / SUITE,
                  SUITE);
    assert_true(alarms <= series_count() / SUITE);
}

typedef struct {
    double caught, drifts, placed; // shares
    double delay;                  // the median, in nights
} Rates;

static Rates rates_of(size_t nights, double step, double slope) {
    Rates rates = {0};
    Samples delays = {0};
    double share = 1 / (double)series_count();
    for (size_t i = 0; i < series_count(); ++i) {
        Shifts shifts = shifts_in(ONSET + nights, step, slope);
        const Shift *shift = shifts.items;
        if (shift && shift->to > shift->from && shift->confirmed >= ONSET) {
            rates.caught += share;
            rates.drifts += share * shift->drift;
            rates.placed +=
                share * (!shift->drift && shift->before < ONSET && shift->after >= ONSET);
            LIST_PUSH(delays, (double)(shift->confirmed + 1 - ONSET));
        }
    }
    rates.delay = median(delays);
    print_message("a step of %g%% and %g%% a night: %.1f%% caught, last confirmed after %g nights; "
                  "%.1f%% as a drift, %.1f%% as a step in the right range\n",
                  100 * step, 100 * slope, 100 * rates.caught, rates.delay, 100 * rates.drifts,
                  100 * rates.placed);
    return rates;
}

TEST(steps_are_caught_soon_and_placed) {
    Rates large = rates_of(20, 0.10, 0);
    assert_true(large.placed >= 0.95 && large.delay == TREND_MIN_NIGHTS);
    Rates small = rates_of(20, 0.05, 0);
    assert_true(small.caught >= 0.95 && small.placed >= 0.9);
    assert_true(rates_of(30, 0.03, 0).caught >= 0.9);
}

TEST(a_drift_far_below_the_noise_of_a_night_is_caught) {
    Rates rates = rates_of(60, 0, 0.001);
    assert_true(rates.caught >= 0.95 && rates.drifts >= 0.7);
}

TEST(a_short_series_without_noise_works) {
    TrendPoints points = {0};
    for (int night = 0; night < 6; ++night) {
        assert_int_equal(trend_of(points, 0.02).shifts.count, 0);
        LIST_PUSH(points, (TrendPoint){night < 3 ? 0 : 0.1, 0, 1});
    }
    Shifts shifts = trend_of(points, 0.02).shifts;
    assert_int_equal(shifts.count, 1);
    assert_int_equal(shifts.items->before, 2);
    assert_int_equal(shifts.items->after, 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_year_of_two_hundred_unchanged_cases_has_about_no_alarm),
        cmocka_unit_test(steps_are_caught_soon_and_placed),
        cmocka_unit_test(a_drift_far_below_the_noise_of_a_night_is_caught),
        cmocka_unit_test(a_short_series_without_noise_works),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
