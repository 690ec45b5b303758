#include "report/content/run/captions.h"

#include <string.h>

#include "analysis/statistics.h"
#include "model/readings.h"
#include "report/content/run/labels.h"
#include "report/content/run/words.h"

enum { MAX_TOLD_PANELS = 4 };

// A line is judged by where it ends.
static Points telling_points(const Panel *panel, const Series *series) {
    if (series->points.count == 0 || text_equal(series->strategy, "control")) {
        return (Points){0};
    }
    return panel->shape == SHAPE_LINES ? (Points){.items = LIST_LAST(series->points), .count = 1}
                                       : series->points;
}

static const char *tell_level(const Panel *panel, double value) {
    const char *shown = axis_show(&panel->y, value);
    TextList names = {0};
    FOR_EACH (series, panel->series) {
        Points points = telling_points(panel, series);
        if (LIST_FIND(point, points, text_equal(axis_show(&panel->y, point->y.value), shown))) {
            text_list_add_once(&names, series->name);
        }
    }
    return text_format("%s (%s)", shown, join_some(names));
}

const char *tell_range(const Panel *panel) {
    double lowest = NAN;
    double highest = NAN;
    FOR_EACH (series, panel->series) {
        Points points = telling_points(panel, series);
        FOR_EACH (point, points) {
            lowest = fmin(lowest, point->y.value);
            highest = fmax(highest, point->y.value);
        }
    }
    if (isnan(lowest)) {
        return NULL;
    }
    const char *low = tell_level(panel, lowest);
    const char *high = tell_level(panel, highest);
    return text_format("the %s %s %s", panel->y.label, panel->y.unit == UNIT_COUNT ? "are" : "is",
                       text_equal(low, high) ? low : text_format("between %s and %s", low, high));
}

const char *alt_text_of(const Chart *chart) {
    TextList sentences = {0};
    FOR_EACH (panel, chart->panels) {
        bool is_end = panel == chart->panels.items || panel == LIST_LAST(chart->panels);
        const char *range =
            is_end || chart->panels.count <= MAX_TOLD_PANELS ? tell_range(panel) : NULL;
        if (range) {
            bool titled = panel->title && !text_equal(panel->title, capitalized(panel->y.label));
            say(&sentences, "%s%s%s.", titled ? text_format("For “%s”, ", panel->title) : "",
                panel->shape == SHAPE_LINES ? "at the last point " : "", range);
        }
    }
    return sentences.count > 0 ? paragraph_of(sentences) : "No strategy has a figure here.";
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
        method = "Pauses included";
    } else if (metric == METRIC_COLD) {
        method = "hyperfine, with 95% intervals";
    }
    return text_format("%s%s", caption(run, source, method),
                       collected ? " The collector is Boehm GC in C, not an engine's." : "");
}
