#include "report/content/run/alt_text.h"

#include <math.h>
#include <string.h>

#include "report/content/run/scope.h"
#include "report/content/run/words.h"

enum { MAX_TOLD_PANELS = 4, MAX_TOLD_LINES = 3, MAX_NAMED = 2 };

typedef LIST_OF(const Series *) SeriesList;

static double first_value(const Series *series) {
    return series->points.items[0].y.value;
}

static double last_value(const Series *series) {
    return series->points.count > 0 ? LIST_LAST(series->points)->y.value : NAN;
}

// By their last value, the lowest first; without those that have none, and the control.
static SeriesList series_ranked(const Panel *panel) {
    SeriesList ranked = {0};
    Samples keys = {0};
    FOR_EACH (series, panel->series) {
        if (!isnan(last_value(series)) && !text_equal(series->strategy, "control")) {
            LIST_INSERT_SORTED(ranked, keys, series, last_value(series));
        }
    }
    return ranked;
}

static const char *tell_level(const Panel *panel, SeriesList ranked, const Series *like) {
    const char *value = axis_show(&panel->y, last_value(like));
    TextList names = {0};
    FOR_EACH (series, ranked) {
        if (text_equal(axis_show(&panel->y, last_value(*series)), value)) {
            LIST_PUSH(names, (*series)->name);
        }
    }
    return text_format("%s (%s)", value, join_some(names, MAX_NAMED));
}

static const char *tell_rows(const Panel *panel, SeriesList ranked) {
    const char *lowest = tell_level(panel, ranked, ranked.items[0]);
    const char *highest = tell_level(panel, ranked, *LIST_LAST(ranked));
    return text_equal(lowest, highest)
               ? text_format("%s is %s", panel->y.label, lowest)
               : text_format("%s runs from %s to %s", panel->y.label, lowest, highest);
}

static const Series *most_changed(SeriesList ranked) {
    const Series *most = ranked.items[0];
    FOR_EACH (series, ranked) {
        if (fabs(last_value(*series) - first_value(*series)) >
            fabs(last_value(most) - first_value(most))) {
            most = *series;
        }
    }
    return most;
}

static const char *tell_lines(const Panel *panel, SeriesList ranked) {
    TextList courses = {0};
    const Series *changed = most_changed(ranked);
    FOR_EACH (each, ranked) {
        const Series *series = *each;
        if (ranked.count <= MAX_TOLD_LINES || series == changed || each == ranked.items ||
            each == LIST_LAST(ranked)) {
            const char *from = axis_show(&panel->y, first_value(series));
            const char *to = axis_show(&panel->y, last_value(series));
            LIST_PUSH(courses,
                      text_equal(from, to)
                          ? text_format("starts and ends at %s with %s", to, series->name)
                          : text_format("goes from %s to %s with %s", from, to, series->name));
        }
    }
    Points points = changed->points;
    return text_format("over %.*s %s to %s, %s %s", (int)strcspn(panel->x.label, ","),
                       panel->x.label, axis_show(&panel->x, points.items[0].x),
                       axis_show(&panel->x, LIST_LAST(points)->x), panel->y.label,
                       text_join(courses, "; "));
}

const char *alt_text_of(const Chart *chart) {
    TextList sentences = {0};
    FOR_EACH (panel, chart->panels) {
        SeriesList ranked = series_ranked(panel);
        bool is_end = panel == chart->panels.items || panel == LIST_LAST(chart->panels);
        if (ranked.count == 0 || (chart->panels.count > MAX_TOLD_PANELS && !is_end)) {
            continue;
        }
        const char *told = (panel->shape == SHAPE_LINES ? tell_lines : tell_rows)(panel, ranked);
        LIST_PUSH(sentences, panel->title ? text_format("For %s: %s.", panel->title, told)
                                          : text_format("%s.", capitalized(told)));
    }
    return sentences.count > 0 ? text_join(sentences, " ") : "No strategy has a figure here.";
}
