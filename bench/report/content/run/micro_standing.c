#include "report/content/run/micro_standing.h"

#include <math.h>

#include "analysis/statistics.h"
#include "base/units.h"
#include "report/content/run/words.h"

enum { MAX_NAMED = 4 };

double micro_memory(const MicroCell *cell, const MicroCase *item) {
    return item->failure ? NAN : item->peak_bytes / (cell->live * cell->size);
}

bool is_batched(const char *strategy) {
    return text_equal(strategy, "slab-batch");
}

const MicroCase *micro_fastest(const MicroCell *cell, const char *except) {
    const MicroCase *best = NULL;
    FOR_EACH (item, cell->cases) {
        if (item->ns_per_pair.value > 0 && !is_batched(item->strategy) &&
            !text_equal(item->strategy, except) &&
            (!best || item->ns_per_pair.value < best->ns_per_pair.value)) {
            best = item;
        }
    }
    return best;
}

static MicroStanding standing_of(CellList cells, const char *strategy) {
    MicroStanding standing = {.strategy = strategy};
    Samples times = {0};
    Samples ratios = {0};
    Samples memories = {0};
    FOR_EACH (cell, cells) {
        const MicroCase *item = micro_case(*cell, strategy);
        if (item) {
            LIST_PUSH(times, log(item->ns_per_pair.value));
            LIST_PUSH(ratios, log(item->ratio.value));
            LIST_PUSH(memories, log(micro_memory(*cell, item)));
            standing.wins += item == micro_fastest(*cell, NULL);
            standing.losses +=
                item->verdict == VERDICT_SLOWER || (item->cut_short && item->ratio.value > 1);
            standing.rough = standing.rough || item->cut_short;
        }
    }
    standing.pair_ns = exp(mean(times));
    standing.ratio = exp(mean(ratios));
    standing.memory = exp(mean(memories));
    return standing;
}

MicroStandings micro_standings(CellList cells) {
    TextList names = {0};
    FOR_EACH (cell, cells) {
        FOR_EACH (item, (*cell)->cases) {
            text_list_add_once(&names, item->strategy);
        }
    }
    MicroStandings standings = {0};
    Samples keys = {0};
    FOR_EACH (name, names) {
        MicroStanding standing = standing_of(cells, *name);
        LIST_INSERT_SORTED(standings, keys, standing,
                           isnan(standing.ratio) ? INFINITY : standing.ratio);
    }
    return standings;
}

TextList standings_strategies(MicroStandings standings) {
    TextList names = {0};
    FOR_EACH (standing, standings) {
        LIST_PUSH(names, standing->strategy);
    }
    return names;
}

const char *finding_of_micro(CellList cells) {
    MicroStandings standings = micro_standings(cells);
    const MicroStanding *best = NULL;
    TextList others = {0};
    TextList losers = {0};
    FOR_EACH (standing, standings) {
        if (isnan(standing->pair_ns) || is_batched(standing->strategy)) {
            continue;
        }
        if (best && (others.count == 0 || is_baseline(standing->strategy))) {
            LIST_PUSH(others,
                      text_format("%s for %s", show_time(standing->pair_ns), standing->strategy));
        }
        best = best ? best : standing;
        if (standing->losses > 0) {
            LIST_PUSH(losers, cells.count == 1 ? standing->strategy
                                               : text_format("%s (in %s)", standing->strategy,
                                                             counted(standing->losses, "cell")));
        }
    }
    if (!best) {
        return NULL;
    }
    Buffer text = {0};
    buffer_printf(&text, "An acquire and release takes %s with %s%s%s", show_time(best->pair_ns),
                  best->strategy, others.count > 0 ? ", against " : "", text_join_and(others));
    if (cells.count > 1) {
        buffer_printf(&text, ", as the geometric mean of %zu micro cells", cells.count);
    }
    if (cells.count > 1 && others.count > 0) {
        buffer_printf(&text, "; %s has the lowest time in %zu of them", best->strategy, best->wins);
    }
    if (losers.count > 0) {
        buffer_printf(&text, ". Slower than " BASELINE ": %s", join_some(losers, MAX_NAMED));
    }
    return text_format("%s.", text.chars);
}
