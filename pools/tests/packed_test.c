// packed's own calls. It is built twice, with and without POOL_CHECKED.
#include "model.h"

#define PACKED_REALLOCATE heap_reallocate
#define PACKED_FREE heap_free
#define PACKED_MISUSE(what) (misuse = (what))
#include "../packed.h"

// The model: each live object's handle and fill byte, by place, and some handles that have gone.
enum { MAX_LIVE = 1500, REMEMBERED = 64 };
typedef struct {
    PackedHandle handle;
    unsigned char fill;
} Expected;

struct Model {
    Packed packed;
    size_t size, align, count, releases;
    Expected live[MAX_LIVE];
    PackedHandle gone[REMEMBERED];
};

static void model_compare(const Model *model) {
    for (size_t place = 0; place < model->count; ++place) {
        const Expected *expected = &model->live[place];
        const unsigned char *object = packed_at(&model->packed, place);
        PackedHandle handle = packed_handle_at(&model->packed, place);
        assert_memory_equal(&handle, &expected->handle, sizeof handle);
        assert_ptr_equal(packed_get(&model->packed, handle), object);
        assert_int_equal((uintptr_t)object % model->align, 0);
        assert_int_equal(object[0], expected->fill);
        assert_int_equal(memcmp(object, object + 1, model->size - 1), 0);
    }
    for (size_t i = 0; i < REMEMBERED; ++i) {
        assert_null(packed_get(&model->packed, model->gone[i]));
    }
}

static void model_acquire(Model *model, unsigned char fill) {
    size_t calls = heap.calls;
    PackedHandle handle = {.id = 0, .generation = 1};
    void *object = packed_acquire(&model->packed, &handle);
    assert_int_equal(!object, heap_failed_since(calls));
    assert_ptr_equal(packed_get(&model->packed, handle), object);
    if (object) {
        memset(object, fill, model->size);
        model->live[model->count++] = (Expected){.handle = handle, .fill = fill};
    }
}

static void model_release(Model *model, size_t place, bool by_handle) {
    PackedHandle handle = model->live[place].handle;
    if (by_handle) {
        assert_true(packed_release(&model->packed, handle));
    } else {
        packed_release_at(&model->packed, place);
    }
    assert_false(packed_release(&model->packed, handle));
    model->gone[model->releases++ % REMEMBERED] = handle;
    model->live[place] = model->live[--model->count];
}

static void model_step(Model *model, Rng *rng, bool rising) {
    uint32_t choice = rng_below(rng, 200);
    size_t place = rng_below(rng, (uint32_t)model->count);
    if (choice < 2) {
        packed_trim(&model->packed);
    } else if (choice < 4) {
        bool ready = packed_reserve(&model->packed, place);
        assert_int_equal(ready, packed_capacity(&model->packed) >= model->count + place);
    } else if (choice < 8) {
        model_compare(model);
    } else if (model->count == 0 || (choice < (rising ? 150 : 40) && model->count < MAX_LIVE)) {
        model_acquire(model, (unsigned char)rng_next(rng));
    } else if (choice < 185) {
        model_release(model, place, choice % 2);
    } else {
        size_t other = rng_below(rng, (uint32_t)model->count);
        packed_swap(&model->packed, place, other);
        Expected first = model->live[place];
        model->live[place] = model->live[other];
        model->live[other] = first;
    }
    assert_int_equal(packed_count(&model->packed), model->count);
}

static void model_open(Model *model, size_t size, size_t align) {
    *model = (Model){.size = size, .align = align};
    assert_true(packed_init(&model->packed, size, align));
}

static void model_close(Model *model) {
    model_compare(model);
    packed_destroy(&model->packed);
}

TEST(follows_the_model_while_allocations_fail) {
    static Model model;
    model_play(&model, 9000, 1000);
}

TEST(refuses_impossible_requests) {
    Packed packed;
    assert_false(packed_init(&packed, 0, 8));
    assert_false(packed_init(&packed, 8, 24));
    assert_false(packed_init(&packed, SIZE_MAX, 8));
    assert_null(packed_acquire(&packed, NULL));
    assert_true(packed_init(&packed, 64, 8));
    assert_false(packed_reserve(&packed, SIZE_MAX));
    assert_null(packed_get(&packed, (PackedHandle){.id = UINT32_MAX, .generation = 1}));
    assert_int_equal(heap.calls, 0);
}

TEST(reserved_objects_need_no_allocation_and_trim_gives_them_back) {
    enum { COUNT = 5000, SIZE = 200 };
    Packed packed;
    assert_true(packed_init(&packed, SIZE, 8) && packed_reserve(&packed, COUNT));
    size_t calls = heap.calls;
    char *first = packed_acquire(&packed, NULL);
    for (size_t i = 1; i < COUNT; ++i) {
        assert_ptr_equal(packed_acquire(&packed, NULL), first + i * SIZE);
    }
    while (packed_count(&packed) > 1) {
        packed_release_at(&packed, 0);
    }
    assert_int_equal(heap.calls, calls);
    packed_trim(&packed);
    assert_in_range(heap.held, SIZE, COUNT * 12 + 2 * SIZE);
    packed_destroy(&packed);
}

TEST(releasing_a_null_handle_does_nothing) {
    const PackedHandle null = {0, 0};
    Packed packed;
    assert_true(packed_init(&packed, 8, 8));
    assert_false(packed_release(&packed, null));
    assert_non_null(packed_acquire(&packed, NULL));
    assert_false(packed_release(&packed, null));
    assert_int_equal(packed_count(&packed), 1);
    packed_destroy(&packed);
}

// Each growth may move every object, so there must be few.
TEST(many_small_reserves_grow_the_pool_seldom) {
    Packed packed;
    assert_true(packed_init(&packed, 64, 8));
    for (size_t i = 0; i < 20000; ++i) {
        assert_true(packed_reserve(&packed, 1) && packed_acquire(&packed, NULL));
    }
    assert_in_range(heap.calls, 1, 300);
    packed_destroy(&packed);
}

TEST(an_id_is_retired_before_its_generation_wraps) {
    Packed packed;
    PackedHandle first;
    assert_true(packed_init(&packed, 8, 8) && packed_acquire(&packed, &first));
    assert_true(packed_release(&packed, first));
    packed.handles[0].generation = UINT32_MAX - 1;
    for (int cycle = 0; cycle < 6; ++cycle) {
        PackedHandle handle;
        if (cycle == 2) {
            heap.failing_call = heap.calls + 1; // a new id needs room
            assert_null(packed_acquire(&packed, &handle));
        }
        assert_non_null(packed_acquire(&packed, &handle));
        assert_int_equal(handle.id == first.id, cycle < 2);
        assert_null(packed_get(&packed, first));
        assert_null(packed_get(&packed, (PackedHandle){0}));
        assert_true(packed_release(&packed, handle));
    }
    packed_destroy(&packed);
}

#ifdef PACKED_CHECKED
TEST(a_checked_build_names_misuse_and_poisons_unused_places) {
    Packed packed;
    assert_true(packed_init(&packed, 32, 8) && packed_acquire(&packed, NULL));
    char *last = packed_acquire(&packed, NULL);
    assert_false(__asan_address_is_poisoned(last));
    packed_release_at(&packed, 0);
    assert_true(__asan_address_is_poisoned(last));
    assert_null(packed_at(&packed, 1));
    assert_misuse("no such place");
    packed_release_at(&packed, 1);
    assert_misuse("no such place");
    packed_swap(&packed, 0, 1);
    assert_misuse("no such place");
    assert_int_equal(packed_count(&packed), 1);
    packed_destroy(&packed);
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        CLEANLY(follows_the_model_while_allocations_fail),
        CLEANLY(refuses_impossible_requests),
        CLEANLY(reserved_objects_need_no_allocation_and_trim_gives_them_back),
        CLEANLY(releasing_a_null_handle_does_nothing),
        CLEANLY(many_small_reserves_grow_the_pool_seldom),
        CLEANLY(an_id_is_retired_before_its_generation_wraps),
#ifdef PACKED_CHECKED
        CLEANLY(a_checked_build_names_misuse_and_poisons_unused_places),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
