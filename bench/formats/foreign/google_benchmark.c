#include <math.h>
#include <string.h>

#include "base/names.h"
#include "base/units.h"
#include "formats/foreign/reader.h"

typedef struct {
    Parser *parser;
    ForeignResults *results;
    JsonList rows;
    NameIndex names, starts;
    TextList row_fields; // the numbers in a row that are not counters
    // In a file without run_type: the benchmark whose aggregates come next, and those seen so far.
    const char *summarized;
    TextList aggregates_seen;
    TextList fits; // the BigO and RMS rows
} Reader;

// Whose row it is, and which statistic; null for a raw sample.
typedef struct {
    const char *benchmark, *aggregate;
} Role;

static const char *row_name(const Reader *reader, size_t index) {
    return index < reader->rows.count ? json_text(reader->rows.items[index], "name") : NULL;
}

static Role split_suffix(const char *name) {
    const char *mark = strrchr(name, '_');
    return mark ? (Role){text_copy(name, (size_t)(mark - name)), mark + 1} : (Role){name, ""};
}

// Old files mark an aggregate by a suffix alone, and a benchmark may really be named x_mean. An
// aggregate follows its benchmark's repetitions, or has its companions right after it.
static Role guess_role(Reader *reader, size_t index, const char *name) {
    Role role = split_suffix(name);
    const char *deviation = text_format("%s_stddev", role.benchmark);
    bool opens_a_set = text_equal(role.aggregate, "mean") &&
                       !text_equal(row_name(reader, index + 1), name) &&
                       (text_equal(row_name(reader, index + 1), deviation) ||
                        text_equal(row_name(reader, index + 2), deviation));
    bool continues =
        text_equal(reader->summarized, role.benchmark) &&
        text_list_has(TEXTS("mean", "median", "stddev", "cv", "min", "max"), role.aggregate) &&
        !text_list_has(reader->aggregates_seen, role.aggregate);
    if (!continues) {
        reader->aggregates_seen = (TextList){0};
    }
    if (opens_a_set || continues) {
        reader->summarized = role.benchmark;
        LIST_PUSH(reader->aggregates_seen, role.aggregate);
        return role;
    }
    bool repeated = index > 0 && text_equal(row_name(reader, index - 1), name);
    reader->summarized = repeated ? name : NULL;
    return (Role){name, NULL};
}

static Role role_of(Reader *reader, size_t index, json_object *row, const char *name) {
    const char *type = json_text(row, "run_type");
    const char *run_name = json_text(row, "run_name");
    if (!type) {
        return guess_role(reader, index, name);
    }
    Role role = text_equal(type, "aggregate") ? split_suffix(name) : (Role){name, NULL};
    const char *aggregate = json_text(row, "aggregate_name");
    return (Role){run_name ? run_name : role.benchmark,
                  role.aggregate && aggregate ? aggregate : role.aggregate};
}

// BigO and RMS rows describe a fit over a family. The oldest files give them no iterations.
static bool is_complexity(json_object *row, const char *name) {
    bool named_so = text_ends_with(name, "_BigO") || text_ends_with(name, "_RMS");
    return named_so && (text_equal(json_text(row, "run_type"), "aggregate") ||
                        !(json_number(row, "iterations") > 0));
}

// "BM_x/8/threads:2/real_time" is of the family "BM_x/real_time", with two parameters.
static void find_parameters(ForeignBenchmark *benchmark) {
    TextList settings = TEXTS("iterations", "repeats", "min_time", "min_warmup_time");
    TextList family = {0};
    TextList parts = text_split(benchmark->name, "/");
    FOR_EACH (part, parts) {
        const char *colon = strrchr(*part, ':');
        size_t position = benchmark->parameters.count + 1;
        const char *key = colon           ? text_copy(*part, (size_t)(colon - *part))
                          : position == 1 ? "argument"
                                          : text_format("argument %zu", position);
        const char *value = colon ? colon + 1 : *part;
        double number = 0;
        if (part > parts.items && position <= FOREIGN_MAX_PARAMETERS &&
            text_to_number(value, &number) && !text_list_has(settings, key) &&
            !params_text(benchmark->parameters, key)) {
            params_set(&benchmark->parameters, key, value);
        } else {
            LIST_PUSH(family, *part);
        }
    }
    benchmark->family = text_join(family, "/");
}

// Two benchmarks may share a name, but not their indexes. A file without those starts to count the
// repetitions again.
static ForeignBenchmark *benchmark_named(Reader *reader, json_object *row, Role role) {
    const char *name = role.benchmark;
    double family = json_number(row, "family_index");
    if (isnan(family)) {
        size_t start = name_number(&reader->starts, name);
        reader->starts.uses.items[start] +=
            !role.aggregate && json_number(row, "repetition_index") == 0;
        family = fmax(1, (double)reader->starts.uses.items[start]);
    }
    size_t number = name_number(
        &reader->names,
        text_format("%g %g %s", family, json_number(row, "per_family_instance_index"), name));
    if (number < reader->results->benchmarks.count) {
        return &reader->results->benchmarks.items[number];
    }
    ForeignBenchmark *benchmark = foreign_add_benchmark(reader->parser, reader->results, name);
    find_parameters(benchmark);
    benchmark->threads =
        fmax(1, fmax(json_number(row, "threads"), params_number(benchmark->parameters, "threads")));
    // Before 1.9.0 wall time was divided among the threads. Before 1.8.4 no version was written.
    const char *version = reader->results->version;
    if (!version || text_matches(version, "^v?1[.][0-8][.]")) {
        benchmark->divisor = benchmark->threads;
    }
    benchmark->wants_wall = strstr(name, "/real_time") || strstr(name, "/manual_time");
    return benchmark;
}

static const char *failure_of(json_object *row) {
    bool errored = json_is_true(row, "error_occurred");
    if (!errored && !json_is_true(row, "skipped")) {
        return NULL;
    }
    const char *message = json_text(row, errored ? "error_message" : "skip_message");
    return text_format("%s: %s", errored ? "error" : "skipped", message ? message : "no message");
}

// A memory manager's figures cover 16 iterations and their set-up, if the benchmark ran as many. An
// author's own counter may be a rate, which is large and not whole, or a total.
static void track_allocations(ForeignFigure *counter, double value, double iterations) {
    enum { MANAGED_ITERATIONS = 16, MIN_RATE = 1000 };
    bool managed = text_list_has(
        TEXTS("allocs_per_iter", "max_bytes_used", "total_allocated_bytes"), counter->name);
    if (managed ? !(iterations < MANAGED_ITERATIONS)
                : strcasestr(counter->name, "alloc") && !counter->rate &&
                      (value < MIN_RATE || value == round(value))) {
        figure_track(counter);
        counter->iterations = managed ? 0 : fmax(iterations, 0);
    }
}

static void add_figures(Reader *reader, json_object *row, ForeignBenchmark *benchmark,
                        const char *aggregate) {
    const char *unit = json_text(row, "time_unit");
    double scale = unit ? nanoseconds_in(unit) : 1;
    if (isnan(scale)) {
        parser_refuse(reader->parser, "'%s' has the unknown time_unit '%s'", benchmark->name, unit);
    }
    if (!aggregate) {
        benchmark->iterations = fmax(0, json_number(row, "iterations"));
    }
    figure_add(&benchmark->wall, aggregate, json_number(row, "real_time") * scale);
    json_object_object_foreach(row, key, member) {
        double value = json_as_number(member);
        if (!isfinite(value) || text_list_has(reader->row_fields, key)) {
            continue;
        }
        bool is_time = text_equal(key, "cpu_time");
        bool in_bytes = text_equal(key, "bytes_per_second") || text_equal(key, "max_bytes_used") ||
                        (strcasestr(key, "alloc") && strcasestr(key, "bytes"));
        Unit kind = in_bytes ? UNIT_BYTES : UNIT_COUNT;
        ForeignFigure *counter =
            foreign_add_counter(reader->parser, benchmark, key, is_time ? UNIT_NANOSECONDS : kind);
        counter->rate = text_ends_with(key, "_per_second");
        figure_add(counter, aggregate, is_time ? value * scale : value);
        if (!aggregate) {
            track_allocations(counter, value, json_number(row, "iterations"));
        }
    }
}

static void read_row(Reader *reader, size_t index) {
    json_object *row = reader->rows.items[index];
    const char *name = json_text(row, "name");
    const char *failure = failure_of(row);
    if (name && !failure && is_complexity(row, name)) {
        LIST_PUSH(reader->fits, name);
        return;
    }
    if (!name || !(failure || json_object_object_get_ex(row, "real_time", NULL))) {
        parser_refuse(reader->parser,
                      "not from Google Benchmark: entry %zu of \"benchmarks\" has no %s", index + 1,
                      name ? "real_time" : "name");
        return;
    }
    Role role = role_of(reader, index, row, name);
    ForeignBenchmark *benchmark = benchmark_named(reader, row, role);
    benchmark->label = benchmark->label ? benchmark->label : json_text(row, "label");
    // An errored or skipped row keeps its time fields, but they measure nothing.
    if (!failure) {
        add_figures(reader, row, benchmark, role.aggregate);
    } else if (!benchmark->failure || benchmark->skipped) {
        benchmark->failure = failure;
        benchmark->skipped = text_starts_with(failure, "skipped");
    }
}

// The file does not name the processor, but its caches tell one model from another.
static const char *hardware_of(json_object *context) {
    TextList sizes = LIST_MAP(TextList, cache, json_list(context, "caches"),
                              show_bytes(json_number(*cache, "size")));
    double cores = json_number(context, "num_cpus");
    return cores > 0 ? text_format("%g cores%s%s", cores, sizes.count ? " with caches of " : "",
                                   text_join_and(sizes))
                     : NULL;
}

void google_benchmark_read(Parser *parser, json_object *document, JsonList rows,
                           ForeignResults *results) {
    json_object *context = json_member(document, "context", json_type_object);
    results->version = json_text(context, "library_version");
    results->machine = json_text(context, "host_name");
    results->date = json_text(context, "date");
    results->hardware = hardware_of(context);
    // As --benchmark_context adds them.
    results->compiler = json_text(context, "compiler");
    results->commit = json_text(context, "commit");
    if (json_is_true(context, "cpu_scaling_enabled")) {
        LIST_PUSH(results->notes, "CPU frequency scaling was on, which adds noise.");
    }
    Reader reader = {.parser = parser,
                     .results = results,
                     .rows = rows,
                     .row_fields = TEXTS("family_index", "per_family_instance_index", "repetitions",
                                         "repetition_index", "threads", "iterations", "real_time")};
    for (size_t i = 0; i < rows.count && parser_ok(parser); ++i) {
        read_row(&reader, i);
    }
    if (reader.fits.count > 0) {
        LIST_PUSH(results->notes,
                  text_format("BigO and RMS rows describe a fitted curve, and are left out: %s.",
                              text_join_and(reader.fits)));
    }
}
