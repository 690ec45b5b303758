#include "report/content/run/micro_tables.h"

#include <math.h>

#include "analysis/statistics.h"
#include "report/content/run/micro_standing.h"
#include "report/content/run/words.h"

static void add_time(Table *table, Interval time, bool rough) {
    table_shown(table, text_format("%s%s", rough ? "~" : "", show_brief(UNIT_NANOSECONDS, time)),
                time.value);
}

Table micro_ranking_table(CellList cells) {
    Table table = {.title = cells.count == 1
                                ? text_format("Acquire and release: %s", micro_label(*cells.items))
                                : text_format("Acquire and release: geometric means of %zu cells",
                                              cells.count),
                   .headers = TEXTS("strategy", "time", "vs " BASELINE, "cells won",
                                    "lost to " BASELINE, "memory vs live bytes")};
    MicroStandings standings = micro_standings(cells);
    FOR_EACH (standing, standings) {
        table_row(&table, standing->strategy);
        table_text(&table, standing->strategy);
        if (isnan(standing->pair_ns)) {
            table_verdict(&table, standing->strategy, VERDICT_FAILED);
            continue;
        }
        add_time(&table, exactly(standing->pair_ns), standing->rough);
        table_number(&table, UNIT_RATIO, standing->ratio);
        table_number(&table, UNIT_COUNT, is_batched(standing->strategy) ? NAN : standing->wins);
        table_number(&table, UNIT_COUNT, standing->losses);
        table_tone(&table, standing->losses > 0 ? TONE_BAD : TONE_PLAIN);
        table_number(&table, UNIT_RATIO, standing->memory);
    }
    return table;
}

static const char *champion_of(const Run *run, TextList strategies) {
    FOR_EACH (name, strategies) {
        const StrategyNote *note = run_strategy(run, *name);
        if (note && note->option) {
            return *name;
        }
    }
    return "slab";
}

Table micro_pair_table(const Run *run, CellList cells) {
    const char *name = champion_of(run, standings_strategies(micro_standings(cells)));
    Table table = {
        .title = text_format("%s against the fastest of the rest", name),
        .headers = TEXTS("cell", name, "best rival", "its time", "time vs that rival", "verdict")};
    FOR_EACH (each, cells) {
        const MicroCell *cell = *each;
        const MicroCase *own = micro_case(cell, name);
        const MicroCase *rival = micro_fastest(cell, name);
        if (!own || own->failure || !rival || own->pair_ns.count == 0) {
            continue;
        }
        Interval ratio = paired_ratio(own->pair_ns, rival->pair_ns, cell->context.alpha);
        table_row(&table, NULL);
        table_text(&table, micro_label(cell));
        table_number(&table, UNIT_NANOSECONDS, own->ns_per_pair.value);
        table_text(&table, rival->strategy);
        table_number(&table, UNIT_NANOSECONDS, rival->ns_per_pair.value);
        table_interval(&table, UNIT_RATIO, ratio);
        table_verdict(&table, name, verdict_of(ratio, run->tolerance, NAN));
    }
    return table;
}

Table micro_cells_table(CellList cells) {
    Table table = {.title = "Every cell",
                   .headers = TEXTS("cell", "strategy", "acquire and release", TIME_HEADER,
                                    "verdict", "peak memory")};
    FOR_EACH (cell, cells) {
        FOR_EACH (item, (*cell)->cases) {
            table_row(&table, item->strategy);
            table_text(&table, micro_label(*cell));
            table_text(&table, item->strategy);
            add_time(&table, item->ns_per_pair, item->cut_short);
            table_interval(&table, UNIT_RATIO, item->ratio);
            if (item->cut_short) {
                table_text(&table, "cut short");
            } else {
                table_verdict(&table, item->strategy, item->verdict);
            }
            table_number(&table, UNIT_BYTES, item->peak_bytes);
        }
    }
    return table;
}
