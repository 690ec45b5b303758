// What every strategy promises.
#ifndef POOLS_TESTS_STRATEGY_CONTRACT_CASES_H
#define POOLS_TESTS_STRATEGY_CONTRACT_CASES_H

#include "cast.h"

// The model is the list of actors: each is fresh when it comes, and untouched when it goes.
static void model_step(Rng *rng, bool rising) {
    uint32_t id = rng_below(rng, KINDS);
    uint32_t choice = rng_below(rng, 200);
    heap.first_failing_call = rng_below(rng, 4) == 0 ? heap.calls + 1 + rng_below(rng, 5) : 0;
    if (choice == 0) {
        strategy_trim(&tested);
    } else if (choice < 3) {
        size_t count = rng_below(rng, 40);
        bool ready = strategy_prewarm(&tested, &kinds[id], count);
        assert_true(ready || heap_has_failed());
    } else if (choice < 20) {
        strategy_end_frame(&tested);
    } else if (choice < (rising ? 150 : 60)) {
        actors[actor_count] = spawn(id);
        actor_count += actors[actor_count].object != NULL;
    } else if (actor_count > 0) {
        despawn_at(rng_below(rng, (uint32_t)actor_count));
    }
}

TEST(follows_the_model_while_allocations_fail) {
    for (uint64_t seed = 1; seed <= 3; ++seed) {
        Rng rng = {seed};
        for (int step = 0; step < 6000; ++step) {
            model_step(&rng, step / 1500 % 2 == 0);
        }
        reopen_pool(NULL);
    }
}

TEST(a_failed_set_up_leaves_nothing_behind) {
    close_pool();
    size_t granted = 0;
    for (;; ++granted) {
        heap.first_failing_call = heap.calls + granted + 1;
        if (strategy_init(&tested, kinds, KINDS, NULL)) {
            break;
        }
        assert_true(heap_has_failed());
        assert_int_equal(heap.held, 0);
    }
    assert_int_equal(granted > 0, SUBJECT_POOLS);
}

TEST(a_failure_at_each_point_of_growth_gives_null_and_leaves_the_pool_whole) {
    for (size_t granted = 0; granted < 50; ++granted) {
        heap.first_failing_call = heap.calls + granted + 1;
        while ((actors[actor_count] = spawn(MONSTER)).object) {
            assert_in_range(++actor_count, 1, MAX_ACTORS / 2);
        }
        heap.first_failing_call = 0;
        spawn_crowd(MONSTER, 3);
        reopen_pool(NULL);
    }
}

TEST(a_dirty_object_comes_back_equal_to_its_template) {
    for (uint32_t id = 0; id < KINDS; ++id) {
        for (int use = 0; use < 40; ++use) {
            despawn(spawn(id));
            strategy_end_frame(&tested);
        }
    }
}

TEST(every_layout_is_aligned_and_spares_its_neighbours_across_growth) {
    for (uint32_t id = 0; id < KINDS; ++id) {
        spawn_crowd(id, id == HUGE_BODY ? 40 : 200);
    }
    despawn_down_to(0);
}

TEST(objects_expire_and_spawn_during_an_update) {
    enum { CROWD = 300, EXPIRING = 100 };
    static GameObject *addresses[CROWD];
    int visits[CROWD] = {0};
    spawn_crowd(SHOT, CROWD);
    for (size_t i = 0; i < CROWD; ++i) {
        addresses[i] = actors[i].object;
    }
    // Backwards, so that what fills a gap is new or has been visited.
    for (size_t i = CROWD; i-- > 0;) {
        each_part(actors[i], expect_marked);
        for (size_t j = 0; j < CROWD; ++j) {
            visits[j] += addresses[j] == actors[i].object;
        }
        if (i % (CROWD / EXPIRING) == 0) {
            despawn_at(i);
            spawn_crowd(SHOT, 3);
        }
    }
    for (size_t i = 0; i < CROWD; ++i) {
        assert_int_equal(visits[i], 1);
    }
}

TEST(prewarmed_objects_need_no_allocation) {
    static const uint32_t ids[] = {TINY, SHOT, ALIGNED_64, CRATE, BARREL, MONSTER};
    static const size_t counts[] = {0, 1, 17, 300};
    // A block pool builds each object anew, and a monster's hook allocates.
    size_t id_count = sizeof ids / sizeof *ids - !SUBJECT_KEEPS_OBJECTS_BUILT;
    for (size_t c = 0; c < sizeof counts / sizeof *counts; ++c) {
        for (size_t i = 0; i < id_count; ++i) {
            assert_true(strategy_prewarm(&tested, &kinds[ids[i]], counts[c]));
        }
        size_t calls = heap.calls;
        for (size_t i = 0; i < id_count; ++i) {
            spawn_crowd(ids[i], counts[c]);
        }
        assert_int_equal(heap.calls == calls, SUBJECT_POOLS || counts[c] == 0);
        spawn_crowd(SHOT, 2);
        reopen_pool(NULL);
    }
}

TEST(objects_are_reused_and_built_once_where_the_design_says_so) {
    spawn_crowd(MONSTER, 50);
    despawn_down_to(0);
    size_t idle = strategy_idle_count(&tested, &kinds[MONSTER]);
    size_t before = constructed;
    spawn_crowd(MONSTER, 50);
    assert_int_equal(constructed - before, SUBJECT_KEEPS_OBJECTS_BUILT ? 0 : 50);
    assert_int_equal(idle, SUBJECT_KEEPS_OBJECTS_BUILT ? 50
                           : SUBJECT_POOLS             ? STRATEGY_IDLE_UNKNOWN
                                                       : 0);
}

#ifdef SUBJECT_GIVES_MEMORY_BACK
TEST(trim_gives_back_a_spike) {
    size_t empty = heap.held;
    spawn_crowd(CRATE, 1);
    spawn_crowd(CRATE, 2000);
    spawn_crowd(MONSTER, 2000);
    size_t spike = heap.held - empty;
    despawn_down_to(1);
    strategy_trim(&tested);
    assert_in_range(heap.held - empty, 1, spike / 20);
    spawn_crowd(CRATE, 100);
}
#endif

static void copy_monster(void *to, const void *from) {
    ((Monster *)to)->health = ((const Monster *)from)->health;
    ((Monster *)to)->speed = ((const Monster *)from)->speed;
    ((Monster *)to)->resets = ((const Monster *)from)->resets;
}

TEST(a_copy_function_need_not_copy_fields_that_are_not_cloned) {
    kinds[MONSTER].body.copy = copy_monster;
    spawn_crowd(MONSTER, 20);
    despawn_down_to(0);
    spawn_crowd(MONSTER, 20);
}

#endif
