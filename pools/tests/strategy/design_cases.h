// What makes each design the one that it claims to be.
#ifndef POOLS_TESTS_STRATEGY_DESIGN_CASES_H
#define POOLS_TESTS_STRATEGY_DESIGN_CASES_H

#include "misuse_cases.h"

#if defined(POOLS_QUEUE_H) || defined(POOLS_CONTRACT_PER_KIND_H)
TEST(is_first_in_first_out_and_grows_by_one) {
    enum { COUNT = 40 };
    static GameObject *released[COUNT];
    spawn_crowd(MONSTER, COUNT);
    assert_int_equal(constructed - destructed, COUNT);
    for (size_t i = 0; i < COUNT; ++i) {
        size_t index = i * 7 % actor_count;
        released[i] = actors[index].object;
        despawn_at(index);
    }
    size_t calls = heap.calls;
    for (size_t i = 0; i < COUNT; ++i) {
        spawn_crowd(MONSTER, 1);
        assert_ptr_equal(actors[i].object, released[i]);
    }
    despawn_down_to(0);
    assert_int_equal(heap.calls, calls);
}
#endif

#ifdef POOLS_GENERIC_H
POOL_QUEUE(MonsterPool, monsters, Monster)

TEST(one_line_declares_a_pool_of_zeroed_objects) {
    static MonsterPool lair;
    static const Monster zeros;
    assert_true(monsters_prewarm(&lair, 1));
    heap.first_failing_call = heap.calls + 1;
    Monster *monster = monsters_acquire(&lair);
    assert_null(monsters_acquire(&lair));
    *monster = MONSTER_TEMPLATE;
    monsters_release(&lair, monster);
#ifdef POOL_CHECKED
    monsters_release(&lair, monster);
    expect_misuse("double release: an object");
#endif
    assert_ptr_equal(monsters_acquire(&lair), monster);
    assert_memory_equal(monster, &zeros, sizeof zeros);
    monsters_release(&lair, monster);
    monsters_destroy(&lair);
}
#endif

#ifdef POOLS_BACKREF_H
TEST(an_object_returns_itself_to_the_pool_that_was_set_once) {
    Actor shot = spawn(SHOT);
    assert_false(backref_set_pool(shot.object, &tested.pools[LARGE]));
#ifdef POOL_CHECKED
    expect_misuse("pool pointer set twice: shot");
#endif
    backref_release(shot.object);
    assert_int_equal(strategy_idle_count(&tested, &kinds[SHOT]), 1);
    assert_int_equal(strategy_idle_count(&tested, &kinds[LARGE]), 0);
}
#endif

#ifdef POOLS_CONTRACT_NAME_TABLE_H
TEST(a_miss_makes_a_batch_and_an_empty_key_is_erased) {
    spawn_crowd(SHOT, 1);
    assert_int_equal(strategy_idle_count(&tested, &kinds[SHOT]), 9);
    reopen_pool(&(StrategySettings){.batch = 3});
    spawn_crowd(SHOT, 1);
    assert_int_equal(strategy_idle_count(&tested, &kinds[SHOT]), 2);
    spawn_crowd(SHOT, 2);
    for (size_t i = 0; i <= tested.table.mask; ++i) {
        assert_null(tested.table.entries[i].key.name);
    }
}

TEST(erasing_a_key_loses_no_other) {
    Rng rng = {1};
    size_t idle[KINDS] = {0};
    reopen_pool(&(StrategySettings){.batch = 1});
    for (int step = 0; step < 2000; ++step) {
        if (rng_below(&rng, 2) || actor_count == 0) {
            uint32_t id = rng_below(&rng, KINDS);
            spawn_crowd(id, 1);
            idle[id] -= idle[id] > 0;
        } else {
            ++idle[actors[actor_count - 1].kind->id];
            despawn_down_to(actor_count - 1);
        }
        for (uint32_t id = 0; id < KINDS; ++id) {
            assert_int_equal(strategy_idle_count(&tested, &kinds[id]), idle[id]);
        }
    }
}
#endif

#ifdef STRATEGY_DEFERS_RELEASE
TEST(a_release_waits_for_the_end_of_the_frame_and_counts_once) {
    Actor shot = spawn(SHOT);
    size_t idle = strategy_idle_count(&tested, shot.kind);
    despawn(shot);
    despawn(shot);
    release(shot.kind, NULL);
    assert_int_equal(strategy_idle_count(&tested, shot.kind), idle);
    strategy_end_frame(&tested);
    assert_int_equal(strategy_idle_count(&tested, shot.kind), idle + 1);
}
#endif

#ifdef TEMPLATE_POOLING
// Whether the next object of kind `taker` gets the shape that one of kind `giver` has just had.
static bool passes_shape_on(uint32_t giver, uint32_t taker) {
    Actor first = spawn(giver);
    const void *shape = object_component(first.kind, first.object, 1);
    despawn(first);
    Actor second = spawn(taker);
    bool passed = object_component(second.kind, second.object, 1) == shape;
    despawn(second);
    return passed;
}

static bool lies_in_one_block(uint32_t id) {
    Actor actor = spawn(id);
    uintptr_t offset = (uintptr_t)rider_of(actor.kind, actor.object) - (uintptr_t)actor.object;
    bool inside = offset < malloc_usable_size(actor.object);
    despawn(actor);
    return inside;
}

TEST(each_template_is_pooled_as_it_asks) {
    bool splits_by_default = TEMPLATE_POOLING == POOLING_SPLIT;
    assert_true(lies_in_one_block(MONSTER_TOGETHER));
    assert_false(lies_in_one_block(MONSTER_SPLIT));
    assert_int_equal(lies_in_one_block(MONSTER), !splits_by_default);
    assert_int_equal(passes_shape_on(CRATE, BARREL), splits_by_default);
    assert_int_equal(passes_shape_on(MONSTER_SPLIT, CRATE), splits_by_default);
    assert_false(passes_shape_on(MONSTER_TOGETHER, MONSTER_SPLIT));
    size_t held = heap.held;
    assert_true(strategy_prewarm(&tested, &kinds[MONSTER_UNPOOLED], 5));
    despawn(spawn(MONSTER_UNPOOLED));
    assert_int_equal(heap.held, held);
}
#endif

#ifdef SUBJECT_IS_COLLECTED
TEST(collections_spare_live_and_idle_objects_and_the_reachable_heap) {
    const StrategySettings settings = {.gc_heap_bytes = 2 << 20};
    reopen_pool(&settings);
    spawn_crowd(MONSTER, 500);
    despawn_down_to(250);
    GC_gcollect();
    assert_true(GC_get_memory_use() >= settings.gc_heap_bytes);
    GC_word collections = GC_get_gc_no();
    for (int i = 0; i < 5000; ++i) {
        despawn(spawn(HUGE_BODY));
    }
    assert_in_range(GC_get_gc_no() - collections, SUBJECT_POOLS ? 0 : 2, SUBJECT_POOLS ? 1 : 5000);
    spawn_crowd(MONSTER, 500);
}
#endif

#endif
