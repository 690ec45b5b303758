#include "report/content/history/history.h"

#include <math.h>

#include "base/units.h"
#include "report/content/history/history_words.h"

enum { MAX_CHANGE_CHARTS = 12, MAX_TREND_CHARTS = 30, MAX_MARKERS = 4, DAY = 86400 };

// Dates, unless the runs are too close together to be told apart by them.
static bool goes_by_date(const History *history) {
    return LIST_LAST(history->nights)->seconds - history->nights.items[0].seconds >= 2 * DAY;
}

// A run lies on its day's tick, whatever the hour. Later runs of that day follow closely.
static double position(const History *history, const Night *night) {
    if (!goes_by_date(history)) {
        return (double)(night - history->nights.items + 1);
    }
    double day = floor(night->seconds / DAY) * DAY;
    double earlier = 0;
    for (; night > history->nights.items && night[-1].seconds >= day; --night) {
        ++earlier;
    }
    return day + 0.45 * DAY * earlier / (earlier + 2);
}

static Panel empty_panel(const History *history, const Track *track) {
    bool dates = goes_by_date(history);
    const char *time = track->foreign      ? LIST_LAST(track->observations)->setting
                       : history->of_gates ? "time against the oldest commit"
                                           : "time against not pooling";
    return (Panel){.shape = SHAPE_LINES,
                   .x = {.label = dates ? "date (UTC)" : "run",
                         .unit = UNIT_COUNT,
                         .scale = SCALE_LINEAR,
                         .dates = dates},
                   .y = {.label = track->count ? track->count_label : time,
                         .unit = track->unit,
                         .better = BETTER_LOWER}};
}

// A track that is drawn alone has its intervals, and but for a gate's a line for each machine.
static void add_track(Panel *panel, const History *history, const Track *track, bool alone) {
    FOR_EACH (seen, track->observations) {
        if (!isnan(seen->value.value)) {
            Point point = {.x = position(history, &history->nights.items[seen->night]),
                           .y = alone ? seen->value : exactly(seen->value.value)};
            panel_add_point(panel, alone && !history->of_gates ? seen->machine : track->strategy,
                            point);
        }
    }
    if (alone && panel->series.count == 1) {
        panel->series.items->name = track->strategy;
    }
}

static const char *caption_of(const Track *track) {
    const Observation *last = LIST_LAST(track->observations);
    return text_format("Last measured on %s%s%s.", last->machine, *last->build ? " with " : "",
                       last->build);
}

static Chart change_chart(const History *history, ChangePoints shifts, const ChangePoint *latest) {
    const Track *track = latest->track;
    Panel panel = empty_panel(history, track);
    add_track(&panel, history, track, true);
    FOR_EACH (point, shifts) {
        if (point->track != track || panel.markers.count >= MAX_MARKERS) {
            continue;
        }
        if (point->kind == SHIFT_DRIFT) {
            LIST_PUSH(panel.markers,
                      (Guide){.at = position(history, point->before), .label = "drift begins"});
        }
        const char *size = point->from > 0 ? show_change(point->to / point->from) : "from 0";
        LIST_PUSH(panel.markers,
                  (Guide){.at = position(history, point->after),
                          .label = text_format("%s on %s", size, night_day(point->after))});
    }
    Chart chart = {
        .name = text_format("change-%s-%s", track->label, track->count ? track->count : "time"),
        .title = text_format("%s: %s", track->label, panel.y.label),
        .alt = change_point_show(latest),
        .caption = caption_of(track)};
    LIST_PUSH(chart.panels, panel);
    return chart;
}

static Chart trend_chart(const History *history, ChangePoints shifts, const Track *first) {
    Panel panel = empty_panel(history, first);
    FOR_EACH (track, history->tracks) {
        if (track->group == first->group && !track->count) {
            add_track(&panel, history, track, history->of_gates);
        }
    }
    if (first->unit == UNIT_RATIO) {
        LIST_PUSH(panel.levels,
                  (Guide){.at = 1, .label = history->of_gates ? "oldest commit" : "not pooling"});
    }
    TextList changed = {0};
    FOR_EACH (point, shifts) {
        if (point->track->group == first->group && !point->track->count) {
            text_list_add_once(&changed, point->track->strategy);
        }
    }
    Chart chart = {
        .name = text_format("trend-%s", first->group),
        .title = text_format("%s: time from run to run", first->group),
        .subtitle =
            history->of_gates ? "The product of the gates' ratios, with its 95% interval" : NULL,
        .alt = changed.count ? text_format("The time of %s has changed.", text_join_and(changed))
                             : "No change in time has been confirmed.",
        .caption = caption_of(first)};
    if (panel.series.count) {
        LIST_PUSH(chart.panels, panel);
    }
    return chart;
}

static bool is_retired(const History *history, const Track *track) {
    return !history_is_tonight(history, track,
                               &history->nights.items[LIST_LAST(track->observations)->night]);
}

void history_add_charts(Document *document, const History *history, const Changelog *log) {
    ChangePoints shifts = LIST_FILTER(point, log->points, point->kind != SHIFT_FAILURE);
    if (shifts.count > 0) {
        document_heading(document, 2, "The latest changes");
    }
    size_t charts = 0;
    FOR_EACH (shift, shifts) {
        if ((charts < MAX_CHANGE_CHARTS || document->with_extras) &&
            shift == LIST_FIND(latest, shifts, latest->track == shift->track)) {
            document_chart(document, change_chart(history, shifts, shift));
            ++charts;
        }
    }
    if (history->nights.count > 0) {
        document_heading(document, 2, "Trends");
    }
    NameIndex groups = {0};
    size_t most = document->with_extras ? SIZE_MAX : MAX_TREND_CHARTS;
    Tracks tracks = LIST_SORTED(track, history->tracks, is_retired(history, track));
    FOR_EACH (track, tracks) {
        if (!track->count && name_count(&groups, track->group) == 1 && groups.names.count <= most) {
            document_chart(document, trend_chart(history, shifts, track));
        }
    }
    if (groups.names.count > most) {
        document_paragraph(document, text_format("%zu more are followed, but not drawn.",
                                                 groups.names.count - most));
    }
}
