#include "model/readings.h"

#include "base/names.h"
#include "engine/setup.h"

// A run lists a strategy's parameter only when that strategy is selected. At its default it says
// nothing, and must not set apart runs of other strategies.
static bool is_telling(const Param *param) {
    const ScenarioParam *known = param_find(STRATEGY_PARAMS, param->key);
    return !known || !text_equal(known->fallback, param->text);
}

static Params telling(Params params) {
    return LIST_FILTER(param, params, is_telling(param));
}

const char *params_setting(Params params) {
    TextList pairs = params_pairs(telling(params));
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

Reading reading_new(const ReadingGroup *group, const char *strategy, const char *failure) {
    Reading reading = {.group = group, .strategy = strategy, .failure = failure, .error = NAN};
    reading.time = reading.judged = exactly(NAN);
    FOR_EACH_METRIC (metric) {
        reading.metrics[metric->id] = exactly(NAN);
    }
    return reading;
}

Unit record_unit(const Record *record) {
    return record->run ? UNIT_RATIO : UNIT_NANOSECONDS;
}

typedef struct {
    Record record;
    NameIndex names;
} Flattening;

static ReadingGroup *group_new(Flattening *flat, const CaseContext *context, const char *name,
                               Params params) {
    const Run *run = flat->record.run;
    if (context->study) {
        name = context->part ? text_format("%s/%s/%s", context->study, context->part, name)
                             : text_format("%s/%s", context->study, name);
    }
    // Merged runs can hold one scenario twice, with other parameters.
    size_t uses = name_count(&flat->names, name);
    ReadingGroup *group = NEW(ReadingGroup, 1);
    *group =
        (ReadingGroup){.name = uses > 1 ? text_format("%s #%zu", name, uses) : name,
                       .setting = params_setting(params),
                       .machine = context->machine ? context->machine : machine_show(&run->machine),
                       .build = build_show(&run->build),
                       .params = telling(params),
                       .alpha = context->alpha};
    return group;
}

static void add_reading(Flattening *flat, Reading reading) {
    reading.judged = reading.metrics[METRIC_RATIO];
    reading.label = text_format("%s/%s", reading.group->name, reading.strategy);
    reading.timed = reading.timed && !reading.failure && !is_baseline(reading.strategy);
    reading.counted = reading.counted && !reading.failure;
    LIST_PUSH(flat->record.readings, reading);
}

static void add_group(Flattening *flat, const Group *played) {
    bool micro = group_is_micro(played);
    const char *name = micro ? text_format("micro/%s", micro_label(played)) : group_label(played);
    ReadingGroup *group = group_new(flat, &played->context, name, played->params);
    group->scenario = played->scenario;
    group->played = played;
    group->control = played->control.value;
    group->digest = played->cases.count ? played->cases.items[0].digest : NULL;
    if (played->fps > 0 && played->fps != DEFAULT_FPS) {
        group->setting = text_trim(text_format("%s fps=%g", group->setting, played->fps));
    }
    const RuntimeNote *runtime = run_runtime(flat->record.run, played->runtime);
    if (runtime) {
        group->build = runtime->settings ? text_format("%s, %s", runtime->title, runtime->settings)
                                         : runtime->title;
    }
    FOR_EACH (item, played->cases) {
        Reading reading = reading_new(group, item->strategy, item->failure);
        FOR_EACH_METRIC (metric) {
            reading.metrics[metric->id] = case_interval(item, metric->id);
        }
        reading.item = item;
        reading.verdict = item->verdict;
        reading.time = exactly(case_value(item, METRIC_MEAN_FRAME));
        if (micro) {
            reading.time = reading.metrics[METRIC_TOTAL];
            reading.metrics[METRIC_TOTAL] = exactly(NAN);
        }
        reading.timed = !item->cut_short;
        // Threads and a runtime's own housekeeping allocate when they please.
        reading.counted = !played->threaded && !played->runtime && !item->cut_short;
        add_reading(flat, reading);
    }
}

Record record_of(const Run *run) {
    Flattening flat = {.record = {.run = run,
                                  .tool = "poolbench",
                                  .version = run->build.version,
                                  .date = run->date,
                                  .commit = run->commit,
                                  .system = run->machine.system,
                                  .method = run->build.method,
                                  .complete = run->complete,
                                  .notes = run->notes}};
    FOR_EACH (group, run->groups) {
        add_group(&flat, group);
    }
    return flat.record;
}
