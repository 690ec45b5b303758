// Counts a game's objects, in the counting pass only. Used from the main thread; never allocates.
#ifndef ENGINE_OBJECT_COUNTS_H
#define ENGINE_OBJECT_COUNTS_H

#include "../../pools/contract/kind.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { GAME_MAX_FACTS = 16 };

typedef struct {
    uint64_t acquires, releases, live;
    uint64_t peak, frame_peak; // the most alive at once: ever, and since counts_start_frame
} Tally;

typedef struct {
    const char *key; // a string literal
    double value;
} Fact;

typedef struct {
    const ObjectKind *kinds;
    size_t kind_count;
    Tally *by_kind; // room for GAME_MAX_KINDS
    Tally all;
    size_t idle; // at the end of the last frame; SIZE_MAX if the strategy can't tell
    Fact facts[GAME_MAX_FACTS];
    size_t fact_count;
    // Told of each spawn and despawn; or null. The object may be gone: its address is only a key.
    void (*observer)(uint32_t kind_id, const GameObject *object, bool spawned);
} ObjectCounts;

void counts_start_frame(ObjectCounts *object_counts);
void counts_acquired(ObjectCounts *object_counts, uint32_t kind_id);
void counts_released(ObjectCounts *object_counts, uint32_t kind_id);
// Sets one of the case's `facts`. Does nothing without counts.
void counts_fact(ObjectCounts *object_counts, const char *key, double value);

#ifdef __cplusplus
}
#endif

#endif
