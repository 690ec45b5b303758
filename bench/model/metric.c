#include "model/metric.h"

#include "base/units.h"

const char *const UNIT_NAMES[] = {"ns", "us", "bytes", "count", "ratio", "share"};

const Metric METRICS[] = {
#define METRIC(id_, name_, label_, unit_, ...)                                                     \
    {.id = METRIC_##id_,                                                                           \
     .name = (name_),                                                                              \
     .label = (label_),                                                                            \
     .unit = (unit_),                                                                              \
     .combine = __VA_ARGS__},
#include "model/metric_table.h"
#undef METRIC
};

const Metric *metric_find(const char *name) {
    return LIST_FIND(metric, AS_LIST(METRICS), text_equal(metric->name, name));
}

TextList metric_names(void) {
    return LIST_MAP(TextList, metric, AS_LIST(METRICS), metric->name);
}

bool metric_is_sampled(const Metric *metric) {
    return metric->combine == COMBINE_MEDIAN || metric->combine == COMBINE_GEOMEAN;
}

bool unit_is_exact(Unit unit) {
    return unit == UNIT_BYTES || unit == UNIT_COUNT;
}

const char *unit_show(Unit unit, double value) {
    static const char *(*const SHOW[])(double) = {
        [UNIT_NANOSECONDS] = show_time, [UNIT_MICROSECONDS] = show_time,
        [UNIT_BYTES] = show_bytes,      [UNIT_COUNT] = show_count,
        [UNIT_RATIO] = show_ratio,      [UNIT_SHARE] = show_percent};
    return SHOW[unit](unit == UNIT_MICROSECONDS ? value * 1000 : value);
}
