#include "analysis/significance.h"
#include "report/content/run/micro.h"
#include "report/content/run/words.h"

static void add_time(Table *table, Interval time, bool rough) {
    const char *shown = isnan(time.value) ? "failed" : show_brief(UNIT_NANOSECONDS, time);
    table_shown(table, text_format("%s%s", rough ? "~" : "", shown), time.value);
}

// Only clear verdicts are counted.
static void add_tally(Table *table, size_t count, GroupList cells, Tone tone) {
    table_shown(table, text_format("%zu of %zu", count, cells.count), (double)count);
    table_tone(table, count > 0 ? tone : TONE_FAINT);
}

static void add_control(Table *table, Interval control) {
    table_text(table, "control");
    table_tone(table, TONE_FAINT);
    table_figure(table, UNIT_NANOSECONDS, NAN);
    table_interval(table, UNIT_RATIO, control);
}

Table micro_ranking_table(const Run *run, GroupList cells) {
    Table table = {.title = cells.count == 1
                                ? text_format("Acquire and release: %s", micro_label(*cells.items))
                                : text_format("Acquire and release: geometric means of %zu tests",
                                              cells.count),
                   .headers = TEXTS("strategy", "time", METRICS[METRIC_RATIO].label, "faster",
                                    "slower", "best of all")};
    MicroStandings standings = micro_standings(run, cells);
    FOR_EACH (standing, standings) {
        table_row(&table, standing->strategy);
        table_text(&table, standing->strategy);
        add_time(&table, standing->pair_ns, standing->rough);
        table_interval(&table, UNIT_RATIO, standing->ratio);
        add_tally(&table, standing->faster, cells, TONE_PLAIN);
        add_tally(&table, standing->slower, cells, TONE_BAD);
        add_tally(&table, standing->wins, cells, TONE_GOOD);
    }
    if (micro_control(cells).value > 0) {
        table_row(&table, NULL);
        add_control(&table, micro_control(cells));
    }
    return table;
}

// The user's own pool; or else ours; or else the fastest.
static const char *subject_of(const Run *run, GroupList cells) {
    TextList ranked = LIST_MAP(TextList, standing, micro_standings(run, cells), standing->strategy);
    TextList wanted = LIST_FILTER(name, ranked, is_own_pool(run, *name));
    LIST_APPEND(wanted, TEXTS("slab", "shared"));
    LIST_APPEND(wanted, ranked);
    const char **subject = LIST_FIND(name, wanted, text_list_has(ranked, *name));
    return subject ? *subject : NULL;
}

Table micro_rival_table(const Run *run, GroupList cells) {
    const char *name = subject_of(run, cells);
    Table table = {
        .title = name ? text_format("%s against its nearest rival in each test", name) : NULL,
        .headers = TEXTS("test", "time", "nearest rival", "its time", "time vs. rival", "verdict")};
    FOR_EACH (each, cells) {
        const Group *cell = *each;
        PairedComparison found = compare_over(run, only_group(cell), name, NULL);
        if (found.ratio.value > 0) {
            const Case *rival = rival_in(run, cell, name);
            table_row(&table, NULL);
            table_text(&table, micro_label(cell));
            table_figure(&table, UNIT_NANOSECONDS,
                         case_value(group_case(cell, name), METRIC_TOTAL));
            table_text(&table, rival->strategy);
            table_figure(&table, UNIT_NANOSECONDS, case_value(rival, METRIC_TOTAL));
            table_interval(&table, UNIT_RATIO, found.ratio);
            table_verdict(&table, NULL, found.verdict);
        }
    }
    return table;
}

Table micro_cells_table(GroupList cells) {
    Table table = {.title = "Every test",
                   .headers =
                       TEXTS("test", "strategy", "time", METRICS[METRIC_RATIO].label, "verdict",
                             METRICS[METRIC_PEAK_BYTES].label, METRICS[METRIC_HELD_BYTES].label)};
    FOR_EACH (cell, cells) {
        FOR_EACH (item, (*cell)->cases) {
            table_row(&table, item->strategy);
            table_text(&table, micro_label(*cell));
            table_text(&table, item->strategy);
            add_time(&table, case_interval(item, METRIC_TOTAL), item->cut_short);
            table_interval(&table, UNIT_RATIO, case_interval(item, METRIC_RATIO));
            table_verdict(&table, item->strategy, item->verdict);
            table_figure(&table, UNIT_BYTES, case_value(item, METRIC_PEAK_BYTES));
            table_figure(&table, UNIT_BYTES, case_value(item, METRIC_HELD_BYTES));
        }
        if ((*cell)->control.value > 0) {
            table_row(&table, NULL);
            table_text(&table, micro_label(*cell));
            add_control(&table, (*cell)->control);
        }
    }
    return table_pruned(table);
}
