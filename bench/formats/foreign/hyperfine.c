#include <math.h>
#include <string.h>

#include "base/names.h"
#include "formats/foreign/reader.h"

enum { NEWEST_SCHEMA = 2 };
static const char WALL_CLOCK[] = "time_wall_clock";

// A run that a signal ended has a null code.
static const char *failure_of(JsonList exit_codes) {
    size_t failed = 0;
    const char *first = NULL;
    FOR_EACH (code, exit_codes) {
        double status = json_as_number(*code);
        if (status != 0 && failed++ == 0) {
            first = isnan(status) ? "killed by a signal" : text_format("exit status %g", status);
        }
    }
    return first ? text_format("failed in %zu of %zu runs (%s)", failed, exit_codes.count, first)
                 : NULL;
}

// memory_usage_byte is left out: it is the peak over all commands so far.
static void read_schema_1(Parser *parser, json_object *result, ForeignBenchmark *benchmark) {
    JsonList times = json_list(result, "times");
    FOR_EACH (time, times) {
        figure_add(&benchmark->wall, RAW_SAMPLE, json_as_number(*time) * 1e9);
    }
    TextList statistics = TEXTS("median", "mean", "min", "max");
    FOR_EACH (statistic, statistics) {
        figure_add(&benchmark->wall, *statistic, json_number(result, *statistic) * 1e9);
    }
    TextList shares = TEXTS("user", "system");
    FOR_EACH (share, shares) {
        ForeignFigure *counter = foreign_add_counter(
            parser, benchmark, text_format("time_%s", *share), UNIT_NANOSECONDS);
        figure_add(counter, "mean", json_number(result, *share) * 1e9);
    }
    benchmark->failure = failure_of(json_list(result, "exit_codes"));
}

// Adds one member of a measurement, or of the summary, to the figure that it names.
static void read_quantity(Parser *parser, const char *key, json_object *quantity,
                          ForeignBenchmark *benchmark) {
    const char *unit_name = json_text(quantity, "unit");
    double scale = nanoseconds_in(unit_name);
    ForeignFigure *figure = &benchmark->wall;
    if (!text_equal(key, WALL_CLOCK)) {
        Unit unit = text_equal(unit_name, "byte") ? UNIT_BYTES : UNIT_COUNT;
        figure =
            foreign_add_counter(parser, benchmark, key, isnan(scale) ? unit : UNIT_NANOSECONDS);
    } else if (isnan(scale)) {
        parser_refuse(parser, "'%s' gives %s in no known unit", benchmark->name, key);
    }
    json_object_object_foreach(quantity, field, number) {
        figure_add(figure, text_equal(field, "value") ? RAW_SAMPLE : field,
                   json_as_number(number) * (isnan(scale) ? 1 : scale));
    }
}

static void read_quantities(Parser *parser, json_object *quantities, ForeignBenchmark *benchmark) {
    if (json_object_is_type(quantities, json_type_object)) {
        json_object_object_foreach(quantities, key, quantity) {
            if (json_object_is_type(quantity, json_type_object)) {
                read_quantity(parser, key, quantity, benchmark);
            }
        }
    }
}

static void read_schema_2(Parser *parser, json_object *result, ForeignBenchmark *benchmark) {
    JsonList measurements = json_list(result, "measurements");
    JsonList exit_codes = {0};
    FOR_EACH (measurement, measurements) {
        read_quantities(parser, *measurement, benchmark);
        json_object *code = NULL;
        if (json_object_object_get_ex(*measurement, "exit_code", &code)) {
            LIST_PUSH(exit_codes, code);
        }
    }
    benchmark->failure = failure_of(exit_codes);
    read_quantities(parser, json_object_object_get(result, "summary"), benchmark);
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

static void read_result(Parser *parser, json_object *result, size_t index,
                        ForeignResults *results) {
    const char *command = json_text(result, "command");
    const char *name = json_text(result, "name");
    bool is_new = json_object_object_get_ex(result, "measurements", NULL) ||
                  json_object_object_get_ex(result, "summary", NULL);
    bool is_old = json_object_object_get_ex(result, "mean", NULL) ||
                  json_object_object_get_ex(result, "times", NULL);
    if (!command || !(is_new || is_old)) {
        parser_refuse(parser, "not from hyperfine: entry %zu of \"results\" has no %s", index + 1,
                      command ? "times" : "command");
        return;
    }
    ForeignBenchmark *benchmark = foreign_add_benchmark(parser, results, name ? name : command);
    read_parameters(result, benchmark);
    (is_new ? read_schema_2 : read_schema_1)(parser, result, benchmark);
}

void hyperfine_read(Parser *parser, json_object *document, JsonList rows, ForeignResults *results) {
    double schema = json_number(document, "schema_version");
    if (schema > NEWEST_SCHEMA) {
        parser_refuse(parser,
                      "hyperfine's schema_version %g is newer than this poolbench reads (%d)",
                      schema, NEWEST_SCHEMA);
    }
    json_object *metadata = json_member(document, "metadata", json_type_object);
    results->version = json_text(metadata, "hyperfine_version");
    results->date = json_text(metadata, "start_time");
    LIST_PUSH(results->notes, "If hyperfine was interrupted, its later commands are missing.");
    for (size_t i = 0; i < rows.count && parser_ok(parser); ++i) {
        read_result(parser, rows.items[i], i, results);
    }
    find_families(results);
}
