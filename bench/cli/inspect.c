#include <stdio.h>

#include "base/home.h"
#include "cli/command.h"
#include "formats/file_format.h"
#include "formats/inspect/inspection.h"
#include "formats/run/run_files.h"
#include "measure/build/strategies.h"

static const Option OPTIONS[] = {
    {"--queries", "FILE", "with a map: its queries", false},
    {"--window", "A..B", "with a trace: the part that is play, in seconds or percent", false},
    {"--fps", "N", "with a workload or a trace: frames a second", false},
    {"--recorded-fps", "N", "with a trace: the frame rate while it was recorded", false},
    {0}};

static void refuse_misplaced(const Arguments *arguments, const char *option, bool fits,
                             const char *input) {
    if (argument(arguments, option) && !fits) {
        die(STATUS_BAD_INPUT, "%s goes with %s, and %s is not one", option, input,
            arguments->operands.items[0]);
    }
}

static void inspect_own_strategy(json_object *object, const char *path, FileFormat format) {
    StrategyList built_in = strategies_in(home_source("pools"));
    StrategyInfo strategy = format == FORMAT_LIBRARY
                                ? strategy_of_allocator(path, built_in)
                                : strategy_of_pool("--pool", path, NULL, NULL, built_in);
    inspect_strategy(object, &strategy.note);
}

static void require(bool was_read, const Error *error) {
    if (!was_read) {
        die(STATUS_BAD_INPUT, "%s", error->message);
    }
}

// Either path may be null.
static void inspect_map_files(json_object *object, const char *map_path, const char *queries_path) {
    GridMap *map = map_path ? NEW(GridMap, 1) : NULL;
    MapQueries *queries = queries_path ? NEW(MapQueries, 1) : NULL;
    Error error = {0};
    require(!map || map_read(map_path, map, &error), &error);
    require(!queries || map_queries_read(queries_path, map, queries, &error), &error);
    inspect_map(object, map, queries);
}

static Status run_inspect(const Arguments *arguments) {
    const char *path = arguments->operands.items[0];
    FileFormat format = FORMAT_JSON;
    Error error = {0};
    require(path_is_folder(path) || file_format_of(path, &format, &error), &error);
    bool is_trace = format == FORMAT_HEAPTRACK || format == FORMAT_MTRACE;
    refuse_misplaced(arguments, "--queries", format == FORMAT_MAP, "a map");
    refuse_misplaced(arguments, "--window", is_trace, "a trace");
    refuse_misplaced(arguments, "--recorded-fps", is_trace, "a trace");
    refuse_misplaced(arguments, "--fps", is_trace || format == FORMAT_WORKLOAD,
                     "a workload or a trace");
    uint32_t fps = (uint32_t)argument_whole(arguments, "--fps", 0, 1, 1000);

    // Static, so that it is no leak when bad input ends the program.
    static json_object *volatile object;
    object = json_object_new_object();
    if (format == FORMAT_WORKLOAD) {
        Workload workload;
        require(workload_read(path, fps, &workload, &error), &error);
        inspect_workload(object, &workload);
    } else if (format == FORMAT_STUDY) {
        StudyFile study;
        require(study_read(path, false, &study, &error), &error);
        inspect_study(object, &study);
    } else if (is_trace) {
        TraceSurvey survey;
        uint32_t recorded_fps = (uint32_t)argument_whole(arguments, "--recorded-fps", fps, 1, 1000);
        require(trace_survey(path, argument(arguments, "--window"), recorded_fps, &survey, &error),
                &error);
        inspect_trace(object, &survey);
    } else if (format == FORMAT_RECORDING) {
        GameRecording recording;
        require(recording_read(path, &recording, &error), &error);
        inspect_recording(object, &recording);
    } else if (format == FORMAT_MAP) {
        inspect_map_files(object, path, argument(arguments, "--queries"));
    } else if (format == FORMAT_QUERIES) {
        inspect_map_files(object, NULL, path);
    } else if (format == FORMAT_JSON && path_is_run(path)) {
        Run run;
        require(run_read_summary(path, &run, &error), &error);
        inspect_run(object, &run);
    } else if (format == FORMAT_JSON) {
        ForeignResults results;
        require(foreign_read(path, &results, &error), &error);
        inspect_foreign(object, &results);
    } else if (format == FORMAT_SOURCE || format == FORMAT_LIBRARY) {
        inspect_own_strategy(object, path, format);
    } else {
        die(STATUS_BAD_INPUT,
            "%s: not a workload, a trace, a recording, a map or its queries, a pool, an allocator, "
            "a study, a "
            "run, or results from Google Benchmark, hyperfine or BenchmarkDotNet. Those tools "
            "write JSON with --benchmark_out_format=json, --export-json and --exporters json",
            path);
    }
    fputs(json_finish(object), stdout);
    return STATUS_OK;
}

const Command command_inspect = {
    .name = "inspect",
    .summary = "show what was read from an input file, as JSON",
    .usage = "FILE [OPTION...]",
    .details =
        "FILE is a workload, a recording from heaptrack, mtrace or a Godot game, a map or its\n"
        "queries, a pool's header, an allocator's library, a study, a run, or JSON from Google\n"
        "Benchmark, hyperfine or BenchmarkDotNet. It is recognised by its content.",
    .options = {OPTIONS},
    .min_operands = 1,
    .max_operands = 1,
    .run = run_inspect};
