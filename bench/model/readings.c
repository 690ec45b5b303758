#include "model/readings.h"

#include <math.h>

#include "engine/setup.h"

const CountKind COUNTS[] = {
    [COUNT_PLAY_ALLOCATIONS] = {"play_allocations", "allocations in play", UNIT_COUNT},
    [COUNT_SETUP_ALLOCATIONS] = {"setup_allocations", "allocations at load", UNIT_COUNT},
    [COUNT_PEAK_BYTES] = {"peak_bytes", "peak memory", UNIT_BYTES},
};

double case_count(const Case *item, size_t kind) {
    const double counts[] = {
        [COUNT_PLAY_ALLOCATIONS] = item->metrics[METRIC_PLAY_ALLOCATIONS].value,
        [COUNT_SETUP_ALLOCATIONS] = item->metrics[METRIC_SETUP_ALLOCATIONS].value,
        [COUNT_PEAK_BYTES] = item->metrics[METRIC_PEAK_BYTES].value};
    return counts[kind];
}

// A run lists a strategy's parameter only when that strategy is selected. At its default it says
// nothing, and must not set apart runs of other strategies.
static Params telling(Params params) {
    Params kept = {0};
    FOR_EACH (param, params) {
        const ScenarioParam *known = param_find(STRATEGY_PARAMS, param->key);
        if (!known || !text_equal(known->fallback, param->text)) {
            LIST_PUSH(kept, *param);
        }
    }
    return kept;
}

const char *params_setting(Params params) {
    TextList pairs = {0};
    Params kept = telling(params);
    FOR_EACH (param, kept) {
        LIST_PUSH(pairs, text_format("%s=%s", param->key, param->text));
    }
    text_list_sort(pairs);
    return text_join(pairs, " ");
}

const char *machine_show(const Machine *machine) {
    const char *cpu = machine->cpu ? machine->cpu : "an unknown processor";
    const char *hardware =
        isfinite(machine->cores) ? text_format("%s, %g cores", cpu, machine->cores) : cpu;
    return machine->name ? text_format("%s (%s)", machine->name, hardware) : hardware;
}

const char *build_show(const Build *build) {
    return text_trim(text_format("%s %s", build->compiler ? build->compiler : "an unknown compiler",
                                 build->flags ? build->flags : ""));
}

typedef struct {
    const Run *run;
    TextList names;
    Readings readings;
} Flattening;

static ReadingGroup *add_bench(Flattening *flat, const CaseContext *context, const char *name,
                               Params params) {
    if (context->study) {
        name = context->part ? text_format("%s/%s/%s", context->study, context->part, name)
                             : text_format("%s/%s", context->study, name);
    }
    // Merged runs can hold one scenario twice, with other parameters.
    const char *unique = name;
    for (int copy = 2; text_list_has(flat->names, unique); ++copy) {
        unique = text_format("%s #%d", name, copy);
    }
    LIST_PUSH(flat->names, unique);
    ReadingGroup *bench = NEW(ReadingGroup, 1);
    *bench = (ReadingGroup){.name = unique,
                            .setting = params_setting(params),
                            .machine = context->machine ? context->machine
                                                        : machine_show(&flat->run->machine),
                            .params = telling(params),
                            .fps = NAN,
                            .control = NAN,
                            .alpha = context->alpha};
    return bench;
}

static void add_reading(Flattening *flat, Reading reading) {
    reading.label = text_format("%s/%s", reading.bench->name, reading.strategy);
    reading.timed = reading.timed && !reading.failure && !is_baseline(reading.strategy);
    reading.counted = reading.counted && !reading.failure;
    LIST_PUSH(flat->readings, reading);
}

static void add_group(Flattening *flat, const Group *group) {
    ReadingGroup *bench = add_bench(flat, &group->context, group_label(group), group->params);
    bench->scenario = group->scenario;
    bench->control = group->control.value;
    bench->digest = group->cases.count ? group->cases.items[0].digest : NULL;
    bench->fps = group->fps;
    if (group->fps > 0 && group->fps != DEFAULT_FPS) {
        bench->setting = text_trim(text_format("%s fps=%g", bench->setting, group->fps));
    }
    FOR_EACH (item, group->cases) {
        add_reading(flat, (Reading){.bench = bench,
                                    .strategy = item->strategy,
                                    .failure = item->failure,
                                    .item = item,
                                    .verdict = item->verdict,
                                    .ratio = item->metrics[METRIC_RATIO],
                                    .time = exactly(item->metrics[METRIC_MEAN_FRAME].value),
                                    .timed = true,
                                    .counted = !group->threaded});
        for (size_t kind = 0; kind < COUNT_KINDS; ++kind) {
            LIST_LAST(flat->readings)->counts[kind] = case_count(item, kind);
        }
    }
}

static void add_cell(Flattening *flat, const MicroCell *cell) {
    Params params = {0};
    params_set(&params, "pattern", cell->pattern);
    params_set(&params, "live", text_format("%.0f", cell->live));
    params_set(&params, "size", text_format("%.0f", cell->size));
    ReadingGroup *bench =
        add_bench(flat, &cell->context, text_format("micro/%s", micro_label(cell)), params);
    bench->scenario = "micro";
    FOR_EACH (item, cell->cases) {
        add_reading(flat, (Reading){.bench = bench,
                                    .strategy = item->strategy,
                                    .failure = item->failure,
                                    .verdict = item->verdict,
                                    .ratio = item->ratio,
                                    .time = item->ns_per_pair,
                                    .counts = {[COUNT_PLAY_ALLOCATIONS] = NAN,
                                               [COUNT_SETUP_ALLOCATIONS] = NAN,
                                               [COUNT_PEAK_BYTES] = item->peak_bytes},
                                    .timed = !item->cut_short,
                                    .counted = !item->cut_short});
    }
}

Readings readings_of(const Run *run) {
    Flattening flat = {.run = run};
    FOR_EACH (group, run->groups) {
        add_group(&flat, group);
    }
    FOR_EACH (cell, run->micro) {
        add_cell(&flat, cell);
    }
    return flat.readings;
}

const Reading *reading_find(Readings readings, const char *label) {
    FOR_EACH (reading, readings) {
        if (text_equal(reading->label, label)) {
            return reading;
        }
    }
    return NULL;
}
