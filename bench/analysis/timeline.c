#include "analysis/timeline.h"

#include <glib.h>

// A stretch of shutdown frees at least this many blocks for each that it allocates.
enum { SHUTDOWN_FREES_PER_ALLOCATION = 4 };

typedef struct {
    int64_t blocks;
    size_t stretches;
} Knee;

static void widen(Timeline *timeline) {
    Stretch *stretches = timeline->stretches;
    for (size_t i = 0; i < TIMELINE_STRETCHES; ++i) {
        Stretch merged = {0};
        if (2 * i < TIMELINE_STRETCHES) {
            merged.allocations = stretches[2 * i].allocations + stretches[2 * i + 1].allocations;
            merged.frees = stretches[2 * i].frees + stretches[2 * i + 1].frees;
        }
        stretches[i] = merged;
    }
    ++timeline->shift;
}

void timeline_add(Timeline *timeline, uint64_t position, bool is_free) {
    while (position >> timeline->shift >= TIMELINE_STRETCHES) {
        widen(timeline);
    }
    Stretch *stretch = &timeline->stretches[position >> timeline->shift];
    stretch->frees += is_free;
    stretch->allocations += !is_free;
}

// Shutdown is the closing run of stretches that do little but free. Returns its first one.
static size_t find_shutdown(const Timeline *timeline) {
    size_t first = TIMELINE_STRETCHES;
    for (size_t i = TIMELINE_STRETCHES; i-- > 0;) {
        const Stretch *stretch = &timeline->stretches[i];
        if (stretch->frees < stretch->allocations * SHUTDOWN_FREES_PER_ALLOCATION) {
            break;
        }
        first = stretch->frees > 0 ? i : first;
    }
    return first;
}

// The count below which the live blocks never fall again rises steeply during start-up, and slowly
// or not at all in play. Its knee is the point furthest above a line of the given slope.
static Knee find_knee(const int64_t *live, size_t count, double slope) {
    Knee knee = {.stretches = 1};
    double best_lead = 0;
    int64_t lasting = live[count - 1];
    for (size_t stretches = count; stretches > 0; --stretches) {
        lasting = MIN(lasting, live[stretches - 1]);
        double lead = (double)lasting - slope * (double)stretches;
        if (lead > best_lead) {
            best_lead = lead;
            knee = (Knee){.blocks = lasting, .stretches = stretches};
        }
    }
    return knee;
}

// Where start-up is most of the recording, the mean slope is close to its own and would cut it
// short. So it lasts for as long as it keeps half its pace.
static int64_t lasting_blocks(const int64_t *live, size_t count) {
    double mean_slope = (double)live[count - 1] / (double)count;
    Knee knee = find_knee(live, count, mean_slope);
    double half_pace = (double)knee.blocks / (double)knee.stretches / 2;
    return knee.blocks > 0 && half_pace < mean_slope ? find_knee(live, count, half_pace).blocks
                                                     : knee.blocks;
}

Span timeline_play(const Timeline *timeline, uint64_t end) {
    uint64_t shutdown = (uint64_t)find_shutdown(timeline) << timeline->shift;
    Span play = {.to = MIN(shutdown, end)};
    int64_t live[TIMELINE_STRETCHES];
    size_t count = 0;
    for (int64_t sum = 0; (uint64_t)count << timeline->shift < play.to; ++count) {
        sum += (int64_t)timeline->stretches[count].allocations - timeline->stretches[count].frees;
        live[count] = sum;
    }
    // Start-up is over once that many blocks are alive for the first time.
    int64_t lasting = count > 0 ? lasting_blocks(live, count) : 0;
    for (size_t i = 0; lasting > 0 && i < count; ++i) {
        if (live[i] >= lasting) {
            play.from = MIN((uint64_t)(i + 1) << timeline->shift, play.to);
            break;
        }
    }
    return play;
}

static uint64_t events_in(Stretch stretch) {
    return (uint64_t)stretch.allocations + stretch.frees;
}

Span timeline_busiest(const Timeline *timeline, Span span, uint64_t max_events,
                      uint64_t max_length) {
    const Stretch *stretches = timeline->stretches;
    size_t end = MIN(TIMELINE_STRETCHES, ((span.to - 1) >> timeline->shift) + 1);
    size_t max_stretches = max_length >> timeline->shift;
    Span busiest = span;
    double best_pace = 0;
    uint64_t events = 0;
    for (size_t first = span.from >> timeline->shift, next = first; next < end; ++first) {
        while (next < end &&
               (next == first || (next - first < max_stretches &&
                                  events + events_in(stretches[next]) <= max_events))) {
            events += events_in(stretches[next++]);
        }
        double pace = (double)events / (double)(next - first);
        if (pace > best_pace) {
            best_pace = pace;
            busiest.from = MAX(span.from, (uint64_t)first << timeline->shift);
            // Nothing happens beyond the last stretch, but the clock may run on.
            busiest.to = MIN(span.to, next < end ? (uint64_t)next << timeline->shift
                                                 : busiest.from + max_length);
        }
        events -= events_in(stretches[first]);
    }
    return busiest;
}
