#include "tests/sampled.h"
#include "tests/unit.h"

static const double MILLISECOND = 1e6;

static const Advice *advised(Run *run) {
    summarize_run(run);
    return &run->groups.items->advice;
}

static KindUse *shots(const Run *run) {
    return run->groups.items->kinds.items;
}

// No pool makes a measured difference worth having. Fifty shots are spawned a frame.
static Run cheap_game(void) {
    Run run = {0};
    sampled_group(&run, (CaseContext){0}, 10000);
    sampled_case(&run, "slab", "block-pool", 4000);
    sampled_case(&run, "queue", "strategy", 5000);
    return run;
}

TEST(a_large_saving_is_advised_with_its_ties_and_capacity) {
    Run run = {0};
    sampled_group(&run, (CaseContext){0}, MILLISECOND);
    sampled_case(&run, "queue", "strategy", 0.500 * MILLISECOND);
    sampled_case(&run, "generic", "strategy", 0.505 * MILLISECOND);
    sampled_case(&run, "dict", "strategy", 0.7 * MILLISECOND);
    const Advice *advice = advised(&run);
    assert_true(advice->pool && shots(&run)->pool && !advice->modelled);
    assert_string_equal(advice->fastest, "queue");
    assert_string_equal(text_join(advice->ties, ","), "generic");
    assert_near(shots(&run)->prewarm, 100, 0);
    assert_near(advice->mean_saving_ns, 0.5 * MILLISECOND, 3000);
}

TEST(of_equal_pools_the_simplest_is_advised_and_never_one_that_was_only_lucky) {
    Run run = {0};
    sampled_group(&run, (CaseContext){0}, MILLISECOND);
    Samples lucky =
        sampled_case(&run, "list", "strategy", 0.4 * MILLISECOND)->samples[METRIC_TOTAL];
    for (size_t round = 0; round < lucky.count; ++round) {
        lucky.items[round] *= round % 2 ? 3 : 1 / 3.0;
    }
    sampled_case(&run, "generic", "strategy", 0.500 * MILLISECOND);
    sampled_case(&run, "queue", "strategy", 0.504 * MILLISECOND);
    assert_string_equal(advised(&run)->fastest, "queue");
}

TEST(the_mean_frames_the_ratio_and_the_difference_agree) {
    Run run = cheap_game();
    summarize_run(&run);
    double without = case_value(case_at(&run, 0, 0), METRIC_MEAN_FRAME);
    const Case *pool = case_at(&run, 0, 1);
    double with = case_value(pool, METRIC_MEAN_FRAME);
    assert_near(with, 4000, 20);
    assert_near(with / without, case_value(pool, METRIC_RATIO), 1e-12);
    assert_near(with - without, 1000 * case_value(pool, METRIC_DIFFERENCE_US), 1e-6);
}

TEST(the_saving_is_that_of_the_pool_as_it_is_advised) {
    Run warm = {0};
    sampled_group(&warm, (CaseContext){0}, MILLISECOND);
    sampled_case(&warm, "queue", "strategy", 0.6 * MILLISECOND);
    Run run = {0};
    sampled_group(&run, (CaseContext){0}, MILLISECOND)->warmed = warm.groups.items->cases;
    sampled_case(&run, "queue", "strategy", 1.1 * MILLISECOND);
    const Advice *advice = advised(&run);
    assert_true(advice->pool && advice->prewarmed);
    assert_near(advice->worst_saving_ns, 0.4 * MILLISECOND, 0);
    assert_int_equal(advice->slower.count, 0);
}

TEST(a_clear_but_tiny_saving_is_not_worth_pooling) {
    Run run = cheap_game();
    assert_false(advised(&run)->pool);
    assert_int_equal(case_at(&run, 0, 1)->verdict, VERDICT_FASTER);
}

TEST(a_saving_near_the_line_is_a_close_call_on_either_side) {
    const double pool_milliseconds[] = {0.95, 0.87, 0.8, 0.5};
    for (size_t i = 0; i < COUNT_OF(pool_milliseconds); ++i) {
        Run run = {0};
        sampled_group(&run, (CaseContext){0}, MILLISECOND);
        sampled_case(&run, "queue", "strategy", pool_milliseconds[i] * MILLISECOND);
        const Advice *advice = advised(&run);
        assert_int_equal(advice->pool, i >= 2);
        assert_int_equal(advice->close_call, i == 1 || i == 2);
    }
}

TEST(a_pool_slower_than_malloc_loses_and_the_advice_says_so) {
    Run run = {0};
    sampled_group(&run, (CaseContext){0}, MILLISECOND);
    sampled_case(&run, "mine", "block-pool", 2 * MILLISECOND);
    const Advice *advice = advised(&run);
    assert_false(advice->pool);
    assert_string_equal(text_join(advice->slower, ","), "mine");
}

TEST(a_failed_pool_or_the_floor_is_never_advised_and_a_moving_one_is_offered) {
    Run run = {0};
    sampled_group(&run, (CaseContext){0}, MILLISECOND);
    sampled_case(&run, "broken", "block-pool", 0.1 * MILLISECOND)->failure = "its digest differs";
    sampled_case(&run, "floor", "reference", 0.2 * MILLISECOND)->reference = true;
    sampled_case(&run, "packed", "moving", 0.3 * MILLISECOND);
    sampled_case(&run, "queue", "strategy", 0.5 * MILLISECOND);
    const Advice *advice = advised(&run);
    assert_int_equal(case_at(&run, 0, 1)->verdict, VERDICT_FAILED);
    assert_string_equal(advice->fastest, "queue");
    assert_string_equal(advice->moving, "packed");
    assert_near(advice->moving_saving_ns, 0.7 * MILLISECOND, 5000);
}

TEST(a_stated_cost_is_added_apart_and_needs_a_pool_that_keeps_objects_built) {
    Run run = cheap_game();
    shots(&run)->note =
        (KindNote){.create_cost_ns = 25000, .destroy_cost_ns = 7000, .reuse_cost_ns = 2000};
    const Advice *advice = advised(&run);
    assert_true(advice->pool && advice->modelled);
    assert_string_equal(advice->fastest, "queue");
    assert_near(advice->stated_mean_ns, 50 * 30000, 1e-6);
    assert_near(advice->measured_mean_ns, 5000, 50);
    assert_near(advice->mean_saving_ns, advice->stated_mean_ns + advice->measured_mean_ns, 1e-6);
    assert_near(case_value(case_at(&run, 0, 0), METRIC_MEAN_FRAME), 10000, 50);
}

TEST(the_advice_turns_at_its_break_even_with_and_without_bursts) {
    for (int burst = 50; burst <= 5000; burst *= 100) {
        Run run = cheap_game();
        shots(&run)->peak_acquires = burst;
        double break_even_ns = advised(&run)->break_even_ns;
        assert_near(break_even_ns, 1e9 / 60 / 100 / burst, 1e-6);
        shots(&run)->note.create_cost_ns = 0.9 * break_even_ns;
        assert_false(advised(&run)->pool);
        shots(&run)->note.create_cost_ns = 1.1 * break_even_ns;
        assert_true(advised(&run)->pool);
    }
}

TEST(a_break_even_counts_the_cost_of_reuse_and_not_a_traces_bursts) {
    Run run = cheap_game();
    run.groups.items->lower_bound = true;
    shots(&run)->peak_acquires = 5000;
    case_record(case_at(&run, 0, 1), METRIC_REUSE_COST, 700);
    assert_near(advised(&run)->break_even_ns, 1e9 / 60 / 100 / 50 + 700, 1e-6);
}

TEST(a_kind_that_costs_more_to_reuse_than_to_make_is_not_pooled) {
    Run run = cheap_game();
    shots(&run)->note = (KindNote){.create_cost_ns = 25000, .reuse_cost_ns = 40000};
    assert_false(advised(&run)->pool);
}

TEST(a_slowdown_scales_what_was_measured_and_not_what_was_stated) {
    Run run = cheap_game();
    run.groups.items->slowdown = 40;
    shots(&run)->note.create_cost_ns = 100;
    const Advice *advice = advised(&run);
    assert_true(advice->pool && advice->modelled);
    assert_near(advice->mean_saving_ns, 40 * advice->measured_mean_ns + 50 * 100, 1e-6);
}

TEST(a_game_too_short_for_its_steady_state_gets_the_steady_count) {
    Run run = cheap_game();
    shots(&run)->note.full_peak = 3000;
    summarize_run(&run);
    assert_near(shots(&run)->prewarm, 3000, 0);
}

TEST(a_pause_that_a_pool_removes_is_a_saving_unless_it_is_rare) {
    const double seconds_between[] = {40, 4000};
    for (size_t i = 0; i < COUNT_OF(seconds_between); ++i) {
        Run run = cheap_game();
        Case *none = case_at(&run, 0, 0);
        case_record(none, METRIC_PAUSE, 14 * MILLISECOND);
        case_record(none, METRIC_PLAY_BYTES, 1000.0 * SAMPLED_FRAMES);
        case_record(none, METRIC_COLLECTION_BYTES, 1000 * 60 * seconds_between[i]);
        case_record(case_at(&run, 0, 1), METRIC_PLAY_BYTES, 0);
        const Advice *advice = advised(&run);
        assert_near(advice->pause_interval_ns, seconds_between[i] * 1e9, 1);
        assert_int_equal(advice->pool && advice->removes_pause, i == 0);
    }
}

TEST(a_cost_in_one_frame_shows_as_the_worst) {
    Run run = {0};
    const Group *group = sampled_group(&run, (CaseContext){0}, 1000);
    FrameSeries frames = {NEW(Frame, 300), 300};
    FOR_EACH (frame, frames) {
        frame->time_ns = frame == frames.items ? 20 * MILLISECOND : 1000;
    }
    Case item = case_new("queue");
    summarize_frames(group, &item, frames);
    assert_near(case_value(&item, METRIC_P99_FRAME), 1000, 0);
    assert_near(case_value(&item, METRIC_WORST_FRAME), 20 * MILLISECOND, 0);
    assert_near(case_value(&item, METRIC_FRAMES_OVER_BUDGET), 1, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_large_saving_is_advised_with_its_ties_and_capacity),
        cmocka_unit_test(of_equal_pools_the_simplest_is_advised_and_never_one_that_was_only_lucky),
        cmocka_unit_test(the_mean_frames_the_ratio_and_the_difference_agree),
        cmocka_unit_test(the_saving_is_that_of_the_pool_as_it_is_advised),
        cmocka_unit_test(a_clear_but_tiny_saving_is_not_worth_pooling),
        cmocka_unit_test(a_saving_near_the_line_is_a_close_call_on_either_side),
        cmocka_unit_test(a_pool_slower_than_malloc_loses_and_the_advice_says_so),
        cmocka_unit_test(a_failed_pool_or_the_floor_is_never_advised_and_a_moving_one_is_offered),
        cmocka_unit_test(a_stated_cost_is_added_apart_and_needs_a_pool_that_keeps_objects_built),
        cmocka_unit_test(the_advice_turns_at_its_break_even_with_and_without_bursts),
        cmocka_unit_test(a_break_even_counts_the_cost_of_reuse_and_not_a_traces_bursts),
        cmocka_unit_test(a_kind_that_costs_more_to_reuse_than_to_make_is_not_pooled),
        cmocka_unit_test(a_slowdown_scales_what_was_measured_and_not_what_was_stated),
        cmocka_unit_test(a_game_too_short_for_its_steady_state_gets_the_steady_count),
        cmocka_unit_test(a_pause_that_a_pool_removes_is_a_saving_unless_it_is_rare),
        cmocka_unit_test(a_cost_in_one_frame_shows_as_the_worst),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
