#include "analysis/merge.h"

#include "model/readings.h"
#include "tests/synthetic.h"
#include "tests/unit.h"

static Run merged;
static TextList gaps;
static Error error;

// Every third of five scenarios.
static Run shard(size_t number) {
    Rng rng = {1};
    Run whole = synthetic_run(&rng, 5, 0);
    Run part = whole;
    part.folder = text_format("part%zu", number);
    part.shard = (double)number;
    part.shard_count = 3;
    part.groups.count = 0;
    for (size_t i = number - 1; i < whole.groups.count; i += 3) {
        part.groups.items[part.groups.count++] = whole.groups.items[i];
    }
    return part;
}

#define MERGE(...)                                                                                 \
    (gaps = (TextList){0},                                                                         \
     runs_merge((Runs){(Run[]){__VA_ARGS__}, COUNT_OF(((Run[]){__VA_ARGS__}))}, &merged, &gaps,    \
                &error))

TEST(shards_in_any_order_give_the_order_of_the_whole) {
    assert_true(MERGE(shard(3), shard(1), shard(2)));
    assert_true(merged.complete);
    assert_int_equal(merged.groups.count, 5);
    for (size_t i = 0; i < 5; ++i) {
        assert_string_equal(merged.groups.items[i].scenario, text_format("game%zu", i));
    }
}

TEST(a_gap_is_named_and_an_empty_shard_is_none) {
    assert_true(MERGE(shard(1), shard(3)));
    assert_false(merged.complete);
    assert_contains(text_join(gaps, ""), "2/3");
    Run empty = shard(2);
    empty.groups.count = 0;
    assert_true(MERGE(shard(1), empty, shard(3)));
    assert_true(merged.complete);
}

TEST(overlaps_and_other_commits_are_refused) {
    assert_false(MERGE(shard(1), shard(2), shard(1)));
    assert_contains(error.message, "overlap");
    Run other = shard(1);
    other.selection = "another";
    assert_false(MERGE(shard(1), other));
    assert_contains(error.message, "game0");
    Run first = shard(1);
    Run second = shard(2);
    first.commit = "aaa";
    second.commit = "bbb";
    assert_false(MERGE(first, second));
    assert_contains(error.message, "bbb");
}

TEST(parts_measured_in_different_ways_are_refused) {
    Run newer = shard(2);
    newer.build.method = MEASURING_METHOD + 1;
    assert_false(MERGE(shard(1), newer));
    assert_contains(error.message, "way of measuring between part1 and part2");
}

TEST(a_study_joins_a_run_of_the_same_scenario) {
    Rng rng = {1};
    Run plain = synthetic_run(&rng, 2, 0);
    Run study = synthetic_run(&rng, 1, 0);
    study.selection = "a study";
    study.groups.items[0].context.study = "spike";
    assert_true(MERGE(plain, study));
    assert_true(merged.complete);
    assert_string_equal(LIST_LAST(merged.groups)->context.study, "spike");
}

TEST(each_part_keeps_its_machine) {
    Run elsewhere = shard(2);
    elsewhere.machine.cpu = "Other CPU";
    assert_true(MERGE(shard(1), elsewhere, shard(3)));
    assert_contains(text_join(merged.notes, "\n"),
                    "Other CPU, 2 cores with gcc 12 -O2: game1; game4");
    Readings readings = record_of(&merged).readings;
    assert_contains(readings.items[6].group->machine, "Other CPU");
    assert_contains(readings.items[11].group->machine, "Test CPU");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shards_in_any_order_give_the_order_of_the_whole),
        cmocka_unit_test(a_gap_is_named_and_an_empty_shard_is_none),
        cmocka_unit_test(overlaps_and_other_commits_are_refused),
        cmocka_unit_test(parts_measured_in_different_ways_are_refused),
        cmocka_unit_test(a_study_joins_a_run_of_the_same_scenario),
        cmocka_unit_test(each_part_keeps_its_machine),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
