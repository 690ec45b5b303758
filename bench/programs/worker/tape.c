#include <inttypes.h>
#include <search.h>
#include <stdio.h>

#include "../../../pools/contract/object.h"
#include "programs/worker/counter/counter.h"
#include "programs/worker/play.h"

enum { TAPE_MAX_EVENTS = 10000000, TAPE_MAX_LIVE = 500000 };

// An object's place in the players' list of live objects.
typedef struct {
    const GameObject *object;
    size_t index;
} Place;

static struct {
    const GameSetup *setup;
    bool started;
    void *by_address; // a tsearch tree of places
    Place *live[TAPE_MAX_LIVE];
    size_t live_count, events;
} recorder;

static HeapCount heap_use_of(const ObjectKind *kind) {
    HeapCount before = poolbench_heap_count();
    GameObject *object = object_create(kind);
    if (!object) {
        scenario_fail("out of memory");
    }
    __asm__ volatile("" : "+r"(object)::"memory"); // or the allocations may be optimized away
    HeapCount after = poolbench_heap_count();
    object_destroy(kind, object);
    return (HeapCount){.allocations = after.allocations - before.allocations,
                       .allocated_bytes = after.allocated_bytes - before.allocated_bytes};
}

// A kind's buffers are whatever its constructor allocates.
static void print_kind(const ObjectKind *kind) {
    ObjectKind bare = *kind;
    bare.construct = NULL;
    bare.destruct = NULL;
    HeapCount whole = heap_use_of(kind);
    HeapCount parts = heap_use_of(&bare);
    uint64_t buffers = whole.allocations - parts.allocations;
    uint64_t buffer_size = buffers ? (whole.allocated_bytes - parts.allocated_bytes) / buffers : 0;
    printf("kind %zu %zu %" PRIu64 " %" PRIu64 " %zu", kind->body.size,
           game_prewarm(recorder.setup, kind->name), buffers, buffer_size, kind->component_count);
    for (size_t i = 0; i < kind->component_count; ++i) {
        printf(" %zu", kind->components[i].size);
    }
    printf(" %s\n", kind->name);
}

// The kinds are known only once the game has begun to load.
static void start_once(void) {
    if (recorder.started) {
        return;
    }
    recorder.started = true;
    const ObjectCounts *counts = recorder.setup->object_counts;
    printf("fps %" PRIu32 "\nframes %" PRIu32 "\n", recorder.setup->fps, recorder.setup->frames);
    for (size_t i = 0; i < counts->kind_count; ++i) {
        print_kind(&counts->kinds[i]);
    }
    printf("load");
}

static int compare_places(const void *left, const void *right) {
    uintptr_t a = (uintptr_t)((const Place *)left)->object;
    uintptr_t b = (uintptr_t)((const Place *)right)->object;
    return (a > b) - (a < b);
}

static void record_spawn(uint32_t kind_id, const GameObject *object) {
    if (recorder.live_count == TAPE_MAX_LIVE) {
        scenario_fail("a tape holds at most %d live objects", TAPE_MAX_LIVE);
    }
    Place *place = malloc(sizeof *place);
    if (!place) {
        scenario_fail("out of memory");
    }
    *place = (Place){.object = object, .index = recorder.live_count};
    recorder.live[recorder.live_count++] = place;
    if (!tsearch(place, &recorder.by_address, compare_places)) {
        scenario_fail("out of memory");
    }
    printf(" %" PRIu32, kind_id + 1);
}

static void record_despawn(const GameObject *object) {
    Place *const *found = tfind(&(Place){.object = object}, &recorder.by_address, compare_places);
    if (!found) {
        scenario_fail("the game despawned an object that is not alive");
    }
    Place *place = *found;
    printf(" -%zu", place->index + 1);
    Place *last = recorder.live[--recorder.live_count];
    last->index = place->index;
    recorder.live[place->index] = last;
    tdelete(place, &recorder.by_address, compare_places);
    free(place);
}

static void record(uint32_t kind_id, const GameObject *object, bool spawned) {
    start_once();
    if (++recorder.events > TAPE_MAX_EVENTS) {
        scenario_fail("a tape holds at most %d spawns and despawns", TAPE_MAX_EVENTS);
    }
    if (spawned) {
        record_spawn(kind_id, object);
    } else {
        record_despawn(object);
    }
}

void play_to_tape(const Scenario *scenario, GameSetup *setup) {
    if (!poolbench_heap_count) {
        scenario_fail("--tape needs the allocation counter; use `poolbench tape`");
    }
    static Tally tallies[GAME_MAX_KINDS];
    static ObjectCounts counts = {.by_kind = tallies, .observer = record};
    setup->object_counts = &counts;
    recorder.setup = setup;
    Game *game = scenario->create(setup);
    scenario->load(game);
    start_once();
    for (uint32_t frame = 0; frame < setup->frames; ++frame) {
        printf("\nframe");
        scenario->frame(game, frame);
        play_rest(scenario, setup, game);
    }
    counts.observer = NULL;
    scenario->finish(game);
    printf("\nend\n");
}
