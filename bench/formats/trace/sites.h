// Counts a trace's blocks by the place in the game that asked for them, and finds the objects:
// places whose blocks are made and freed together.
#ifndef FORMATS_TRACE_SITES_H
#define FORMATS_TRACE_SITES_H

#include "formats/trace/events.h"

// None of these depends on which block a free ends.
typedef struct {
    uint32_t allocations, live, peak_live;
    uint32_t play_allocations, play_frees;
} BlockCounts;

// When a site's blocks were made, or freed, by the numbers of the events.
typedef struct {
    uint64_t count, sum, last;
    double inverse_gaps; // summed
} EventSeries;

typedef struct Site Site;
struct Site {
    StackNode level; // of its busiest stack
    bool is_known;   // the stack reaches beyond the allocator
    LIST_OF(uint32_t) sizes;
    BlockCounts counts;
    EventSeries made, freed;
    LIST_OF(Site *) parts; // of the object that is named after this site, itself first
};
typedef LIST_OF(Site *) SiteList;

// The blocks of one size from one site if they last, or else from all sites whose blocks don't.
typedef struct {
    uint32_t size;
    bool lasting;
    Site *site; // the busiest
    uint32_t site_count;
    BlockCounts counts;
    uint32_t action; // what a replay does for one of them
} BlockGroup;

// What is known of a TraceEvent's origin.
typedef struct {
    uint32_t size, stack;
    uint32_t allocations, live;
    uint64_t life; // the times of its frees less those of its allocations, modulo 2^64
    uint32_t site, group;
} Origin;

typedef struct {
    LIST_OF(Origin) origins;
    LIST_OF(Site) sites;
    LIST_OF(BlockGroup) groups;
} SiteTable;

// In a first pass; then sites_arrange makes the sites and groups.
void sites_note_origin(SiteTable *table, const TraceEvent *event);
void sites_arrange(SiteTable *table, const CallStacks *stacks, const TraceTotals *totals);

// Outside play only the totals and peaks are counted; before a --window, not even those.
typedef enum { BEFORE_COUNTING, OUTSIDE_PLAY, IN_PLAY } TracePhase;
// In a later pass.
void sites_count(SiteTable *table, const TraceEvent *event, TracePhase phase);
void sites_reset_counts(SiteTable *table);

// How often play both allocated and freed such a block; 0 if that is too rare to be churn.
uint32_t churn_of(const BlockCounts *counts);
// One site for each object that churns, the busiest first.
SiteList sites_find_objects(SiteTable *table);

#endif
