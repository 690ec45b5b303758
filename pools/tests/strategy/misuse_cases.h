// What a checked build of every strategy catches.
#ifndef POOLS_TESTS_STRATEGY_MISUSE_CASES_H
#define POOLS_TESTS_STRATEGY_MISUSE_CASES_H

#include "cast.h"

static inline void expect_misuse(const char *text) {
    assert_string_equal(misuse_text, text);
    misuse_text[0] = '\0';
}

#ifdef POOL_CHECKED
static void expect_refusal(uint32_t id, GameObject *object, const char *text) {
    size_t idle = strategy_idle_count(&tested, &kinds[id]);
    size_t held = heap.held;
    release(&kinds[id], object);
    strategy_end_frame(&tested);
    expect_misuse(text);
    assert_int_equal(strategy_idle_count(&tested, &kinds[id]), idle);
    assert_int_equal(heap.held, held);
}

TEST(a_double_release_is_named_and_the_next_acquires_differ) {
    Actor monster = spawn(MONSTER);
    despawn(monster);
    strategy_end_frame(&tested);
    expect_refusal(MONSTER, monster.object, SUBJECT_DEFERS ? "" : "double release: monster");
    spawn_crowd(MONSTER, 2);
    assert_ptr_not_equal(actors[0].object, actors[1].object);
    spawn_crowd(MONSTER, 30);
}

TEST(a_release_to_the_wrong_pool_is_refused) {
    static Strategy other;
    spawn_crowd(CRATE, 1);
    expect_refusal(SHOT, actors[0].object, "wrong pool: shot");
    expect_refusal(BARREL, actors[0].object, "wrong pool: props/crate.scene");
    if (!strategy_init(&other, kinds, KINDS, NULL)) {
        abort();
    }
    GameObject *theirs = strategy_acquire(&other, &kinds[SHOT]);
    expect_refusal(SHOT, theirs, "wrong pool: shot");
    strategy_release(&other, &kinds[SHOT], theirs);
    strategy_destroy(&other);
}

TEST(a_foreign_pointer_is_refused) {
    spawn_crowd(SHOT, 1);
    char *shot = (char *)actors[0].object;
    expect_refusal(SHOT, (GameObject *)(shot + kinds[SHOT].body.size), "foreign pointer: shot");
    expect_refusal(SHOT, (GameObject *)(shot + 1), "foreign pointer: shot");
    expect_refusal(SHOT, (GameObject *)noise, "foreign pointer: shot");
    expect_refusal(SHOT, NULL, SUBJECT_DEFERS ? "" : "foreign pointer: shot");
}

static void copy_all_but_speed(void *to, const void *from) {
    ((Monster *)to)->health = ((const Monster *)from)->health;
    ((Monster *)to)->resets = ((const Monster *)from)->resets;
}

TEST(a_field_that_a_copy_function_forgot_is_named) {
    kinds[MONSTER].body.copy = copy_all_but_speed;
    spawn_crowd(MONSTER, 1);
    expect_misuse("field not copied: monster.speed");
}
#endif

#ifdef SUBJECT_POISONS
static void expect_poisoned(const void *start, size_t size) {
    assert_true(__asan_address_is_poisoned(start));
    assert_true(__asan_address_is_poisoned((const char *)start + size - 1));
}

TEST(idle_objects_and_their_components_are_poisoned) {
    for (uint32_t id = SHOT; id < KINDS; ++id) {
        Actor actor = spawn(id);
        void *shape = id >= CRATE ? object_component(actor.kind, actor.object, 1) : NULL;
        despawn(actor);
        strategy_end_frame(&tested);
        expect_poisoned(actor.object, actor.kind->body.size);
        if (shape) {
            expect_poisoned(shape, COMPONENTS[1].size);
        }
    }
}
#endif

#endif
