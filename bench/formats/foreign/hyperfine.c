#include <math.h>
#include <string.h>

#include "base/names.h"
#include "formats/foreign/reader.h"

enum { NEWEST_SCHEMA = 2 };
static const char WALL_CLOCK[] = "time_wall_clock";

typedef struct {
    size_t runs, failed;
    const char *first;
} Exits;

// A run that a signal ended has a null code.
static void count_exit(Exits *exits, json_object *code) {
    ++exits->runs;
    double status = json_as_number(code);
    if (status != 0 && exits->failed++ == 0) {
        exits->first = isnan(status) ? "killed by a signal" : text_format("exit status %g", status);
    }
}

static const char *failure_of(Exits exits) {
    return exits.failed == 0 ? NULL
                             : text_format("failed in %zu of %zu runs (%s)", exits.failed,
                                           exits.runs, exits.first);
}

// memory_usage_byte is left out: it is the peak over all commands so far.
static bool read_schema_1(json_object *result, const ForeignResults *results,
                          ForeignBenchmark *benchmark, Error *error) {
    json_object *times = json_member(result, "times", json_type_array);
    for (size_t i = 0; i < json_length(times); ++i) {
        figure_add_sample(&benchmark->wall,
                          json_as_number(json_object_array_get_idx(times, i)) * 1e9);
    }
    TextList statistics = TEXTS("median", "mean", "min", "max");
    FOR_EACH (statistic, statistics) {
        figure_set_statistic(&benchmark->wall, *statistic, json_number(result, *statistic) * 1e9);
    }
    TextList shares = TEXTS("user", "system");
    FOR_EACH (share, shares) {
        ForeignFigure *counter = foreign_add_counter(
            results, benchmark, text_format("time_%s", *share), UNIT_NANOSECONDS, error);
        if (!counter) {
            return false;
        }
        figure_set_statistic(counter, "mean", json_number(result, *share) * 1e9);
    }
    json_object *codes = json_member(result, "exit_codes", json_type_array);
    Exits exits = {0};
    for (size_t i = 0; i < json_length(codes); ++i) {
        count_exit(&exits, json_object_array_get_idx(codes, i));
    }
    benchmark->failure = failure_of(exits);
    return true;
}

// Adds one member of a measurement, or of the summary, to the figure that it names.
static bool read_quantity(const char *key, json_object *quantity, const ForeignResults *results,
                          ForeignBenchmark *benchmark, Error *error) {
    const char *unit_name = json_text(quantity, "unit");
    double scale = nanoseconds_in(unit_name);
    bool is_wall = text_equal(key, WALL_CLOCK);
    if (is_wall && isnan(scale)) {
        return FAIL(error, "%s: '%s' gives %s in no known unit", results->path, benchmark->name,
                    key);
    }
    Unit unit = text_equal(unit_name, "byte") ? UNIT_BYTES : UNIT_COUNT;
    ForeignFigure *figure =
        is_wall ? &benchmark->wall
                : foreign_add_counter(results, benchmark, key,
                                      isnan(scale) ? unit : UNIT_NANOSECONDS, error);
    if (!figure) {
        return false;
    }
    json_object_object_foreach(quantity, field, number) {
        double value = json_as_number(number) * (isnan(scale) ? 1 : scale);
        if (text_equal(field, "value")) {
            figure_add_sample(figure, value);
        } else {
            figure_set_statistic(figure, field, value);
        }
    }
    return true;
}

static bool read_quantities(json_object *quantities, const ForeignResults *results,
                            ForeignBenchmark *benchmark, Error *error) {
    if (!json_object_is_type(quantities, json_type_object)) {
        return true;
    }
    json_object_object_foreach(quantities, key, quantity) {
        if (json_object_is_type(quantity, json_type_object) &&
            !read_quantity(key, quantity, results, benchmark, error)) {
            return false;
        }
    }
    return true;
}

static bool read_schema_2(json_object *result, const ForeignResults *results,
                          ForeignBenchmark *benchmark, Error *error) {
    json_object *measurements = json_member(result, "measurements", json_type_array);
    Exits exits = {0};
    for (size_t i = 0; i < json_length(measurements); ++i) {
        json_object *measurement = json_object_array_get_idx(measurements, i);
        if (!read_quantities(measurement, results, benchmark, error)) {
            return false;
        }
        json_object *code = NULL;
        if (json_object_object_get_ex(measurement, "exit_code", &code)) {
            count_exit(&exits, code);
        }
    }
    benchmark->failure = failure_of(exits);
    return read_quantities(json_object_object_get(result, "summary"), results, benchmark, error);
}

static void add_parameter(ForeignBenchmark *benchmark, const char *key, json_object *given) {
    json_object *value = json_object_is_type(given, json_type_object)
                             ? json_object_object_get(given, "value")
                             : given;
    if (!value || benchmark->parameters.count == FOREIGN_MAX_PARAMETERS) {
        return;
    }
    const char *text = text_format("%s", json_object_get_string(value));
    params_set(&benchmark->parameters, text_format("%s", key), text);
    // A parameter may be used only in --prepare, or be hidden by --command-name.
    if (!strstr(benchmark->name, text)) {
        benchmark->title = text_format("%s, %s=%s", benchmark->title, key, text);
    }
}

// Old files have one `parameter`, without a name.
static void read_parameters(json_object *result, ForeignBenchmark *benchmark) {
    add_parameter(benchmark, "parameter", json_object_object_get(result, "parameter"));
    json_object *parameters = json_member(result, "parameters", json_type_object);
    if (parameters) {
        json_object_object_foreach(parameters, key, value) {
            add_parameter(benchmark, key, value);
        }
    }
}

// The command as it may have been typed, with {key} wherever a parameter's value stands.
static const char *template_of(const ForeignBenchmark *benchmark, size_t *replaced) {
    Buffer template = {0};
    for (const char *rest = benchmark->name; *rest;) {
        const Param *match = NULL;
        FOR_EACH (parameter, benchmark->parameters) {
            bool longer = strlen(parameter->text) > (match ? strlen(match->text) : 0);
            match = longer && text_starts_with(rest, parameter->text) ? parameter : match;
        }
        if (match) {
            buffer_printf(&template, "{%s}", match->key);
            rest += strlen(match->text);
            ++*replaced;
        } else {
            buffer_add_bytes(&template, rest++, 1);
        }
    }
    return buffer_text(&template);
}

// The file does not say which command of a scan a result came from, but each set of values is used
// once for each command, in order. A value may also occur in a command by chance, so the family is
// named by the member in which the fewest do.
static void find_families(ForeignResults *results) {
    size_t count = results->benchmarks.count;
    size_t *command_of = NEW(size_t, count);
    size_t *fewest = NEW(size_t, count);
    const char **templates = NEW(const char *, count);
    NameIndex value_sets = {0};
    for (size_t i = 0; i < count; ++i) {
        const ForeignBenchmark *benchmark = &results->benchmarks.items[i];
        size_t command = name_count(&value_sets, params_show(benchmark->parameters)) - 1;
        size_t replaced = 0;
        const char *template = template_of(benchmark, &replaced);
        if (benchmark->parameters.count > 0 &&
            (!templates[command] || replaced < fewest[command])) {
            templates[command] = template;
            fewest[command] = replaced;
        }
        command_of[i] = command;
    }
    for (size_t i = 0; i < count; ++i) {
        if (results->benchmarks.items[i].parameters.count > 0) {
            results->benchmarks.items[i].family = templates[command_of[i]];
        }
    }
}

static bool read_result(json_object *result, size_t index, ForeignResults *results, Error *error) {
    const char *command = json_text(result, "command");
    const char *name = json_text(result, "name");
    bool is_new = json_object_object_get_ex(result, "measurements", NULL) ||
                  json_object_object_get_ex(result, "summary", NULL);
    bool is_old = json_object_object_get_ex(result, "mean", NULL) ||
                  json_object_object_get_ex(result, "times", NULL);
    if (!command || !(is_new || is_old)) {
        return FAIL(error, "%s: not from hyperfine: entry %zu of \"results\" has no %s",
                    results->path, index + 1, command ? "times" : "command");
    }
    ForeignBenchmark *benchmark = foreign_add_benchmark(results, name ? name : command, error);
    if (!benchmark) {
        return false;
    }
    read_parameters(result, benchmark);
    return (is_new ? read_schema_2 : read_schema_1)(result, results, benchmark, error);
}

bool hyperfine_read(json_object *document, ForeignResults *results, Error *error) {
    double schema = json_number(document, "schema_version");
    if (schema > NEWEST_SCHEMA) {
        return FAIL(error,
                    "%s: hyperfine's schema_version %g is newer than this poolbench reads (%d)",
                    results->path, schema, NEWEST_SCHEMA);
    }
    json_object *metadata = json_member(document, "metadata", json_type_object);
    results->tool = "hyperfine";
    results->version = json_text(metadata, "hyperfine_version");
    results->date = json_text(metadata, "start_time");
    LIST_PUSH(results->notes, "If hyperfine was interrupted, its later commands are missing.");
    json_object *list = json_member(document, "results", json_type_array);
    for (size_t i = 0; i < json_length(list); ++i) {
        if (!read_result(json_object_array_get_idx(list, i), i, results, error)) {
            return false;
        }
    }
    find_families(results);
    return true;
}
