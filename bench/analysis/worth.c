#include "analysis/worth.h"

// Times drift by about this factor from one run to the next.
static const double DRIFT = 2;

// Ways to read an interval: its estimate, unless that may be noise; its estimate; and either end.
typedef enum { IF_CLEAR, AS_IT_SEEMS, AT_LEAST, AT_MOST } Reading;

// What one kind or several save, by one reading, in multiples of what would be enough.
typedef struct {
    size_t kind;
    double parts[GAIN_COUNT];
    double worst_interval_ns;
} Worth;
typedef LIST_OF(Worth) Worths;

typedef struct {
    Worths alone;
    Samples reach; // each kind's own, or that of the kinds with which it reaches the line
    double game_reach;
} Choice;

static double line_ns(Gain gain, double budget_ns) {
    return budget_ns * (gain == GAIN_MEAN ? WORTHWHILE_BUDGET_SHARE : WORTHWHILE_HITCH_SHARE);
}

static double read_saving(Interval saved, double interval_ns, Reading reading) {
    double factor = 1;
    double value = reading == IF_CLEAR && saved.low <= 0 && saved.high >= 0 ? 0 : saved.value;
    if (reading == AT_LEAST) {
        factor = 1 / DRIFT;
        value = fmin(value, saved.low);
    } else if (reading == AT_MOST) {
        factor = DRIFT;
        value = fmax(value, saved.high);
    }
    return isnan(value) || interval_ns > factor * WORTHWHILE_HITCH_INTERVAL_NS ? 0 : factor * value;
}

static Worth worth_of(const Saving *saving, double budget_ns, Reading reading) {
    Worth worth = {.parts = {read_saving(saving->mean_ns, 0, reading),
                             read_saving(saving->worst_ns, saving->worst_interval_ns, reading),
                             read_saving(saving->pause_ns, saving->pause_interval_ns, reading)},
                   .worst_interval_ns = saving->worst_interval_ns};
    for (Gain gain = 0; gain < GAIN_COUNT; ++gain) {
        worth.parts[gain] /= line_ns(gain, budget_ns);
    }
    return worth;
}

// A hitch is not worth removing at a higher price in the mean frame.
static Gain furthest(Worth worth) {
    Gain hitch = worth.parts[GAIN_PAUSE] > worth.parts[GAIN_WORST] ? GAIN_PAUSE : GAIN_WORST;
    return worth.parts[hitch] > fabs(worth.parts[GAIN_MEAN]) ? hitch : GAIN_MEAN;
}

// 1 is on the line.
static double reach_of(Worth worth) {
    return worth.parts[furthest(worth)];
}

// Bursts of different kinds need not meet, so only those in the worst one's frame add to it.
static Worth together(Worths kinds) {
    const Worth *worst = kinds.items;
    FOR_EACH (kind, kinds) {
        worst = kind->parts[GAIN_WORST] > worst->parts[GAIN_WORST] ? kind : worst;
    }
    Worth sum = {0};
    FOR_EACH (kind, kinds) {
        bool meets = kind == worst || (kind->worst_interval_ns > 0 &&
                                       kind->worst_interval_ns == worst->worst_interval_ns);
        sum.parts[GAIN_MEAN] += kind->parts[GAIN_MEAN];
        sum.parts[GAIN_WORST] += meets ? kind->parts[GAIN_WORST] : 0;
        sum.parts[GAIN_PAUSE] = fmax(sum.parts[GAIN_PAUSE], kind->parts[GAIN_PAUSE]);
    }
    return sum;
}

// None if all of them together fall short.
static Worths fewest_that_reach(Worths kinds) {
    Worths orders[] = {LIST_SORTED(kind, kinds, -kind->parts[GAIN_MEAN]),
                       LIST_SORTED(kind, kinds, -kind->parts[GAIN_WORST])};
    for (size_t count = 2; count <= kinds.count; ++count) {
        FOR_EACH (order, AS_LIST(orders)) {
            order->count = count;
            if (reach_of(together(*order)) >= 1) {
                return *order;
            }
        }
    }
    return (Worths){0};
}

static Choice choose(Savings kinds, double budget_ns, Reading reading) {
    Choice choice = {.alone = LIST_MAP(Worths, kind, kinds, worth_of(kind, budget_ns, reading))};
    FOR_EACH (kind, choice.alone) {
        kind->kind = choice.reach.count;
        LIST_PUSH(choice.reach, reach_of(*kind));
        choice.game_reach = fmax(choice.game_reach, reach_of(*kind));
    }
    Worths gaining = LIST_FILTER(kind, choice.alone, reach_of(*kind) > 0);
    Worths fewest = fewest_that_reach(LIST_FILTER(kind, gaining, reach_of(*kind) < 1));
    double their_reach = reach_of(together(fewest));
    FOR_EACH (kind, fewest) {
        choice.reach.items[kind->kind] = their_reach;
    }
    choice.game_reach = fmax(choice.game_reach, fmax(their_reach, reach_of(together(gaining))));
    return choice;
}

// `reach` has a figure for each reading.
static Decision decision_of(const double *reach, Worth clear, Worth seeming, double budget_ns,
                            double slowdown) {
    Decision decision = {.answer = reach[IF_CLEAR] >= 1 ? ANSWER_YES : ANSWER_NO};
    if (reach[IF_CLEAR] < 1 && reach[AS_IT_SEEMS] >= 1 && reach_of(clear) != reach_of(seeming)) {
        decision.answer = ANSWER_UNCLEAR;
    }
    decision.close_call =
        is_advised(&decision) ? reach[AT_LEAST] < 1 : fmax(reach[AT_MOST], reach[AS_IT_SEEMS]) >= 1;
    decision.is_clear = decision.answer != ANSWER_UNCLEAR && reach_of(clear) != 0;
    decision.gain = furthest(decision.is_clear ? clear : seeming);
    double reached = reach[decision.is_clear ? IF_CLEAR : AS_IT_SEEMS];
    decision.pays_from_slowdown = reached > 0 ? slowdown / reached : NAN;
    for (Gain gain = 0; gain < GAIN_COUNT; ++gain) {
        decision.saves_ns[gain] = seeming.parts[gain] * line_ns(gain, budget_ns);
    }
    return decision;
}

Decision decide(Savings kinds, double budget_ns, double slowdown, Decision *decisions) {
    Choice choices[AT_MOST + 1];
    double reach[AT_MOST + 1];
    for (Reading reading = 0; reading <= AT_MOST; ++reading) {
        choices[reading] = choose(kinds, budget_ns, reading);
        reach[reading] = choices[reading].game_reach;
    }
    const Choice *clear = &choices[IF_CLEAR];
    const Choice *seeming = &choices[AS_IT_SEEMS];
    Worths counted = LIST_FILTER(kind, seeming->alone,
                                 reach[IF_CLEAR] >= 1 ? clear->reach.items[kind->kind] >= 1
                                                      : reach_of(*kind) > 0 || !reach[AS_IT_SEEMS]);
    Decision game = decision_of(
        reach, together(LIST_MAP(Worths, kind, counted, clear->alone.items[kind->kind])),
        together(counted), budget_ns, slowdown);
    for (size_t i = 0; i < kinds.count; ++i) {
        for (Reading reading = 0; reading <= AT_MOST; ++reading) {
            reach[reading] = choices[reading].reach.items[i];
        }
        // One that needs the others drops out as soon as they do without it.
        reach[AT_LEAST] = reach_of(choices[AT_LEAST].alone.items[i]);
        decisions[i] =
            decision_of(reach, clear->alone.items[i], seeming->alone.items[i], budget_ns, slowdown);
    }
    return game;
}
