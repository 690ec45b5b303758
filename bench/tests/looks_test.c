#include "analysis/looks.h"
#include "tests/sampled.h"
#include "tests/unit.h"

static Group *with_rounds(Group *group, size_t rounds) {
    group->control_ns = group->cases.items->samples[METRIC_TOTAL];
    group->control_ns.count = rounds;
    return group;
}

TEST(the_chance_of_error_is_shared_within_a_family_and_among_planned_looks) {
    Run run = {0};
    for (int i = 0; i < 2; ++i) {
        sampled_group(&run, (CaseContext){0}, 1000);
        sampled_case(&run, "pool", "strategy", 900);
    }
    sampled_cell(&run, (CaseContext){0}, 250);
    sampled_pair(&run, "pool", 2);
    sampled_group(&run, (CaseContext){.study = "study"}, 1000);
    sampled_case(&run, "pool", "strategy", 900);
    share_out_alpha(&run);
    Group *groups = run.groups.items;
    assert_true(plan_early_looks(&groups[0], 100));
    assert_false(plan_early_looks(&groups[1], 20));
    assert_true(plan_early_looks(&groups[2], 100));
    assert_false(plan_early_looks(&groups[3], 100));
    assert_near(groups[0].context.alpha, alpha_for_each(2), 1e-12);
    assert_near(groups[1].context.alpha, 0.025, 1e-12);
    assert_near(groups[2].context.alpha, alpha_for_each(1), 1e-12);
    assert_near(groups[3].context.alpha, 0.05, 1e-12);
}

TEST(a_game_and_a_micro_test_stop_early_only_at_a_planned_look_that_is_tight) {
    Run run = {0};
    sampled_group(&run, (CaseContext){0}, 1000);
    sampled_case(&run, "pool", "strategy", 500);
    sampled_cell(&run, (CaseContext){0}, 250);
    sampled_pair(&run, "pool", 2);
    FOR_EACH (group, run.groups) {
        assert_true(rounds_suffice(&run, with_rounds(group, 24), true, -1));
        assert_false(rounds_suffice(&run, with_rounds(group, 24), false, -1));
        assert_false(rounds_suffice(&run, with_rounds(group, 23), true, -1));
        LIST_LAST(group->cases)->samples[METRIC_TOTAL] = samples_around(&(Rng){1}, 10, 2);
        assert_false(rounds_suffice(&run, with_rounds(group, 24), true, -1));
    }
}

TEST(when_time_is_up_a_group_stops_as_soon_as_it_has_its_fewest_rounds) {
    Run run = {.quick = true};
    Group *group = sampled_group(&run, (CaseContext){0}, 1000);
    assert_false(rounds_suffice(&run, with_rounds(group, 4), false, 1));
    assert_true(rounds_suffice(&run, with_rounds(group, 3), false, 100));
    group->runtime = "luajit";
    assert_true(rounds_suffice(&run, with_rounds(group, 5), false, 1));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_chance_of_error_is_shared_within_a_family_and_among_planned_looks),
        cmocka_unit_test(a_game_and_a_micro_test_stop_early_only_at_a_planned_look_that_is_tight),
        cmocka_unit_test(when_time_is_up_a_group_stops_as_soon_as_it_has_its_fewest_rounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
