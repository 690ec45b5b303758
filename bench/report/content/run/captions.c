#include "report/content/run/captions.h"

#include <string.h>

#include "analysis/advice.h"
#include "analysis/statistics.h"
#include "model/readings.h"
#include "report/content/run/games.h"
#include "report/content/run/labels.h"
#include "report/content/run/words.h"

// A line that changes by less than half is no finding.
static const double MIN_TREND_CONTRAST = 0.2;

// From 0 for equal values to 1; NaN if one is missing.
static double contrast(double a, double b) {
    return a == b ? 0 : fabs(a - b) / (fabs(a) + fabs(b));
}

static Points measured_points(const Series *series) {
    return LIST_FILTER(point, series->points, !isnan(point->y.value));
}

static double change_along(const Series *series) {
    Points points = measured_points(series);
    return points.count < 2 ? NAN : fabs(LIST_LAST(points)->y.value - points.items->y.value);
}

// Of the line that moves most; null if none does.
static const char *tell_trend(const Panel *panel) {
    const Series *series = LIST_SORTED(each, panel->series, -change_along(each)).items;
    Points points = measured_points(series);
    if (panel->shape != SHAPE_LINES || points.count < 2) {
        return NULL;
    }
    Point first = points.items[0];
    Point last = *LIST_LAST(points);
    if (contrast(first.y.value, last.y.value) < MIN_TREND_CONTRAST) {
        return NULL;
    }
    return text_format("%s changes most, from %s to %s between %s and %s %s", series->name,
                       axis_show(&panel->y, first.y.value), axis_show(&panel->y, last.y.value),
                       axis_show(&panel->x, first.x), axis_show(&panel->x, last.x),
                       text_split(panel->x.label, ",").items[0]);
}

static const char *tell_ranking(const Panel *panel) {
    bool higher = panel->y.better == BETTER_HIGHER;
    Extreme best = panel_extreme(panel, higher);
    Extreme worst = panel_extreme(panel, !higher);
    const char *shown = axis_show(&panel->y, best.value);
    if (best.value == worst.value) {
        return text_format("%s for %s", shown, panel->series.count > 1 ? "each" : best.place);
    }
    return text_format("%s does best, with %s against %s for %s", best.place, shown,
                       axis_show(&panel->y, worst.value), worst.place);
}

const char *alt_text_of(const Chart *chart) {
    const Panel *panel =
        LIST_SORTED(each, chart->panels,
                    -contrast(panel_extreme(each, false).value, panel_extreme(each, true).value))
            .items;
    if (chart->panels.count == 0 || !panel_extreme(panel, true).place) {
        return "No strategy has a figure here.";
    }
    const char *finding = tell_trend(panel) ? tell_trend(panel) : tell_ranking(panel);
    bool titled = panel->title && !text_equal(panel->title, capitalized(panel->y.label));
    return text_format("%s%s: %s.", capitalized(panel->y.label),
                       titled ? text_format(" for “%s”", panel->title) : "", finding);
}

static double stake_of(const Group *group) {
    const Decision *decision = &group->advice.decision;
    bool is_shown = decision->gain != GAIN_PAUSE || !pause_is_extrapolated(group);
    double share = fmin(decision->saves_ns[decision->gain] / group_budget_ns(group), 1);
    return group->advice.best ? is_advised(decision) * (2 + 2 * is_shown) + share : NAN;
}

const Group *leading_group(GroupList groups) {
    return LIST_SORTED(group, groups, -stake_of(*group)).items[0];
}

const char *tell_advised(GroupList groups, const Group *group, MetricId metric) {
    const Case *pool = group_case(group, group->advice.best);
    const Case *baseline = group_case(group, BASELINE);
    if (!pool || !baseline || isnan(case_value(pool, metric) + case_value(baseline, metric))) {
        return NULL;
    }
    const char *place = group_name(groups, group);
    const char *name = group->advice.prewarmed && !group->prewarmed
                           ? text_format("%s (not pre-warmed)", pool->strategy)
                           : pool->strategy;
    if (metric == METRIC_RATIO) {
        PairedComparison found = {.ratio = case_interval(pool, metric), .verdict = pool->verdict};
        return text_format("In %s, %s %s not pooling.", place, name, tell_comparison(found));
    }
    Unit unit = METRICS[metric].unit;
    return text_format("%s for “%s”: %s with %s, against %s without a pool.",
                       capitalized(METRICS[metric].label), place,
                       unit_show(unit, case_value(pool, metric)), name,
                       unit_show(unit, case_value(baseline, metric)));
}

// "gcc 12.2.0" for "gcc (Debian 12.2.0-14) 12.2.0".
static const char *short_compiler(const Run *run) {
    const char *compiler = run->build.compiler ? run->build.compiler : "an unknown compiler";
    const char *open = strstr(compiler, " (");
    const char *close = open ? strchr(open, ')') : NULL;
    return close ? text_format("%.*s%s", (int)(open - compiler), compiler, close + 1) : compiler;
}

// What the measurements behind one chart have in common.
typedef struct {
    TextList machines, tools;
    Samples rounds;
} Provenance;

static void note_source(Provenance *source, const Run *run, const CaseContext *context,
                        const char *runtime, size_t rounds) {
    text_list_add_once(&source->machines,
                       context->machine ? context->machine : machine_show(&run->machine));
    text_list_add_once(&source->tools, runtime ? runtime_title(run, runtime) : short_compiler(run));
    if (rounds > 1) {
        LIST_PUSH(source->rounds, (double)rounds);
    }
}

static const char *caption(const Run *run, Provenance source, const char *method) {
    double fewest = quantile(source.rounds, 0);
    double most = quantile(source.rounds, 1);
    const char *rounds = fewest < most ? text_format(", in %g to %g rounds", fewest, most)
                                       : text_format(", in %g rounds", most);
    return text_format("%s; %s. %s%s.%s", text_join(source.machines, " and "),
                       text_join(source.tools, ", "), method, most > 0 ? rounds : "",
                       run->quick && most > 0 ? " A quick, rough run." : "");
}

const char *caption_of(const Run *run, const char *method) {
    Provenance source = {0};
    note_source(&source, run, &(CaseContext){0}, NULL, 0);
    return caption(run, source, method);
}

const char *groups_caption(const Run *run, GroupList groups, MetricId metric) {
    Combine combine = METRICS[metric].combine;
    Provenance source = {0};
    bool collected = false;
    FOR_EACH (group, groups) {
        const Samples *samples = (*group)->cases.items->samples;
        size_t rounds = samples[metric == METRIC_COLD ? METRIC_COLD : METRIC_TOTAL].count;
        note_source(&source, run, &(*group)->context, (*group)->runtime,
                    combine == COMBINE_EXACT ? 0 : rounds);
        collected = collected || group_case(*group, "gc") || group_case(*group, "gc-pooled");
    }
    const char *method = "Fresh processes taking turns, with 95% intervals";
    if (LIST_FIND(group, groups, group_is_micro(*group))) {
        method = "Google Benchmark, with 95% intervals";
    } else if (combine == COMBINE_EXACT) {
        method = "Counted in an untimed pass";
    } else if (combine == COMBINE_FRAMES) {
        method = "Each frame's median";
    } else if (metric == METRIC_RAW_MAX) {
        method = "A collector's pauses included";
    } else if (metric == METRIC_COLD) {
        method = "hyperfine, with 95% intervals";
    }
    return text_format("%s%s", caption(run, source, method),
                       collected ? " The collector is Boehm GC in C, not an engine's." : "");
}
