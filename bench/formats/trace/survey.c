#include "formats/trace/survey.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "formats/input.h"

#define MAX_KIND_SIZE MIB
// A size churns if play allocates and frees it this often, and if the busiest is not far ahead.
enum { MIN_CHURN = 2, MAX_TIMES_RARER = 100 };

// Whether there is a clock is known only at the end.
typedef struct {
    Timeline by_time, by_number;
} Timelines;

typedef struct {
    uint32_t allocations, frees, peak_live;
} SizeTally;

typedef struct {
    TraceSurvey *survey;
    SizeTally *by_size;
    size_t size_count;
    bool *born_in_play; // by slot
} ChurnCount;

static bool add_to_timelines(void *state, const TraceEvent *event) {
    Timelines *timelines = state;
    timeline_add(&timelines->by_time, event->milliseconds, event->is_free);
    timeline_add(&timelines->by_number, event->number, event->is_free);
    return true;
}

static void count_play_event(ChurnCount *count, const TraceEvent *event) {
    ++count->survey->play_events;
    count->survey->play_allocations += !event->is_free;
    if (event->size >= count->size_count) {
        return;
    }
    SizeTally *tally = &count->by_size[event->size];
    if (event->is_free) {
        tally->frees += count->born_in_play[event->slot];
    } else {
        count->born_in_play[event->slot] = true;
        uint32_t live = ++tally->allocations - tally->frees;
        tally->peak_live = live > tally->peak_live ? live : tally->peak_live;
    }
}

static bool count_event(void *state, const TraceEvent *event) {
    ChurnCount *count = state;
    TraceSurvey *survey = count->survey;
    uint64_t position = trace_position(survey, event);
    // A file that is still being written may have grown since the first pass.
    if (position >= survey->window.to || event->number >= survey->totals.events ||
        event->slot >= survey->totals.peak_live) {
        return false;
    }
    const LiveBlocks *blocks = event->blocks;
    survey->peak_live = blocks->slots.count;
    survey->peak_bytes =
        blocks->live_bytes > survey->peak_bytes ? blocks->live_bytes : survey->peak_bytes;
    if (position < survey->window.from) {
        ++survey->startup_events;
        survey->startup_live = blocks->live;
    } else {
        count_play_event(count, event);
    }
    return true;
}

static int busiest_first(const void *a, const void *b) {
    const Churn *first = a;
    const Churn *second = b;
    if (first->frees != second->frees) {
        return first->frees > second->frees ? -1 : 1;
    }
    return first->kind.size < second->kind.size ? -1 : 1;
}

static void choose_kinds(const ChurnCount *count, TraceSurvey *survey) {
    for (uint32_t size = 1; size < count->size_count; ++size) {
        const SizeTally *tally = &count->by_size[size];
        if (tally->frees >= MIN_CHURN) {
            Churn churn = {{.size = size, .align = natural_alignment(size)},
                           tally->allocations,
                           tally->frees,
                           tally->peak_live};
            snprintf(churn.kind.name, sizeof churn.kind.name, "block_%u", size);
            LIST_PUSH(survey->kinds, churn);
        }
    }
    Churn *kinds = survey->kinds.items;
    if (!kinds) {
        return;
    }
    qsort(kinds, survey->kinds.count, sizeof *kinds, busiest_first);
    size_t kept = 0;
    while (kept < survey->kinds.count && kept < TRACE_MAX_KINDS &&
           kinds[kept].frees >= kinds[0].frees / MAX_TIMES_RARER) {
        ++kept;
    }
    survey->kinds.count = kept;
}

static bool survey_window(TraceSurvey *survey, Span window, WindowSource source, Error *error) {
    *survey = (TraceSurvey){.path = survey->path,
                            .totals = survey->totals,
                            .clocked = survey->clocked,
                            .end = survey->end,
                            .window = window,
                            .window_source = source};
    uint64_t largest = survey->totals.largest_size;
    ChurnCount count = {.survey = survey,
                        .size_count = (largest < MAX_KIND_SIZE ? largest : MAX_KIND_SIZE) + 1,
                        .born_in_play = NEW(bool, survey->totals.peak_live)};
    count.by_size = NEW(SizeTally, count.size_count);
    TraceTotals totals;
    bool scanned = trace_scan(survey->path, count_event, &count, &totals, error);
    choose_kinds(&count, survey);
    memory_free(count.by_size);
    memory_free(count.born_in_play);
    return scanned;
}

// Seconds or events, or a percentage of the recording. An empty text leaves the position as it is.
static bool read_position(const TraceSurvey *survey, char *text, uint64_t *position) {
    if (!*text) {
        return true;
    }
    double scale = survey->clocked ? 1000 : 1;
    char *last = text + strlen(text) - 1;
    if (*last == '%' || (*last == 's' && survey->clocked)) {
        scale = *last == '%' ? (double)survey->end / 100 : scale;
        *last = '\0';
    }
    double number = 0;
    if (!text_to_number(text, &number) || number < 0) {
        return false;
    }
    *position = (uint64_t)fmin(round(number * scale), (double)survey->end);
    return true;
}

static bool read_window(const TraceSurvey *survey, const char *text, Span *window, Error *error) {
    const char *unit = survey->clocked ? "seconds" : "events (it has no clock)";
    const char *dots = strstr(text, "..");
    *window = (Span){.to = survey->end};
    if (!dots || dots[2] == '.' ||
        !read_position(survey, text_trim(text_copy(text, (size_t)(dots - text))), &window->from) ||
        !read_position(survey, text_trim(dots + 2), &window->to)) {
        return FAIL(error,
                    "--window %s: expected A..B, such as 2.5..30 or 10%%..90%%; %s counts in %s",
                    text, survey->path, unit);
    }
    if (window->from >= survey->end) {
        return FAIL(error, "--window %s: %s ends after %.10g %s", text, survey->path,
                    trace_window_value(survey, survey->end), unit);
    }
    return window->from < window->to ||
           FAIL(error, "--window %s: the window must end after it starts", text);
}

bool trace_survey(const char *path, const char *window, TraceSurvey *survey, Error *error) {
    *survey = (TraceSurvey){.path = path};
    const TraceTotals *totals = &survey->totals;
    Timelines *timelines = NEW(Timelines, 1);
    if (!trace_scan(path, add_to_timelines, timelines, &survey->totals, error)) {
        return false;
    }
    if (totals->cut_after_line) {
        warn("%s: cut off after line %zu, as when a program is killed; read up to there", path,
             totals->cut_after_line);
    }
    if (totals->allocations == 0) {
        return FAIL(error, "%s: the trace holds no allocations", path);
    }
    survey->clocked = totals->milliseconds > 0;
    survey->end = survey->clocked ? totals->milliseconds + 1 : totals->events;
    Span play =
        timeline_play(survey->clocked ? &timelines->by_time : &timelines->by_number, survey->end);
    if (window) {
        return read_window(survey, window, &play, error) &&
               survey_window(survey, play, WINDOW_GIVEN, error);
    }
    return survey_window(survey, play, WINDOW_FOUND, error) &&
           (survey->kinds.count > 0 ||
            survey_window(survey, (Span){.to = survey->end}, WINDOW_WHOLE, error));
}
