#include <math.h>

#include "analysis/statistics.h"
#include "base/names.h"
#include "base/units.h"
#include "formats/file_format.h"
#include "formats/foreign/reader.h"

static const char FORMATS_READ[] =
    "poolbench reads the JSON of Google Benchmark (--benchmark_out=FILE "
    "--benchmark_out_format=json), hyperfine (--export-json FILE) and BenchmarkDotNet "
    "(--exporters json)";

static ForeignFigure empty_figure(const char *name, Unit unit) {
    return (ForeignFigure){
        .name = name, .unit = unit, .median = NAN, .mean = NAN, .least = NAN, .most = NAN};
}

ForeignBenchmark *foreign_add_benchmark(Parser *parser, ForeignResults *results, const char *name) {
    if (results->benchmarks.count == FOREIGN_MAX_BENCHMARKS) {
        parser_refuse(parser, "more than the limit of %s benchmarks",
                      show_count(FOREIGN_MAX_BENCHMARKS));
        return LIST_LAST(results->benchmarks);
    }
    LIST_PUSH(results->benchmarks,
              (ForeignBenchmark){.name = name,
                                 .title = name,
                                 .family = name,
                                 .threads = 1,
                                 .divisor = 1,
                                 .wall = empty_figure("wall time", UNIT_NANOSECONDS)});
    return LIST_LAST(results->benchmarks);
}

const char *foreign_failure_word(const ForeignBenchmark *benchmark) {
    return benchmark->skipped ? "skipped" : "failed";
}

ForeignFigure *foreign_counter(const ForeignBenchmark *benchmark, const char *name) {
    return LIST_FIND(counter, benchmark->counters, text_equal(counter->name, name));
}

ForeignFigure *foreign_cpu(const ForeignBenchmark *benchmark) {
    return foreign_counter(benchmark, "cpu_time");
}

ForeignFigure *foreign_add_counter(Parser *parser, ForeignBenchmark *benchmark, const char *name,
                                   Unit unit) {
    ForeignFigure *known = foreign_counter(benchmark, name);
    if (known) {
        return known;
    }
    if (benchmark->counters.count == FOREIGN_MAX_COUNTERS) {
        parser_refuse(parser, "'%s' has more than the limit of %d counters", benchmark->name,
                      FOREIGN_MAX_COUNTERS);
    } else {
        LIST_PUSH(benchmark->counters, empty_figure(text_format("%s", name), unit));
    }
    return LIST_LAST(benchmark->counters);
}

void figure_add(ForeignFigure *figure, const char *statistic, double value) {
    if (!isfinite(value) || (value < 0 && figure->unit == UNIT_NANOSECONDS)) {
        return;
    }
    if (statistic == RAW_SAMPLE) {
        LIST_PUSH(figure->samples, value);
    }
    const char *const names[] = {"median", "mean", "min", "max"};
    double *const fields[] = {&figure->median, &figure->mean, &figure->least, &figure->most};
    for (size_t i = 0; i < COUNT_OF(names); ++i) {
        if (text_equal(statistic, names[i])) {
            *fields[i] = value;
        }
    }
}

// These are means, over calls of which the first also sets things up.
void figure_track(ForeignFigure *figure) {
    enum { SMALLEST_BLOCK = 8 };
    figure->slack = figure->unit == UNIT_BYTES ? SMALLEST_BLOCK : 0.5;
}

double figure_value(const ForeignFigure *figure) {
    return isnan(figure->median) ? figure->mean : figure->median;
}

Interval figure_range(const ForeignFigure *figure) {
    double value = figure_value(figure);
    return figure->least < figure->most
               ? (Interval){.value = value, .low = figure->least, .high = figure->most}
               : exactly(value);
}

double nanoseconds_in(const char *unit) {
    static const char *const names[][2] = {
        {"ns", "nanosecond"}, {"us", "microsecond"}, {"ms", "millisecond"}, {"s", "second"}};
    double nanoseconds = 1;
    for (size_t i = 0; i < COUNT_OF(names); ++i) {
        if (text_equal(unit, names[i][0]) || text_equal(unit, names[i][1])) {
            return nanoseconds;
        }
        nanoseconds *= 1000;
    }
    return NAN;
}

// Raw samples, where there are any, overrule the file's own statistics.
static void summarize(ForeignFigure *figure) {
    if (figure->samples.count > 0) {
        figure->median = median(figure->samples);
        figure->mean = mean(figure->samples);
        figure->least = quantile(figure->samples, 0);
        figure->most = quantile(figure->samples, 1);
    }
}

static void finish(ForeignResults *results) {
    NameIndex titles = {0};
    FOR_EACH (benchmark, results->benchmarks) {
        summarize(&benchmark->wall);
        FOR_EACH (counter, benchmark->counters) {
            summarize(counter);
        }
        if (!benchmark->failure && isnan(figure_value(&benchmark->wall))) {
            benchmark->failure = "the file gives no usable time";
        }
        benchmark->key = benchmark->key ? benchmark->key : benchmark->title;
        size_t uses = name_count(&titles, benchmark->title);
        if (uses > 1) {
            benchmark->title = text_format("%s (%zu)", benchmark->title, uses);
        }
    }
}

static void read_document(Parser *parser, json_object *document, ForeignResults *results) {
    static const struct {
        const char *name, *list;
        ToolReader *read;
    } tools[] = {{"Google Benchmark", "benchmarks", google_benchmark_read},
                 {"hyperfine", "results", hyperfine_read},
                 {"BenchmarkDotNet", "Benchmarks", benchmark_dotnet_read}};
    for (size_t i = 0; i < COUNT_OF(tools); ++i) {
        if (json_member(document, tools[i].list, json_type_array)) {
            results->tool = tools[i].name;
            tools[i].read(parser, document, json_list(document, tools[i].list), results);
            return;
        }
    }
    parser_refuse(parser, "JSON, but with no list of benchmarks. %s", FORMATS_READ);
}

bool foreign_read(const char *path, ForeignResults *results, Error *error) {
    *results = (ForeignResults){.path = path};
    FileFormat format = FORMAT_UNKNOWN;
    if (!file_format_of(path, &format, error)) {
        return false;
    }
    if (format != FORMAT_JSON) {
        return FAIL(error, "%s: this is %s, not JSON. %s", path,
                    format == FORMAT_UNKNOWN ? "text or CSV" : file_format_name(format),
                    FORMATS_READ);
    }
    json_object *document = NULL;
    if (!json_read(path, &document, error)) {
        return false;
    }
    Parser parser = {.path = path};
    read_document(&parser, document, results);
    json_object_put(document);
    finish(results);
    if (results->benchmarks.count == 0) {
        parser_refuse(&parser, "the file holds no benchmarks; did a filter match nothing?");
    }
    return parser_finish(&parser, error);
}
