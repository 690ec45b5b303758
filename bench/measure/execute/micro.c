#include "measure/execute/micro.h"

#include "base/units.h"
#include "formats/json.h"
#include "measure/build/cores.h"
#include "measure/execute/shuffle.h"

// Processes differ more than moments within one do, so samples are short and rounds are many.
static const double SAMPLE_SECONDS = 0.006, QUICK_SAMPLE_SECONDS = 0.002;
static const double SECONDS_PER_OBJECT = 60e-9, SECONDS_PER_BYTE = 0.6e-9;
// Memory is held in whole pages, which says nothing about fewer bytes of objects than this.
static const double MIN_BYTES_FOR_HELD = 256 * 1024;

RunSpec micro_run_spec(Params params, double timeout) {
    double bytes = micro_live_bytes(params);
    if (bytes > MICRO_MAX_BYTES) {
        die(STATUS_BAD_INPUT, "micro with %s would hold %s, above the limit of %s",
            params_show(params), show_bytes(bytes), show_bytes(MICRO_MAX_BYTES));
    }
    const char *pattern = params_text(params, "pattern");
    double live = params_number(params, "live");
    return (RunSpec){
        .params = params,
        .arguments = TEXTS(pattern, text_format("%.0f", live)),
        .cost = {.seconds = SAMPLE_SECONDS + live * SECONDS_PER_OBJECT + bytes * SECONDS_PER_BYTE,
                 .threaded = micro_is_threaded(pattern)},
        .timeout = timeout};
}

static Launch launch_for(const Worker *worker, const char *task) {
    Launch launch = {.arguments = LIST_CONCAT(TEXTS(worker->program), worker->spec->arguments),
                     .environment = TEXTS("BENCHMARK_"),
                     .timeout = worker->spec->timeout};
    LIST_PUSH(launch.arguments, task);
    LIST_APPEND(launch.environment,
                strategy_environment(worker->strategy, text_equal(task, "count")));
    return launch;
}

Launch micro_launch(const Worker *worker, double seconds) {
    Launch launch = launch_for(worker, text_format("%g", seconds));
    launch.fresh_copy = true;
    return worker_place(worker, launch);
}

// Null if the worker has failed. The caller releases it.
static json_object *document_of(Worker *worker, const Outcome *outcome) {
    json_object *document = NULL;
    Error error = {0};
    if (!outcome->ok) {
        worker->failure = text_format("its program %s", outcome_describe(outcome));
        worker->output = outcome_last_lines(outcome);
    } else if (!json_parse("the micro program's output", &outcome->output, &document, &error)) {
        worker->failure = error.message;
    }
    worker->died = !document;
    return document;
}

// The library exits with 0 after an error, and an errored row keeps its times.
MicroSample micro_sample_of(Worker *worker, const Outcome *outcome) {
    json_object *document = document_of(worker, outcome);
    JsonList rows = json_list(document, "benchmarks");
    json_object *row = rows.count == 1 ? rows.items[0] : NULL;
    MicroSample sample = {.wall_ns = json_number(row, "real_time"),
                          .cpu_ns = json_number(row, "cpu_time"),
                          .cut_short = text_equal(json_text(row, "label"), MICRO_CUT_SHORT),
                          .library = json_text(json_member(document, "context", json_type_object),
                                               "library_version")};
    if (document && (json_text(row, "error_message") || json_text(row, "skip_message") ||
                     !(sample.wall_ns > 0) || !text_equal(json_text(row, "time_unit"), "ns"))) {
        worker->failure = "Google Benchmark did not report one valid time";
        worker->died = true;
    }
    json_object_put(document);
    return sample;
}

static double ask(Worker *worker, const char *task, MetricId metric) {
    if (worker->failure) {
        return NAN;
    }
    Launch launch = launch_for(worker, task);
    Outcome outcome = process_run(&launch);
    json_object *document = document_of(worker, &outcome);
    double value = json_number(document, METRICS[metric].name);
    json_object_put(document);
    return value;
}

void micro_count(const GroupRun *group_run) {
    double live_bytes = micro_live_bytes(group_run->spec->params);
    FOR_EACH (item, group_run->group->cases) {
        Worker *worker = &group_run->workers[item - group_run->group->cases.items];
        case_record(item, METRIC_PEAK_BYTES, ask(worker, "count", METRIC_PEAK_BYTES));
        if (live_bytes >= MIN_BYTES_FOR_HELD) {
            // The first objects may fit in pages that the allocator had already.
            double grown = ask(worker, "held", METRIC_HELD_BYTES);
            case_record(item, METRIC_HELD_BYTES, grown < live_bytes ? live_bytes : grown);
        }
    }
}

void micro_round_play(GroupRun *group_run, bool quick, RoundResult *results) {
    Cases cases = group_run->group->cases;
    const uint32_t *order = shuffled_order(cases.count + 1);
    pin_to_one_core(!group_run->spec->cost.threaded);
    for (const uint32_t *index = order; index <= order + cases.count; ++index) {
        Worker *worker = &group_run->workers[*index];
        Case *item = *index < cases.count ? &cases.items[*index] : NULL;
        RoundResult *result = &results[*index];
        result->reported = reported_nothing();
        if (worker->failure || (item && item->cut_short)) {
            continue;
        }
        Launch launch = micro_launch(worker, quick ? QUICK_SAMPLE_SECONDS : SAMPLE_SECONDS);
        Outcome outcome = process_run(&launch);
        MicroSample sample = micro_sample_of(worker, &outcome);
        result->total_ns = result->reported.metrics[METRIC_TOTAL] = sample.wall_ns;
        group_run->library = sample.library;
        if (item && sample.cut_short) {
            item->cut_short = true;
            item->samples[METRIC_TOTAL].count = 0; // a rough figure is not mixed with whole steps
        }
    }
}
