#include "analysis/compare.h"

#include "report/content/gate/comparison_words.h"
#include "report/content/gate/differences.h"
#include "tests/synthetic.h"
#include "tests/unit.h"

static const double NOISE = 0.004;
static Rng rng;
static Run old_run, new_run;

static int make_runs(void **state __attribute__((unused))) {
    rng = (Rng){1};
    old_run = synthetic_run(&rng, 4, NOISE);
    new_run = synthetic_run(&rng, 4, NOISE);
    return 0;
}

static Comparison compare_runs(const Run *before, const Run *after, double tolerance) {
    Record old = record_of(before);
    Record new = record_of(after);
    Comparison comparison = compare_records(&old, &new, tolerance);
    comparison_explain(&comparison, &old, &new);
    return comparison;
}

static Comparison compared(void) {
    return compare_runs(&old_run, &new_run, 0.02);
}

static const char *notes(void) {
    return text_join(compared().notes, "\n");
}

static Change change_in(const char *label, const char *measure) {
    Comparison comparison = compared();
    FOR_EACH (change, comparison.changes) {
        if (text_equal(change->label, label) && text_equal(change->measure, measure)) {
            return *change;
        }
    }
    fail_msg("no change of %s in %s", measure, label);
    return (Change){0};
}

static size_t alarms_in(size_t trials, double noise) {
    size_t alarms = 0;
    for (size_t trial = 0; trial < trials; ++trial) {
        MemoryMark mark = memory_mark();
        old_run = synthetic_run(&rng, 50, noise);
        new_run = synthetic_run(&rng, 50, noise);
        alarms += compared().status != STATUS_OK;
        memory_free_since(mark);
    }
    return alarms;
}

TEST(two_hundred_unchanged_cases_raise_no_alarm) {
    assert_int_equal(alarms_in(10, NOISE), 0);
}

TEST(nor_when_nights_differ_by_more_than_their_intervals_admit) {
    assert_int_equal(alarms_in(10, 2.5 * NOISE), 0);
}

TEST(a_slower_case_is_named_with_its_size_and_its_command) {
    case_scale(case_at(&new_run, 2, 3), 1.10);
    Change change = change_in("game2/pool3", "time");
    assert_int_equal(change.outcome, CHANGE_REGRESSED);
    assert_near(change.ratio.value, 1.10, 0.02);
    assert_true(change.ratio.low < 1.10 && change.ratio.high > 1.10);
    assert_contains(change.reproduce, "--scenario game2 --strategy pool3 --set frames=600");
    assert_int_equal(compared().status, STATUS_FINDING);
    assert_int_equal(compare_runs(&old_run, &new_run, 0.2).status, STATUS_OK);
    assert_int_equal(compare_runs(&new_run, &old_run, 0.02).status, STATUS_OK);
}

TEST(a_slowdown_of_every_pool_does_not_pass_for_noise) {
    for (size_t i = 0; i < 16; ++i) {
        case_scale(case_at(&new_run, i / 4, 1 + i % 4), 1.15);
    }
    assert_int_equal(compared().status, STATUS_FINDING);
}

TEST(a_change_no_larger_than_the_control_is_unclear) {
    case_scale(case_at(&new_run, 2, 3), 1.06);
    new_run.groups.items[2].control.value = 1.06;
    assert_int_equal(change_in("game2/pool3", "time").outcome, CHANGE_UNCLEAR);
}

TEST(everything_twice_as_slow_is_a_change_of_machine) {
    run_slow_down(&new_run, 2);
    assert_int_equal(compared().status, STATUS_OK);
    assert_contains(notes(), "change of machine");
}

TEST(one_more_byte_is_a_regression) {
    case_at(&new_run, 0, 1)->metrics[METRIC_PEAK_BYTES].value += 1;
    Change change = change_in("game0/pool1", "peak_bytes");
    assert_int_equal(change.outcome, CHANGE_REGRESSED);
    assert_contains(change_show(&change), "from 8,192 B to 8,193 B");
}

TEST(an_interval_is_shown_only_if_its_ends_differ) {
    Change change = change_between("game", "worst frame", UNIT_NANOSECONDS, 100, 906);
    change.ratio = (Interval){9.06, 9.059, 9.061};
    assert_string_equal(change_show(&change), "9.06×, from 100 ns to 906 ns");
    change.ratio.high = 9.5;
    assert_contains(change_show(&change), "9.06× (9.06× to 9.50×)");
}

TEST(a_baseline_of_zero_gives_no_infinity) {
    case_at(&new_run, 0, 1)->metrics[METRIC_PLAY_ALLOCATIONS].value = 3;
    Change count = change_in("game0/pool1", "play_allocations");
    assert_int_equal(count.outcome, CHANGE_REGRESSED);
    assert_true(isnan(count.ratio.value));
    assert_contains(change_show(&count), "not comparable");
    case_scale(case_at(&old_run, 1, 1), 0);
    Change time = change_in("game1/pool1", "time");
    assert_int_equal(time.outcome, CHANGE_NOT_COMPARABLE);
    assert_true(isnan(time.ratio.value));
}

TEST(other_parameters_are_pointed_out_and_not_judged) {
    params_set(&new_run.groups.items[1].params, "frames", "1200");
    case_at(&new_run, 1, 0)->metrics[METRIC_PLAY_ALLOCATIONS].value *= 2;
    assert_int_equal(compared().status, STATUS_OK);
    assert_contains(notes(), "game1 changed from frames=600 to frames=1200");
}

TEST(another_machine_or_compiler_leaves_only_counts_to_judge) {
    case_scale(case_at(&new_run, 0, 1), 1.5);
    new_run.machine.cpu = "Other CPU";
    assert_int_equal(compared().status, STATUS_OK);
    assert_contains(notes(), "Other CPU");
    new_run.machine = old_run.machine;
    new_run.build.compiler = "clang 14";
    assert_int_equal(compared().status, STATUS_OK);
    assert_contains(notes(), "clang 14");
    case_at(&new_run, 0, 1)->metrics[METRIC_PLAY_ALLOCATIONS].value = 1;
    assert_int_equal(compared().status, STATUS_FINDING);
}

TEST(nothing_regresses_across_a_change_of_method) {
    case_scale(case_at(&new_run, 0, 1), 1.5);
    case_at(&new_run, 0, 1)->metrics[METRIC_PEAK_BYTES].value += 1;
    new_run.build.method = MEASURING_METHOD;
    assert_int_equal(compared().status, STATUS_OK);
    assert_int_equal(change_in("game0/pool1", "time").reason, REASON_OTHER_METHOD);
}

TEST(a_case_in_another_runtime_is_judged_and_can_be_played_again) {
    old_run.groups.items->scenario = new_run.groups.items->scenario = "waves@godot";
    old_run.groups.items->runtime = new_run.groups.items->runtime = "godot";
    LIST_PUSH(old_run.runtimes, (RuntimeNote){.name = "godot", .title = "Godot 3.2"});
    LIST_PUSH(new_run.runtimes, *old_run.runtimes.items);
    new_run.build.compiler = "clang 14";
    case_scale(case_at(&new_run, 0, 1), 1.5);
    assert_contains(change_in("waves@godot/pool1", "time").reproduce,
                    "--scenario waves --runtime godot --strategy pool1");
    new_run.runtimes.items->title = "Godot 3.5";
    assert_int_equal(change_in("waves@godot/pool1", "time").outcome, CHANGE_NOT_COMPARABLE);
}

TEST(added_renamed_and_missing_cases_are_listed) {
    case_at(&new_run, 0, 1)->strategy = "renamed";
    --new_run.groups.items[1].cases.count;
    --old_run.groups.items[2].cases.count;
    assert_contains(notes(), "game0/pool1 to game0/renamed");
    assert_contains(notes(), "Missing from the new run: game1/pool4.");
    assert_contains(notes(), "Added in the new run: game2/pool4.");
}

TEST(renamed_cases_with_equal_counts_are_matched_in_order) {
    case_at(&new_run, 0, 1)->strategy = "first";
    case_at(&new_run, 0, 2)->strategy = "second";
    assert_contains(notes(), "game0/pool1 to game0/first; game0/pool2 to game0/second");
}

TEST(a_newly_failed_case_is_a_finding) {
    case_at(&new_run, 0, 1)->failure = "crashed";
    assert_int_equal(compared().status, STATUS_FINDING);
    case_at(&old_run, 0, 1)->failure = "crashed";
    assert_int_equal(compared().status, STATUS_OK);
}

TEST(micro_is_compared_too) {
    Run *runs[] = {&old_run, &new_run};
    for (int i = 0; i < 2; ++i) {
        Group cell = {.scenario = "micro", .context = {.alpha = 0.05}};
        params_set(&cell.params, "pattern", "lifo");
        params_set(&cell.params, "live", "250");
        params_set(&cell.params, "size", "64");
        double ratio = i ? 0.3 : 0.2;
        LIST_PUSH(cell.cases, case_new("slab"));
        cell.cases.items->metrics[METRIC_RATIO] = (Interval){ratio, ratio * 0.99, ratio * 1.01};
        LIST_PUSH(runs[i]->groups, cell);
    }
    assert_int_equal(change_in("micro/lifo, 250 live, 64 B/slab", "time").outcome,
                     CHANGE_REGRESSED);
}

TEST(an_unfinished_run_or_nothing_in_common_is_never_a_pass) {
    new_run.complete = false;
    assert_int_equal(compared().status, STATUS_CANNOT_TELL);
    new_run.complete = true;
    new_run.groups.count = 0;
    assert_int_equal(compared().status, STATUS_CANNOT_TELL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(two_hundred_unchanged_cases_raise_no_alarm, make_runs),
        cmocka_unit_test_setup(nor_when_nights_differ_by_more_than_their_intervals_admit,
                               make_runs),
        cmocka_unit_test_setup(a_slower_case_is_named_with_its_size_and_its_command, make_runs),
        cmocka_unit_test_setup(a_slowdown_of_every_pool_does_not_pass_for_noise, make_runs),
        cmocka_unit_test_setup(a_change_no_larger_than_the_control_is_unclear, make_runs),
        cmocka_unit_test_setup(everything_twice_as_slow_is_a_change_of_machine, make_runs),
        cmocka_unit_test_setup(one_more_byte_is_a_regression, make_runs),
        cmocka_unit_test(an_interval_is_shown_only_if_its_ends_differ),
        cmocka_unit_test_setup(a_baseline_of_zero_gives_no_infinity, make_runs),
        cmocka_unit_test_setup(other_parameters_are_pointed_out_and_not_judged, make_runs),
        cmocka_unit_test_setup(another_machine_or_compiler_leaves_only_counts_to_judge, make_runs),
        cmocka_unit_test_setup(nothing_regresses_across_a_change_of_method, make_runs),
        cmocka_unit_test_setup(a_case_in_another_runtime_is_judged_and_can_be_played_again,
                               make_runs),
        cmocka_unit_test_setup(added_renamed_and_missing_cases_are_listed, make_runs),
        cmocka_unit_test_setup(renamed_cases_with_equal_counts_are_matched_in_order, make_runs),
        cmocka_unit_test_setup(a_newly_failed_case_is_a_finding, make_runs),
        cmocka_unit_test_setup(micro_is_compared_too, make_runs),
        cmocka_unit_test_setup(an_unfinished_run_or_nothing_in_common_is_never_a_pass, make_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
