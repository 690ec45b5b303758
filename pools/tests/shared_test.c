// shared's own calls. It is built with and without POOL_CHECKED, and under ThreadSanitizer.
#include "heap.h"

#include <sched.h>
#include <stdatomic.h>

#include "engine/random.h"

#define SHARED_REALLOCATE heap_reallocate
#define SHARED_FREE heap_free
#define SHARED_MISUSE(what) (misuse = (what))
#include "../shared.h"

enum { MAX_THREADS = 64, MAX_HELD = 700, MAILBOXES = 256 };

static Shared pool;
static size_t block_size, block_align;

static void open_pool(size_t size, size_t align) {
    block_size = size;
    block_align = align;
    assert_true(shared_init(&pool, size, align));
}

// The model: each holder fills a block with a byte of its choice, and finds it there later.
typedef struct {
    unsigned char *block, fill;
} Held;

typedef struct {
    Rng rng;
    int steps;
    size_t count, faults, refusals;
    Held held[MAX_HELD];
} Holder;

// Where threads leave blocks for one another.
static _Atomic(unsigned char *) mailboxes[MAILBOXES];

static void hold(Holder *holder, unsigned char *block) {
    if (block) {
        Held held = {.block = block, .fill = (unsigned char)rng_next(&holder->rng)};
        holder->faults += (uintptr_t)block % block_align != 0;
        memset(block, held.fill, block_size);
        holder->held[holder->count++] = held;
    }
}

static unsigned char *let_go(Holder *holder) {
    size_t index = rng_below(&holder->rng, (uint32_t)holder->count);
    Held held = holder->held[index];
    holder->faults +=
        held.block[0] != held.fill || memcmp(held.block, held.block + 1, block_size - 1) != 0;
    holder->held[index] = holder->held[--holder->count];
    return held.block;
}

static void *play_randomly(void *argument) {
    Holder *holder = argument;
    for (int step = 0; step < holder->steps; ++step) {
        uint32_t choice = rng_below(&holder->rng, 1000);
        bool rising = step / 1000 % 2 == 0;
        if (choice == 0) {
            shared_trim(&pool);
        } else if (choice == 1) {
            shared_reserve(&pool, rng_below(&holder->rng, 600));
        } else if (holder->count == 0 ||
                   (choice < (rising ? 800 : 100) && holder->count < MAX_HELD)) {
            unsigned char *block = shared_acquire(&pool);
            holder->refusals += !block;
            hold(holder, block);
        } else if (choice < 900) {
            shared_release(&pool, let_go(holder));
        } else {
            uint32_t mailbox = rng_below(&holder->rng, MAILBOXES);
            hold(holder, atomic_exchange(&mailboxes[mailbox], let_go(holder)));
        }
    }
    while (holder->count > 0) {
        shared_release(&pool, let_go(holder));
    }
    return NULL;
}

// A new thread starts whenever one has ended, until each has had three successors. Every block
// must then be back in the depot, or trimming could not free them all.
static void play_on_threads(size_t threads, int steps, size_t failing_period) {
    static Holder holders[MAX_THREADS];
    pthread_t ids[MAX_THREADS];
    size_t refusals = 0;
    heap.failing_period = failing_period;
    for (size_t turn = 0; turn < 5 * threads; ++turn) {
        Holder *holder = &holders[turn % threads];
        if (turn >= threads) {
            pthread_join(ids[turn % threads], NULL);
            assert_int_equal(holder->faults, 0);
            refusals += holder->refusals;
        }
        if (turn < 4 * threads) {
            *holder = (Holder){.rng = {turn}, .steps = steps};
            assert_int_equal(pthread_create(&ids[turn % threads], NULL, play_randomly, holder), 0);
        }
    }
    assert_true(failing_period > 0 || refusals == 0);
    for (size_t i = 0; i < MAILBOXES; ++i) {
        if (mailboxes[i]) {
            shared_release(&pool, atomic_exchange(&mailboxes[i], NULL));
        }
    }
    shared_trim(&pool);
    assert_int_equal(shared_capacity(&pool), 0);
    shared_destroy(&pool);
}

TEST(follows_the_model_while_allocations_fail) {
    static const size_t layouts[][2] = {{1, 1}, {7, 8}, {64, 64}, {1048, 8}, {100, 256}, {9000, 8}};
    for (size_t i = 0; i < sizeof layouts / sizeof *layouts; ++i) {
        open_pool(layouts[i][0], layouts[i][1]);
        play_on_threads(1, 3000, 3 + i % 3);
    }
}

TEST(follows_the_model_on_2_8_and_64_threads_that_start_and_end) {
    static const size_t counts[] = {2, 8, MAX_THREADS};
    for (size_t i = 0; i < 2 * sizeof counts / sizeof *counts; ++i) {
        open_pool(200, 8);
        play_on_threads(counts[i / 2], (int)(300 + 16000 / counts[i / 2]), i % 2 * 5);
    }
}

enum { HAND_OFFS = 1000000, IN_FLIGHT = 1000 };
static uint32_t *in_flight[IN_FLIGHT];
static atomic_uint sent, received;

static void *receive_all(void *wrong) {
    for (uint32_t i = 0; i < HAND_OFFS; ++i) {
        while (sent == i) {
            sched_yield();
        }
        *(size_t *)wrong += *in_flight[i % IN_FLIGHT] != i;
        shared_release(&pool, in_flight[i % IN_FLIGHT]);
        received = i + 1;
    }
    return NULL;
}

TEST(a_million_hand_offs_one_way_hold_memory_in_step_with_the_live_blocks) {
    open_pool(64, 8);
    size_t wrong = 0;
    pthread_t receiver;
    assert_int_equal(pthread_create(&receiver, NULL, receive_all, &wrong), 0);
    for (uint32_t i = 0; i < HAND_OFFS; ++i) {
        while (i - received == IN_FLIGHT) {
            sched_yield();
        }
        in_flight[i % IN_FLIGHT] = shared_acquire(&pool);
        *in_flight[i % IN_FLIGHT] = i;
        sent = i + 1;
    }
    pthread_join(receiver, NULL);
    assert_int_equal(wrong, 0);
    // The receiver's cache, and a step of growth.
    assert_in_range(shared_capacity(&pool), 1, IN_FLIGHT + 3 * SHARED_MAX_BATCH);
    assert_in_range(heap.peak, 1, 150000);
    shared_destroy(&pool);
}

static void *release_one(void *block) {
    shared_release(&pool, block);
    return NULL;
}

TEST(a_thread_with_no_memory_for_a_cache_can_still_release) {
    open_pool(64, 8);
    void *block = shared_acquire(&pool);
    heap.failing_period = 1;
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, release_one, block), 0);
    pthread_join(thread, NULL);
    shared_trim(&pool);
    assert_int_equal(shared_capacity(&pool), 0);
    assert_null(shared_acquire(&pool));
    shared_destroy(&pool);
}

TEST(a_thread_whose_shortcut_is_taken_finds_its_cache_by_its_key) {
    open_pool(64, 8);
    SharedCache anothers = {.top = NULL};
    *shared_shortcut(&pool, shared_this_thread()) =
        (SharedShortcut){.thread = 1, .cache = &anothers};
    static Holder holder = {.steps = 4000};
    play_randomly(&holder);
    assert_int_equal(holder.faults + holder.refusals, 0);
    assert_null(anothers.top);
    shared_destroy(&pool);
}

static void *outlive_the_pool(void *barrier) {
    shared_release(&pool, shared_acquire(&pool));
    pthread_barrier_wait(barrier);
    pthread_barrier_wait(barrier);
    shared_release(&pool, shared_acquire(&pool));
    return NULL;
}

TEST(a_thread_may_outlive_a_pool_and_use_the_next_at_its_address) {
    pthread_barrier_t barrier;
    pthread_t thread;
    pthread_barrier_init(&barrier, NULL, 2);
    open_pool(64, 8);
    assert_int_equal(pthread_create(&thread, NULL, outlive_the_pool, &barrier), 0);
    pthread_barrier_wait(&barrier);
    shared_destroy(&pool);
    assert_int_equal(heap.held, 0);
    open_pool(32, 8);
    pthread_barrier_wait(&barrier);
    pthread_join(thread, NULL);
    assert_true(shared_capacity(&pool) > 0);
    shared_destroy(&pool);
    pthread_barrier_destroy(&barrier);
}

TEST(refuses_impossible_requests) {
    assert_false(shared_init(&pool, 0, 8));
    assert_false(shared_init(&pool, 8, 24));
    assert_false(shared_init(&pool, SIZE_MAX, 8));
    assert_null(shared_acquire(&pool));
    shared_destroy(&pool);
    open_pool(64, 8);
    assert_false(shared_reserve(&pool, SIZE_MAX));
    shared_destroy(&pool);
}

TEST(releasing_null_does_nothing) {
    open_pool(64, 8);
    shared_release(&pool, NULL);
    void *block = shared_acquire(&pool);
    shared_release(&pool, block);
    shared_release(&pool, NULL);
    assert_ptr_equal(shared_acquire(&pool), block);
    assert_non_null(shared_acquire(&pool));
    shared_destroy(&pool);
}

// Each growth, and each chunk that is trimmed, takes time in step with the pool.
TEST(many_small_reserves_make_few_chunks_which_trim_frees) {
    enum { COUNT = 20000 };
    static void *blocks[COUNT];
    open_pool(64, 8);
    for (size_t i = 0; i < COUNT; ++i) {
        assert_true(shared_reserve(&pool, 1));
        blocks[i] = shared_acquire(&pool);
    }
    assert_in_range(heap.calls, 1, 300);
    for (size_t i = 0; i < COUNT; ++i) {
        shared_release(&pool, blocks[i]);
    }
    shared_trim(&pool);
    assert_int_equal(shared_capacity(&pool), 0);
    shared_destroy(&pool);
}

#ifdef SHARED_CHECKED
TEST(a_checked_build_names_misuse_and_poisons_idle_blocks) {
    open_pool(32, 8);
    char *block = shared_acquire(&pool);
    shared_release(&pool, block + 1);
    assert_misuse("foreign pointer");
    assert_false(__asan_address_is_poisoned(block));
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, release_one, block), 0);
    pthread_join(thread, NULL);
    assert_true(__asan_address_is_poisoned(block));
    shared_release(&pool, block);
    assert_misuse("double release");
    assert_ptr_not_equal(shared_acquire(&pool), block);
    shared_destroy(&pool);
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        CLEANLY(follows_the_model_while_allocations_fail),
        CLEANLY(follows_the_model_on_2_8_and_64_threads_that_start_and_end),
        CLEANLY(a_million_hand_offs_one_way_hold_memory_in_step_with_the_live_blocks),
        CLEANLY(a_thread_with_no_memory_for_a_cache_can_still_release),
        CLEANLY(a_thread_whose_shortcut_is_taken_finds_its_cache_by_its_key),
        CLEANLY(a_thread_may_outlive_a_pool_and_use_the_next_at_its_address),
        CLEANLY(refuses_impossible_requests),
        CLEANLY(releasing_null_does_nothing),
        CLEANLY(many_small_reserves_make_few_chunks_which_trim_frees),
#ifdef SHARED_CHECKED
        CLEANLY(a_checked_build_names_misuse_and_poisons_idle_blocks),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
