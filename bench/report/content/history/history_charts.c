#include "report/content/history/history_charts.h"

#include <math.h>

#include "base/units.h"
#include "report/content/history/history_words.h"

enum { MAX_CHANGE_CHARTS = 12, MAX_TREND_CHARTS = 30, MAX_MARKERS = 4, MAX_DRAWN = 300 };
// Stands for time where the kind of a count is expected.
enum { TIME = COUNT_KINDS };

// Dates, unless the runs are too close together to be told apart by them.
static bool goes_by_date(const History *history) {
    const double two_days = 2 * 86400.0;
    return LIST_LAST(history->nights)->seconds - history->nights.items[0].seconds >= two_days;
}

static double position(const History *history, const Night *night) {
    return goes_by_date(history) ? night->seconds : (double)(night - history->nights.items + 1);
}

static Panel empty_panel(const History *history, size_t kind) {
    bool dates = goes_by_date(history);
    return (Panel){.shape = SHAPE_LINES,
                   .x = {.label = dates ? "date" : "run",
                         .unit = UNIT_COUNT,
                         .scale = SCALE_LINEAR,
                         .dates = dates},
                   .y = {.label = kind == TIME ? "time relative to none" : COUNTS[kind].label,
                         .unit = kind == TIME ? UNIT_RATIO : COUNTS[kind].unit,
                         .better = BETTER_LOWER}};
}

static void add_track(Panel *panel, const History *history, const Track *track, size_t kind,
                      bool with_intervals) {
    Points points = {0};
    FOR_EACH (seen, track->observations) {
        Interval value = kind == TIME ? seen->ratio : exactly(seen->counts[kind]);
        if (!isnan(kind == TIME ? seen->error : value.value)) {
            LIST_PUSH(points, (Point){.x = position(history, &history->nights.items[seen->night]),
                                      .y = with_intervals ? value : exactly(value.value)});
        }
    }
    if (points.count) {
        LIST_PUSH(panel->series, (Series){.name = track->strategy,
                                          .strategy = track->strategy,
                                          .points = points_thin(points, MAX_DRAWN / 2)});
    }
    memory_free(points.items);
}

static bool same_figure(const ChangePoint *a, const ChangePoint *b) {
    return a->track == b->track && text_equal(a->measure, b->measure);
}

static void add_markers(Panel *panel, const History *history, const Changelog *log,
                        const ChangePoint *latest) {
    FOR_EACH (point, log->points) {
        if (!same_figure(point, latest) || panel->markers.count >= MAX_MARKERS) {
            continue;
        }
        if (point->drift) {
            LIST_PUSH(panel->markers, (Guide){position(history, point->before), "drift begins"});
        }
        const char *size = point->from > 0 ? show_change(point->to / point->from) : "from 0";
        LIST_PUSH(panel->markers, (Guide){position(history, point->after), size});
    }
}

static Chart change_chart(const History *history, const Changelog *log, const ChangePoint *point) {
    size_t kind = 0;
    while (kind < COUNT_KINDS && !text_equal(COUNTS[kind].name, point->measure)) {
        ++kind;
    }
    Panel panel = empty_panel(history, kind);
    add_track(&panel, history, point->track, kind, true);
    add_markers(&panel, history, log, point);
    Chart chart = {.name = text_format("change-%s-%s", point->track->label, point->measure),
                   .title = text_format("%s: %s", point->track->label, panel.y.label),
                   .subtitle = "A vertical line marks a change point.",
                   .alt = change_point_show(point),
                   .caption = LIST_LAST(point->track->observations)->platform};
    LIST_PUSH(chart.panels, panel);
    return chart;
}

static void add_change_charts(Document *document, const History *history, const Changelog *log) {
    ChangePoints drawn = {0};
    FOR_EACH (point, log->points) {
        bool wanted = drawn.count < MAX_CHANGE_CHARTS && !text_equal(point->measure, "failure");
        FOR_EACH (other, drawn) {
            wanted = wanted && !same_figure(point, other);
        }
        if (wanted) {
            LIST_PUSH(drawn, *point);
        }
    }
    if (drawn.count) {
        document_heading(document, 2, "The latest changes");
    }
    FOR_EACH (point, drawn) {
        document_chart(document, change_chart(history, log, point));
    }
}

static Chart trend_chart(const History *history, const Changelog *log, const char *bench) {
    Panel panel = empty_panel(history, TIME);
    const char *platform = NULL;
    FOR_EACH (track, history->tracks) {
        if (track->bench == bench) {
            add_track(&panel, history, track, TIME, false);
            platform = LIST_LAST(track->observations)->platform;
        }
    }
    LIST_PUSH(panel.levels, (Guide){1, BASELINE});
    TextList changed = {0};
    FOR_EACH (point, log->points) {
        if (point->track->bench == bench && point->unit == UNIT_RATIO &&
            !text_list_has(changed, point->track->strategy)) {
            LIST_PUSH(changed, point->track->strategy);
        }
    }
    Chart chart = {.name = text_format("trend-%s", bench),
                   .title = text_format("%s: time over the runs", bench),
                   .alt = text_format("In %s, a change in time was confirmed for %s.", bench,
                                      changed.count ? text_join_and(changed) : "no strategy"),
                   .caption = platform};
    if (panel.series.count) {
        LIST_PUSH(chart.panels, panel);
    }
    return chart;
}

void history_add_charts(Document *document, const History *history, const Changelog *log) {
    if (history->nights.count == 0) {
        return;
    }
    add_change_charts(document, history, log);
    // Those that are still measured come first.
    TextList benches = {0};
    for (int retired = 0; retired <= 1; ++retired) {
        FOR_EACH (track, history->tracks) {
            bool current = LIST_LAST(track->observations)->night + 1 == history->nights.count;
            if ((current || retired) && !text_list_has(benches, track->bench)) {
                LIST_PUSH(benches, track->bench);
            }
        }
    }
    document_heading(document, 2, "Trends");
    for (size_t i = 0; i < benches.count && i < MAX_TREND_CHARTS; ++i) {
        document_chart(document, trend_chart(history, log, benches.items[i]));
    }
    if (benches.count > MAX_TREND_CHARTS) {
        document_paragraph(document, text_format("%zu more are followed, but not drawn.",
                                                 benches.count - MAX_TREND_CHARTS));
    }
}
