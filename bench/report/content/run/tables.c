#include "report/content/run/games.h"

#include "analysis/advice.h"
#include "model/rule.h"
#include "report/content/run/labels.h"
#include "report/content/run/words.h"

typedef struct {
    bool standing;  // the ratio, the verdict and the saving come first
    bool intervals; // the metrics have theirs too
    LIST_OF(MetricId) metrics;
} Columns;

static void add_standing(Table *table, const Case *item) {
    bool baseline = is_baseline(item->strategy);
    table_interval(table, UNIT_RATIO, case_interval(item, METRIC_RATIO));
    if (item->reference && !item->failure) {
        table_text(table, "reference");
        table_tone(table, TONE_FAINT);
    } else {
        table_verdict(table, item->strategy, item->failure ? VERDICT_FAILED : item->verdict);
    }
    table_figure(table, UNIT_NANOSECONDS,
                 baseline ? NAN : -1000 * case_value(item, METRIC_DIFFERENCE_US));
}

static void add_case(Table *table, const char *place, const Case *item, Columns columns) {
    if (!columns.standing && !LIST_FIND(id, columns.metrics, !isnan(case_value(item, *id)))) {
        return;
    }
    table_row(table, item->strategy);
    table_text(table, place);
    table_text(table, item->strategy);
    if (columns.standing) {
        add_standing(table, item);
    }
    FOR_EACH (id, columns.metrics) {
        Interval value = case_interval(item, *id);
        table_interval(table, METRICS[*id].unit, columns.intervals ? value : exactly(value.value));
    }
}

static Table cases_table(GroupList groups, Columns columns) {
    bool has_points = groups.count > 0 && groups.items[0]->context.point;
    Table table = {.headers = TEXTS(has_points ? "setting" : "game", "strategy")};
    if (columns.standing) {
        LIST_APPEND(table.headers, TEXTS(METRICS[METRIC_RATIO].label, "verdict", "saves a frame"));
    }
    FOR_EACH (id, columns.metrics) {
        LIST_PUSH(table.headers, METRICS[*id].label);
    }
    FOR_EACH (group, groups) {
        const char *place = groups.count > 1 || has_points ? group_name(groups, *group) : "";
        // The floor is not a pool, so it stands below them.
        CaseList ranked = LIST_SORTED(item, cases_by_time(*group), (*item)->reference);
        FOR_EACH (item, ranked) {
            add_case(&table, place, *item, columns);
        }
    }
    return table;
}

Table ranking_table(const Group *group) {
    MetricId metrics[] = {METRIC_MEAN_FRAME, tail_metric(group),
                          group->runtime ? METRIC_LATE_FRAMES : METRIC_FRAMES_OVER_BUDGET};
    Columns columns = {.standing = true, .metrics = {.items = metrics, .count = COUNT_OF(metrics)}};
    Table table = cases_table(only_group(group), columns);
    table.title = advice_is_modelled(group) ? "Time, as measured on this machine" : "Time";
    // It was played apart, against a baseline of its own, so only its standing compares.
    FOR_EACH (item, group->warmed) {
        if (case_contends(item) && group_case(group, item->strategy)) {
            table_row(&table, item->strategy);
            table_text(&table, "");
            table_text(&table, text_format("%s, pre-warmed", item->strategy));
            add_standing(&table, item);
        }
    }
    return table_pruned(table);
}

Table memory_table(const Group *group) {
    MetricId metrics[] = {
        METRIC_PEAK_BYTES,    METRIC_HELD_BYTES,
        METRIC_TRIMMED_BYTES, group->runtime ? METRIC_PLAY_BYTES : METRIC_PLAY_ALLOCATIONS,
        METRIC_COLLECTIONS,   METRIC_LOAD};
    // In C the load time stands with the whole process.
    Columns columns = {.metrics = {.items = metrics, .count = COUNT_OF(metrics) - !group->runtime}};
    Table table = cases_table(only_group(group), columns);
    table.title = group->runtime ? "Memory and load time" : "Memory";
    return table_pruned(table);
}

Table points_table(GroupList groups, TextList metrics) {
    Columns columns = {.standing = metrics.count == 0, .intervals = true};
    FOR_EACH (name, metrics) {
        const Metric *metric = study_metric(*name);
        if (metric && (metric->id == METRIC_RATIO || metric->id == METRIC_BUDGET_SAVED)) {
            columns.standing = true;
        } else if (metric) {
            LIST_PUSH(columns.metrics, metric->id);
        }
    }
    return table_pruned(cases_table(groups, columns));
}

Table process_table(GroupList groups) {
    MetricId metrics[] = {METRIC_COLD, METRIC_LOAD, METRIC_RESIDENT_BYTES, METRIC_MINOR_FAULTS};
    Columns columns = {.metrics = {.items = metrics, .count = COUNT_OF(metrics)}};
    return table_pruned(cases_table(groups, columns));
}
