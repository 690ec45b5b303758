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
                        "Against none, pool makes no difference at n=0 and at n=1.");
    run = sweep((double[]){50, 200}, 2);
    assert_contains(answer(&run, "versus pool none"), "is faster at n=0 (0.50×");
    assert_contains(answer(&run, "versus pool none"), "is slower at n=1 (2.00×");
}

TEST(a_threshold_must_hold_at_every_later_point) {
    Run run = sweep((double[]){120, 100, 120, 400}, 4);
    assert_contains(answer(&run, "hurts pool none"), "is slower starting at n=2");
    assert_contains(answer(&run, "hurts pool none"),
                    "costs 1% of the frame budget starting at n=3");
    assert_contains(answer(&run, "worth pool"), "does not clearly save 1%");
}

TEST(a_change_within_the_noise_is_not_called_one) {
    Run run = sweep((double[]){100, 100.1}, 2);
    assert_contains(answer(&run, "change frame pool"), "no clear change");
    run = sweep((double[]){100, 50}, 2);
    assert_contains(answer(&run, "change frame pool"), "From n=0 to n=1, pool's mean frame falls");
}

TEST(a_ladder_shares_out_the_gain) {
    Run run = sweep((double[]){100, 40, 40, 20}, 4);
    const char *text = answer(&run, "added frame pool");
    assert_contains(text, "75% for \"n=1\" and 25% for \"n=3\"");
    assert_contains(text, "no clear change for \"n=2\"");
    run = sweep((double[]){20, 60, 20, 100}, 4);
    assert_contains(answer(&run, "removed frame pool"), "lost is 50% for \"n=1\".");
    assert_contains(answer(&run, "added frame pool"), "no clear gain");
}

TEST(peers_get_a_geometric_mean_and_every_loss) {
    Run run = {0};
    sampled_cell(&run, at(NULL), 250, TEXTS("ours", "theirs"), (double[]){1, 8});
    sampled_cell(&run, at(NULL), 1000, TEXTS("ours", "theirs"), (double[]){4, 2});
    assert_contains(answer(&run, "speedup ours theirs"), "ours is 2.00× as fast as theirs");
    assert_contains(answer(&run, "speedup ours theirs live=250"), "is 8.00× as fast");
    assert_contains(answer(&run, "losses ours"), "In 1 of 2 cells");
    assert_contains(answer(&run, "losses ours"), "0.50× as fast as theirs at random, 1,000 live");
}

TEST(a_missing_strategy_gives_no_answer_and_a_bad_rule_a_cause) {
    Run run = sweep((double[]){100}, 1);
    assert_contains(answer(&run, "versus absent none"), "No answer");
    assert_null(rule_problem("rank peak_bytes trim=1"));
    assert_contains(rule_problem("verses a b"), "did you mean 'versus'");
    assert_contains(rule_problem("values queue"), "values METRIC STRATEGY");
    assert_contains(rule_problem("values frames queue"), "did you mean 'frame'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(versus_may_answer_no_difference),
        cmocka_unit_test(a_threshold_must_hold_at_every_later_point),
        cmocka_unit_test(a_change_within_the_noise_is_not_called_one),
        cmocka_unit_test(a_ladder_shares_out_the_gain),
        cmocka_unit_test(peers_get_a_geometric_mean_and_every_loss),
        cmocka_unit_test(a_missing_strategy_gives_no_answer_and_a_bad_rule_a_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
