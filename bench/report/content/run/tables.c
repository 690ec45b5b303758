#include "report/content/run/tables.h"

#include <math.h>

#include "base/units.h"
#include "report/content/run/words.h"

static const char DIFFERENCE_HEADER[] = "µs/frame";
enum { MAX_BRIEF_METRICS = 2 };

static void add_signed(Table *table, const Case *item, const char *size, double value) {
    const char *sign = !isfinite(value) || *size == '<' ? "" : value < 0 ? "-" : "+";
    table_shown(table, is_baseline(item->strategy) ? "" : text_format("%s%s", sign, size), value);
}

// Adds the strategy, its ratio and its verdict. False if it failed, and so has no more figures.
static bool add_standing(Table *table, const Case *item) {
    table_text(table, item->strategy);
    table_shown(table, item->failure ? "" : show_brief(UNIT_RATIO, item->metrics[METRIC_RATIO]),
                item->metrics[METRIC_RATIO].value);
    if (item->reference && !item->failure) {
        table_text(table, "reference");
        table_tone(table, TONE_FAINT);
    } else {
        table_verdict(table, item->strategy, item->failure ? VERDICT_FAILED : item->verdict);
    }
    return !item->failure;
}

static void add_difference(Table *table, const Case *item) {
    add_signed(table, item, show_number(fabs(item->metrics[METRIC_DIFFERENCE_US].value)),
               item->metrics[METRIC_DIFFERENCE_US].value);
}

static void add_budget_share(Table *table, const Case *item) {
    add_signed(table, item, show_percent(fabs(item->metrics[METRIC_BUDGET_SHARE].value)),
               item->metrics[METRIC_BUDGET_SHARE].value);
}

// The floor is no contender, so it stands below them.
static CaseList table_order(const Group *group) {
    CaseList ranked = cases_by_time(group);
    CaseList order = {0};
    Samples keys = {0};
    FOR_EACH (item, ranked) {
        LIST_INSERT_SORTED(order, keys, *item, (*item)->reference);
    }
    return order;
}

Table ranking_table(const Group *group, bool brief) {
    Table table = {.headers =
                       TEXTS("strategy", TIME_HEADER, "verdict", DIFFERENCE_HEADER, "of budget")};
    text_list_add_all(&table.headers, brief ? TEXTS("worst", "late", "memory")
                                            : TEXTS("mean frame", "worst frame",
                                                    "frames over budget", "peak memory"));
    CaseList order = table_order(group);
    FOR_EACH (ranked, order) {
        const Case *item = *ranked;
        table_row(&table, item->strategy);
        if (!add_standing(&table, item)) {
            continue;
        }
        add_difference(&table, item);
        add_budget_share(&table, item);
        if (!brief) {
            double mean_ns = case_interval(item, METRIC_MEAN_FRAME).value;
            table_number(&table, UNIT_NANOSECONDS,
                         isnan(mean_ns) ? item->metrics[METRIC_MEAN_FRAME].value : mean_ns);
        }
        table_number(&table, UNIT_NANOSECONDS, item->metrics[METRIC_WORST_FRAME].value);
        table_number(&table, UNIT_COUNT, item->metrics[METRIC_FRAMES_OVER_BUDGET].value);
        table_tone(&table,
                   item->metrics[METRIC_FRAMES_OVER_BUDGET].value > 0 ? TONE_BAD : TONE_PLAIN);
        table_number(&table, UNIT_BYTES, item->metrics[METRIC_PEAK_BYTES].value);
    }
    return table;
}

static TextList extra_metrics(TextList wanted, bool brief) {
    TextList names = {0};
    FOR_EACH (name, wanted) {
        if (metric_find(*name) && !text_equal(*name, "ratio")) {
            text_list_add_once(&names, *name);
        }
    }
    text_list_add_once(&names, "peak_bytes");
    names.count = brief && names.count > MAX_BRIEF_METRICS ? MAX_BRIEF_METRICS : names.count;
    return names;
}

static void add_point_figures(Table *table, const Case *item, TextList metrics, bool brief) {
    if (!brief) {
        add_difference(table, item);
        add_budget_share(table, item);
    }
    FOR_EACH (name, metrics) {
        const Metric *metric = metric_find(*name);
        Interval value = case_interval(item, metric->id);
        table_shown(table,
                    brief ? unit_show(metric->unit, value.value) : show_brief(metric->unit, value),
                    value.value);
    }
}

Table points_table(GroupList groups, TextList metrics, bool brief) {
    metrics = extra_metrics(metrics, brief);
    bool has_points = groups.count > 0 && groups.items[0]->context.point;
    Table table = {
        .headers = TEXTS(has_points ? "point" : "scenario", "strategy", TIME_HEADER, "verdict")};
    if (!brief) {
        text_list_add_all(&table.headers, TEXTS(DIFFERENCE_HEADER, "of budget"));
    }
    FOR_EACH (name, metrics) {
        LIST_PUSH(table.headers, brief ? *name : metric_find(*name)->label);
    }
    FOR_EACH (group, groups) {
        const char *name = group_name(groups, *group);
        CaseList order = table_order(*group);
        FOR_EACH (item, order) {
            table_row(&table, (*item)->strategy);
            table_text(&table, brief && item != order.items ? "" : name);
            if (add_standing(&table, *item)) {
                add_point_figures(&table, *item, metrics, brief);
            }
        }
    }
    return table;
}

Table process_table(GroupList groups) {
    Table table = {.headers = TEXTS("scenario", "strategy", "cold process", "load", "resident",
                                    "page faults")};
    FOR_EACH (group, groups) {
        FOR_EACH (item, (*group)->cases) {
            if (item->failure) {
                continue;
            }
            table_row(&table, item->strategy);
            table_text(&table, group_name(groups, *group));
            table_text(&table, item->strategy);
            table_interval(&table, UNIT_NANOSECONDS, item->metrics[METRIC_COLD]);
            table_number(&table, UNIT_NANOSECONDS, item->metrics[METRIC_LOAD].value);
            table_number(&table, UNIT_BYTES, item->metrics[METRIC_RESIDENT_BYTES].value);
            table_number(&table, UNIT_COUNT, round(item->metrics[METRIC_MINOR_FAULTS].value));
        }
    }
    return table;
}
