#include <stdio.h>

#include "cli/command.h"
#include "engine/setup.h"
#include "formats/file_format.h"
#include "formats/inspection.h"
#include "formats/run_files.h"
#include "measure/strategies.h"
#include "support/home.h"

static const Option OPTIONS[] = {
    {"--queries", "FILE", "with a map: its queries", false},
    {"--window", "A..B", "with a trace: the part that is play, in seconds or percent", false},
    {"--fps", "N", "with a workload or a trace: frames a second", false},
    {0}};

typedef struct {
    const char *path, *queries, *window;
    uint32_t fps;
    json_object *object;
    Error error;
} Request;

static bool show_workload(Request *request) {
    Workload workload;
    if (!workload_read(request->path, request->fps, &workload, &request->error)) {
        return false;
    }
    inspect_workload(request->object, &workload);
    return true;
}

static bool show_study(Request *request) {
    StudyFile file;
    if (!study_read(request->path, false, &file, &request->error)) {
        return false;
    }
    inspect_study(request->object, &file);
    return true;
}

static bool show_trace(Request *request) {
    TraceSurvey survey;
    if (!trace_survey(request->path, request->window, &survey, &request->error)) {
        return false;
    }
    inspect_trace(request->object, &survey, request->fps ? request->fps : DEFAULT_FPS);
    return true;
}

// Either path may be null.
static bool show_map(Request *request, const char *map_path, const char *queries_path) {
    GridMap *map = map_path ? NEW(GridMap, 1) : NULL;
    MapQueries *queries = queries_path ? NEW(MapQueries, 1) : NULL;
    if ((map && !map_read(map_path, map, &request->error)) ||
        (queries && !map_queries_read(queries_path, map, queries, &request->error))) {
        return false;
    }
    inspect_map(request->object, map, queries);
    return true;
}

static bool show_run(Request *request) {
    Run run;
    if (!run_read_summary(request->path, &run, &request->error)) {
        return false;
    }
    inspect_run(request->object, &run);
    return true;
}

static bool show_foreign(Request *request) {
    ForeignResults results;
    if (!foreign_read(request->path, &results, &request->error)) {
        return false;
    }
    inspect_foreign(request->object, &results);
    return true;
}

static bool show_contender(Request *request, bool is_library) {
    Contenders built_in = contenders_in(home_source("pools"));
    Contender contender = is_library
                              ? contender_of_allocator(request->path, built_in)
                              : contender_of_pool("--pool", request->path, NULL, NULL, built_in);
    inspect_contender(request->object, &contender.note);
    return true;
}

static bool check_options(Request *request, FileFormat format) {
    bool is_trace = format == FORMAT_HEAPTRACK || format == FORMAT_MTRACE;
    const char *misplaced = NULL;
    if (request->queries && format != FORMAT_MAP) {
        misplaced = "--queries goes with a map";
    } else if (request->window && !is_trace) {
        misplaced = "--window goes with a trace";
    } else if (request->fps && !is_trace && format != FORMAT_WORKLOAD) {
        misplaced = "--fps goes with a workload or a trace";
    }
    return !misplaced || FAIL(&request->error, "%s, and %s is not one", misplaced, request->path);
}

static bool show(Request *request) {
    FileFormat format = FORMAT_JSON;
    if ((!path_is_folder(request->path) &&
         !file_format_of(request->path, &format, &request->error)) ||
        !check_options(request, format)) {
        return false;
    }
    switch (format) {
    case FORMAT_WORKLOAD:
        return show_workload(request);
    case FORMAT_STUDY:
        return show_study(request);
    case FORMAT_HEAPTRACK:
    case FORMAT_MTRACE:
        return show_trace(request);
    case FORMAT_MAP:
        return show_map(request, request->path, request->queries);
    case FORMAT_QUERIES:
        return show_map(request, NULL, request->path);
    case FORMAT_JSON:
        return (path_is_run(request->path) ? show_run : show_foreign)(request);
    case FORMAT_SOURCE:
    case FORMAT_LIBRARY:
        return show_contender(request, format == FORMAT_LIBRARY);
    default:
        return FAIL(&request->error,
                    "%s: not a workload, a trace, a map or its queries, a pool, an allocator, a "
                    "study, a run, or results from Google Benchmark or hyperfine",
                    request->path);
    }
}

static Status run_inspect(const Arguments *arguments) {
    Request request = {.path = arguments->operands.items[0],
                       .queries = argument(arguments, "--queries"),
                       .window = argument(arguments, "--window"),
                       .fps = (uint32_t)argument_whole(arguments, "--fps", 0, 1, 1000),
                       .object = json_object_new_object()};
    if (!show(&request)) {
        json_object_put(request.object);
        die(STATUS_BAD_INPUT, "%s", request.error.message);
    }
    fputs(json_finish(request.object), stdout);
    return STATUS_OK;
}

const Command command_inspect = {
    .name = "inspect",
    .summary = "show what was read from an input file, as JSON",
    .usage = "FILE [OPTION...]",
    .details =
        "FILE is a workload, a heaptrack or mtrace recording, a map or its queries, a pool's\n"
        "header, an allocator's library, a study, a run, or JSON from Google Benchmark or\n"
        "hyperfine. It is recognised by its content.",
    .options = {OPTIONS},
    .least_operands = 1,
    .most_operands = 1,
    .run = run_inspect};
