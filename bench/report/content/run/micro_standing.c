#include "analysis/statistics.h"
#include "report/content/run/micro.h"
#include "report/content/run/words.h"

typedef LIST_OF(Interval) Intervals;

// The cells are independent, so their margins add in squares.
static Interval geometric_mean(Intervals figures) {
    Samples logs = {0};
    double squares = 0;
    FOR_EACH (figure, figures) {
        LIST_PUSH(logs, log(figure->value));
        squares += pow(log(figure->high / figure->value), 2);
    }
    double centre = exp(mean(logs));
    double spread = exp(sqrt(squares) / (double)figures.count);
    return (Interval){.value = centre, .low = centre / spread, .high = centre * spread};
}

bool is_batched(const char *strategy) {
    return text_equal(strategy, "slab-batch");
}

const MicroCase *micro_rival(const MicroCell *cell, const char *strategy) {
    const MicroCase *best = NULL;
    FOR_EACH (item, cell->cases) {
        if (item->ns_per_pair.value > 0 && !is_batched(item->strategy) &&
            !text_equal(item->strategy, strategy) &&
            (!best || item->ns_per_pair.value < best->ns_per_pair.value)) {
            best = item;
        }
    }
    return best;
}

Interval micro_ratio(const MicroCell *cell, const char *strategy, const char *other, double alpha) {
    const MicroCase *ours = micro_case(cell, strategy);
    const MicroCase *theirs = other ? micro_case(cell, other) : micro_rival(cell, strategy);
    if (!ours || !theirs || ours->failure || theirs->failure) {
        return exactly(NAN);
    }
    return ours->pair_ns.count > 0 ? paired_ratio(ours->pair_ns, theirs->pair_ns, alpha)
                                   : exactly(ours->ns_per_pair.value / theirs->ns_per_pair.value);
}

Interval micro_mean_ratio(CellList cells, const char *strategy, const char *other) {
    Intervals ratios =
        LIST_MAP(Intervals, cell, cells, micro_ratio(*cell, strategy, other, PLAIN_ALPHA));
    return geometric_mean(LIST_FILTER(ratio, ratios, ratio->value > 0));
}

Verdict micro_verdict(const Run *run, const MicroCell *cell, const char *strategy) {
    return verdict_of(micro_ratio(cell, strategy, NULL, cell->context.alpha), run->tolerance,
                      cell->control.value);
}

Interval micro_control(CellList cells) {
    return geometric_mean(LIST_MAP(Intervals, cell, cells, (*cell)->control));
}

MetricId micro_memory_metric(CellList cells) {
    bool held = LIST_FIND(cell, cells, !isnan((*cell)->cases.items->held_bytes));
    return held ? METRIC_HELD_BYTES : METRIC_PEAK_BYTES;
}

double micro_memory(const Run *run, MetricId metric, const MicroCell *cell, const MicroCase *item) {
    bool held = metric == METRIC_HELD_BYTES;
    if (item->failure || (!held && is_allocator(run, item->strategy))) {
        return NAN;
    }
    return (held ? item->held_bytes : item->peak_bytes) / (cell->live * cell->size);
}

static MicroStanding standing_of(const Run *run, CellList cells, const char *strategy) {
    MicroStanding standing = {.strategy = strategy};
    Intervals times = {0};
    Intervals ratios = {0};
    Intervals memories = {0};
    FOR_EACH (cell, cells) {
        const MicroCase *item = micro_case(*cell, strategy);
        if (item) {
            LIST_PUSH(times, item->ns_per_pair);
            LIST_PUSH(ratios, item->ratio);
            double memory = micro_memory(run, micro_memory_metric(cells), *cell, item);
            if (memory > 0) {
                LIST_PUSH(memories, exactly(memory));
            }
            standing.faster += item->verdict == VERDICT_FASTER;
            standing.slower +=
                item->verdict == VERDICT_SLOWER || (item->cut_short && item->ratio.value > 1);
            standing.wins += item == micro_rival(*cell, NULL) &&
                             (item->verdict == VERDICT_FASTER || is_baseline(strategy)) &&
                             micro_verdict(run, *cell, strategy) == VERDICT_FASTER;
            standing.rough = standing.rough || item->cut_short;
        }
    }
    standing.pair_ns = times.count == 1 ? times.items[0] : geometric_mean(times);
    standing.ratio = geometric_mean(ratios);
    standing.memory = geometric_mean(memories).value;
    return standing;
}

MicroStandings micro_standings(const Run *run, CellList cells) {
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

const char *finding_of_micro(const Run *run, CellList cells) {
    MicroStandings rivals =
        LIST_FILTER(standing, micro_standings(run, cells),
                    standing->pair_ns.value > 0 && !is_batched(standing->strategy));
    if (rivals.count == 0) {
        return NULL;
    }
    const MicroStanding *best = rivals.items;
    TextList sentences = {0};
    say(&sentences, "%s, an acquire and release takes %s with %s.",
        run->machine.cpu ? text_format("On %s", run->machine.cpu) : "Here",
        show_time(best->pair_ns.value), as_code(best->strategy));
    if (rivals.count > 1) {
        const char *next = rivals.items[1].strategy;
        Interval ratio = micro_mean_ratio(cells, best->strategy, next);
        if (best->wins > 0 &&
            verdict_of(ratio, run->tolerance, micro_control(cells).value) == VERDICT_FASTER) {
            say(&sentences, "It %s its nearest rival, %s.", compared(ratio.value), as_code(next));
        } else {
            say(&sentences, "It is not clearly ahead of its nearest rival, %s.", as_code(next));
        }
    }
    return paragraph_of(sentences);
}
