// What a trace holds: its totals, the window that counts as play, and the sizes that churn there.
#ifndef FORMATS_TRACE_SURVEY_H
#define FORMATS_TRACE_SURVEY_H

#include "analysis/timeline.h"
#include "formats/trace/events.h"
#include "inputs/trace_input.h"

// A size that churns. Only blocks that were allocated within the window count.
typedef struct {
    TraceKind kind;
    uint32_t allocations, frees, peak_live;
} Churn;

typedef enum { WINDOW_GIVEN, WINDOW_FOUND, WINDOW_WHOLE } WindowSource;

typedef struct {
    const char *path;
    TraceTotals totals;
    bool clocked; // then positions are milliseconds; else they are the events' numbers
    uint64_t end; // the position after the last
    Span window;
    WindowSource window_source;

    uint64_t startup_events, startup_live; // before the window, and alive when it opens
    uint64_t play_events, play_allocations;
    uint64_t peak_live, peak_bytes; // up to the window's end
    LIST_OF(Churn) kinds;           // the busiest first
} TraceSurvey;

// `window` is the value of --window, or null. Warns of a file that is cut off.
bool trace_survey(const char *path, const char *window, TraceSurvey *survey, Error *error);

static inline uint64_t trace_position(const TraceSurvey *survey, const TraceEvent *event) {
    return survey->clocked ? event->milliseconds : event->number;
}

// A position in the unit of --window: seconds, or events.
static inline double trace_window_value(const TraceSurvey *survey, uint64_t position) {
    return (double)position / (survey->clocked ? 1000 : 1);
}

#endif
