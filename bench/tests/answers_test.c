#include "report/content/run/answers.h"
#include "report/content/run/micro.h"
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

static Table table_of(Run *run, TextList rules, AnswerTable which) {
    summarize_run(run);
    StudyPart part = {.name = "part", .rules = rules};
    return answer_table(run, &(Study){.name = "study"}, &part, which);
}

static const char *column(Table table, const char *header) {
    size_t index = text_list_index(table.headers, header);
    return text_join(LIST_MAP(TextList, row, table.rows, row_cell(row, index).text), "; ");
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

TEST(versus_has_a_row_for_each_point_and_may_answer_no_difference) {
    Run run = sweep((double[]){100, 100}, 2);
    assert_contains(answer(&run, "versus pool none"),
                    "`pool` takes the same time as not pooling, and no other case shows");
    run = sweep((double[]){60, 150, 100}, 3);
    assert_string_equal(answer(&run, "versus pool none"),
                        "With n=0, `pool` takes 40% less time than not pooling; it is faster in 1 "
                        "and slower in 1 of 3 cases.");
    Table table = table_of(&run, TEXTS("versus pool none", "worth pool"), ANSWER_RIVALS);
    assert_string_equal(column(table, "verdict"), "faster; slower; same");
    assert_near(row_cell(&table.rows.items[1], table.headers.count - 1).value, -50e3, 500);
}

TEST(a_threshold_must_hold_at_every_later_point) {
    Run run = sweep((double[]){400, 100, 120, 400}, 4);
    assert_contains(answer(&run, "hurts pool none"), "`pool` loses over 1% of a frame from n=3 up");
    assert_contains(answer(&run, "worth pool"), "does not clearly save 1%");
}

TEST(a_change_within_the_noise_is_not_called_one) {
    Run run = sweep((double[]){100, 101}, 2);
    assert_contains(answer(&run, "change frame pool"), "no clear change");
    run = sweep((double[]){100, 400, 200}, 3);
    assert_string_equal(answer(&run, "change frame pool"),
                        "The mean frame for `pool` goes from 100 µs (n=0) to 200 µs (n=2).");
    assert_contains(answer(&run, "values frame pool"), "to 400 µs (n=1).");
    TextList rules = TEXTS("change frame pool", "change frame none", "values allocations pool");
    assert_string_equal(column(table_of(&run, rules, ANSWER_CHANGES), "change"),
                        "rises; none; none");
}

TEST(a_worst_frame_has_no_interval_so_only_a_large_change_counts) {
    Run run = sweep((double[]){100, 115}, 2);
    assert_contains(answer(&run, "change worst_frame pool"), "no clear change");
    run = sweep((double[]){100, 150}, 2);
    assert_null(strstr(answer(&run, "change worst_frame pool"), "no clear change"));
}

TEST(a_ladders_steps_have_intervals_and_add_up_to_the_whole) {
    Run run = sweep((double[]){100, 40, 40, 20}, 4);
    assert_contains(answer(&run, "added frame pool"), "from 100 µs (n=0) to 20.0 µs (n=3).");
    Table steps = table_of(&run, TEXTS("added frame pool"), ANSWER_STEPS);
    double total = 0;
    FOR_EACH (row, steps.rows) {
        total += row_cell(row, 1).value;
        assert_contains(row_cell(row, 1).text, "(");
        assert_int_equal(row_cell(row, 1).tone == TONE_FAINT, row == &steps.rows.items[1]);
    }
    assert_near(total, 80e3, 500);
    run = sweep((double[]){20, 60, 20, 100}, 4);
    steps = table_of(&run, TEXTS("removed frame pool"), ANSWER_STEPS);
    assert_near(row_cell(steps.rows.items, 1).value, 40e3, 500);
}

static void add_cell(Run *run, double live, double our_ns, double their_ns) {
    sampled_cell(run, at(NULL), live);
    sampled_pair(run, "ours", our_ns);
    sampled_pair(run, "theirs", their_ns);
    sampled_pair(run, "weak", 15);
}

TEST(peers_get_a_geometric_mean_the_nearest_rival_and_the_worst_loss) {
    Run run = {.machine.cpu = "Test CPU", .tolerance = DEFAULT_TOLERANCE};
    add_cell(&run, 250, 1, 8);
    add_cell(&run, 1000, 4, 2);
    assert_contains(answer(&run, "speedup ours weak"), "`ours` is 7.50 times as fast as `weak`");
    assert_contains(answer(&run, "speedup ours theirs live=250"), "live=250, `ours` is 8.0");
    assert_contains(answer(&run, "nearest ours"), "On Test CPU");
    assert_contains(answer(&run, "nearest ours"), "its nearest rival, `theirs`");
    assert_contains(answer(&run, "losses ours"), "ahead of `ours` in 1 of 2 cases");
    assert_string_equal(column(table_of(&run, TEXTS("losses ours"), ANSWER_RIVALS), "where"),
                        "random, 1,000 live, 64 B");
}

// No single test shows a lead here, since each one's control is as far out. All together do.
TEST(a_studys_answer_and_the_finding_beside_its_chart_agree) {
    Run run = {.tolerance = DEFAULT_TOLERANCE};
    for (int i = 0; i < 4; ++i) {
        add_cell(&run, 250 + i, 4, 5);
        LIST_LAST(run.groups)->control_ns = samples_around(&(Rng){0}, i % 2 ? 28 : 14.3, 0.001);
    }
    const char *claim = "takes 20% less time than its nearest rival, `theirs`";
    assert_contains(answer(&run, "nearest ours"), claim);
    assert_contains(finding_of_micro(&run, LIST_MAP(GroupList, group, run.groups, group)), claim);
}

TEST(each_runtime_gets_its_own_answer) {
    Run run = sweep((double[]){100, 400, 100, 100}, 4);
    for (size_t i = 2; i < 4; ++i) {
        run.groups.items[i].scenario = "game@godot";
        run.groups.items[i].runtime = "godot";
    }
    LIST_PUSH(run.runtimes, (RuntimeNote){.name = "godot", .title = "Godot"});
    const char *text = answer(&run, "change frame pool");
    assert_contains(text, "C: The mean frame for `pool` goes from 100 µs (n=0) to 400 µs (n=1).");
    assert_contains(text, "(n=3), which is no clear change.");
    assert_null(strstr(answer(&run, "change frame pool runtime=godot"), "400"));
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

TEST(games_with_no_points_have_no_threshold) {
    Run run = sweep((double[]){60}, 1);
    run.groups.items->context.point = NULL;
    assert_contains(answer(&run, "worth pool"), "Against not pooling, `pool` saves ");
    assert_contains(answer(&run, "worth pool"), " µs a frame in game.");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(versus_has_a_row_for_each_point_and_may_answer_no_difference),
        cmocka_unit_test(a_worst_frame_has_no_interval_so_only_a_large_change_counts),
        cmocka_unit_test(a_studys_answer_and_the_finding_beside_its_chart_agree),
        cmocka_unit_test(a_threshold_must_hold_at_every_later_point),
        cmocka_unit_test(a_change_within_the_noise_is_not_called_one),
        cmocka_unit_test(a_ladders_steps_have_intervals_and_add_up_to_the_whole),
        cmocka_unit_test(peers_get_a_geometric_mean_the_nearest_rival_and_the_worst_loss),
        cmocka_unit_test(each_runtime_gets_its_own_answer),
        cmocka_unit_test(a_missing_strategy_gives_no_answer_and_a_bad_rule_a_cause),
        cmocka_unit_test(games_with_no_points_have_no_threshold),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
