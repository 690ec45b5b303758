#include "report/content/run/answers.h"
#include "report/content/run/report.h"
#include "tests/sampled.h"
#include "tests/unit.h"

static CaseContext at(const char *point) {
    return (CaseContext){.study = "study", .part = "part", .point = point};
}

static const char *answer(Run *run, const char *rule) {
    summarize_run(run);
    run_describe(run);
    StudyPart part = {.name = "part", .title = "Part", .rules = TEXTS(rule)};
    return text_join(study_answer(run, &(Study){.name = "study", .parts = {&part, 1}}), " ");
}

// `none` takes 100 µs at every point, and `pool` these many.
static Run sweep(const double *microseconds, size_t count) {
    Run run = {0};
    for (size_t i = 0; i < count; ++i) {
        sampled_group(&run, at(text_format("n=%zu", i)), 100e3);
        sampled_case(&run, "pool", "strategy", microseconds[i] * 1e3);
    }
    return run;
}

TEST(versus_may_answer_no_difference) {
    Run run = sweep((double[]){100, 100}, 2);
    assert_string_equal(answer(&run, "versus pool none"),
                        "`pool` takes the same time as not pooling.");
    run = sweep((double[]){60, 150, 100}, 3);
    const char *text = answer(&run, "versus pool none");
    assert_contains(text, "With n=0, `pool` takes 40% less time than not pooling");
    assert_contains(text, "With n=1, `pool` is 50% slower than not pooling");
    assert_contains(text, "Elsewhere it takes the same time");
}

TEST(a_threshold_must_hold_at_every_later_point) {
    Run run = sweep((double[]){120, 100, 120, 400}, 4);
    assert_contains(answer(&run, "hurts pool none"), "slower than not pooling from n=2 up");
    assert_contains(answer(&run, "hurts pool none"), "passes 1% of a frame at n=3");
    assert_contains(answer(&run, "worth pool"), "does not clearly save 1%");
}

TEST(a_change_within_the_noise_is_not_called_one) {
    Run run = sweep((double[]){100, 100.01}, 2);
    assert_contains(answer(&run, "change frame pool"), "`pool` shows no clear change");
    run = sweep((double[]){100, 400, 200}, 3);
    assert_contains(answer(&run, "change frame pool"), "rises from 100 µs with n=0 to 200 µs");
    assert_contains(answer(&run, "values frame pool"), "to 400 µs with n=1.");
}

TEST(a_ladders_steps_have_intervals_and_add_up_to_the_whole) {
    Run run = sweep((double[]){100, 40, 40, 20}, 4);
    const char *text = answer(&run, "added frame pool");
    assert_contains(text, "“n=1” saves ");
    assert_contains(text, "“n=3” saves ");
    assert_null(strstr(text, "n=2"));
    StudyPart part = {.name = "part", .rules = TEXTS("added frame pool")};
    Table steps = steps_table(&run, &(Study){.name = "study"}, &part);
    double total = 0;
    FOR_EACH (row, steps.rows) {
        total += row_cell(row, 1).value;
        assert_contains(row_cell(row, 1).text, "(");
    }
    assert_near(total, 80e3, 500);
    run = sweep((double[]){20, 60, 20, 100}, 4);
    assert_contains(answer(&run, "removed frame pool"), "Taken alone, “n=1” costs ");
}

static void add_cell(Run *run, double live, double our_ns, double their_ns) {
    sampled_cell(run, at(NULL), live);
    sampled_pair(run, "ours", our_ns);
    sampled_pair(run, "theirs", their_ns);
    sampled_pair(run, "weak", 15);
}

TEST(peers_get_a_geometric_mean_the_nearest_rival_and_the_worst_loss) {
    Run run = {.machine.cpu = "Test CPU"};
    add_cell(&run, 250, 1, 8);
    add_cell(&run, 1000, 4, 2);
    assert_contains(answer(&run, "speedup ours theirs"), "`ours` is 2.00× (");
    assert_contains(answer(&run, "speedup ours theirs live=250"),
                    "250 objects alive, `ours` is 8.00×");
    assert_contains(answer(&run, "nearest ours"), "On Test CPU");
    assert_contains(answer(&run, "nearest ours"), "its nearest rival, `theirs`");
    assert_contains(answer(&run, "losses ours"), "in 1 of 2 tests. At worst (random, 1,000 live");
}

TEST(each_runtime_gets_its_own_answer) {
    Run run = sweep((double[]){100, 400, 100, 100}, 4);
    for (size_t i = 2; i < 4; ++i) {
        run.groups.items[i].scenario = "game@godot";
        run.groups.items[i].runtime = "godot";
    }
    LIST_PUSH(run.runtimes, (RuntimeNote){.name = "godot", .title = "Godot"});
    const char *text = answer(&run, "change frame pool");
    assert_contains(text, "C: The mean frame for `pool` rises");
    assert_contains(text, "Godot: The mean frame for `pool` shows no clear change");
    assert_null(strstr(answer(&run, "change frame pool runtime=godot"), "rises"));
}

static const char *rule_problem(const char *text) {
    Error error = {0};
    rule_parse(text, &(Rule){0}, &error);
    return error.message;
}

TEST(a_missing_strategy_gives_no_answer_and_a_bad_rule_a_cause) {
    Run run = sweep((double[]){100}, 1);
    assert_contains(answer(&run, "versus absent none"), "No answer");
    assert_null(rule_problem("rank peak_bytes trim=1"));
    assert_contains(rule_problem("verses a b"), "did you mean 'versus'");
    assert_contains(rule_problem("values queue"), "values METRIC STRATEGY");
    assert_contains(rule_problem("values frames queue"), "did you mean 'frame");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(versus_may_answer_no_difference),
        cmocka_unit_test(a_threshold_must_hold_at_every_later_point),
        cmocka_unit_test(a_change_within_the_noise_is_not_called_one),
        cmocka_unit_test(a_ladders_steps_have_intervals_and_add_up_to_the_whole),
        cmocka_unit_test(peers_get_a_geometric_mean_the_nearest_rival_and_the_worst_loss),
        cmocka_unit_test(each_runtime_gets_its_own_answer),
        cmocka_unit_test(a_missing_strategy_gives_no_answer_and_a_bad_rule_a_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
