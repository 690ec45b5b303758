// One strategy or block pool, named by -DSUBJECT. It is built for each, as C or as C++.
#include "strategy/contract_cases.h"
#include "strategy/design_cases.h"

static int start_clean(void **state) {
    (void)state;
    actor_count = constructed = destructed = heap.held = heap.first_failing_call = 0;
    misuse_text[0] = '\0';
    define_kinds();
    open_pool(NULL);
    return 0;
}

static int end_clean(void **state) {
    (void)state;
    close_pool();
    return 0;
}

#define CLEANLY(test) cmocka_unit_test_setup_teardown(test, start_clean, end_clean)

int main(void) {
    const struct CMUnitTest tests[] = {
        CLEANLY(follows_the_model_while_allocations_fail),
        CLEANLY(a_failed_set_up_leaves_nothing_behind),
        CLEANLY(a_failure_at_each_point_of_growth_gives_null_and_leaves_the_pool_whole),
        CLEANLY(a_dirty_object_comes_back_equal_to_its_template),
        CLEANLY(every_layout_is_aligned_and_spares_its_neighbours_across_growth),
        CLEANLY(objects_expire_and_spawn_during_an_update),
        CLEANLY(prewarmed_objects_need_no_allocation),
        CLEANLY(objects_are_reused_and_built_once_where_the_design_says_so),
        CLEANLY(a_copy_function_need_not_copy_fields_that_are_not_cloned),
#ifdef SUBJECT_GIVES_MEMORY_BACK
        CLEANLY(trim_gives_back_a_spike),
#endif
#ifdef POOL_CHECKED
        CLEANLY(a_double_release_is_named_and_the_next_acquires_differ),
        CLEANLY(a_release_to_the_wrong_pool_is_refused),
        CLEANLY(a_foreign_pointer_is_refused),
        CLEANLY(a_field_that_a_copy_function_forgot_is_named),
#endif
#ifdef SUBJECT_POISONS
        CLEANLY(idle_objects_and_their_components_are_poisoned),
#endif
#if defined(POOLS_QUEUE_H) || defined(POOLS_CONTRACT_PER_KIND_H)
        CLEANLY(is_first_in_first_out_and_grows_by_one),
#endif
#ifdef POOLS_GENERIC_H
        CLEANLY(one_line_declares_a_pool_of_zeroed_objects),
#endif
#ifdef POOLS_BACKREF_H
        CLEANLY(an_object_returns_itself_to_the_pool_that_was_set_once),
#endif
#ifdef POOLS_CONTRACT_NAME_TABLE_H
        CLEANLY(a_miss_makes_a_batch_and_an_empty_key_is_erased),
        CLEANLY(erasing_a_key_loses_no_other),
#endif
#ifdef STRATEGY_DEFERS_RELEASE
        CLEANLY(a_release_waits_for_the_end_of_the_frame_and_counts_once),
#endif
#ifdef TEMPLATE_POOLING
        CLEANLY(each_template_is_pooled_as_it_asks),
#endif
#ifdef SUBJECT_IS_COLLECTED
        CLEANLY(collections_spare_live_and_idle_objects_and_the_reachable_heap),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
