#include <math.h>
#include <string.h>

#include "base/names.h"
#include "formats/foreign/reader.h"

static const char *text_or_empty(json_object *object, const char *key) {
    const char *text = json_text(object, key);
    return text ? text : "";
}

// DisplayInfo is "Type.Method: Job(Settings) [Parameters]". A job without a name gets a random one.
static const char *job_of(json_object *row) {
    const char *job = strstr(text_or_empty(row, "DisplayInfo"), ": ");
    job = job ? job + 2 : "";
    const char *end = strstr(job, " [");
    job = end ? text_copy(job, (size_t)(end - job)) : job;
    const char *settings = strchr(job, '(');
    return settings && text_starts_with(job, "Job-")
               ? text_copy(settings + 1, strcspn(settings + 1, ")"))
               : text_copy(job, strcspn(job, "("));
}

static void name_benchmark(json_object *row, ForeignBenchmark *benchmark, bool with_job) {
    const char *space = text_format("%s.", text_or_empty(row, "Namespace"));
    const char *title = benchmark->name;
    title += text_starts_with(title, space) ? strlen(space) : 0;
    const char *job = with_job ? text_format(", %s", job_of(row)) : "";
    benchmark->title = text_format("%s%s", title, job);
    benchmark->family = text_format("%.*s%s", (int)strcspn(title, "("), title, job);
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
        figure_add(foreign_add_counter(parser, benchmark, "allocated_bytes", UNIT_BYTES),
                   RAW_SAMPLE, bytes);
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

void benchmark_dotnet_read(Parser *parser, json_object *document, JsonList rows,
                           ForeignResults *results) {
    json_object *host = json_member(document, "HostEnvironmentInfo", json_type_object);
    results->version = json_text(host, "BenchmarkDotNetVersion");
    results->machine = results->hardware = json_text(host, "ProcessorName");
    results->system = json_text(host, "OsVersion");
    results->compiler = json_text(host, "RuntimeVersion");
    // The title ends in the local time: "-20200529-164431".
    const char *title = text_or_empty(document, "Title");
    const char *at = title + (strlen(title) > 15 ? strlen(title) - 15 : 0);
    if (text_matches(at, "[0-9]{8}-[0-9]{6}")) {
        results->date = text_format("%.4s-%.2s-%.2sT%.2s:%.2s:%.2s", at, at + 4, at + 6, at + 9,
                                    at + 11, at + 13);
    }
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
