#include "analysis/advice.h"
#include "tests/sampled.h"
#include "tests/unit.h"

static const double MILLISECOND = 1e6;

static const Advice *advised(Run *run) {
    summarize_run(run);
    return &run->groups.items->advice;
}

static bool says_pool(Run *run) {
    return is_advised(&advised(run)->decision);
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
    assert_true(is_advised(&advice->decision) && is_advised(&shots(&run)->decision));
    assert_string_equal(advice->best, "queue");
    assert_string_equal(text_join(advice->ties, ","), "generic");
    assert_near(shots(&run)->prewarm, 100, 0);
    assert_near(advice->decision.saves_ns[GAIN_MEAN], 0.5 * MILLISECOND, 3000);
    assert_near(advice->decision.pays_from_slowdown, 1 / 3.0, 0.01);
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
    assert_string_equal(advised(&run)->best, "queue");
    assert_string_equal(advised(&run)->fastest, "list");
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
    assert_true(is_advised(&advice->decision) && advice->prewarmed);
    assert_near(advice->decision.saves_ns[GAIN_WORST], 0.4 * MILLISECOND, 1e-6);
    assert_int_equal(advice->slower.count, 0);
}

TEST(a_clear_but_tiny_saving_is_not_worth_pooling) {
    Run run = cheap_game();
    assert_false(says_pool(&run));
    assert_int_equal(case_at(&run, 0, 1)->verdict, VERDICT_FASTER);
    double turn = shots(&run)->decision.pays_from_slowdown;
    assert_near(turn, 1e9 / 60 / 100 / 6000, 0.3);
    run.groups.items->slowdown = 0.99 * turn;
    assert_false(says_pool(&run));
    run.groups.items->slowdown = 1.01 * turn;
    assert_true(says_pool(&run));
    assert_near(shots(&run)->decision.pays_from_slowdown, turn, 1e-6);
}

TEST(a_saving_near_the_line_is_a_close_call_on_either_side) {
    const double pool_milliseconds[] = {0.95, 0.87, 0.8, 0.5};
    for (size_t i = 0; i < COUNT_OF(pool_milliseconds); ++i) {
        Run run = {0};
        sampled_group(&run, (CaseContext){0}, MILLISECOND);
        sampled_case(&run, "queue", "strategy", pool_milliseconds[i] * MILLISECOND);
        const Advice *advice = advised(&run);
        assert_int_equal(is_advised(&advice->decision), i >= 2);
        assert_int_equal(advice->decision.close_call, i == 1 || i == 2);
    }
}

TEST(a_pool_slower_than_malloc_loses_and_the_advice_says_so) {
    Run run = {0};
    sampled_group(&run, (CaseContext){0}, MILLISECOND);
    sampled_case(&run, "mine", "block-pool", 2 * MILLISECOND);
    const Advice *advice = advised(&run);
    assert_false(is_advised(&advice->decision));
    assert_near(shots(&run)->decision.saves_ns[GAIN_MEAN], -MILLISECOND, 10000);
    assert_true(isnan(shots(&run)->decision.pays_from_slowdown));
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
}

static StatedCosts costs_us(double create, double destroy, double reuse) {
    return (StatedCosts){.given = true,
                         .create_ns = create * 1000,
                         .destroy_ns = destroy * 1000,
                         .reuse_ns = reuse * 1000};
}

static void add_kind(Run *run, const char *name, double per_frame, StatedCosts costs) {
    LIST_PUSH(run->groups.items->kinds, (KindUse){.name = name,
                                                  .bytes = 64,
                                                  .acquires = per_frame * SAMPLED_FRAMES,
                                                  .peak_acquires = ceil(per_frame),
                                                  .peak_releases = ceil(per_frame),
                                                  .note.costs = costs});
}

static Run game_without_kinds(void) {
    Run run = cheap_game();
    run.groups.items->kinds = (KindUses){0};
    return run;
}

static const char *pooled_kinds(Run *run) {
    summarize_run(run);
    KindUses pooled = LIST_FILTER(kind, run->groups.items->kinds, is_advised(&kind->decision));
    return text_join(LIST_MAP(TextList, kind, pooled, kind->name), " ");
}

TEST(a_stated_cost_replaces_the_measured_one_and_needs_a_pool_that_keeps_objects_built) {
    Run run = cheap_game();
    run.groups.items->slowdown = 40;
    shots(&run)->note.costs = costs_us(25, 7, 2);
    assert_true(says_pool(&run));
    assert_string_equal(advised(&run)->best, "queue");
    assert_near(shots(&run)->decision.saves_ns[GAIN_MEAN], 50 * 30000, 1e-6);
    assert_near(case_value(case_at(&run, 0, 0), METRIC_MEAN_FRAME), 10000, 50);
    shots(&run)->note.costs = costs_us(0, 0, 0);
    assert_false(says_pool(&run));
}

TEST(each_kind_is_judged_by_itself_and_a_loss_is_a_loss) {
    Run run = game_without_kinds();
    add_kind(&run, "arrow", 10, costs_us(80, 20, 10));
    add_kind(&run, "coin", 2 / 60.0, costs_us(20, 5, 10));
    add_kind(&run, "blast", 0.5, costs_us(300, 20, 400));
    assert_string_equal(pooled_kinds(&run), "arrow");
    const KindUse *kinds = shots(&run);
    assert_near(advised(&run)->decision.saves_ns[GAIN_MEAN], 900e3, 1e-6);
    assert_near(kinds[1].decision.saves_ns[GAIN_MEAN], 500, 1e-6);
    assert_true(kinds[1].decision.pays_from_slowdown > 200 && !kinds[1].decision.close_call);
    assert_near(kinds[2].decision.saves_ns[GAIN_MEAN], -40e3, 1e-6);
    assert_true(isnan(kinds[2].decision.pays_from_slowdown));
}

TEST(of_kinds_that_reach_the_line_only_together_the_fewest_are_named) {
    Run run = game_without_kinds();
    add_kind(&run, "small", 1, costs_us(20, 0, 0));
    add_kind(&run, "large", 1, costs_us(100, 0, 0));
    assert_string_equal(pooled_kinds(&run), "");
    assert_near(advised(&run)->decision.pays_from_slowdown, 1e9 / 60 / 100 / 120e3, 1e-9);
    add_kind(&run, "middling", 1, costs_us(80, 0, 0));
    assert_string_equal(pooled_kinds(&run), "large middling");
    assert_true(advised(&run)->decision.close_call && shots(&run)[1].decision.close_call);
}

TEST(bursts_add_up_only_if_they_meet_and_count_only_if_they_come_often) {
    Run run = game_without_kinds();
    add_kind(&run, "a", 0.01, costs_us(3000, 0, 0));
    add_kind(&run, "b", 0.01, costs_us(3000, 0, 0));
    assert_string_equal(pooled_kinds(&run), "");
    shots(&run)[0].note.burst_interval_ns = shots(&run)[1].note.burst_interval_ns = 10e9;
    assert_string_equal(pooled_kinds(&run), "a b");
    assert_near(hitch_saved_ns(&advised(&run)->decision), 6 * MILLISECOND, 1e-3);
    shots(&run)[0].note.burst_interval_ns = shots(&run)[1].note.burst_interval_ns = 900e9;
    assert_string_equal(pooled_kinds(&run), "");
}

TEST(the_advice_turns_at_its_break_even_with_and_without_bursts) {
    for (int burst = 50; burst <= 5000; burst *= 100) {
        Run run = cheap_game();
        shots(&run)->peak_acquires = burst;
        double break_even_us = advised(&run)->decision.break_even_ns / 1000;
        assert_near(break_even_us, burst == 50 ? 1e6 / 60 / 100 / 50 : 1e6 / 60 / 4 / 5000, 1e-9);
        shots(&run)->note.costs = costs_us(0.9 * break_even_us, 0, 0);
        assert_false(says_pool(&run));
        shots(&run)->note.costs = costs_us(1.1 * break_even_us, 0, 0);
        assert_true(says_pool(&run));
    }
}

TEST(a_break_even_counts_the_cost_of_reuse) {
    Run run = cheap_game();
    case_record(case_at(&run, 0, 1), METRIC_REUSE_COST, 700);
    assert_near(advised(&run)->decision.break_even_ns, 1e9 / 60 / 100 / 50 + 700, 1e-6);
}

TEST(a_saving_that_may_be_noise_is_no_yes) {
    Saving noisy = {.mean_ns = {.value = 400e3, .low = -100e3, .high = 900e3}};
    Decision kind;
    Decision game = decide((Savings){.items = &noisy, .count = 1}, 1e9 / 60, 1, &kind);
    assert_true(game.answer == ANSWER_UNCLEAR && kind.answer == ANSWER_UNCLEAR && game.close_call);
}

TEST(a_saving_that_code_layout_could_explain_is_no_yes) {
    Run run = {0};
    Group *group = sampled_group(&run, (CaseContext){0}, 10 * MILLISECOND);
    sampled_case(&run, "queue", "strategy", 9.5 * MILLISECOND);
    assert_true(says_pool(&run));
    group->control_ns = samples_around(&(Rng){5}, 9.2 * MILLISECOND * SAMPLED_FRAMES, 0.003);
    assert_int_equal(advised(&run)->decision.answer, ANSWER_UNCLEAR);
}

// What makes three runs in a row agree.
TEST(a_call_that_is_not_close_survives_any_drift_within_a_factor_of_two) {
    Rng rng = {3};
    int firm = 0;
    for (int trial = 0; trial < 2000; ++trial) {
        Saving before[3];
        Saving after[3];
        double drift = pow(2, fmax(-1, fmin(1, gaussian(&rng))));
        for (size_t i = 0; i < 3; ++i) {
            before[i] = (Saving){.mean_ns = exactly(30e3 * exp(2 * gaussian(&rng))),
                                 .worst_ns = exactly(500e3 * exp(2 * gaussian(&rng))),
                                 .worst_interval_ns = 10e9};
            after[i] = before[i];
            after[i].mean_ns.value *= drift;
            after[i].worst_ns.value *= drift;
        }
        Decision first[4];
        Decision second[4];
        first[3] = decide((Savings){.items = before, .count = 3}, 1e9 / 60, 1, first);
        second[3] = decide((Savings){.items = after, .count = 3}, 1e9 / 60, 1, second);
        for (size_t i = 0; i < 4; ++i) {
            firm += !first[i].close_call;
            // A small kind may tip others over the line, in a run that then calls it close.
            bool tips = i < 3 && is_advised(&second[i]) && second[i].close_call;
            assert_true(first[i].close_call || first[i].answer == second[i].answer || tips);
        }
    }
    assert_true(firm > 3000);
}

TEST(a_game_too_short_for_its_steady_state_gets_the_steady_count) {
    Run run = cheap_game();
    shots(&run)->note.full_peak = 3000;
    summarize_run(&run);
    assert_near(shots(&run)->prewarm, 3000, 0);
}

static Run collected_game(double pause_ns, double seconds_between) {
    Run run = cheap_game();
    Case *none = case_at(&run, 0, 0);
    case_record(none, METRIC_PAUSE, pause_ns);
    case_record(none, METRIC_PLAY_BYTES, 1000.0 * SAMPLED_FRAMES);
    case_record(none, METRIC_COLLECTION_BYTES, 1000 * 60 * seconds_between);
    case_record(case_at(&run, 0, 1), METRIC_PLAY_BYTES, 0);
    case_record(case_at(&run, 0, 2), METRIC_PLAY_BYTES, 0);
    return run;
}

TEST(a_pause_is_worth_a_pool_unless_it_is_short_or_rare) {
    const struct {
        double milliseconds, seconds_between;
        bool pool, close;
    } pauses[] = {{14, 40, true, false},   {7.7, 40, true, true},  {3.6, 40, false, true},
                  {0.7, 60, false, false}, {14, 700, false, true}, {14, 4000, false, false}};
    FOR_EACH (pause, AS_LIST(pauses)) {
        Run run = collected_game(pause->milliseconds * MILLISECOND, pause->seconds_between);
        assert_int_equal(says_pool(&run), pause->pool);
        assert_int_equal(advised(&run)->decision.close_call, pause->close);
        assert_true(pause_is_extrapolated(run.groups.items));
    }
}

TEST(a_pause_takes_the_kinds_that_make_its_garbage_and_none_that_loses_time) {
    Run run = collected_game(14 * MILLISECOND, 40);
    add_kind(&run, "pellet", 50, (StatedCosts){0});
    add_kind(&run, "boss", 0.1, (StatedCosts){0});
    assert_string_equal(pooled_kinds(&run), "shot pellet");
    assert_near(hitch_saved_ns(&shots(&run)->decision), 14 * MILLISECOND, 1e-3);
    shots(&run)->note.costs = costs_us(1, 0, 2);
    assert_string_equal(pooled_kinds(&run), "");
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
        cmocka_unit_test(
            a_stated_cost_replaces_the_measured_one_and_needs_a_pool_that_keeps_objects_built),
        cmocka_unit_test(each_kind_is_judged_by_itself_and_a_loss_is_a_loss),
        cmocka_unit_test(of_kinds_that_reach_the_line_only_together_the_fewest_are_named),
        cmocka_unit_test(bursts_add_up_only_if_they_meet_and_count_only_if_they_come_often),
        cmocka_unit_test(the_advice_turns_at_its_break_even_with_and_without_bursts),
        cmocka_unit_test(a_break_even_counts_the_cost_of_reuse),
        cmocka_unit_test(a_saving_that_may_be_noise_is_no_yes),
        cmocka_unit_test(a_saving_that_code_layout_could_explain_is_no_yes),
        cmocka_unit_test(a_call_that_is_not_close_survives_any_drift_within_a_factor_of_two),
        cmocka_unit_test(a_game_too_short_for_its_steady_state_gets_the_steady_count),
        cmocka_unit_test(a_pause_is_worth_a_pool_unless_it_is_short_or_rare),
        cmocka_unit_test(a_pause_takes_the_kinds_that_make_its_garbage_and_none_that_loses_time),
        cmocka_unit_test(a_cost_in_one_frame_shows_as_the_worst),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
