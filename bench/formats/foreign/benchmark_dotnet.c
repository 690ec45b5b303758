#include <math.h>
#include <string.h>

#include "base/names.h"
#include "formats/foreign/reader.h"

static const char *text_or_empty(json_object *object, const char *key) {
    const char *text = json_text(object, key);
    return text ? text : "";
}

// DisplayInfo is "Type.Method: Job(Settings) [Parameters]". A job without a name gets a random one.
typedef struct {
    const char *name, *settings; // either may be empty
} Job;

static Job job_of(json_object *row) {
    // A method's description is quoted, and may hold anything.
    const char *job =
        text_capture(text_or_empty(row, "DisplayInfo"), "^(?:[^:']*'.*?'|.*?): (.*?)(?: \\[|$)");
    const char *name = job ? text_copy(job, strcspn(job, "(")) : "";
    const char *settings = job ? text_capture(job, "[(](.*)[)]") : NULL;
    return (Job){.name =
                     text_starts_with(name, "Job-") || text_equal(name, "DefaultJob") ? "" : name,
                 .settings = settings ? settings : ""};
}

static void name_benchmark(json_object *row, ForeignBenchmark *benchmark, bool with_job) {
    const char *space = text_format("%s.", text_or_empty(row, "Namespace"));
    const char *title = benchmark->name;
    title += text_starts_with(title, space) ? strlen(space) : 0;
    Job job = job_of(row);
    const char *called = *job.name ? job.name : *job.settings ? job.settings : "DefaultJob";
    const char *suffix = with_job ? text_format(", %s", called) : "";
    benchmark->title = text_format("%s%s", title, suffix);
    benchmark->family = text_format("%.*s%s", (int)strcspn(title, "("), title, suffix);
    benchmark->key = *job.name || *job.settings ? text_format("%s, %s", title, called) : title;
    benchmark->runtime = text_capture(job.settings, "\\bRuntime=([^,]+)");
    // One named job is often run on several runtimes.
    if (benchmark->runtime && *job.name && !text_equal(job.name, benchmark->runtime)) {
        benchmark->key = text_format("%s on %s", benchmark->key, benchmark->runtime);
    }
    TextList pairs = text_split(text_or_empty(row, "Parameters"), "&");
    FOR_EACH (pair, pairs) {
        size_t length = strcspn(*pair, "=");
        if ((*pair)[length] && benchmark->parameters.count < FOREIGN_MAX_PARAMETERS) {
            params_set(&benchmark->parameters, text_copy(*pair, length), *pair + length + 1);
        }
    }
}

static void read_times(json_object *statistics, ForeignBenchmark *benchmark) {
    JsonList values = json_list(statistics, "OriginalValues");
    FOR_EACH (value, values) {
        figure_add(&benchmark->wall, RAW_SAMPLE, json_as_number(*value));
    }
    TextList names = TEXTS("Median", "Mean", "Min", "Max");
    FOR_EACH (name, names) {
        figure_add(&benchmark->wall, text_lower(*name), json_number(statistics, *name));
    }
    benchmark->failure = statistics ? NULL : "error: BenchmarkDotNet has no result for it";
}

// What [MemoryDiagnoser] adds. Collections are given for 1,000 calls, as BenchmarkDotNet's table
// does.
static void read_memory(Parser *parser, json_object *memory, ForeignBenchmark *benchmark) {
    double bytes = json_number(memory, "BytesAllocatedPerOperation");
    if (isfinite(bytes)) {
        ForeignFigure *allocated =
            foreign_add_counter(parser, benchmark, "allocated_bytes", UNIT_BYTES);
        figure_add(allocated, RAW_SAMPLE, bytes);
        figure_track(allocated);
    }
    for (int generation = 0; generation <= 2; ++generation) {
        double count = 1000 * json_number(memory, text_format("Gen%dCollections", generation)) /
                       json_number(memory, "TotalOperations");
        const char *name = text_format("gen%d_collections", generation);
        if (isfinite(count)) {
            figure_add(foreign_add_counter(parser, benchmark, name, UNIT_COUNT), RAW_SAMPLE, count);
        }
    }
}

// The title ends in the local time: "-20200529-164431", or with --join "-2020-05-29-16-44-31".
static const char *date_in(const char *title) {
    const char *stamp = "(?s)\\A.*(\\d{4})-?(\\d\\d)-?(\\d\\d)-(\\d\\d)-?(\\d\\d)-?(\\d\\d)\\z";
    return text_matches(title, stamp) ? text_substitute(title, stamp, "\\1-\\2-\\3T\\4:\\5:\\6")
                                      : NULL;
}

void benchmark_dotnet_read(Parser *parser, json_object *document, JsonList rows,
                           ForeignResults *results) {
    json_object *host = json_member(document, "HostEnvironmentInfo", json_type_object);
    results->version = json_text(host, "BenchmarkDotNetVersion");
    results->machine = results->hardware = json_text(host, "ProcessorName");
    results->system = json_text(host, "OsVersion");
    results->compiler = json_text(host, "RuntimeVersion");
    results->date = date_in(text_or_empty(document, "Title"));
    NameIndex names = {0};
    bool several_jobs = false;
    FOR_EACH (row, rows) {
        several_jobs |= name_count(&names, text_or_empty(*row, "FullName")) > 1;
    }
    for (size_t i = 0; i < rows.count && parser_ok(parser); ++i) {
        json_object *row = rows.items[i];
        const char *name = json_text(row, "FullName");
        if (!name) {
            parser_refuse(parser,
                          "not from BenchmarkDotNet: entry %zu of \"Benchmarks\" has no FullName",
                          i + 1);
            return;
        }
        ForeignBenchmark *benchmark = foreign_add_benchmark(parser, results, name);
        name_benchmark(row, benchmark, several_jobs);
        read_times(json_member(row, "Statistics", json_type_object), benchmark);
        read_memory(parser, json_member(row, "Memory", json_type_object), benchmark);
    }
}
