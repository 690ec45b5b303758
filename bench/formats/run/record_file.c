#include "formats/run/record_file.h"

#include <math.h>

#include "analysis/statistics.h"
#include "formats/foreign/results.h"
#include "formats/run/comparison_file.h"
#include "formats/run/run_files.h"

// The standard error of the median's logarithm; NaN for fewer than two samples.
static double median_error(Samples samples) {
    double count = (double)samples.count;
    return count < 2
               ? NAN
               : sqrt(M_PI_2 * squares_about_mean(samples) / (count - 1) / count) / mean(samples);
}

// Waiting for a busy machine does not show in processor time.
static const ForeignFigure *judged_time(const ForeignBenchmark *benchmark) {
    const ForeignFigure *cpu = foreign_cpu(benchmark);
    bool by_cpu = cpu && figure_value(cpu) > 0 && !benchmark->wants_wall && benchmark->threads == 1;
    return by_cpu ? cpu : &benchmark->wall;
}

static Reading reading_of(const ForeignResults *results, const ForeignBenchmark *benchmark,
                          const char *label) {
    const ForeignFigure *time = judged_time(benchmark);
    const char *build = benchmark->runtime ? benchmark->runtime : results->compiler;
    ReadingGroup *group = NEW(ReadingGroup, 1);
    *group = (ReadingGroup){.name = benchmark->family,
                            .setting = time == &benchmark->wall ? "wall time" : "processor time",
                            .machine = results->hardware ? results->hardware : "an unknown machine",
                            .build = build ? build : results->tool};
    Reading reading = reading_new(group, label, benchmark->failure);
    reading.label = label;
    if (benchmark->failure) {
        return reading;
    }
    reading.time = figure_range(&benchmark->wall);
    reading.judged = figure_range(time);
    reading.error = median_error(time->samples);
    reading.divisor = benchmark->divisor;
    reading.timed = reading.counted = true;
    FOR_EACH (counter, benchmark->counters) {
        bool tracked = counter->slack > 0;
        LIST_PUSH(reading.counters,
                  (Measure){.name = counter->name,
                            .label = counter->name,
                            .unit = counter->unit,
                            .value = figure_range(counter),
                            .lower_is_better = (tracked && counter->iterations == 0) ||
                                               (!counter->rate && counter->unit != UNIT_COUNT),
                            .tracked = tracked,
                            .slack = counter->slack,
                            .iterations = counter->iterations});
    }
    return reading;
}

static void add_results(Record *record, NameIndex *keys, const ForeignResults *results) {
    record->tool = results->tool;
    record->version = results->version;
    record->system = results->system;
    record->date = record->date ? record->date : results->date;
    record->commit = record->commit ? record->commit : results->commit;
    size_t in_other_files = keys->names.count;
    FOR_EACH (benchmark, results->benchmarks) {
        // Each of BenchmarkDotNet's exporters writes the same results again.
        if (text_equal(results->tool, "BenchmarkDotNet") &&
            name_number(keys, benchmark->key) < in_other_files) {
            continue;
        }
        size_t uses = name_count(keys, benchmark->key);
        const char *label =
            uses > 1 ? text_format("%s (%zu)", benchmark->key, uses) : benchmark->key;
        if (benchmark->skipped) {
            LIST_PUSH(record->notes, text_format("%s was %s", label, benchmark->failure));
        } else {
            LIST_PUSH(record->readings, reading_of(results, benchmark, label));
        }
    }
}

static TextList result_files_in(const char *folder) {
    TextList names = LIST_FILTER(name, folder_list(folder),
                                 **name != '.' && text_ends_with(text_lower(*name), ".json"));
    // A brief export has no samples.
    names = LIST_SORTED(name, names, !strstr(*name, "-report-full"));
    return LIST_MAP(TextList, name, names, path_join(folder, *name));
}

static bool read_results(TextList paths, Record *record, Error *error) {
    *record = (Record){.complete = true};
    NameIndex keys = {0};
    FOR_EACH (path, paths) {
        ForeignResults results;
        if (!foreign_read(*path, &results, error)) {
            return false;
        }
        if (record->tool && !text_equal(record->tool, results.tool)) {
            return FAIL(
                error,
                "%s is from %s and %s from %s; keep each tool's files in a folder of their own",
                paths.items[0], record->tool, *path, results.tool);
        }
        add_results(record, &keys, &results);
    }
    return true;
}

static void add_change(Reading *reading, const Change *change) {
    if (text_equal(change->measure, "time")) {
        reading->change = change;
        reading->time = exactly(change->unit == UNIT_NANOSECONDS ? change->new_value : NAN);
        reading->judged = change->ratio;
        reading->timed = true;
    } else if (text_equal(change->measure, "failure")) {
        reading->failure = change->remark ? change->remark : "it failed";
    } else if (isfinite(change->new_value)) {
        bool judged = change->outcome != CHANGE_NOT_COMPARABLE &&
                      !text_starts_with(change->measure, "budget");
        const Metric *metric = metric_find(change->measure);
        LIST_PUSH(reading->counters, (Measure){.name = change->measure,
                                               .label = metric ? metric->label : change->measure,
                                               .unit = change->unit,
                                               .value = exactly(change->new_value),
                                               .lower_is_better = judged,
                                               .tracked = judged && unit_is_exact(change->unit),
                                               .change = change});
    }
}

static Record record_of_gate(const Comparison *gate) {
    Record record = {.gate = gate,
                     .tool = "poolbench gate",
                     .date = gate->date,
                     .commit = gate->new_commit,
                     .complete = true};
    NameIndex labels = {0};
    FOR_EACH (change, gate->changes) {
        // Only the new side's own failure is held against it.
        if (isnan(change->new_value) && isnan(change->ratio.value) &&
            change->outcome != CHANGE_REGRESSED) {
            continue;
        }
        size_t number = name_number(&labels, change->label);
        if (number >= record.readings.count) {
            ReadingGroup *group = NEW(ReadingGroup, 1);
            *group = (ReadingGroup){.name = change->label,
                                    .setting = "",
                                    .machine = gate->machine ? gate->machine : "an unknown machine",
                                    .build = ""};
            LIST_PUSH(record.readings, reading_new(group, change->label, NULL));
            LIST_LAST(record.readings)->label = change->label;
            LIST_LAST(record.readings)->counted = true;
        }
        add_change(&record.readings.items[number], change);
    }
    return record;
}

bool record_read(const char *path, Record *record, Error *error) {
    Run *run = NEW(Run, 1);
    if (run_read_summary(path, run, error)) {
        *record = record_of(run);
        return true;
    }
    if (path_is_comparison(path)) {
        Comparison *gate = NEW(Comparison, 1);
        bool read = comparison_read(path, gate, error);
        *record = record_of_gate(gate);
        return read;
    }
    if (!path_is_folder(path)) {
        return !path_is_run(path) && read_results(TEXTS(path), record, error);
    }
    TextList files = result_files_in(path);
    // BenchmarkDotNet's artifacts have them one folder down.
    files = files.count > 0 ? files : result_files_in(path_join(path, "results"));
    return files.count > 0 && !path_exists(path_join(path, "summary.json")) &&
           read_results(files, record, error);
}
