#include "analysis/change_points.h"

#include <glib.h>

#include "analysis/chain.h"
#include "analysis/compare.h"
#include "analysis/trend.h"

// A count that changes more often than this is not worth following back.
enum { MAX_COUNT_CHANGES = 20 };

typedef LIST_OF(const Observation *) Observations;

typedef struct {
    const History *history;
    const Track *track;
    Changelog *log;
    LIST_OF(Observations) series; // of its times
    ChangePoints found;
} Search;

static const Night *night_of(const Search *search, const Observation *observation) {
    return &search->history->nights.items[observation->night];
}

static bool is_tonight(const Search *search, const Night *night) {
    return history_is_tonight(search->history, search->track, night);
}

static Caveat caveat_between(const Search *search, const Observation *a, const Observation *b) {
    if (night_of(search, a)->method != night_of(search, b)->method) {
        return CAVEAT_METHOD;
    }
    if (a->machine != b->machine) {
        return CAVEAT_MACHINE;
    }
    return a->build != b->build ? CAVEAT_COMPILER : CAVEAT_NONE;
}

static ChangePoint point_between(const Search *search, const Observation *before,
                                 const Observation *after) {
    return (ChangePoint){.track = search->track,
                         .from = before->value.value,
                         .to = after->value.value,
                         .before = night_of(search, before),
                         .after = night_of(search, after),
                         .confirmed = night_of(search, after),
                         .caveat = caveat_between(search, before, after)};
}

// Whether `next` comes after the series and does the same work, with only this caveat.
static bool continues(const Search *search, Observations series, const Observation *next,
                      Caveat caveat) {
    const Observation *last = series.count ? *LIST_LAST(series) : NULL;
    return last && last < next && observations_share_work(last, next) &&
           caveat_between(search, last, next) == caveat;
}

// Each machine, compiler and set of parameters has a series of its own, so that they may take
// turns. A compiler that replaces another for good carries on its series.
static void split_into_series(Search *search) {
    FOR_EACH (now, search->track->observations) {
        if (isnan(now->value.value)) {
            continue;
        }
        Observations *own =
            LIST_FIND(series, search->series, continues(search, *series, now, CAVEAT_NONE));
        if (!own) {
            LIST_PUSH(search->series, (Observations){0});
            own = LIST_LAST(search->series);
        }
        LIST_PUSH(*own, now);
    }
    FOR_EACH (later, search->series) {
        for (Observations *earlier = later; later->count && earlier-- > search->series.items;) {
            if (continues(search, *earlier, later->items[0], CAVEAT_COMPILER)) {
                LIST_APPEND(*earlier, *later);
                later->count = 0;
            }
        }
    }
}

// NaN if the track has none that night.
static double value_on(const Search *search, const Track *track, const Night *night) {
    const Observation *seen = LIST_FIND(each, track->observations, night_of(search, each) == night);
    return seen ? seen->value.value : NAN;
}

// Another tool's times have no baseline to show a slower machine. A sample of the suite does.
static bool whole_suite_slowed(const Search *search, const ChangePoint *point) {
    enum { SAMPLED_TRACKS = 100 };
    size_t count = search->history->tracks.count;
    Samples ratios = {0};
    for (size_t i = 0; i < count; i += 2 * (count / (2 * (size_t)SAMPLED_TRACKS)) + 1) {
        const Track *track = &search->history->tracks.items[i];
        double ratio = track->count ? NAN
                                    : value_on(search, track, point->after) /
                                          value_on(search, track, point->before);
        if (isfinite(ratio)) {
            LIST_PUSH(ratios, ratio);
        }
    }
    return all_slower(ratios, sqrt(fmax(point->to / point->from, 1)));
}

static void search_series(Search *search, Observations series) {
    TrendPoints points = {0};
    FOR_EACH (seen, series) {
        LIST_PUSH(points, (TrendPoint){.value = log((*seen)->value.value),
                                       .error = (*seen)->error,
                                       .rivals = (double)night_of(search, *seen)->timed_cases});
    }
    Trend trend = trend_of(points, log1p(search->log->tolerance));
    memory_free(points.items);
    FOR_EACH (shift, trend.shifts) {
        ChangePoint point =
            point_between(search, series.items[shift->before], series.items[shift->after]);
        point.kind = shift->drift ? SHIFT_DRIFT : SHIFT_STEP;
        point.from = exp(shift->from);
        point.to = exp(shift->to);
        point.confirmed = night_of(search, series.items[shift->confirmed]);
        if (!point.caveat && !shift->drift && point.before->system != point.after->system) {
            point.caveat = CAVEAT_SYSTEM;
        }
        if (!point.caveat && search->track->foreign && point.to > point.from &&
            whole_suite_slowed(search, &point)) {
            point.caveat = CAVEAT_ALL_SLOWER;
        }
        LIST_PUSH(search->found, point);
    }
    const Observation *last = *LIST_LAST(series);
    if (is_tonight(search, night_of(search, last)) && !isnan(trend.resolution)) {
        LIST_PUSH(search->log->resolutions, expm1(trend.resolution));
        if (trend.suspect) {
            double ratio = last->value.value / exp(trend.level);
            LIST_PUSH(search->log->suspects, (Suspect){.track = search->track, .ratio = ratio});
        }
    }
}

// Another machine's nights within a step's range show on which side of it they lie, if that machine
// took the step too and its noise is small beside it.
static void narrow_by(const Search *search, ChangePoint *point, Observations series) {
    enum { NEAREST = 6 };
    Samples old = {0};
    Samples new = {0};
    Observations within = {0};
    FOR_EACH (seen, series) {
        const Night *night = night_of(search, *seen);
        if (night == point->before || night == point->after) {
            return;
        }
        if (night < point->before) {
            LIST_PUSH(old, log((*seen)->value.value));
        } else if (night < point->after) {
            LIST_PUSH(within, *seen);
        } else if (new.count < NEAREST) {
            LIST_PUSH(new, log((*seen)->value.value));
        }
    }
    if (old.count > NEAREST) {
        old = samples_slice(old, old.count - NEAREST, NEAREST);
    }
    double step = median(new) - median(old);
    if (old.count < 2 || !(step / log(point->to / point->from) > 0.5) ||
        quantile(old, 0.9) - quantile(old, 0.1) > fabs(step) / 2) {
        return;
    }
    FOR_EACH (seen, within) {
        double share = (log((*seen)->value.value) - median(old)) / step;
        if (night_of(search, *seen) < point->after && fabs(share) < 0.3) {
            point->before = night_of(search, *seen);
        } else if (night_of(search, *seen) < point->after && fabs(share - 1) < 0.3) {
            point->after = night_of(search, *seen);
        }
    }
}

// The latest earlier count of the same work; with nothing else changed either, if `strictly`.
static const Observation *counted_before(const Search *search, const Observation *now,
                                         bool strictly) {
    for (const Observation *earlier = now; earlier > search->track->observations.items;) {
        if (observations_share_work(--earlier, now) &&
            !(strictly && caveat_between(search, earlier, now))) {
            return earlier;
        }
    }
    return NULL;
}

static bool count_differs(const Search *search, const Observation *a, const Observation *b) {
    double slack = search->track->slack;
    return counts_differ(
        (Count){.value = a->value.value, .slack = slack, .iterations = a->divisor},
        (Count){.value = b->value.value, .slack = slack, .iterations = b->divisor});
}

static void search_count(Search *search, const Observation *now) {
    const Observation *last = counted_before(search, now, false);
    const Observation *here =
        last && count_differs(search, last, now) ? counted_before(search, now, true) : last;
    if (!last || (here && !count_differs(search, here, now))) {
        return;
    }
    ChangePoint point = point_between(search, here ? here : last, now);
    const Observation *earlier = here ? counted_before(search, here, true) : NULL;
    if (earlier && !count_differs(search, earlier, now) && last == here) {
        point.caveat = CAVEAT_ODD_RUN;
    }
    point.before = last->value.value == point.from ? night_of(search, last) : point.before;
    LIST_PUSH(search->found, point);
}

static void search_failure(Search *search, const Observation *now) {
    const Observation *before = now == search->track->observations.items ? now : now - 1;
    bool failed_before = before != now && before->failure;
    if (failed_before != (now->failure != NULL)) {
        ChangePoint point = point_between(search, before, now);
        point.kind = SHIFT_FAILURE;
        point.from = failed_before;
        point.to = !failed_before;
        point.failure = now->failure;
        point.caveat = CAVEAT_NONE;
        LIST_PUSH(search->found, point);
    }
}

static void search_gates(Search *search) {
    ChainShifts shifts = chain_shifts(search->history, search->track, search->log->tolerance);
    FOR_EACH (shift, shifts) {
        LIST_PUSH(search->found, (ChangePoint){.track = search->track,
                                               .kind = shift->drift ? SHIFT_DRIFT : SHIFT_STEP,
                                               .from = shift->from,
                                               .to = shift->to,
                                               .before = night_of(search, shift->first),
                                               .from_base = true,
                                               .after = night_of(search, shift->last),
                                               .confirmed = night_of(search, shift->confirmed)});
    }
}

// The latest confirmed first; for one night, by track and then by kind.
static ChangePoints latest_first(const History *history, ChangePoints points) {
    points = LIST_SORTED(point, points, point->kind);
    points = LIST_SORTED(point, points, point->track - history->tracks.items);
    return LIST_SORTED(point, points, history->nights.items - point->confirmed);
}

static bool same_figure(const ChangePoint *a, const ChangePoint *b) {
    return (a->kind == SHIFT_FAILURE) == (b->kind == SHIFT_FAILURE);
}

// Machines that take turns each find the same change. The first to confirm it speaks for all.
static ChangePoints without_repeats(ChangePoints found) {
    ChangePoints kept = {0};
    for (size_t i = found.count; i-- > 0;) {
        const ChangePoint *point = &found.items[i];
        ChangePoint *first = NULL;
        FOR_EACH (other, kept) {
            bool same_way = (other->to > other->from) == (point->to > point->from);
            if (same_figure(other, point) && same_way && other->before < point->after &&
                point->before < other->after && !other->caveat == !point->caveat) {
                first = other;
            }
        }
        if (!first) {
            LIST_PUSH(kept, *point);
        } else if (first->kind == SHIFT_STEP && point->kind == SHIFT_STEP) {
            first->before = MAX(point->before, first->before);
            first->after = MIN(point->after, first->after);
        }
    }
    return kept;
}

// Whether later changes have not brought the figure back; for a time, most of the way will do.
static bool still_stands(const Search *search, const ChangePoint *point, ChangePoints all) {
    bool timed = !point->track->count && point->kind != SHIFT_FAILURE;
    double bearable = fmax(1 + search->log->tolerance, cbrt(point->to / point->from));
    double level = point->to;
    if (timed && search->history->of_gates &&
        chain_level(point->track).value <= point->from * bearable) {
        return false;
    }
    FOR_EACH (later, all) {
        if (later > point && same_figure(later, point)) {
            level = timed ? level * later->to / later->from : level + later->to - later->from;
            if (level <= point->from * (timed ? bearable : 1)) {
                return false;
            }
        }
    }
    return is_tonight(search, night_of(search, LIST_LAST(point->track->observations)));
}

static void search_track(Search *search) {
    const Track *track = search->track;
    for (size_t i = track->observations.count;
         i-- > 0 && search->found.count < MAX_COUNT_CHANGES;) {
        if (!track->count) {
            search_failure(search, &track->observations.items[i]);
        } else if (!search->history->of_gates) {
            search_count(search, &track->observations.items[i]);
        }
    }
    if (search->history->of_gates) {
        search_gates(search);
    } else if (!track->count) {
        split_into_series(search);
    }
    FOR_EACH (series, search->series) {
        if (series->count > 0) {
            search_series(search, *series);
        }
    }
    ChangePoints points = without_repeats(latest_first(search->history, search->found));
    FOR_EACH (point, points) {
        for (size_t i = 0; i < search->series.count && point->kind == SHIFT_STEP; ++i) {
            narrow_by(search, point, search->series.items[i]);
        }
        point->alarm = change_point_is_regression(point) && is_tonight(search, point->confirmed);
        point->standing = !point->alarm && point->to > point->from &&
                          point->caveat <= CAVEAT_SYSTEM && still_stands(search, point, points);
        search->log->alarms += point->alarm;
        search->log->standing += point->standing;
        LIST_PUSH(search->log->points, *point);
    }
}

Changelog change_points_of(const History *history, double tolerance) {
    Changelog log = {.tolerance = tolerance};
    FOR_EACH (track, history->tracks) {
        search_track(&(Search){.history = history, .track = track, .log = &log});
    }
    log.points = latest_first(history, log.points);
    return log;
}

bool change_point_is_regression(const ChangePoint *point) {
    return point->to > point->from && !point->caveat;
}
