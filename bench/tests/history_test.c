#include "analysis/change_points.h"
#include "report/content/history/history_words.h"
#include "tests/synthetic.h"
#include "tests/unit.h"

static History history;

// Changes one night's run before it is stored.
typedef void Event(Run *run, size_t night);

// The nights arrive in reverse, as names that don't sort by date would bring them.
static Changelog follow(size_t nights, size_t scenarios, Event *event) {
    history = (History){0};
    for (size_t night = nights; night-- > 0;) {
        Rng rng = {night};
        Run run = synthetic_run(&rng, scenarios, 0.005);
        run.commit = text_format("c%zu", night);
        event(&run, night);
        Record record = record_of(&run);
        history_add(&history, (Night){.name = run.commit, .seconds = 86400.0 * night}, &record);
    }
    history_sort(&history);
    return change_points_of(&history, 0.02);
}

static void one_lucky_night(Run *run, size_t night) {
    case_scale(case_at(run, 0, 1), night == 20 ? 0.7 : 1);
    case_scale(case_at(run, 0, 2), night == 20 ? 1.5 : 1);
    case_scale(case_at(run, 0, 3), night == 0 ? 0.7 : 1);
}

TEST(one_lucky_or_unlucky_night_raises_no_alarm_among_two_hundred_cases) {
    assert_int_equal(follow(40, 50, one_lucky_night).points.count, 0);
}

TEST(an_unlucky_newest_night_is_only_a_suspect) {
    Changelog log = follow(21, 1, one_lucky_night);
    assert_int_equal(log.alarms, 0);
    assert_int_equal(log.suspects.count, 1);
    assert_string_equal(log.suspects.items->track->label, "game0/pool2");
}

static void a_step(Run *run, size_t night) {
    case_scale(case_at(run, 1, 2), night >= 12 ? 1.10 : 1);
}

TEST(a_step_fails_one_night_and_keeps_its_commit_range) {
    assert_int_equal(follow(14, 2, a_step).alarms, 0);
    assert_int_equal(follow(15, 2, a_step).alarms, 1);
    Changelog later = follow(30, 2, a_step);
    assert_int_equal(later.alarms, 0);
    assert_int_equal(later.standing, 1);
    assert_int_equal(later.points.count, 1);
    assert_near(later.points.items->to / later.points.items->from, 1.10, 0.01);
    assert_contains(change_point_show(later.points.items), "1970-01-13: game1/pool2 became");
    assert_contains(change_point_show(later.points.items), "c11..c12");
}

static void a_step_that_is_undone(Run *run, size_t night) {
    case_scale(case_at(run, 0, 2), night >= 12 && night < 20 ? 1.10 : 1);
    case_at(run, 0, 1)->metrics[METRIC_PEAK_BYTES].value += night >= 12 && night < 20;
}

TEST(a_regression_stands_until_it_is_undone) {
    assert_int_equal(follow(19, 1, a_step_that_is_undone).standing, 2);
    assert_int_equal(follow(30, 1, a_step_that_is_undone).standing, 0);
}

static void a_drift(Run *run, size_t night) {
    case_scale(case_at(run, 0, 1), pow(1.002, fmax(0, (double)night - 20)));
}

TEST(a_drift_that_no_night_shows_is_one_change_point) {
    Changelog log = follow(80, 2, a_drift);
    assert_int_equal(log.points.count, 1);
    assert_int_equal(log.points.items->kind, SHIFT_DRIFT);
    assert_true(change_point_is_regression(log.points.items));
    assert_near(log.points.items->to / log.points.items->from, pow(1.002, 59), 0.03);
}

static void a_slower_machine(Run *run, size_t night) {
    run_slow_down(run, night >= 10 ? 2 : 1);
}

TEST(everything_twice_as_slow_is_no_regression) {
    assert_int_equal(follow(20, 2, a_slower_machine).points.count, 0);
}

static void another_compiler(Run *run, size_t night) {
    if (night >= 10) {
        run->build.compiler = "gcc 14";
        case_scale(case_at(run, 0, 1), 1.3);
        case_at(run, 0, 1)->metrics[METRIC_PEAK_BYTES].value += 64;
    }
}

TEST(a_step_on_the_night_of_a_new_compiler_is_reported_with_that_caveat) {
    Changelog log = follow(13, 1, another_compiler);
    assert_int_equal(log.points.count, 2);
    assert_int_equal(log.alarms, 0);
    assert_int_equal(log.standing, 2);
    assert_near(log.points.items->to / log.points.items->from, 1.3, 0.02);
    assert_contains(change_point_show(log.points.items), "c9..c10. The compiler");
    assert_contains(text_join(history_notes(&history), "\n"), "gcc 14");
}

static void two_compilers_in_turn(Run *run, size_t night) {
    run->build.compiler = night % 2 ? "gcc 12" : "clang 14";
    case_scale(case_at(run, 0, 1), (night % 2 ? 1.3 : 1) * (night >= 20 ? 1.1 : 1));
}

TEST(compilers_that_take_turns_are_each_followed) {
    assert_int_equal(follow(20, 1, two_compilers_in_turn).points.count, 0);
    assert_int_equal(follow(25, 1, two_compilers_in_turn).alarms, 1);
}

static void another_method(Run *run, size_t night) {
    run->build.method = night >= 10 ? MEASURING_METHOD : 1;
    case_scale(case_at(run, 0, 1), night >= 10 ? 1.3 : 1);
}

TEST(a_new_way_of_measuring_is_no_step) {
    assert_int_equal(follow(20, 1, another_method).points.count, 0);
    assert_contains(text_join(history_notes(&history), "\n"), "way of measuring");
}

static void two_machines_in_turn(Run *run, size_t night) {
    run->machine.cpu = night % 2 ? "Odd CPU" : "Even CPU";
    case_scale(case_at(run, 0, 1), (night % 2 ? 1.3 : 1) * (night >= 30 ? 1.1 : 1));
}

TEST(machines_that_take_turns_show_one_step_once_in_the_narrowest_range) {
    assert_int_equal(follow(30, 1, two_machines_in_turn).points.count, 0);
    for (size_t nights = 35; nights < 45; ++nights) {
        Changelog log = follow(nights, 1, two_machines_in_turn);
        assert_int_equal(log.alarms, nights == 35);
        assert_int_equal(log.points.count, 1);
        assert_contains(change_point_show(log.points.items), "c29..c30");
    }
}

static void a_count_on_two_machines(Run *run, size_t night) {
    run->machine.cpu = night % 2 ? "Odd CPU" : "Even CPU";
    case_at(run, 0, 1)->metrics[METRIC_PLAY_ALLOCATIONS].value = night >= 6;
}

TEST(and_one_change_of_a_count) {
    Changelog log = follow(12, 1, a_count_on_two_machines);
    assert_int_equal(log.points.count, 1);
    assert_contains(change_point_show(log.points.items), "c5..c6");
}

static void counts_move(Run *run, size_t night) {
    case_at(run, 0, 1)->metrics[METRIC_PLAY_ALLOCATIONS].value = night >= 1;
    case_at(run, 0, 2)->metrics[METRIC_PEAK_BYTES].value -= night == 3;
    case_at(run, 0, 3)->failure = night >= 6 ? "crashed" : NULL;
}

TEST(a_count_or_a_failure_needs_only_one_night) {
    assert_int_equal(follow(1, 1, counts_move).alarms, 0);
    assert_int_equal(follow(2, 1, counts_move).alarms, 1);
    assert_int_equal(follow(3, 1, counts_move).alarms, 0);
    assert_int_equal(follow(5, 1, counts_move).alarms, 0);
    Changelog log = follow(7, 1, counts_move);
    assert_int_equal(log.alarms, 1);
    assert_contains(change_point_show(log.points.items), "crashed");
}

static void cases_change(Run *run, size_t night) {
    case_at(run, 0, 1)->strategy = night >= 2 ? "renamed" : "pool1";
    params_set(&run->groups.items[0].params, "frames", night >= 3 ? "1200" : "600");
    case_at(run, 0, 0)->metrics[METRIC_PLAY_ALLOCATIONS].value *= night >= 3 ? 2 : 1;
}

TEST(renamed_cases_and_other_parameters_are_listed_and_not_judged) {
    assert_int_equal(follow(4, 1, cases_change).points.count, 0);
    const char *notes = text_join(history_notes(&history), "\n");
    assert_contains(notes, "missing: game0/pool1");
    assert_contains(notes, "added: game0/renamed");
    assert_contains(notes, "frames=600 to frames=1200");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_lucky_or_unlucky_night_raises_no_alarm_among_two_hundred_cases),
        cmocka_unit_test(an_unlucky_newest_night_is_only_a_suspect),
        cmocka_unit_test(a_step_fails_one_night_and_keeps_its_commit_range),
        cmocka_unit_test(a_drift_that_no_night_shows_is_one_change_point),
        cmocka_unit_test(everything_twice_as_slow_is_no_regression),
        cmocka_unit_test(a_step_on_the_night_of_a_new_compiler_is_reported_with_that_caveat),
        cmocka_unit_test(compilers_that_take_turns_are_each_followed),
        cmocka_unit_test(a_new_way_of_measuring_is_no_step),
        cmocka_unit_test(a_regression_stands_until_it_is_undone),
        cmocka_unit_test(and_one_change_of_a_count),
        cmocka_unit_test(machines_that_take_turns_show_one_step_once_in_the_narrowest_range),
        cmocka_unit_test(a_count_or_a_failure_needs_only_one_night),
        cmocka_unit_test(renamed_cases_and_other_parameters_are_listed_and_not_judged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
