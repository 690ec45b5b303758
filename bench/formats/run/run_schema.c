#include "formats/run/run_schema.h"

#include <math.h>
#include <string.h>

#include "model/selection.h"
#include "protocol/micro.h"

static void codec_metric(Codec codec, const Metric *metric, Interval *figure) {
    const char *key = metric->name;
    const char *dot = strchr(key, '.');
    if (dot) {
        const char *outer = text_copy(key, (size_t)(dot - key));
        codec = codec_object(codec, outer);
        memory_free(outer);
        key = dot + 1;
    }
    if (metric->has_interval) {
        codec_interval(codec, key, figure);
    } else {
        codec_number(codec, key, &figure->value);
    }
}

static void codec_case(Codec codec, Case *item) {
    if (!codec.writing) {
        *item = case_new(NULL);
    }
    codec_name(codec, "strategy", &item->strategy);
    codec_optional_text(codec, "failure", &item->failure);
    codec_bool(codec, "reference", &item->reference);
    codec_text(codec, "digest", &item->digest);
    codec_params(codec, "facts", &item->facts);
    FOR_EACH_METRIC (metric) {
        if (codec.samples && metric_is_sampled(metric)) {
            codec_samples(codec, metric->name, &item->samples[metric->id]);
        } else if (!codec.samples || metric->combine != COMBINE_DERIVED) {
            codec_metric(codec, metric, &item->metrics[metric->id]);
        }
    }
    if (!codec.samples) {
        codec_verdict(codec, "verdict", &item->verdict);
        codec_bool(codec, "moving_pause", &item->moving_pause);
        return;
    }
    codec_bool(codec, "cut_short", &item->cut_short);
    codec_text(codec, "frames_file", &item->frames_file);
    if (item->frames_file && (*item->frames_file == '/' || strstr(item->frames_file, ".."))) {
        codec_complain(codec, "frames_file", "inside the run's folder");
    }
}

static void codec_kind_part(Codec codec, KindPart *part) {
    codec_name(codec, "name", &part->name);
    codec_number(codec, "size", &part->size);
    codec_number(codec, "align", &part->align);
}

static void codec_kind(Codec codec, KindUse *kind) {
    codec_name(codec, "name", &kind->name);
    codec_number(codec, "size", &kind->size);
    codec_number(codec, "align", &kind->align);
    codec_number(codec, "bytes", &kind->bytes);
    codec_number(codec, "acquires", &kind->acquires);
    codec_number(codec, "peak_live", &kind->peak_live);
    codec_number(codec, "p99_live", &kind->p99_live);
    codec_optional_number(codec, "peak_acquires", &kind->peak_acquires);
    codec_optional_number(codec, "peak_releases", &kind->peak_releases);
    CODEC_LIST(codec, "components", kind->components, codec_kind_part);
    codec_optional_text(codec, "pooling", &kind->pooling);
    codec_optional_text(codec, "site", &kind->note.site);
    codec_optional_text(codec, "scene_path", &kind->note.scene);
    codec_bool(codec, "no_scene", &kind->note.is_no_scene);
    StatedCosts *costs = &kind->note.costs;
    codec_bool(codec, "costs_stated", &costs->given);
    codec_optional_number(codec, "create_cost_ns", &costs->create_ns);
    codec_optional_number(codec, "destroy_cost_ns", &costs->destroy_ns);
    codec_optional_number(codec, "reuse_cost_ns", &costs->reuse_ns);
    costs->given |= costs->create_ns + costs->destroy_ns + costs->reuse_ns > 0;
    codec_optional_number(codec, "burst_interval_ns", &kind->note.burst_interval_ns);
    codec_optional_number(codec, "full_peak", &kind->note.full_peak);
    codec_optional_number(codec, "buffers", &kind->note.buffers);
    codec_optional_number(codec, "buffer_bytes", &kind->note.buffer_bytes);
}

static void codec_place(Codec codec, CaseContext *context) {
    codec_optional_text(codec, "study", &context->study);
    codec_optional_text(codec, "part", &context->part);
    codec_optional_text(codec, "point", &context->point);
}

static void codec_context(Codec codec, CaseContext *context) {
    codec_place(codec, context);
    if (!codec.writing || context->swept.count > 0) {
        codec_params(codec, "swept", &context->swept);
    }
    (codec.samples ? codec_positive : codec_number)(codec, "alpha", &context->alpha);
    codec_number(codec, "order", &context->order);
    codec_optional_text(codec, "machine", &context->machine);
}

// What tells one group from another; a summary repeats it in each case.
static void codec_identity(Codec codec, Group *group) {
    codec_name(codec, "scenario", &group->scenario);
    codec_optional_text(codec, "runtime", &group->runtime);
    codec_params(codec, "params", &group->params);
}

static void codec_conditions(Codec codec, Group *group) {
    codec_context(codec, &group->context);
    bool has_frames = codec.samples && !group_is_micro(group);
    (has_frames ? codec_positive : codec_number)(codec, "fps", &group->fps);
    codec_optional_number(codec, "slowdown", &group->slowdown);
    codec_bool(codec, "threaded", &group->threaded);
    codec_bool(codec, "lower_bound", &group->lower_bound);
    codec_bool(codec, "prewarmed", &group->prewarmed);
    codec_bool(codec, "runtime_named", &group->runtime_named);
    codec_texts(codec, "notes", &group->notes);
    CODEC_LIST(codec, "kinds", group->kinds, codec_kind);
    if (codec.samples) {
        codec_samples(codec, "control_ns", &group->control_ns);
    } else {
        codec_interval(codec, "control", &group->control);
    }
}

static void check_micro(Codec codec, Group *group) {
    const char *pattern = params_text(group->params, "pattern");
    group->threaded = pattern && micro_is_threaded(pattern);
    if (!pattern || !*pattern || !(micro_live_bytes(group->params) > 0)) {
        codec_complain(codec, "pattern", "text, beside a live and a size above zero");
    }
}

static void codec_group(Codec codec, Group *group) {
    codec_identity(codec, group);
    codec_conditions(codec, group);
    if (codec.samples) {
        CODEC_LIST(codec, "cases", group->cases, codec_case);
        CODEC_LIST(codec, "warmed", group->warmed, codec_case);
        codec_samples(codec, "warmed_control_ns", &group->warmed_control_ns);
        if (group->cases.count == 0) {
            codec_complain(codec, "cases", "a list that starts with " BASELINE);
        }
        if (group_is_micro(group)) {
            check_micro(codec, group);
        }
    }
}

// A row of a summary's "micro" holds one case, and what it shares with its group.
static void codec_micro_row(Codec codec, Group *group, Case *item) {
    TextList keys = TEXTS("pattern", "live", "size");
    FOR_EACH (key, keys) {
        codec_param(codec, *key, &group->params);
    }
    check_micro(codec, group);
    codec_context(codec, &group->context);
    codec_interval(codec, "control", &group->control);
    codec_name(codec, "strategy", &item->strategy);
    codec_optional_text(codec, "failure", &item->failure);
    codec_bool(codec, "cut_short", &item->cut_short);
    Interval *metrics = item->metrics;
    codec_number(codec, "peak_bytes", &metrics[METRIC_PEAK_BYTES].value);
    codec_number(codec, "held_bytes", &metrics[METRIC_HELD_BYTES].value);
    codec_number(codec, "ns_per_pair", &metrics[METRIC_TOTAL].value);
    codec_number(codec, "ns_per_pair_low", &metrics[METRIC_TOTAL].low);
    codec_number(codec, "ns_per_pair_high", &metrics[METRIC_TOTAL].high);
    codec_interval(codec, "ratio", &metrics[METRIC_RATIO]);
    codec_verdict(codec, "verdict", &item->verdict);
}

static void write_flat_cases(Codec codec, Run *run) {
    Codec cases = codec_array(codec, "cases");
    Codec groups = codec_array(codec, "groups");
    Codec micro = codec_array(codec, "micro");
    FOR_EACH (group, run->groups) {
        FOR_EACH (item, group->cases) {
            if (group_is_micro(group)) {
                codec_micro_row(codec_element(micro, 0), group, item);
                continue;
            }
            Codec row = codec_element(cases, 0);
            codec_identity(row, group);
            codec_place(row, &group->context);
            json_set_number(row.object, "group", (double)json_length(groups.object));
            codec_case(row, item);
        }
        if (!group_is_micro(group)) {
            codec_group(codec_element(groups, 0), group);
        }
    }
}

// Whether a row differs from the one before it in any of these members.
static bool starts_anew(Codec rows, size_t index, TextList keys) {
    json_object *row = codec_element(rows, index).object;
    json_object *before = codec_element(rows, index - 1).object;
    bool differs = index == 0;
    FOR_EACH (key, keys) {
        differs |= !json_object_equal(json_object_object_get(row, *key),
                                      json_object_object_get(before, *key));
    }
    return differs;
}

// Each case says which group it is of, so a summary that a script has filtered still reads.
static void read_flat_cases(Codec codec, Run *run) {
    Codec cases = codec_array(codec, "cases");
    Codec groups = codec_array(codec, "groups");
    if (!cases.object) {
        codec_complain(codec, "cases", "a list");
    }
    TextList identity = TEXTS("group", "scenario", "params");
    for (size_t i = 0; i < json_length(cases.object); ++i) {
        Codec row = codec_element(cases, i);
        if (starts_anew(cases, i, identity)) {
            Group group = {0};
            double index = json_number(row.object, "group");
            codec_conditions(
                codec_element(groups, index >= 0 && index < 1e9 ? (size_t)index : SIZE_MAX),
                &group);
            codec_identity(row, &group);
            codec_place(row, &group.context);
            if (group_is_micro(&group)) {
                check_micro(row, &group);
            }
            LIST_PUSH(run->groups, group);
        }
        Case item = {0};
        codec_case(row, &item);
        LIST_PUSH(LIST_LAST(run->groups)->cases, item);
    }
}

static void read_flat_micro(Codec codec, Run *run) {
    Codec rows = codec_array(codec, "micro");
    TextList identity = TEXTS("pattern", "live", "size", "study", "part", "point");
    for (size_t i = 0; i < json_length(rows.object); ++i) {
        Group group = {.scenario = MICRO_SCENARIO};
        Case item = case_new(NULL);
        codec_micro_row(codec_element(rows, i), &group, &item);
        if (starts_anew(rows, i, identity)) {
            LIST_PUSH(run->groups, group);
        }
        LIST_PUSH(LIST_LAST(run->groups)->cases, item);
    }
}

static void codec_misuse(Codec codec, Misuse *misuse) {
    codec_name(codec, "strategy", &misuse->strategy);
    codec_name(codec, "mistake", &misuse->mistake);
    codec_bool(codec, "checked", &misuse->checked);
    codec_name(codec, "outcome", &misuse->outcome);
    codec_text(codec, "detail", &misuse->detail);
}

static void codec_part(Codec codec, StudyPart *part) {
    codec_name(codec, "name", &part->name);
    codec_name(codec, "title", &part->title);
    codec_texts(codec, "chart", &part->chart);
    codec_texts(codec, "rules", &part->rules);
}

static void codec_study(Codec codec, Study *study) {
    codec_name(codec, "name", &study->name);
    codec_name(codec, "question", &study->question);
    if (!codec.samples) {
        codec_texts(codec, "answer", &study->answer);
    }
    CODEC_LIST(codec, "parts", study->parts, codec_part);
}

static void codec_runtime(Codec codec, RuntimeNote *note) {
    codec_name(codec, "name", &note->name);
    codec_optional_text(codec, "label", &note->label);
    codec_name(codec, "title", &note->title);
    codec_optional_text(codec, "language", &note->language);
    codec_optional_text(codec, "collector", &note->collector);
    codec_optional_text(codec, "settings", &note->settings);
    codec_optional_text(codec, "caveat", &note->caveat);
}

static void codec_strategy(Codec codec, StrategyNote *note) {
    codec_name(codec, "name", &note->name);
    codec_name(codec, "summary", &note->summary);
    codec_optional_text(codec, "runtime", &note->runtime);
    codec_name(codec, "form", &note->form);
    codec_text(codec, "header", &note->header);
    codec_optional_text(codec, "option", &note->option);
    codec_bool(codec, "cxx", &note->cxx);
    codec_texts(codec, "waived", &note->waived);
    codec_optional_text(codec, "usage", &note->usage);
    codec_optional_text(codec, "colour", &note->colour);
    codec_optional_number(codec, "rank", &note->rank);
    if (!note->header && !note->runtime && !text_equal(note->form, "allocator")) {
        codec_complain(codec, "header", "text");
    }
}

static void codec_origin(Codec codec, Run *run) {
    codec_bool(codec, "complete", &run->complete);
    codec_text(codec, "date", &run->date);
    codec_text(codec, "commit", &run->commit);
    Codec machine = codec_object(codec, "machine");
    codec_text(machine, "name", &run->machine.name);
    codec_text(machine, "cpu", &run->machine.cpu);
    codec_text(machine, "system", &run->machine.system);
    codec_number(machine, "cores", &run->machine.cores);
    codec_number(machine, "memory_bytes", &run->machine.memory_bytes);
    Codec build = codec_object(codec, "build");
    codec_text(build, "version", &run->build.version);
    codec_text(build, "compiler", &run->build.compiler);
    codec_text(build, "flags", &run->build.flags);
    codec_text(build, "benchmark", &run->build.benchmark);
    codec_text(build, "hyperfine", &run->build.hyperfine);
    codec_number(build, "method", &run->build.method);
    codec_bool(codec, "quick", &run->quick);
    codec_number(codec, "seconds", &run->seconds);
    codec_number(codec, "tolerance", &run->tolerance);
    codec_text(codec, "selection", &run->selection);
    codec_number(codec, "shard", &run->shard);
    codec_number(codec, "shard_count", &run->shard_count);
    if (!codec.writing) {
        run->tolerance = run->tolerance > 0 ? run->tolerance : DEFAULT_TOLERANCE;
        run->shard = fmax(run->shard, 1);
        run->shard_count = fmax(run->shard_count, 1);
    }
}

void codec_run(Codec codec, Run *run) {
    codec_origin(codec, run);
    codec_texts(codec, "notes", &run->notes);
    codec_own_game(codec, &run->own);
    if (codec.samples) {
        CODEC_LIST(codec, "groups", run->groups, codec_group);
    } else {
        codec_texts(codec, "cautions", &run->cautions);
        (codec.writing ? write_flat_cases : read_flat_cases)(codec, run);
        codec_advice(codec, run);
        if (!codec.writing) {
            read_flat_micro(codec, run);
        }
    }
    CODEC_LIST(codec, "studies", run->studies, codec_study);
    CODEC_LIST(codec, "misuse", run->misuse, codec_misuse);
    CODEC_LIST(codec, "strategies", run->strategies, codec_strategy);
    CODEC_LIST(codec, "runtimes", run->runtimes, codec_runtime);
}
