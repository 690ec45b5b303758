// What a trace holds: its totals, the part that is play, and the code and the kinds that churn.
#ifndef FORMATS_TRACE_SURVEY_H
#define FORMATS_TRACE_SURVEY_H

#include "analysis/timeline.h"
#include "formats/trace/kinds.h"

enum { TRACE_MAX_REPLAYED_EVENTS = 8000000 };

typedef enum { WINDOW_GIVEN, WINDOW_FOUND, WINDOW_WHOLE } WindowSource;

typedef struct {
    uint64_t events, allocations; // within it
    uint64_t events_before, live_before;
    uint64_t peak_bytes;
} SpanCounts;

typedef struct {
    const char *path;
    uint32_t fps; // at which frames are cut
    TraceTotals totals;
    CallStacks stacks;
    bool clocked; // then positions are milliseconds; else they are the events' numbers
    uint64_t end; // the position after the last

    Span window; // play
    WindowSource window_source;
    Span replayed; // the window, or its busiest part if it is too long
    SpanCounts in_window, in_replay;

    SiteTable table;
    SiteList objects;
    ChosenKinds kinds;
} TraceSurvey;

// `window` is the value of --window, or null; `fps` may be 0. Warns of a file that is cut off.
bool trace_survey(const char *path, const char *window, uint32_t fps, TraceSurvey *survey,
                  Error *error);

static inline uint64_t trace_position(const TraceSurvey *survey, const TraceEvent *event) {
    return survey->clocked ? event->milliseconds : event->number;
}

// False for what the first pass did not see: a file may still be being written.
static inline bool trace_was_surveyed(const TraceSurvey *survey, const TraceEvent *event) {
    return event->number < survey->totals.events && event->slot < survey->totals.peak_live &&
           event->origin < survey->table.origins.count;
}

// mtrace can't see past operator new, so the blocks that load a level share a site with those that
// play makes. It does know which block is which, so the former are left out of the kinds.
static inline bool trace_only_loads(const TraceSurvey *survey, const TraceEvent *allocation) {
    const SiteTable *table = &survey->table;
    return survey->totals.format == TRACE_MTRACE && allocation->number < survey->window.from &&
           !table->sites.items[table->origins.items[allocation->origin].site].is_known;
}

// A position in the unit of --window: seconds, or events.
static inline double trace_window_value(const TraceSurvey *survey, uint64_t position) {
    return (double)position / (survey->clocked ? 1000 : 1);
}

#endif
