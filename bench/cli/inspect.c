#include <stdio.h>

#include "base/home.h"
#include "cli/command.h"
#include "engine/setup.h"
#include "formats/file_format.h"
#include "formats/inspect/inspection.h"
#include "formats/run/run_files.h"
#include "measure/build/strategies.h"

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
} Inquiry;

static bool show_workload(Inquiry *inquiry) {
    Workload workload;
    if (!workload_read(inquiry->path, inquiry->fps, &workload, &inquiry->error)) {
        return false;
    }
    inspect_workload(inquiry->object, &workload);
    return true;
}

static bool show_study(Inquiry *inquiry) {
    StudyFile file;
    if (!study_read(inquiry->path, false, &file, &inquiry->error)) {
        return false;
    }
    inspect_study(inquiry->object, &file);
    return true;
}

static bool show_trace(Inquiry *inquiry) {
    TraceSurvey survey;
    if (!trace_survey(inquiry->path, inquiry->window, &survey, &inquiry->error)) {
        return false;
    }
    inspect_trace(inquiry->object, &survey, inquiry->fps ? inquiry->fps : DEFAULT_FPS);
    return true;
}

// Either path may be null.
static bool show_map(Inquiry *inquiry, const char *map_path, const char *queries_path) {
    GridMap *map = map_path ? NEW(GridMap, 1) : NULL;
    MapQueries *queries = queries_path ? NEW(MapQueries, 1) : NULL;
    if ((map && !map_read(map_path, map, &inquiry->error)) ||
        (queries && !map_queries_read(queries_path, map, queries, &inquiry->error))) {
        return false;
    }
    inspect_map(inquiry->object, map, queries);
    return true;
}

static bool show_run(Inquiry *inquiry) {
    Run run;
    if (!run_read_summary(inquiry->path, &run, &inquiry->error)) {
        return false;
    }
    inspect_run(inquiry->object, &run);
    return true;
}

static bool show_foreign(Inquiry *inquiry) {
    ForeignResults results;
    if (!foreign_read(inquiry->path, &results, &inquiry->error)) {
        return false;
    }
    inspect_foreign(inquiry->object, &results);
    return true;
}

static bool show_strategy(Inquiry *inquiry, bool is_library) {
    StrategyList built_in = strategies_in(home_source("pools"));
    StrategyInfo strategy = is_library
                                ? strategy_of_allocator(inquiry->path, built_in)
                                : strategy_of_pool("--pool", inquiry->path, NULL, NULL, built_in);
    inspect_strategy(inquiry->object, &strategy.note);
    return true;
}

static bool check_options(Inquiry *inquiry, FileFormat format) {
    bool is_trace = format == FORMAT_HEAPTRACK || format == FORMAT_MTRACE;
    const char *misplaced = NULL;
    if (inquiry->queries && format != FORMAT_MAP) {
        misplaced = "--queries goes with a map";
    } else if (inquiry->window && !is_trace) {
        misplaced = "--window goes with a trace";
    } else if (inquiry->fps && !is_trace && format != FORMAT_WORKLOAD) {
        misplaced = "--fps goes with a workload or a trace";
    }
    return !misplaced || FAIL(&inquiry->error, "%s, and %s is not one", misplaced, inquiry->path);
}

static bool show(Inquiry *inquiry) {
    FileFormat format = FORMAT_JSON;
    if ((!path_is_folder(inquiry->path) &&
         !file_format_of(inquiry->path, &format, &inquiry->error)) ||
        !check_options(inquiry, format)) {
        return false;
    }
    switch (format) {
    case FORMAT_WORKLOAD:
        return show_workload(inquiry);
    case FORMAT_STUDY:
        return show_study(inquiry);
    case FORMAT_HEAPTRACK:
    case FORMAT_MTRACE:
        return show_trace(inquiry);
    case FORMAT_MAP:
        return show_map(inquiry, inquiry->path, inquiry->queries);
    case FORMAT_QUERIES:
        return show_map(inquiry, NULL, inquiry->path);
    case FORMAT_JSON:
        return (path_is_run(inquiry->path) ? show_run : show_foreign)(inquiry);
    case FORMAT_SOURCE:
    case FORMAT_LIBRARY:
        return show_strategy(inquiry, format == FORMAT_LIBRARY);
    default:
        return FAIL(&inquiry->error,
                    "%s: not a workload, a trace, a map or its queries, a pool, an allocator, a "
                    "study, a run, or results from Google Benchmark or hyperfine",
                    inquiry->path);
    }
}

static Status run_inspect(const Arguments *arguments) {
    Inquiry inquiry = {.path = arguments->operands.items[0],
                       .queries = argument(arguments, "--queries"),
                       .window = argument(arguments, "--window"),
                       .fps = (uint32_t)argument_whole(arguments, "--fps", 0, 1, 1000),
                       .object = json_object_new_object()};
    if (!show(&inquiry)) {
        json_object_put(inquiry.object);
        die(STATUS_BAD_INPUT, "%s", inquiry.error.message);
    }
    fputs(json_finish(inquiry.object), stdout);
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
