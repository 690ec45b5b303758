// Plays the block pool whose header is included first through the adapter, as C or as C++.
// Exits 1 at the first expectation that fails.
#include <stdio.h>

#include "../../scenarios/engine/random.h"
#include "../contract/select.h"

#define EXPECT(condition) ((condition) ? (void)0 : give_up(__LINE__, #condition))

enum { LAYOUTS = 11, KINDS = LAYOUTS + 1, SLOTS = 600, STEPS = 20000, PREWARM = 70 };

static const ObjectPart COMPONENTS[] = {{"twin", 24, 8, NULL, NULL, 0, NULL},
                                        {"wide", 40, 32, NULL, NULL, 0, NULL}};
static ObjectKind kinds[KINDS];
static GameObject *objects[SLOTS];
static Strategy strategy;
static long built;
static bool construction_fails;

__attribute__((noreturn)) static void give_up(int line, const char *condition) {
    fprintf(stderr, "line %d: %s\n", line, condition);
    _Exit(1);
}

static bool construct(const ObjectKind *kind, GameObject *object) {
    (void)kind, (void)object;
    built += !construction_fails;
    return !construction_fails;
}

static void destruct(const ObjectKind *kind, GameObject *object) {
    (void)kind, (void)object;
    --built;
}

// The last kind has components, one of which shares its pool with the body of another kind.
static void define_kinds(void) {
    static const size_t layouts[KINDS][2] = {{1, 1},    {3, 1},    {7, 8},     {12, 4},
                                             {24, 8},   {48, 32},  {64, 64},   {160, 32},
                                             {1048, 8}, {96, 256}, {9000, 16}, {20, 4}};
    for (uint32_t id = 0; id < KINDS; ++id) {
        kinds[id].id = id;
        kinds[id].name = "kind";
        kinds[id].body.size = layouts[id][0];
        kinds[id].body.align = layouts[id][1];
        kinds[id].construct = construct;
        kinds[id].destruct = destruct;
    }
    kinds[LAYOUTS].components = COMPONENTS;
    kinds[LAYOUTS].component_count = 2;
}

static void fill(const ObjectPart *part, void *block, unsigned char mark) {
    EXPECT((uintptr_t)block % part->align == 0);
    memset(block, mark, part->size);
}

static void verify(const ObjectPart *part, void *block, unsigned char mark) {
    const unsigned char *bytes = (const unsigned char *)block;
    EXPECT(bytes[0] == mark && memcmp(bytes, bytes + 1, part->size - 1) == 0);
}

static void each_part(uint32_t slot, void (*visit)(const ObjectPart *, void *, unsigned char)) {
    const ObjectKind *kind = &kinds[slot % KINDS];
    visit(&kind->body, objects[slot], (unsigned char)(slot / KINDS));
    for (size_t i = 0; i < kind->component_count; ++i) {
        visit(&COMPONENTS[i], object_component(kind, objects[slot], i), (unsigned char)~slot);
    }
}

static void toggle(uint32_t slot) {
    const ObjectKind *kind = &kinds[slot % KINDS];
    if (objects[slot]) {
        each_part(slot, verify);
        strategy_release(&strategy, kind, objects[slot]);
        objects[slot] = NULL;
        return;
    }
    objects[slot] = strategy_acquire(&strategy, kind);
    EXPECT((objects[slot] == NULL) == construction_fails);
    if (objects[slot]) {
        each_part(slot, fill);
    }
}

int main(void) {
    define_kinds();
    EXPECT(strategy_init(&strategy, kinds, KINDS, NULL));
    Dice dice = {1};
    for (int step = 0; step < STEPS; ++step) {
        uint32_t slot = dice_below(&dice, SLOTS);
        construction_fails = step % 50 == 0;
        toggle(slot);
        if (step % 1000 == 0) {
            EXPECT(strategy_prewarm(&strategy, &kinds[step / 1000 % KINDS], PREWARM));
        } else if (step % 1000 == 500) {
            strategy_trim(&strategy);
        }
    }
    for (uint32_t slot = 0; slot < SLOTS; ++slot) {
        if (objects[slot]) {
            toggle(slot);
        }
    }
    EXPECT(built == 0);
    strategy_destroy(&strategy);
    return 0;
}
