#include "tests/sampled.h"
#include "tests/unit.h"

static const double MILLISECOND = 1e6;

TEST(a_large_saving_is_advised_with_its_ties_and_capacity) {
    Run run = {0};
    sampled_group(&run, (CaseContext){0}, MILLISECOND);
    sampled_case(&run, "queue", "strategy", 0.500 * MILLISECOND);
    sampled_case(&run, "generic", "strategy", 0.505 * MILLISECOND);
    sampled_case(&run, "dict", "strategy", 0.7 * MILLISECOND);
    summarize_run(&run);
    const Advice *advice = run.advice.items;
    assert_true(advice->pool);
    assert_string_equal(advice->strategy, "queue");
    assert_string_equal(text_join(advice->ties, ","), "generic");
    assert_near(advice->prewarm, 100, 0);
    assert_near(advice->prewarm_p99, 90, 0);
    assert_near(advice->mean_saving_us, 500, 3);
    assert_near(advice->mean_budget_share, 0.03, 0.001);
}

TEST(the_saving_is_that_of_the_pool_as_it_is_advised) {
    Run warm = {0};
    sampled_group(&warm, (CaseContext){0}, MILLISECOND);
    sampled_case(&warm, "queue", "strategy", 0.6 * MILLISECOND);
    Run run = {0};
    sampled_group(&run, (CaseContext){0}, MILLISECOND)->warmed = warm.groups.items->cases;
    sampled_case(&run, "queue", "strategy", 1.1 * MILLISECOND);
    summarize_run(&run);
    assert_true(run.advice.items->pool && run.advice.items->prewarmed);
    assert_near(run.advice.items->worst_saving_us, 400, 0);
    assert_null(strstr(run.advice.items->reason, "Do not"));
}

TEST(a_clear_but_tiny_saving_is_not_worth_pooling) {
    Run run = {0};
    sampled_group(&run, (CaseContext){0}, 10000);
    sampled_case(&run, "queue", "strategy", 5000);
    summarize_run(&run);
    assert_int_equal(case_at(&run, 0, 1)->verdict, VERDICT_FASTER);
    assert_false(run.advice.items->pool);
    assert_contains(run.advice.items->reason, "Do not pool");
}

TEST(a_saving_near_the_line_is_a_close_call_on_either_side) {
    const double pool_milliseconds[] = {0.95, 0.87, 0.8, 0.5};
    for (size_t i = 0; i < COUNT_OF(pool_milliseconds); ++i) {
        Run run = {0};
        sampled_group(&run, (CaseContext){0}, MILLISECOND);
        sampled_case(&run, "queue", "strategy", pool_milliseconds[i] * MILLISECOND);
        summarize_run(&run);
        assert_int_equal(run.advice.items->pool, i >= 2);
        assert_int_equal(strstr(run.advice.items->reason, "close call") != NULL, i == 1 || i == 2);
    }
}

TEST(a_pool_slower_than_malloc_loses_and_the_advice_says_so) {
    Run run = {0};
    sampled_group(&run, (CaseContext){0}, MILLISECOND);
    sampled_case(&run, "mine", "block-pool", 2 * MILLISECOND);
    summarize_run(&run);
    assert_int_equal(case_at(&run, 0, 1)->verdict, VERDICT_SLOWER);
    assert_string_equal(run.advice.items->strategy, BASELINE);
    assert_contains(run.advice.items->reason, "Do not use mine");
}

TEST(a_failed_pool_or_the_floor_is_never_advised) {
    Run run = {0};
    sampled_group(&run, (CaseContext){0}, MILLISECOND);
    sampled_case(&run, "broken", "block-pool", 0.1 * MILLISECOND)->failure = "its digest differs";
    sampled_case(&run, "floor", "reference", 0.2 * MILLISECOND)->reference = true;
    sampled_case(&run, "queue", "strategy", 0.5 * MILLISECOND);
    summarize_run(&run);
    assert_int_equal(case_at(&run, 0, 1)->verdict, VERDICT_FAILED);
    assert_string_equal(run.advice.items->strategy, "queue");
}

TEST(only_a_cost_that_grows_with_size_is_pointed_out) {
    Run run = {0};
    for (int live = 1000; live <= 100000; live *= 10) {
        sampled_cell(&run, (CaseContext){0}, live, TEXTS("list", "queue"),
                     (double[]){live / 50.0, 4});
    }
    summarize_run(&run);
    assert_int_equal(run.cautions.count, 1);
    assert_contains(run.cautions.items[0], "The cost of list grows");
}

TEST(a_cost_in_one_frame_counts_in_the_mean_and_shows_as_the_worst) {
    Run run = {0};
    const Group *group = sampled_group(&run, (CaseContext){0}, 1000);
    FrameSeries frames = {NEW(Frame, 300), 300};
    FOR_EACH (frame, frames) {
        frame->time_ns = frame == frames.items ? 20 * MILLISECOND : 1000;
    }
    Case item = case_new("queue");
    summarize_frames(group, &item, frames);
    assert_near(item.frame_ns.p99, 1000, 0);
    assert_near(item.frame_ns.max, 20 * MILLISECOND, 0);
    assert_near(item.frame_ns.mean, (20 * MILLISECOND + 299000) / 300, 1e-6);
    assert_near(item.frames_over_budget, 1, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_large_saving_is_advised_with_its_ties_and_capacity),
        cmocka_unit_test(the_saving_is_that_of_the_pool_as_it_is_advised),
        cmocka_unit_test(a_clear_but_tiny_saving_is_not_worth_pooling),
        cmocka_unit_test(a_saving_near_the_line_is_a_close_call_on_either_side),
        cmocka_unit_test(a_pool_slower_than_malloc_loses_and_the_advice_says_so),
        cmocka_unit_test(a_failed_pool_or_the_floor_is_never_advised),
        cmocka_unit_test(only_a_cost_that_grows_with_size_is_pointed_out),
        cmocka_unit_test(a_cost_in_one_frame_counts_in_the_mean_and_shows_as_the_worst),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
