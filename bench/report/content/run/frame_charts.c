#include "report/content/run/frame_charts.h"

#include <math.h>

#include "analysis/statistics.h"
#include "base/units.h"
#include "formats/run/run_files.h"
#include "report/content/run/captions.h"
#include "report/content/run/words.h"

enum { MAX_STRATEGIES = 12, MAX_NAMED = 3 };
// A stretch of frames is drawn by its lowest and highest, about two pixels apart.
enum { SMALL_PANEL_STRETCHES = 100, WIDE_PANEL_STRETCHES = 240 };
static const double WIDEST_LINEAR_SPREAD = 8;

typedef enum { GAUGE_TIME, GAUGE_ALLOCATIONS, GAUGE_OBJECTS, GAUGE_BYTES, GAUGE_COUNT } Gauge;

// One line, for all the strategies whose lines are the same.
typedef struct {
    TextList strategies;
    Points points;
    double peak, peak_frame, last;
    size_t falls, busy_frames; // frames in which the value fell, and in which it was above zero
} Course;
typedef LIST_OF(Course) Courses;

static const Axis FRAME_AXIS = {.label = "frame", .unit = UNIT_COUNT, .scale = SCALE_LINEAR};

static double gauge_value(const Frame *frame, Gauge gauge) {
    const double values[] = {[GAUGE_TIME] = frame->time_ns,
                             [GAUGE_ALLOCATIONS] = frame->allocations,
                             [GAUGE_OBJECTS] = frame->live + frame->idle,
                             [GAUGE_BYTES] = frame->held_bytes};
    return values[gauge];
}

static Course course_of(FrameSeries frames, Gauge gauge) {
    Course course = {.peak = -INFINITY};
    Points all = {NEW(Point, frames.count), frames.count};
    for (size_t i = 0; i < frames.count; ++i) {
        double value = gauge_value(&frames.items[i], gauge);
        all.items[i] = (Point){.x = (double)i, .y = exactly(value)};
        course.peak_frame = value > course.peak ? (double)i : course.peak_frame;
        course.peak = fmax(course.peak, value);
        course.falls += value < course.last;
        course.busy_frames += value > 0;
        course.last = value;
    }
    course.points =
        points_thin(all, gauge < GAUGE_OBJECTS ? SMALL_PANEL_STRETCHES : WIDE_PANEL_STRETCHES);
    memory_free(all.items);
    return course;
}

static bool are_alike(const Course *a, const Course *b) {
    bool alike = a->points.count == b->points.count && a->busy_frames == b->busy_frames;
    for (size_t i = 0; alike && i < a->points.count; ++i) {
        alike = a->points.items[i].x == b->points.items[i].x &&
                a->points.items[i].y.value == b->points.items[i].y.value;
    }
    return alike;
}

static void add_course(Courses *courses, Course course, const char *strategy) {
    FOR_EACH (other, *courses) {
        if (are_alike(other, &course)) {
            LIST_PUSH(other->strategies, strategy);
            return;
        }
    }
    course.strategies = TEXTS(strategy);
    LIST_PUSH(*courses, course);
}

// The baseline first, then by time.
static TextList strategies_with_frames(const Group *group) {
    TextList names = {0};
    Samples keys = {0};
    CaseList ranked = cases_by_time(group);
    FOR_EACH (item, ranked) {
        if (!(*item)->failure && (*item)->frames_file && !(*item)->reference) {
            LIST_INSERT_SORTED(names, keys, (*item)->strategy, !is_baseline((*item)->strategy));
        }
    }
    return names;
}

static void read_courses(const Run *run, const Case *item, Courses courses[GAUGE_COUNT]) {
    FrameSeries frames = {0};
    Error error = {0};
    if (!frames_read(run, item, &frames, &error)) {
        die(STATUS_BAD_INPUT, "%s", error.message);
    }
    for (Gauge gauge = 0; gauge < GAUGE_COUNT; ++gauge) {
        Course course = course_of(frames, gauge);
        // Garbage is in memory too, but nothing counts its objects.
        bool uncounted = gauge == GAUGE_OBJECTS && text_equal(item->strategy, "gc");
        if (isfinite(course.peak) && !uncounted) {
            add_course(&courses[gauge], course, item->strategy);
        }
    }
    memory_free(frames.items);
}

static Series series_of(const Course *course) {
    return (Series){.name = text_join(course->strategies, ", "),
                    .strategy = course->strategies.items[0],
                    .points = course->points};
}

static const char *who(const Course *course) {
    return join_some(course->strategies, MAX_NAMED);
}

// A small panel for each course, with the baseline's behind it.
static Chart small_multiples(Courses courses, Axis y) {
    Chart chart = {.columns = courses.count == 4 ? 2 : 3, .shared_scale = true};
    bool has_baseline = is_baseline(courses.items[0].strategies.items[0]);
    FOR_EACH (course, courses) {
        Series series = series_of(course);
        Panel panel = {.title = series.name, .shape = SHAPE_LINES, .x = FRAME_AXIS, .y = y};
        if (has_baseline && course != courses.items) {
            LIST_PUSH(panel.series, (Series){BASELINE, BASELINE, true, courses.items[0].points});
        }
        LIST_PUSH(panel.series, series);
        LIST_PUSH(chart.panels, panel);
    }
    return chart;
}

// The first course, which is the baseline's if there is one; then those with the least and most.
static Courses telling_courses(Courses courses, double (*size)(const Course *)) {
    Courses sorted = {0};
    Samples keys = {0};
    for (size_t i = 1; i < courses.count; ++i) {
        LIST_INSERT_SORTED(sorted, keys, courses.items[i], size(&courses.items[i]));
    }
    Courses telling = {0};
    LIST_PUSH(telling, courses.items[0]);
    FOR_EACH (course, sorted) {
        if (course == sorted.items || course == LIST_LAST(sorted)) {
            LIST_PUSH(telling, *course);
        }
    }
    return telling;
}

static double peak_of(const Course *course) {
    return course->peak;
}

static double busy_frames_of(const Course *course) {
    return (double)course->busy_frames;
}

static Samples peaks_of(Courses courses) {
    Samples peaks = {0};
    FOR_EACH (course, courses) {
        LIST_PUSH(peaks, course->peak);
    }
    return peaks;
}

// Spikes show best on a linear scale, unless one strategy's flatten all the others'.
static ScaleKind time_scale(Courses courses) {
    Samples peaks = peaks_of(courses);
    return quantile(peaks, 1) > WIDEST_LINEAR_SPREAD * quantile(peaks, 0) ? SCALE_LOG
                                                                          : SCALE_LINEAR;
}

static Chart time_chart(const Group *group, Courses courses) {
    Chart chart = small_multiples(courses, (Axis){.label = "frame time",
                                                  .unit = UNIT_NANOSECONDS,
                                                  .better = BETTER_LOWER,
                                                  .scale = time_scale(courses)});
    TextList peaks = {0};
    bool late = false;
    Courses telling = telling_courses(courses, peak_of);
    FOR_EACH (course, telling) {
        LIST_PUSH(peaks, text_format("%s with %s (frame %s)", show_time(course->peak), who(course),
                                     show_count(course->peak_frame)));
        late = late || course->peak > group_budget_ns(group) / 2;
    }
    for (size_t i = 0; late && i < chart.panels.count; ++i) {
        LIST_PUSH(chart.panels.items[i].levels, (Guide){group_budget_ns(group), "budget"});
    }
    chart.name = "frames";
    chart.title = "frame time over the run";
    chart.alt = text_format("The worst frame takes %s, against a budget of %s.",
                            text_join_and(peaks), show_time(group_budget_ns(group)));
    return chart;
}

static Chart allocation_chart(Courses courses) {
    Chart chart = small_multiples(courses, (Axis){.label = "allocations",
                                                  .unit = UNIT_COUNT,
                                                  .better = BETTER_LOWER,
                                                  .scale = SCALE_LINEAR});
    TextList counts = {0};
    Courses telling = telling_courses(courses, busy_frames_of);
    FOR_EACH (course, telling) {
        LIST_PUSH(counts, course->busy_frames == 0
                              ? text_format("0 with %s", who(course))
                              : text_format("%s with %s (at most %s in one)",
                                            show_count(busy_frames_of(course)), who(course),
                                            show_count(course->peak)));
    }
    chart.name = "allocations";
    chart.title = "allocations in each frame";
    chart.alt = text_format("Frames that allocate: %s.", text_join(counts, "; "));
    return chart;
}

static Panel overlaid(Courses courses, const char *title, Axis y) {
    Panel panel = {.title = title, .shape = SHAPE_LINES, .x = FRAME_AXIS, .y = y};
    FOR_EACH (course, courses) {
        LIST_PUSH(panel.series, series_of(course));
    }
    return panel;
}

static const char *tell_holdings(Courses courses, Unit unit) {
    TextList holdings = {0};
    Courses telling = telling_courses(courses, peak_of);
    FOR_EACH (course, telling) {
        LIST_PUSH(holdings,
                  text_format("with %s %s %s", who(course),
                              course->falls > 0 ? "rise and fall, up to" : "never fall, and reach",
                              unit_show(unit, course->peak)));
    }
    return text_join(holdings, "; ");
}

static Chart holdings_chart(Courses objects, Courses bytes) {
    Chart chart = {.name = "objects", .title = "objects and memory held over the run"};
    if (objects.count > 0) {
        Axis y = {
            .label = "objects", .unit = UNIT_COUNT, .better = BETTER_LOWER, .scale = SCALE_LINEAR};
        LIST_PUSH(chart.panels, overlaid(objects, "Objects in memory, alive or idle", y));
    }
    Axis y = {.label = "memory", .unit = UNIT_BYTES, .better = BETTER_LOWER, .scale = SCALE_LINEAR};
    Courses modest = {0};
    Courses large = {0};
    double limit = WIDEST_LINEAR_SPREAD * quantile(peaks_of(bytes), 0);
    FOR_EACH (course, bytes) {
        Courses *kind = limit > 0 && course->peak > limit ? &large : &modest;
        LIST_PUSH(*kind, *course);
    }
    LIST_PUSH(chart.panels, overlaid(modest, "Memory held", y));
    if (large.count > 0) {
        LIST_PUSH(chart.panels, overlaid(large, "Memory held, by those that hold far more", y));
    }
    chart.alt = objects.count > 0
                    ? text_format("Objects in memory %s.", tell_holdings(objects, UNIT_COUNT))
                    : text_format("Bytes held %s.", tell_holdings(bytes, UNIT_BYTES));
    return chart;
}

Charts frame_charts(const Run *run, const Group *group, const char *name) {
    TextList all = strategies_with_frames(group);
    TextList shown = strategies_featured(run, all, MAX_STRATEGIES);
    Courses courses[GAUGE_COUNT] = {0};
    FOR_EACH (strategy, shown) {
        read_courses(run, group_case(group, *strategy), courses);
    }
    Charts charts = {0};
    if (courses[GAUGE_TIME].count == 0 || courses[GAUGE_ALLOCATIONS].count == 0 ||
        courses[GAUGE_BYTES].count == 0) {
        return charts;
    }
    LIST_PUSH(charts, time_chart(group, courses[GAUGE_TIME]));
    LIST_PUSH(charts, allocation_chart(courses[GAUGE_ALLOCATIONS]));
    LIST_PUSH(charts, holdings_chart(courses[GAUGE_OBJECTS], courses[GAUGE_BYTES]));
    LIST_LAST(charts)->subtitle =
        "A design that keeps raw memory, not built objects, shows only under memory held.";
    FOR_EACH (chart, charts) {
        chart->name = text_format("%s-%s", chart->name, name);
        chart->title = text_format("%s: %s", name, chart->title);
        chart->caption = groups_caption(run, only_group(group),
                                        chart == charts.items ? BY_FRAME_MEDIANS : BY_COUNTING);
        if (shown.count < all.count) {
            chart->subtitle =
                text_format("%zu of %zu strategies: the fastest and the slowest. %s", shown.count,
                            all.count, chart->subtitle ? chart->subtitle : "");
        }
    }
    return charts;
}
