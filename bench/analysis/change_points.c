#include "analysis/change_points.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/trend.h"
#include "base/units.h"

typedef struct {
    const History *history;
    const Track *track;
    Changelog *log;
} Search;

static const Night *night_of(Search search, const Observation *observation) {
    return &search.history->nights.items[observation->night];
}

static ChangePoint point_between(Search search, const Observation *before,
                                 const Observation *after) {
    return (ChangePoint){.track = search.track,
                         .before = night_of(search, before),
                         .after = night_of(search, after),
                         .confirmed = night_of(search, after)};
}

static bool alike(const Observation *a, const Observation *b) {
    return a->platform == b->platform && observations_share_work(a, b);
}

typedef LIST_OF(const Observation *) Observations;

static void add_trend(Search search, Observations series, Trend trend) {
    FOR_EACH (shift, trend.shifts) {
        ChangePoint point =
            point_between(search, series.items[shift->before], series.items[shift->after]);
        point.measure = "time";
        point.unit = UNIT_RATIO;
        point.from = exp(shift->from);
        point.to = exp(shift->to);
        point.drift = shift->drift;
        point.confirmed = night_of(search, series.items[shift->confirmed]);
        if (!shift->drift && point.before->system != point.after->system) {
            point.excuse = "the system changed at the same time";
        }
        LIST_PUSH(search.log->points, point);
    }
    const Observation *last = *LIST_LAST(series);
    if (last->night + 1 < search.history->nights.count || isnan(trend.resolution)) {
        return;
    }
    LIST_PUSH(search.log->resolutions, expm1(trend.resolution));
    if (trend.suspect) {
        LIST_PUSH(search.log->suspects,
                  text_format("%s, time: %s", search.track->label,
                              show_change(last->ratio.value / exp(trend.level))));
    }
}

// Each platform and each set of parameters has a series of its own, so nights may alternate
// between machines.
static void search_times(Search search) {
    const Observation *all = search.track->observations.items;
    size_t count = search.track->observations.count;
    bool *used = NEW(bool, count);
    for (size_t first = 0; first < count; ++first) {
        if (used[first] || isnan(all[first].error)) {
            continue;
        }
        Observations series = {0};
        TrendPoints points = {0};
        for (size_t i = first; i < count; ++i) {
            if (i == first || (alike(&all[first], &all[i]) && !isnan(all[i].error))) {
                used[i] = true;
                LIST_PUSH(series, &all[i]);
                LIST_PUSH(points, (TrendPoint){log(all[i].ratio.value), all[i].error,
                                               (double)night_of(search, &all[i])->timed_cases});
            }
        }
        add_trend(search, series, trend_of(points, log1p(search.log->tolerance)));
        memory_free((const void *)series.items);
        memory_free(points.items);
    }
    memory_free(used);
}

// The latest earlier count of the same work; on the same platform too, if `strictly`.
static const Observation *counted_before(Search search, const Observation *now, size_t kind,
                                         bool strictly) {
    for (const Observation *earlier = now; earlier > search.track->observations.items;) {
        --earlier;
        if (!isnan(earlier->counts[kind]) &&
            (strictly ? alike(earlier, now) : observations_share_work(earlier, now))) {
            return earlier;
        }
    }
    return NULL;
}

static bool count_changed(Search search, const Observation *now, size_t kind) {
    double value = now->counts[kind];
    const Observation *last = isnan(value) ? NULL : counted_before(search, now, kind, false);
    if (!last || last->counts[kind] == value) {
        return false;
    }
    const Observation *here = counted_before(search, now, kind, true);
    if (here && here->counts[kind] == value) {
        return false;
    }
    const Observation *before = here ? here : last;
    ChangePoint point = point_between(search, before, now);
    point.measure = COUNTS[kind].name;
    point.unit = COUNTS[kind].unit;
    point.from = before->counts[kind];
    point.to = value;
    const Observation *earlier = counted_before(search, before, kind, true);
    if (!here) {
        point.excuse = "the machine or the compiler changed at the same time";
    } else if (earlier && earlier->counts[kind] == value) {
        point.excuse = "back to where it was, after one odd run";
    }
    LIST_PUSH(search.log->points, point);
    return true;
}

static void search_counts(Search search, size_t kind) {
    size_t found = 0;
    for (size_t i = search.track->observations.count; i-- > 0 && found < MAX_COUNT_CHANGES;) {
        found += count_changed(search, &search.track->observations.items[i], kind);
    }
}

static void search_failures(Search search) {
    FOR_EACH (now, search.track->observations) {
        bool is_first = now == search.track->observations.items;
        bool failed_before = !is_first && now[-1].failure;
        if (failed_before != (now->failure != NULL)) {
            ChangePoint point = point_between(search, is_first ? now : now - 1, now);
            point.measure = "failure";
            point.unit = UNIT_COUNT;
            point.from = failed_before;
            point.to = !failed_before;
            point.detail = now->failure;
            LIST_PUSH(search.log->points, point);
        }
    }
}

static int compare_points(const void *a, const void *b) {
    const ChangePoint *left = a;
    const ChangePoint *right = b;
    if (left->confirmed != right->confirmed) {
        return left->confirmed > right->confirmed ? -1 : 1;
    }
    if (left->track != right->track) {
        return left->track < right->track ? -1 : 1;
    }
    return strcmp(right->measure, left->measure);
}

Changelog change_points_of(const History *history, double tolerance) {
    Changelog log = {.tolerance = tolerance};
    FOR_EACH (track, history->tracks) {
        Search search = {history, track, &log};
        search_times(search);
        for (size_t kind = 0; kind < COUNT_KINDS; ++kind) {
            search_counts(search, kind);
        }
        search_failures(search);
    }
    if (log.points.items) {
        qsort(log.points.items, log.points.count, sizeof(ChangePoint), compare_points);
    }
    FOR_EACH (point, log.points) {
        log.alarms += change_point_is_alarm(history, point);
    }
    return log;
}

bool change_point_is_regression(const ChangePoint *point) {
    return point->to > point->from && !point->excuse;
}

bool change_point_is_alarm(const History *history, const ChangePoint *point) {
    return change_point_is_regression(point) && point->confirmed == LIST_LAST(history->nights);
}
