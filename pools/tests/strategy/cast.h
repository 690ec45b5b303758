// The kinds that the tests play with, and the calls that check each object on its way in and out.
#ifndef POOLS_TESTS_STRATEGY_CAST_H
#define POOLS_TESTS_STRATEGY_CAST_H

#include "engine/random.h"
#include "subject.h"

// A body with a field of each role.
typedef struct {
    uint32_t *buffer;
    uint32_t health, age, speed, resets;
} Monster;

enum {
    TINY = 0, // and the six after it: sizes 1 to 7
    SHOT = 7,
    LARGE,
    ALIGNED_16,
    ALIGNED_32,
    ALIGNED_64,
    ALIGNED_256,
    HUGE_BODY,
    CRATE,  // has components
    BARREL, // the same ones, and the same name
    MONSTER,
    MONSTER_TOGETHER,
    MONSTER_SPLIT,
    MONSTER_UNPOOLED,
    KINDS,
    PLAIN_KINDS = MONSTER // those before it have no hooks
};
enum { BUFFER_MARK = 0x600D, LARGEST_PART = 9000 };

static unsigned char noise[2 * LARGEST_PART];
static const Monster MONSTER_TEMPLATE = {NULL, 100, 77, 30, 0};
static const PartField MONSTER_FIELDS[] = {
    PART_FIELD(Monster, buffer, FIELD_OWNED), PART_FIELD(Monster, health, FIELD_CLONED),
    PART_FIELD(Monster, age, FIELD_NOT_CLONED), PART_FIELD(Monster, speed, FIELD_CLONED),
    PART_FIELD(Monster, resets, FIELD_CLONED)};
// A monster's third component is another Monster, which owns a buffer too.
static const ObjectPart COMPONENTS[] = {
    {"motion", 24, 8, noise + 1, NULL, 0, NULL},
    {"shape", 40, 32, noise + 2, NULL, 0, NULL},
    {"rider", sizeof(Monster), 8, &MONSTER_TEMPLATE, MONSTER_FIELDS, 5, NULL}};
enum { RIDER = 2 };

static ObjectKind kinds[KINDS];
static Strategy tested;
static size_t constructed, destructed;

static inline Monster *rider_of(const ObjectKind *kind, GameObject *object) {
    return (Monster *)object_component(kind, object, RIDER);
}

static bool construct_monster(const ObjectKind *kind, GameObject *object) {
    uint32_t *buffer = POOL_ALLOCATE_ARRAY(uint32_t, 1);
    if (buffer) {
        *buffer = BUFFER_MARK;
        ((Monster *)object)->buffer = rider_of(kind, object)->buffer = buffer;
        ++constructed;
    }
    return buffer != NULL;
}

static void reset_monster(const ObjectKind *kind, GameObject *object) {
    ++((Monster *)object)->resets;
    ++rider_of(kind, object)->resets;
}

static void destruct_monster(const ObjectKind *kind, GameObject *object) {
    assert_ptr_equal(rider_of(kind, object)->buffer, ((Monster *)object)->buffer);
    POOL_FREE(((Monster *)object)->buffer);
    ++destructed;
}

static inline void define_kinds(void) {
    static const size_t layouts[PLAIN_KINDS][2] = {
        {1, 1},  {2, 2},    {3, 1},   {4, 4},    {5, 1},   {6, 2},    {7, 8},
        {24, 8}, {1048, 8}, {40, 16}, {160, 32}, {64, 64}, {96, 256}, {LARGEST_PART, 16},
        {20, 4}, {20, 4}};
    static const char *const names[KINDS] = {"",
                                             "b",
                                             "c",
                                             "d",
                                             "e",
                                             "f",
                                             "g",
                                             "shot",
                                             "large",
                                             "16",
                                             "32",
                                             "64",
                                             "256",
                                             "huge",
                                             "props/crate.scene",
                                             "props/crate.scene",
                                             "monster",
                                             "monsters/together",
                                             "monsters/split",
                                             "monsters/unpooled"};
    Rng rng = {1};
    for (size_t i = 0; i < sizeof noise; ++i) {
        noise[i] = (unsigned char)rng_below(&rng, 256);
    }
    memset(kinds, 0, sizeof kinds);
    for (uint32_t id = 0; id < KINDS; ++id) {
        ObjectKind *kind = &kinds[id];
        kind->id = id;
        kind->components = COMPONENTS;
        if (id < PLAIN_KINDS) {
            kind->body.size = layouts[id][0];
            kind->body.align = layouts[id][1];
            kind->body.prototype = noise + id;
            kind->component_count = id >= CRATE ? 2 : 0;
        } else {
            kind->body = COMPONENTS[RIDER];
            kind->component_count = 3;
            kind->construct = construct_monster;
            kind->reset = reset_monster;
            kind->destruct = destruct_monster;
        }
        kind->name = kind->body.name = names[id];
    }
    kinds[MONSTER_TOGETHER].pooling = POOLING_TOGETHER;
    kinds[MONSTER_SPLIT].pooling = POOLING_SPLIT;
    kinds[MONSTER_UNPOOLED].pooling = POOLING_NONE;
}

// A live object, each byte of which that a game may write holds `mark`.
typedef struct {
    const ObjectKind *kind;
    GameObject *object;
    unsigned char mark;
} Actor;

typedef void PartVisitor(const ObjectPart *part, unsigned char *bytes, unsigned char mark);

static inline void each_part(Actor actor, PartVisitor *visit) {
    visit(&actor.kind->body, (unsigned char *)actor.object, actor.mark);
    for (size_t i = 0; i < actor.kind->component_count; ++i) {
        visit(&COMPONENTS[i], (unsigned char *)object_component(actor.kind, actor.object, i),
              (unsigned char)(actor.mark + 85 * (i + 1)));
    }
}

static inline size_t owned_bytes(const ObjectPart *part) {
    return part->fields ? sizeof(uint32_t *) : 0;
}

static void expect_fresh_and_dirty(const ObjectPart *part, unsigned char *bytes,
                                   unsigned char mark) {
    assert_int_equal((uintptr_t)bytes % part->align, 0);
    if (part->fields) {
        const Monster *monster = (const Monster *)bytes;
        const Monster fresh = {monster->buffer, MONSTER_TEMPLATE.health, 0, MONSTER_TEMPLATE.speed,
                               1};
        assert_memory_equal(monster, &fresh, sizeof fresh);
        assert_int_equal(*monster->buffer, BUFFER_MARK);
    } else {
        assert_int_equal(memcmp(bytes, part->prototype, part->size), 0);
    }
    memset(bytes + owned_bytes(part), mark, part->size - owned_bytes(part));
}

static void expect_marked(const ObjectPart *part, unsigned char *bytes, unsigned char mark) {
    bytes += owned_bytes(part);
    assert_int_equal(bytes[0], mark);
    assert_int_equal(memcmp(bytes, bytes + 1, part->size - owned_bytes(part) - 1), 0);
}

// The object is null only if the heap has failed.
static Actor spawn(uint32_t id) {
    static unsigned char last_mark;
    Actor actor = {&kinds[id], strategy_acquire(&tested, &kinds[id]), ++last_mark};
    if (actor.object) {
        each_part(actor, expect_fresh_and_dirty);
    } else if (!heap_has_failed()) {
        fail_msg("no object of kind %u", id);
        abort();
    }
    return actor;
}

static void release(const ObjectKind *kind, GameObject *object) {
    strategy_release(&tested, kind, object);
}

static void despawn(Actor actor) {
    each_part(actor, expect_marked);
    release(actor.kind, actor.object);
}

// In static memory, where a collector finds them.
enum { MAX_ACTORS = 5000 };
static Actor actors[MAX_ACTORS];
static size_t actor_count;

static inline void spawn_crowd(uint32_t id, size_t count) {
    while (count-- > 0) {
        actors[actor_count++] = spawn(id);
    }
}

static inline void despawn_at(size_t index) {
    despawn(actors[index]);
    actors[index] = actors[--actor_count];
}

static inline void despawn_down_to(size_t count) {
    while (actor_count > count) {
        despawn_at(actor_count - 1);
    }
    strategy_end_frame(&tested);
}

static inline void open_pool(const StrategySettings *settings) {
    if (!strategy_init(&tested, kinds, KINDS, settings)) {
        fail_msg("the pool could not be set up");
        abort();
    }
}

static inline void close_pool(void) {
    heap.first_failing_call = 0;
    despawn_down_to(0);
    strategy_destroy(&tested);
    assert_int_equal(constructed, destructed);
    assert_int_equal(heap.held, 0);
    assert_string_equal(misuse_text, "");
}

static inline void reopen_pool(const StrategySettings *settings) {
    close_pool();
    open_pool(settings);
}

#endif
