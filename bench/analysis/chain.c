#include "analysis/chain.h"

#include <glib.h>
#include <string.h>

#include "analysis/trend.h"

static const double NORMAL_95 = 1.96;
// Sums from neighbouring nights share most of their noise, so a window counts as this many looks.
static const double INDEPENDENT_STARTS = 5;
// With fewer gates there is no telling how much they scatter.
enum { MIN_GATES = 5, COMMIT_DIGITS = 12 };

// One gate's new side. The first link stands for the first gate's old side. Figures are logarithms.
typedef struct {
    Observation *seen;
    const Night *night;
    size_t from;        // the link that it was measured against
    bool adjacent;      // no other commit lies between them
    double step, error; // from there
    double level, variance;
} Link;
typedef LIST_OF(Link) Links;

bool commits_equal(const char *a, const char *b) {
    return a && b && strncmp(a, b, COMMIT_DIGITS) == 0 && !text_ends_with(a, "-dirty") &&
           !text_ends_with(b, "-dirty");
}

// The count of the links if no earlier gate knows the commit.
static size_t link_at(Links links, const char *commit) {
    for (size_t i = links.count; commit && i-- > 1;) {
        if (commits_equal(links.items[i].night->commit, commit)) {
            return i;
        }
        if (commits_equal(links.items[i].night->base, commit)) {
            return links.items[i].from;
        }
    }
    return links.count;
}

static void add_link(Links *links, Observation *seen, const Night *night) {
    size_t last = links->count - 1;
    size_t from = link_at(*links, night->base);
    Interval ratio = seen->pairing->ratio;
    bool again = last > 0 && commits_equal(links->items[last].night->commit, night->commit);
    bool unsure = seen->pairing->outcome == CHANGE_UNCLEAR || from > last;
    // A commit against itself shows only noise, which would add up.
    if (commits_equal(night->base, night->commit) || (again && unsure)) {
        return;
    }
    from = MIN(from, last);
    Link link = {.seen = seen, .night = night, .from = from, .adjacent = from == last};
    link.step = log(ratio.value);
    link.error = fmax(log(ratio.high / ratio.low) / (2 * NORMAL_95), 0);
    link.level = links->items[from].level + link.step;
    link.variance = links->items[from].variance + link.error * link.error;
    LIST_PUSH(*links, link);
}

static Links links_of(const History *history, const Track *track) {
    Links links = {0};
    LIST_PUSH(links, (Link){0});
    FOR_EACH (seen, track->observations) {
        if (seen->pairing) {
            add_link(&links, seen, &history->nights.items[seen->night]);
        }
    }
    return links;
}

void chain_levels(const History *history, Track *track) {
    Links links = links_of(history, track);
    Interval level = exactly(1);
    Link *next = links.items + 1;
    FOR_EACH (seen, track->observations) {
        if (next < links.items + links.count && next->seen == seen) {
            double spread = exp(NORMAL_95 * sqrt(next->variance));
            level = interval_scaled((Interval){.value = 1, .low = 1 / spread, .high = spread},
                                    exp(next->level));
            if (next[-1].seen && commits_equal(next[-1].night->commit, next->night->commit)) {
                next[-1].seen->value = exactly(NAN);
            }
            ++next;
        }
        seen->value = seen->pairing ? level : seen->value;
    }
    memory_free(links.items);
}

Interval chain_level(const Track *track) {
    Interval level = exactly(NAN);
    FOR_EACH (seen, track->observations) {
        level = isnan(seen->value.value) ? level : seen->value;
    }
    return level;
}

typedef struct {
    const Track *track;
    Links links;
    double tolerance;
    ChainShifts shifts;
    // The last rise that has not been undone: an earlier base would only find it again.
    size_t rise, rise_confirmed, rise_end; // its place among the shifts, and two links; or 0
} Watch;

static void add_shift(Watch *watch, size_t from, size_t now, bool drift) {
    const Link *link = &watch->links.items[now];
    bool count = watch->track->count;
    ChainShift shift = {
        .drift = drift,
        .first = link->from == from ? link->seen : watch->links.items[from + 1].seen,
        .last = link->seen,
        .confirmed = link->seen,
        .from = count ? link->seen->pairing->old_value : exp(watch->links.items[from].level),
        .to = count ? link->seen->value.value : exp(link->level)};
    if (shift.to > shift.from) {
        watch->rise = watch->shifts.count;
        watch->rise_confirmed = watch->rise_end = now;
    }
    LIST_PUSH(watch->shifts, shift);
}

// Code that moves makes nights differ by more than their intervals admit.
static double scatter_at(const Watch *watch, size_t now) {
    TrendPoints steps = {0};
    for (size_t i = now > 2 * (size_t)CHAIN_WINDOW ? now - 2 * (size_t)CHAIN_WINDOW : 1; i <= now;
         ++i) {
        if (watch->links.items[i].adjacent) {
            LIST_PUSH(steps, (TrendPoint){.value = watch->links.items[i].step});
        }
    }
    double scatter = steps.count < MIN_GATES ? NAN : trend_noise(steps);
    memory_free(steps.items);
    return scatter;
}

// The link since which the gates add up most surely to a slowdown; `now` if there is none. A gate
// that reached further back, or that judged a large step, has settled all before it.
static size_t drift_start(const Watch *watch, size_t now, double tolerance) {
    const Link *links = watch->links.items;
    double scatter = scatter_at(watch, now);
    double looks = (double)links[now].night->timed_cases * INDEPENDENT_STARTS;
    double surest = sqrt(2 * log(looks / NIGHTLY_ALPHA));
    size_t start = now;
    double variance = 0;
    for (size_t i = now; i > watch->rise_end && now - i < CHAIN_WINDOW && !isnan(scatter); --i) {
        const Pairing *pairing = links[i].seen->pairing;
        if (!links[i].adjacent || (pairing->outcome != CHANGE_UNCLEAR &&
                                   links[i].step - NORMAL_95 * links[i].error > tolerance)) {
            break;
        }
        variance += pow(fmax(links[i].error, scatter), 2);
        double rise = links[now].level - links[i - 1].level;
        if (i < now && rise - NORMAL_95 * sqrt(variance) > tolerance &&
            rise > surest * sqrt(variance)) {
            surest = rise / sqrt(variance);
            start = i - 1;
        }
    }
    return start;
}

static void watch_link(Watch *watch, size_t now) {
    const Link *link = &watch->links.items[now];
    const Pairing *pairing = link->seen->pairing;
    bool timed = !watch->track->count;
    double tolerance = log1p(fmax(watch->tolerance, pairing->tolerance));
    ChainShift *rise = watch->rise_end ? &watch->shifts.items[watch->rise] : NULL;
    // It must surely be undone, or a level near the tolerance would raise one alarm after another.
    double highest = link->level + NORMAL_95 * link->error;
    if (rise && (timed ? highest - log(rise->from) < tolerance / 2
                       : link->seen->value.value <= rise->from)) {
        rise = NULL;
        watch->rise_end = 0;
    }
    bool counts = !timed || fabs(link->step) > tolerance;
    if (counts && pairing->outcome == CHANGE_IMPROVED && link->adjacent) {
        add_shift(watch, link->from, now, false);
    } else if (counts && pairing->outcome == CHANGE_REGRESSED && link->from >= watch->rise_end) {
        // Against a base that stays, most of the rise may have come with this commit.
        bool sudden = link->level - link[-1].level > link->step * 3 / 4;
        add_shift(watch, link->from, now, timed && !link->adjacent && !sudden);
    } else if (rise && rise->drift &&
               (link->adjacent ? now - watch->rise_confirmed < CHAIN_WINDOW
                               : link->from < watch->rise_confirmed)) {
        if (link->level - link->error > log(rise->to)) {
            rise->to = exp(link->level);
            rise->last = link->seen;
            watch->rise_end = now;
        }
    } else if (timed) {
        size_t start = drift_start(watch, now, tolerance);
        if (start < now) {
            add_shift(watch, start, now, true);
        }
    }
}

ChainShifts chain_shifts(const History *history, const Track *track, double tolerance) {
    Watch watch = {.track = track, .links = links_of(history, track), .tolerance = tolerance};
    for (size_t now = 1; now < watch.links.count; ++now) {
        watch_link(&watch, now);
    }
    memory_free(watch.links.items);
    return watch.shifts;
}
