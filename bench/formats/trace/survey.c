#include "formats/trace/survey.h"

#include <glib.h>
#include <math.h>
#include <string.h>

#include "engine/setup.h"

typedef struct {
    SiteTable *table;
    Timeline by_time, by_number; // whether there is a clock is known only at the end
} FirstPass;

typedef struct {
    TraceSurvey *survey;
    bool *left_out; // by slot
} CountingPass;

static bool note_event(void *state, const TraceEvent *event) {
    FirstPass *pass = state;
    timeline_add(&pass->by_time, event->milliseconds, event->is_free);
    timeline_add(&pass->by_number, event->number, event->is_free);
    sites_note_origin(pass->table, event);
    return true;
}

// Returns whether the event is within the span.
static bool count_in(Span span, SpanCounts *counts, uint64_t position, const TraceEvent *event) {
    if (position < span.from) {
        ++counts->events_before;
        counts->live_before += event->is_free ? -1ULL : 1;
        counts->peak_bytes = event->live_bytes;
    } else if (position < span.to) {
        ++counts->events;
        counts->allocations += !event->is_free;
        counts->peak_bytes = MAX(counts->peak_bytes, event->live_bytes);
        return true;
    }
    return false;
}

static bool count_event(void *state, const TraceEvent *event) {
    CountingPass *pass = state;
    TraceSurvey *survey = pass->survey;
    uint64_t position = trace_position(survey, event);
    bool window_only = survey->window_source == WINDOW_GIVEN;
    if (!trace_was_surveyed(survey, event) || (window_only && position >= survey->window.to)) {
        return false;
    }
    count_in(survey->replayed, &survey->in_replay, position, event);
    TracePhase outside = window_only ? BEFORE_COUNTING : OUTSIDE_PLAY;
    bool in_play = count_in(survey->window, &survey->in_window, position, event);
    if (!event->is_free) {
        pass->left_out[event->slot] = trace_only_loads(survey, event);
    }
    if (!pass->left_out[event->slot]) {
        sites_count(&survey->table, event, in_play ? IN_PLAY : outside);
    }
    return true;
}

static bool survey_window(TraceSurvey *survey, const Timeline *timeline, Span window,
                          WindowSource source, Error *error) {
    survey->window = window;
    survey->window_source = source;
    uint64_t longest = survey->clocked ? GAME_MAX_FRAMES * 1000ULL / survey->fps : UINT32_MAX;
    survey->replayed = timeline_busiest(timeline, window, TRACE_MAX_REPLAYED_EVENTS, longest);
    survey->in_window = survey->in_replay = (SpanCounts){0};
    sites_reset_counts(&survey->table);
    TraceTotals totals;
    CountingPass pass = {.survey = survey, .left_out = NEW(bool, survey->totals.peak_live)};
    if (!trace_scan(survey->path, count_event, &pass, &totals, NULL, error)) {
        return false;
    }
    memory_free(pass.left_out);
    survey->objects = sites_find_objects(&survey->table);
    survey->kinds = kinds_choose(&survey->table, survey->objects, &survey->stacks);
    return true;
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

bool trace_survey(const char *path, const char *window, uint32_t fps, TraceSurvey *survey,
                  Error *error) {
    *survey = (TraceSurvey){.path = path, .fps = fps ? fps : DEFAULT_FPS};
    const TraceTotals *totals = &survey->totals;
    FirstPass *pass = NEW(FirstPass, 1);
    pass->table = &survey->table;
    if (!trace_scan(path, note_event, pass, &survey->totals, &survey->stacks, error)) {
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
    sites_arrange(&survey->table, &survey->stacks, totals);
    const Timeline *timeline = survey->clocked ? &pass->by_time : &pass->by_number;
    Span play = timeline_play(timeline, survey->end);
    if (window) {
        return read_window(survey, window, &play, error) &&
               survey_window(survey, timeline, play, WINDOW_GIVEN, error);
    }
    return survey_window(survey, timeline, play, WINDOW_FOUND, error) &&
           (survey->kinds.count > 0 ||
            survey_window(survey, timeline, (Span){.to = survey->end}, WINDOW_WHOLE, error));
}
