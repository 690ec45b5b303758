#include "analysis/growth.h"

#include <math.h>

#include "base/units.h"

static const double NOTABLE_GROWTH = 3;

typedef struct {
    double growth;
    const char *sentence;
} Worst;

static bool is_worse(const Worst *worst, Interval small, Interval large) {
    // A cell that was cut short has no interval, only a figure far above the baseline's.
    double least = isnan(large.low) ? large.value / NOTABLE_GROWTH : large.low;
    return least > fmax(1, small.value) && large.value / small.value > worst->growth;
}

static void compare_cells(const MicroCell *small, const MicroCell *large, const char *strategy,
                          Worst *worst) {
    if (small->live >= large->live || small->size != large->size ||
        !text_equal(small->pattern, large->pattern)) {
        return;
    }
    const MicroCase *from = micro_case(small, strategy);
    const MicroCase *to = micro_case(large, strategy);
    if (from && to && is_worse(worst, from->ratio, to->ratio)) {
        worst->growth = to->ratio.value / from->ratio.value;
        worst->sentence = text_format(
            "The cost of %s grows with the pool's size: on the %s pattern an acquire and release "
            "takes %s with %s objects and %s%s with %s.",
            strategy, small->pattern, show_time(from->ns_per_pair.value), show_count(small->live),
            to->cut_short ? "roughly " : "", show_time(to->ns_per_pair.value),
            show_count(large->live));
    }
}

// The most objects that a pool comes to hold.
static double pool_size(const Group *group) {
    return fmax(group->cases.items[0].metrics[METRIC_PEAK_LIVE].value,
                params_number(group->params, "prewarm"));
}

static void compare_groups(const Group *small, const Group *large, const char *strategy,
                           Worst *worst) {
    if (!(pool_size(small) < pool_size(large)) || !text_equal(small->scenario, large->scenario) ||
        !text_equal(small->context.study, large->context.study) ||
        !text_equal(small->context.part, large->context.part)) {
        return;
    }
    const Case *from = group_case(small, strategy);
    const Case *to = group_case(large, strategy);
    if (from && to && is_worse(worst, from->metrics[METRIC_RATIO], to->metrics[METRIC_RATIO])) {
        worst->growth = to->metrics[METRIC_RATIO].value / from->metrics[METRIC_RATIO].value;
        worst->sentence = text_format(
            "The cost of %s grows with the pool's size: in %s it takes %s the time of " BASELINE
            " with %s objects and %s with %s.",
            strategy, small->scenario, show_ratio(from->metrics[METRIC_RATIO].value),
            show_count(pool_size(small)), show_ratio(to->metrics[METRIC_RATIO].value),
            show_count(pool_size(large)));
    }
}

TextList growing_costs(const Run *run) {
    TextList sentences = {0};
    FOR_EACH (note, run->strategies) {
        Worst worst = {.growth = NOTABLE_GROWTH};
        FOR_EACH (small, run->micro) {
            FOR_EACH (large, run->micro) {
                compare_cells(small, large, note->name, &worst);
            }
        }
        FOR_EACH (small, run->groups) {
            FOR_EACH (large, run->groups) {
                compare_groups(small, large, note->name, &worst);
            }
        }
        if (worst.sentence) {
            LIST_PUSH(sentences, worst.sentence);
        }
    }
    return sentences;
}
