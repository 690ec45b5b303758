// slab's own calls. It is built twice, with and without POOL_CHECKED.
#include "model.h"

#define SLAB_REALLOCATE heap_reallocate
#define SLAB_FREE heap_free
#define SLAB_MISUSE(what) (misuse = (what))
#include "../slab.h"

// The model: a list of the live blocks, each filled with a byte made from its address.
enum { MAX_LIVE = 3000, MAX_BATCH = 40 };
struct Model {
    Slab slab;
    size_t size, align, count;
    unsigned char *live[MAX_LIVE + MAX_BATCH];
};

static unsigned char fill_of(const void *block) {
    return (unsigned char)((uintptr_t)block % 251);
}

static void model_add(Model *model, void *block) {
    assert_int_equal((uintptr_t)block % model->align, 0);
    model->live[model->count++] = memset(block, fill_of(block), model->size);
}

static void *model_remove(Model *model, size_t index) {
    unsigned char *block = model->live[index];
    assert_int_equal(block[0], fill_of(block));
    assert_memory_equal(block, block + 1, model->size - 1);
    model->live[index] = model->live[--model->count];
    return block;
}

static int by_address(const void *a, const void *b) {
    uintptr_t first = (uintptr_t) * (unsigned char *const *)a;
    uintptr_t second = (uintptr_t) * (unsigned char *const *)b;
    return (first > second) - (first < second);
}

static void model_compare_walk(Model *model) {
    qsort(model->live, model->count, sizeof *model->live, by_address);
    SlabCursor cursor = slab_iterate(&model->slab);
    for (size_t i = 0; i < model->count; ++i) {
        assert_ptr_equal(slab_next(&cursor), model->live[i]);
    }
    assert_null(slab_next(&cursor));
    assert_null(slab_next(&cursor));
}

static void model_acquire(Model *model, size_t count) {
    void *blocks[MAX_BATCH];
    size_t calls = heap.calls;
    bool served = count == 1 ? (blocks[0] = slab_acquire(&model->slab)) != NULL
                             : slab_acquire_many(&model->slab, blocks, count);
    assert_int_equal(served, !heap_failed_since(calls));
    for (size_t i = 0; served && i < count; ++i) {
        model_add(model, blocks[i]);
    }
}

static void model_release(Model *model, size_t count, Rng *rng) {
    void *blocks[MAX_BATCH];
    count = count < model->count ? count : model->count;
    for (size_t i = 0; i < count; ++i) {
        blocks[i] = model_remove(model, rng_below(rng, (uint32_t)model->count));
    }
    if (count == 1) {
        slab_release(&model->slab, blocks[0]);
    } else {
        slab_release_many(&model->slab, blocks, count);
    }
}

static void model_step(Model *model, Rng *rng, bool rising) {
    size_t count = rng_below(rng, 2) ? 1 : rng_below(rng, MAX_BATCH);
    uint32_t choice = rng_below(rng, 200);
    if (choice == 0) {
        slab_trim(&model->slab);
    } else if (choice == 1) {
        slab_sort_idle(&model->slab);
    } else if (choice == 2) {
        bool ready = slab_reserve(&model->slab, count * 9);
        assert_int_equal(ready, slab_idle_count(&model->slab) >= count * 9);
    } else if (choice < 6) {
        model_compare_walk(model);
    } else if (choice < (rising ? 150 : 40) && model->count < MAX_LIVE) {
        model_acquire(model, count);
    } else {
        model_release(model, count, rng);
    }
    assert_int_equal(slab_live_count(&model->slab), model->count);
}

static void model_open(Model *model, size_t size, size_t align) {
    *model = (Model){.size = size, .align = align};
    assert_true(slab_init(&model->slab, size, align));
}

static void model_close(Model *model) {
    model_compare_walk(model);
    slab_destroy(&model->slab);
}

TEST(follows_the_model_while_allocations_fail) {
    static Model model;
    model_play(&model, 4000, 500);
}

TEST(refuses_impossible_requests) {
    Slab slab;
    assert_false(slab_init(&slab, 0, 8));
    assert_false(slab_init(&slab, 8, 0));
    assert_false(slab_init(&slab, 8, 24));
    assert_false(slab_init(&slab, SIZE_MAX, 8));
    assert_null(slab_acquire(&slab));
    assert_true(slab_init(&slab, 64, 8));
    assert_false(slab_reserve(&slab, SIZE_MAX / 64 + 2));
    assert_int_equal(heap.calls, 0);
}

TEST(releasing_null_does_nothing) {
    Slab slab;
    assert_true(slab_init(&slab, 64, 8));
    slab_release(&slab, NULL);
    void *blocks[] = {NULL, slab_acquire(&slab), NULL};
    slab_release(&slab, NULL);
    assert_int_equal(slab_live_count(&slab), 1);
    slab_release_many(&slab, blocks, 3);
    assert_int_equal(slab_live_count(&slab), 0);
    assert_ptr_equal(slab_acquire(&slab), blocks[1]);
    assert_non_null(slab_acquire(&slab));
    slab_destroy(&slab);
}

// Each growth takes time in step with the pool, so there must be few.
TEST(many_small_reserves_grow_the_pool_seldom) {
    Slab slab;
    assert_true(slab_init(&slab, 64, 8));
    for (size_t i = 0; i < 20000; ++i) {
        assert_true(slab_reserve(&slab, 1) && slab_acquire(&slab));
    }
    assert_in_range(heap.calls, 1, 300);
    slab_destroy(&slab);
}

TEST(reserved_blocks_need_no_allocation) {
    for (size_t count = 0; count < 2000; count = count * 3 + 1) {
        Slab slab;
        assert_true(slab_init(&slab, 48, 16) && slab_reserve(&slab, count));
        size_t calls = heap.calls;
        for (size_t i = 0; i < count; ++i) {
            assert_non_null(slab_acquire(&slab));
        }
        assert_int_equal(heap.calls, calls);
        slab_destroy(&slab);
    }
}

static void fill_fixed_pool(size_t count, size_t size, size_t align, size_t skew) {
    size_t bytes = SLAB_FIXED_BYTES(count, size, align);
    char *memory = malloc(skew + bytes); // exact, so that the sanitizer sees an overrun
    Slab slab;
    assert_true(slab_init_fixed(&slab, size, align, memory + skew, bytes));
    slab_trim(&slab);
    assert_int_equal(slab_capacity(&slab), count);
    void *block = NULL;
    for (size_t i = 0; i < count; ++i) {
        block = slab_acquire(&slab);
        assert_in_range((uintptr_t)block, (uintptr_t)memory,
                        (uintptr_t)memory + skew + bytes - size);
        assert_int_equal((uintptr_t)block % align, 0);
        memset(block, 0xFF, size);
    }
    assert_null(slab_acquire(&slab));
    assert_false(slab_reserve(&slab, 1));
    slab_release(&slab, block);
    slab_trim(&slab);
    assert_ptr_equal(slab_acquire(&slab), block);
    slab_release(&slab, block);
    slab_destroy(&slab);
    memset(memory, 0, skew + bytes); // the caller's again, with no poison left
    free(memory);
}

TEST(a_fixed_pool_holds_what_it_was_sized_for_and_never_allocates) {
    for (size_t count = 1; count < 3000; count += 1 + count / 8) {
        fill_fixed_pool(count, 1, 1, count % 64);
        fill_fixed_pool(count, 40, 16, count % 64);
        fill_fixed_pool(count, 8, 128, count % 64);
    }
    Slab slab;
    char little[32];
    assert_false(slab_init_fixed(&slab, 8, 8, little, sizeof little));
    assert_null(slab_acquire(&slab));
    assert_int_equal(heap.calls, 0);
}

TEST(trim_gives_back_a_spike) {
    enum { SPIKE = 20000 };
    static void *blocks[SPIKE];
    Slab slab;
    assert_true(slab_init(&slab, 64, 8));
    for (size_t i = 0; i < SPIKE; ++i) {
        blocks[i] = slab_acquire(&slab);
    }
    slab_release_many(&slab, blocks + 1, SPIKE - 1);
    slab_trim(&slab);
    assert_in_range(heap.held, 1, heap.peak / 100);
    slab_release(&slab, blocks[0]);
    slab_trim(&slab);
    assert_int_equal(heap.held, 0);
    assert_non_null(slab_acquire(&slab));
    slab_destroy(&slab);
}

TEST(sorted_blocks_come_out_in_order_of_address) {
    enum { COUNT = 1000 };
    void *blocks[COUNT];
    Slab slab;
    assert_true(slab_init(&slab, 200, 8));
    for (size_t i = 0; i < COUNT; ++i) {
        blocks[i * 7 % COUNT] = slab_acquire(&slab);
    }
    assert_non_null(slab_acquire(&slab)); // or order would come back by itself
    slab_release_many(&slab, blocks, COUNT);
    slab_sort_idle(&slab);
    assert_true(slab_acquire_many(&slab, blocks, COUNT));
    for (size_t i = 1; i < COUNT; ++i) {
        assert_true((uintptr_t)blocks[i - 1] < (uintptr_t)blocks[i]);
    }
    slab_destroy(&slab);
}

static void churn_then_expect_order(Slab *slab, bool in_batches) {
    enum { COUNT = 1000 };
    void *blocks[COUNT];
    for (size_t i = 0; i < COUNT; ++i) {
        blocks[i * 7 % COUNT] = slab_acquire(slab);
    }
    slab_release_many(slab, blocks, COUNT);
    size_t calls = heap.calls;
    assert_true(!in_batches || slab_acquire_many(slab, blocks, COUNT));
    for (size_t i = 0; i < COUNT; ++i) {
        blocks[i] = in_batches ? blocks[i] : slab_acquire(slab);
        assert_true(i == 0 || (uintptr_t)blocks[i - 1] < (uintptr_t)blocks[i]);
    }
    assert_int_equal(slab_live_count(slab), COUNT);
    assert_int_equal(heap.calls, calls);
    slab_destroy(slab);
}

TEST(order_comes_back_by_itself_once_no_block_is_live) {
    static char memory[SLAB_FIXED_BYTES(1000, 24, 8)];
    Slab slab;
    assert_true(slab_init(&slab, 200, 8));
    churn_then_expect_order(&slab, false);
    churn_then_expect_order(&slab, true);
    assert_true(slab_init_fixed(&slab, 24, 8, memory, sizeof memory));
    churn_then_expect_order(&slab, false);
}

TEST(a_walk_visits_each_block_once_while_others_come_and_go) {
    enum { COUNT = 1000 };
    Slab slab;
    assert_true(slab_init(&slab, 64, 8));
    for (int i = 0; i < COUNT; ++i) {
        *(int *)slab_acquire(&slab) = 1;
    }
    int visits = 0;
    SlabCursor cursor = slab_iterate(&slab);
    for (int *fresh = slab_next(&cursor); fresh; fresh = slab_next(&cursor), ++visits) {
        assert_int_equal(*fresh, 1);
        slab_release(&slab, fresh);
        for (int i = 0; i < 3; ++i) {
            *(int *)slab_acquire(&slab) = 0;
        }
    }
    assert_int_equal(visits, COUNT);
    slab_destroy(&slab);
}

TEST(never_holds_more_than_a_quarter_over_its_live_bytes) {
    Slab slab;
    assert_true(slab_init(&slab, 64, 16));
    for (size_t live = 1; live <= 1100000; ++live) {
        if (!slab_acquire(&slab) || (live >= 10000 && heap.held > live * 80)) {
            fail_msg("%zu bytes for %zu blocks", heap.held, live);
        }
    }
    slab_destroy(&slab);
}

TEST(a_handle_dies_with_its_block) {
    Slab slab;
    SlabHandles handles;
    SlabHandle all[100];
    assert_true(slab_init(&slab, sizeof(int), sizeof(int)));
    slab_handles_init(&handles, &slab, NULL, 0);
    for (int i = 0; i < 100; ++i) {
        // Each allocation in turn fails once.
        for (size_t call = 1; call == 1 || !slab_handle_get(&handles, all[i]); ++call) {
            heap.failing_call = heap.calls + call;
            all[i] = slab_handle_acquire(&handles);
        }
        *(int *)slab_handle_get(&handles, all[i]) = i;
    }
    assert_int_equal(slab_live_count(&slab), 100);
    assert_null(slab_handle_get(&handles, (SlabHandle){0, 0}));
    assert_null(slab_handle_get(&handles, (SlabHandle){100, 1}));
    assert_true(slab_handle_release(&handles, all[7]));
    assert_false(slab_handle_release(&handles, all[7]));
    assert_int_equal(slab_handle_acquire(&handles).index, all[7].index);
    assert_null(slab_handle_get(&handles, all[7]));
    assert_int_equal(*(int *)slab_handle_get(&handles, all[8]), 8);
    slab_handles_destroy(&handles);
    slab_destroy(&slab);
}

TEST(a_slot_is_retired_before_its_generation_wraps) {
    char memory[SLAB_FIXED_BYTES(4, 8, 8)];
    SlabSlot slots[2];
    Slab slab;
    SlabHandles handles;
    assert_true(slab_init_fixed(&slab, 8, 8, memory, sizeof memory));
    slab_handles_init(&handles, &slab, slots, 2);
    SlabHandle first = slab_handle_acquire(&handles);
    assert_true(slab_handle_release(&handles, first));
    slots[first.index].generation = UINT32_MAX - 2;
    for (int cycle = 0; cycle < 6; ++cycle) {
        SlabHandle handle = slab_handle_acquire(&handles);
        assert_int_equal(handle.index == first.index, cycle < 2);
        assert_null(slab_handle_get(&handles, first));
        assert_true(slab_handle_release(&handles, handle));
    }
    assert_non_null(slab_handle_get(&handles, slab_handle_acquire(&handles)));
    assert_null(slab_handle_get(&handles, slab_handle_acquire(&handles)));
    assert_int_equal(heap.calls, 0);
    slab_handles_destroy(&handles);
    slab_destroy(&slab);
}

#ifdef SLAB_CHECKED
static void assert_refused(Slab *slab, void *block, const char *name) {
    size_t live = slab_live_count(slab);
    slab_release(slab, block);
    assert_misuse(name);
    assert_int_equal(slab_live_count(slab), live);
}

TEST(a_checked_build_names_misuse_and_poisons_idle_blocks) {
    Slab slab, other;
    assert_true(slab_init(&slab, 32, 8));
    assert_true(slab_init(&other, 32, 8));
    char *block = slab_acquire(&slab);
    assert_refused(&slab, block + 1, "foreign pointer");
    assert_refused(&slab, block + 32 * slab_capacity(&slab), "foreign pointer");
    assert_refused(&slab, slab_acquire(&other), "foreign pointer");
    assert_false(__asan_address_is_poisoned(block));
    slab_release(&slab, block);
    assert_true(__asan_address_is_poisoned(block));
    assert_refused(&slab, block, "double release");
    assert_ptr_equal(slab_acquire(&slab), block);
    assert_ptr_not_equal(slab_acquire(&slab), block);
    slab_destroy(&slab);
    slab_destroy(&other);
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        CLEANLY(follows_the_model_while_allocations_fail),
        CLEANLY(refuses_impossible_requests),
        CLEANLY(releasing_null_does_nothing),
        CLEANLY(many_small_reserves_grow_the_pool_seldom),
        CLEANLY(reserved_blocks_need_no_allocation),
        CLEANLY(a_fixed_pool_holds_what_it_was_sized_for_and_never_allocates),
        CLEANLY(trim_gives_back_a_spike),
        CLEANLY(sorted_blocks_come_out_in_order_of_address),
        CLEANLY(order_comes_back_by_itself_once_no_block_is_live),
        CLEANLY(a_walk_visits_each_block_once_while_others_come_and_go),
        CLEANLY(never_holds_more_than_a_quarter_over_its_live_bytes),
        CLEANLY(a_handle_dies_with_its_block),
        CLEANLY(a_slot_is_retired_before_its_generation_wraps),
#ifdef SLAB_CHECKED
        CLEANLY(a_checked_build_names_misuse_and_poisons_idle_blocks),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
