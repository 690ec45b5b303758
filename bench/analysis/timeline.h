// How a recorded program's live blocks went up and down, kept in constant memory, and where in that
// course start-up ends and shutdown begins. A position is a time or an event's number.
#ifndef ANALYSIS_TIMELINE_H
#define ANALYSIS_TIMELINE_H

#include <stdbool.h>
#include <stdint.h>

enum { TIMELINE_STRETCHES = 4096 };

typedef struct {
    uint32_t allocations, frees;
} Stretch;

// {0} is empty. Stretches are 2^shift positions wide, and merge in pairs as the recording goes on.
typedef struct {
    Stretch stretches[TIMELINE_STRETCHES];
    unsigned shift;
} Timeline;

// From `from` up to, but without, `to`.
typedef struct {
    uint64_t from, to;
} Span;

void timeline_add(Timeline *timeline, uint64_t position, bool is_free);
// What lies between start-up and shutdown, of a recording that ends before `end`. It may be empty.
Span timeline_play(const Timeline *timeline, uint64_t end);
// The part of `span` with the most events for its length, among those that are as long as the two
// limits allow. It is all of it, if that is within them; else a whole number of stretches.
Span timeline_busiest(const Timeline *timeline, Span span, uint64_t max_events,
                      uint64_t max_length);

#endif
