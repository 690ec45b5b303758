// The thread probe, for a pool that defines BLOCK_POOL_THREAD_SAFE: threads start, hand each other
// blocks and end, under ThreadSanitizer. It prints a line once it has started, and then any fault.
#include <pthread.h>
#include <stdio.h>

#include "../../../pools/contract/select.h"

enum {
    THREADS_AT_ONCE = 4,
    THREADS_WAVES = 3,
    THREADS_ROUNDS = 12,
    THREADS_MAX_HELD = 300, // above what a thread's cache usually holds
    THREADS_SLOTS = 256
};

typedef struct {
    uint64_t stamps[8];
} ThreadsShot;

static ObjectKind threads_kind;
static Strategy threads_pool;
// Each has its own order, so a hand-over hides as few of the pool's races as it can.
static ThreadsShot *threads_slots[THREADS_SLOTS];
static uint64_t threads_started;

static __attribute__((noreturn)) void threads_fault(const char *fault) {
    puts(fault);
    fflush(stdout);
    _Exit(EXIT_FAILURE);
}

static ThreadsShot *threads_acquire(uint64_t stamp) {
    ThreadsShot *shot = (ThreadsShot *)strategy_acquire(&threads_pool, &threads_kind);
    for (size_t i = 0; shot && i < sizeof shot->stamps / sizeof stamp; ++i) {
        shot->stamps[i] = stamp;
    }
    return shot;
}

static void threads_release(ThreadsShot *shot) {
    if (shot) {
        strategy_release(&threads_pool, &threads_kind, (GameObject *)shot);
    }
}

static void *threads_play(void *unused) {
    uint64_t thread = __atomic_add_fetch(&threads_started, 1, __ATOMIC_RELAXED);
    ThreadsShot *held[THREADS_MAX_HELD];
    for (size_t round = 0; round < THREADS_ROUNDS; ++round) {
        size_t count = 1 + (thread * 7 + round * 101) % THREADS_MAX_HELD;
        for (size_t i = 0; i < count; ++i) {
            held[i] = threads_acquire(thread << 32 | i);
        }
        for (size_t i = 0; i < count; ++i) {
            ThreadsShot *shot = held[i];
            if (shot && shot->stamps[0] != (thread << 32 | i)) {
                threads_fault("a block was written over while it was live");
            }
            // The first rounds hand nothing over, and so order nothing.
            if (round >= THREADS_ROUNDS / 3 && (i + round) % 2 == 0) {
                shot =
                    __atomic_exchange_n(&threads_slots[i % THREADS_SLOTS], shot, __ATOMIC_ACQ_REL);
            }
            threads_release(shot);
        }
    }
    return unused;
}

int main(void) {
    puts("started");
    fflush(stdout);
    threads_kind.name = threads_kind.body.name = "shot";
    threads_kind.body.size = sizeof(ThreadsShot);
    threads_kind.body.align = __alignof__(ThreadsShot);
    if (!strategy_init(&threads_pool, &threads_kind, 1, NULL)) {
        threads_fault("the pool refuses to be set up");
    }
    for (int wave = 0; wave < THREADS_WAVES; ++wave) {
        pthread_t threads[THREADS_AT_ONCE];
        int count = 0;
        while (count < THREADS_AT_ONCE &&
               pthread_create(&threads[count], NULL, threads_play, NULL) == 0) {
            ++count;
        }
        while (count > 0) {
            pthread_join(threads[--count], NULL);
        }
        strategy_end_frame(&threads_pool);
        if (wave % 2 == 1) {
            strategy_trim(&threads_pool);
        }
    }
    for (size_t i = 0; i < THREADS_SLOTS; ++i) {
        threads_release(threads_slots[i]);
    }
    strategy_end_frame(&threads_pool);
    strategy_destroy(&threads_pool);
}
