// The checks on a gate's short samples, and the words for what it finds.
#include "analysis/cross_check.h"
#include "report/content/gate/comparison_words.h"
#include "report/render/markdown.h"
#include "tests/unit.h"

enum { SHORT_ROUNDS = 16 };

static Change sampled_at(double ratio) {
    Change change = change_between("case", "time", UNIT_NANOSECONDS, 100, 100 * ratio);
    change.ratio = (Interval){.value = ratio, .low = ratio / 1.005, .high = ratio * 1.005};
    change.tolerance = 0.02;
    change.outcome = ratio > 1.02 ? CHANGE_REGRESSED : CHANGE_NONE;
    change.resolution = 0.025;
    return change;
}

static Agreement after(Change *change, size_t rounds, double old_ns, double ratio) {
    FullLength full = {0};
    for (size_t i = 0; i < rounds; ++i) {
        LIST_PUSH(full.ns[SIDE_OLD], old_ns);
        LIST_PUSH(full.ns[SIDE_NEW], old_ns * ratio);
    }
    return full_length_judge(change, SHORT_ROUNDS, &full);
}

TEST(a_cost_that_short_samples_miss_is_tried_again_and_then_overrules_them) {
    Change equal = sampled_at(1);
    assert_int_equal(after(&equal, 1, 100, 1.05), AGREEMENT_OPEN);
    assert_int_equal(after(&equal, 3, 100, 1.05), AGREEMENT_NO);
    assert_int_equal(after(&equal, 1, 100, 1.01), AGREEMENT_YES);
    assert_int_equal(after(&equal, 1, 100, 0.5), AGREEMENT_YES);
}

TEST(a_regression_that_full_length_lacks_is_overruled_unless_only_a_first_call_was_timed) {
    Change slower = sampled_at(3);
    assert_int_equal(after(&slower, 3, 100, 1), AGREEMENT_NO);
    assert_int_equal(after(&slower, 1, 1e9, 1), AGREEMENT_YES);
    assert_int_equal(after(&slower, 1, 100, 2), AGREEMENT_YES);
}

TEST(the_resolution_is_that_of_the_full_length_rounds) {
    Change equal = sampled_at(1);
    after(&equal, 1, 100, 1);
    assert_near(equal.resolution, 1.02 * pow(1.005, 4) - 1, 1e-9);
}

TEST(work_is_the_same_only_in_instructions_misses_and_the_kernel_alike) {
    const Work old = {.instructions = 207194, .near_misses = 3000};
    assert_true(work_is_same(old, (Work){.instructions = 207200, .near_misses = 3020}, 5e4));
    assert_false(work_is_same(old, (Work){.instructions = 209000, .near_misses = 3000}, 5e4));
    assert_false(work_is_same(old, (Work){.instructions = 207194, .near_misses = 3600}, 5e4));
    Work more = old;
    more.far_misses = 50;
    assert_false(work_is_same(old, more, 5e4));
    more = old;
    more.kernel_ns = 1500;
    assert_false(work_is_same(old, more, 5e4));
}

TEST(a_page_has_words_and_a_longer_frame_that_passes_is_within_the_limit) {
    Comparison comparison = {.tolerance = 0.02};
    LIST_PUSH(comparison.changes,
              change_between("game", "worst frame", UNIT_NANOSECONDS, 1e6, 1.14e6));
    LIST_PUSH(comparison.changes, change_between("game", "play_allocations", UNIT_COUNT, 3, 3));
    LIST_PUSH(comparison.changes, change_between("game", "budget peak_bytes", UNIT_BYTES, 9, 9));
    Document document = {.title = "gate"};
    comparison_describe(&document, &comparison, SIZE_MAX);
    const char *page = markdown_page(&document);
    const char *unchanged = strstr(page, "Unchanged");
    assert_contains(unchanged, "allocations in play");
    const char *within = text_copy(page, (size_t)(unchanged - page));
    assert_contains(within, "Within the limit");
    assert_contains(within, "+14.0%");
    assert_contains(within, "budget for peak memory requested");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cost_that_short_samples_miss_is_tried_again_and_then_overrules_them),
        cmocka_unit_test(
            a_regression_that_full_length_lacks_is_overruled_unless_only_a_first_call_was_timed),
        cmocka_unit_test(the_resolution_is_that_of_the_full_length_rounds),
        cmocka_unit_test(work_is_the_same_only_in_instructions_misses_and_the_kernel_alike),
        cmocka_unit_test(a_page_has_words_and_a_longer_frame_that_passes_is_within_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
