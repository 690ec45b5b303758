#include "analysis/significance.h"
#include "report/content/run/games.h"
#include "report/content/run/micro.h"
#include "report/content/run/words.h"

Interval micro_control(GroupList cells) {
    return geometric_mean(LIST_MAP(Intervals, cell, cells, (*cell)->control));
}

MetricId micro_memory_metric(GroupList cells) {
    bool held = LIST_FIND(cell, cells,
                          LIST_FIND(item, (*cell)->cases, case_value(item, METRIC_HELD_BYTES) > 0));
    return held ? METRIC_HELD_BYTES : METRIC_PEAK_BYTES;
}

double micro_memory(const Run *run, MetricId metric, const Group *cell, const Case *item) {
    return metric == METRIC_PEAK_BYTES && is_allocator(run, item->strategy)
               ? NAN
               : case_value(item, metric) / micro_live_bytes(cell->params);
}

static MicroStanding standing_of(const Run *run, GroupList cells, const char *strategy) {
    MicroStanding standing = {.strategy = strategy};
    Intervals times = {0};
    Intervals ratios = {0};
    Intervals memories = {0};
    MetricId metric = micro_memory_metric(cells);
    FOR_EACH (cell, cells) {
        const Case *item = group_case(*cell, strategy);
        if (item) {
            LIST_PUSH(times, case_interval(item, METRIC_TOTAL));
            LIST_PUSH(ratios, case_interval(item, METRIC_RATIO));
            double memory = micro_memory(run, metric, *cell, item);
            if (memory > 0) {
                LIST_PUSH(memories, exactly(memory));
            }
            standing.faster += item->verdict == VERDICT_FASTER;
            standing.slower += item->verdict == VERDICT_SLOWER;
            standing.wins +=
                item == rival_in(run, *cell, NULL) &&
                compare_over(run, only_group(*cell), strategy, NULL).verdict == VERDICT_FASTER;
            standing.rough = standing.rough || item->cut_short;
        }
    }
    standing.pair_ns = geometric_mean(times);
    standing.ratio = geometric_mean(ratios);
    standing.memory = geometric_mean(memories).value;
    return standing;
}

MicroStandings micro_standings(const Run *run, GroupList cells) {
    TextList names = {0};
    FOR_EACH (cell, cells) {
        FOR_EACH (item, (*cell)->cases) {
            text_list_add_once(&names, item->strategy);
        }
    }
    MicroStandings standings =
        LIST_MAP(MicroStandings, name, names, standing_of(run, cells, *name));
    return LIST_SORTED(standing, standings, standing->ratio.value);
}

const char *finding_of_micro(const Run *run, GroupList cells) {
    const MicroStanding *best = LIST_FIND(each, micro_standings(run, cells),
                                          each->pair_ns.value > 0 && !is_batched(each->strategy));
    if (!best) {
        return NULL;
    }
    TextList sentences = {0};
    say(&sentences, "%s, an acquire and release takes %s with %s.",
        run->machine.cpu ? text_format("On %s", run->machine.cpu) : "Here",
        show_time(best->pair_ns.value), as_code(best->strategy));
    const char *rival = rival_over(run, cells, best->strategy);
    if (rival) {
        say(&sentences, "It %s its nearest rival, %s.",
            tell_comparison(compare_over(run, cells, best->strategy, rival)), as_code(rival));
    }
    return paragraph_of(sentences);
}
