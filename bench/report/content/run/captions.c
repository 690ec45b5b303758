#include "report/content/run/captions.h"

#include <string.h>

#include "analysis/statistics.h"
#include "model/readings.h"
#include "report/content/run/words.h"

Instrument metric_instrument(const Metric *metric) {
    if (unit_is_exact(metric->unit)) {
        return BY_COUNTING;
    }
    return metric->combine == COMBINE_FRAMES ? BY_FRAME_MEDIANS
           : metric->id == METRIC_COLD       ? BY_HYPERFINE
                                             : BY_ROUNDS;
}

const char *collector_notice(TextList strategies) {
    TextList names = {0};
    FOR_EACH (name, strategies) {
        if (text_equal(*name, "gc") || text_equal(*name, "gc-pooled")) {
            LIST_PUSH(names, *name);
        }
    }
    return names.count == 0
               ? NULL
               : text_format("%s %s Boehm GC in C, which predicts no engine's figures.",
                             text_join_and(names), is_or_are(names));
}

// What the measurements behind one chart have in common.
typedef struct {
    TextList machines, strategies;
    Samples rounds;
} Provenance;

static void note_source(Provenance *provenance, const Run *run, const CaseContext *context,
                        const char *strategy, size_t rounds) {
    if (context->machine || provenance->rounds.count == 0) {
        text_list_add_once(&provenance->machines,
                           context->machine ? context->machine : machine_show(&run->machine));
    }
    text_list_add_once(&provenance->strategies, strategy);
    if (rounds > 1) {
        LIST_PUSH(provenance->rounds, (double)rounds);
    }
}

static const char *show_rounds(Samples rounds) {
    if (rounds.count == 0) {
        return "rounds";
    }
    double fewest = quantile(rounds, 0);
    double most = quantile(rounds, 1);
    return fewest == most ? counted(most, "round") : text_format("%g to %g rounds", fewest, most);
}

// "gcc 12.2.0" for "gcc (Debian 12.2.0-14) 12.2.0".
static const char *short_compiler(const char *compiler) {
    const char *open = strstr(compiler, " (");
    const char *close = open ? strchr(open, ')') : NULL;
    return close ? text_format("%.*s%s", (int)(open - compiler), compiler, close + 1) : compiler;
}

static const char *caption(const Run *run, const Provenance *provenance, const char *method,
                           bool timed) {
    const char *notice = collector_notice(provenance->strategies);
    return text_format(
        "%s; %s. %s%s%s%s", text_join(provenance->machines, " and "),
        run->build.compiler ? short_compiler(run->build.compiler) : "an unknown compiler", method,
        run->quick && timed ? " A quick, rough run." : "", notice ? " " : "", notice ? notice : "");
}

const char *groups_caption(const Run *run, GroupList groups, Instrument instrument) {
    Provenance provenance = {0};
    size_t threaded = 0;
    FOR_EACH (group, groups) {
        threaded += (*group)->threaded;
        FOR_EACH (item, (*group)->cases) {
            note_source(&provenance, run, &(*group)->context, item->strategy,
                        (instrument == BY_HYPERFINE ? item->samples[METRIC_COLD]
                                                    : item->samples[METRIC_TOTAL])
                            .count);
        }
    }
    const char *rounds = show_rounds(provenance.rounds);
    const char *play = threaded == 0              ? "in lockstep"
                       : threaded == groups.count ? "taking turns"
                                                  : "in lockstep, or taking turns where threaded";
    const char *const methods[] = {
        [BY_ROUNDS] = text_format("%s of fresh processes %s; joint 95%% intervals.",
                                  capitalized(rounds), play),
        [BY_FRAME_MEDIANS] = text_format("Each frame's median across rounds %s.", play),
        [BY_COUNTING] = "Counted exactly, from outside the strategy, in an untimed pass.",
        [BY_HYPERFINE] = text_format("hyperfine, in %s, shuffled; 95%% intervals.", rounds)};
    return caption(run, &provenance, methods[instrument], instrument != BY_COUNTING);
}

const char *cells_caption(const Run *run, CellList cells) {
    Provenance provenance = {0};
    FOR_EACH (cell, cells) {
        FOR_EACH (item, (*cell)->cases) {
            note_source(&provenance, run, &(*cell)->context, item->strategy, item->pair_ns.count);
        }
    }
    return caption(
        run, &provenance,
        text_format("Google Benchmark, in %s of fresh processes, interleaved; 95%% intervals.",
                    show_rounds(provenance.rounds)),
        true);
}

const char *misuse_caption(const Run *run) {
    Provenance provenance = {.machines = TEXTS(machine_show(&run->machine))};
    FOR_EACH (misuse, run->misuse) {
        text_list_add_once(&provenance.strategies, misuse->strategy);
    }
    return caption(run, &provenance,
                   "Each mistake was made in a child process. Checked builds define POOL_CHECKED "
                   "and, but for the collector's, run under AddressSanitizer.",
                   false);
}
