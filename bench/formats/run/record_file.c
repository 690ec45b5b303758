#include "formats/run/record_file.h"

#include <math.h>

#include "analysis/statistics.h"
#include "formats/foreign/results.h"
#include "formats/run/run_files.h"

// The standard error of the median's logarithm; NaN for fewer than two samples.
static double median_error(Samples samples) {
    double centre = mean(samples);
    double squares = 0;
    FOR_EACH (sample, samples) {
        squares += pow(*sample / centre - 1, 2);
    }
    double count = (double)samples.count;
    return count < 2 ? NAN : sqrt(M_PI_2 * squares / (count - 1) / count);
}

static Reading reading_of(const ForeignResults *results, const ForeignBenchmark *benchmark) {
    ReadingGroup *group = NEW(ReadingGroup, 1);
    *group = (ReadingGroup){.name = benchmark->family,
                            .setting = "",
                            .machine = results->hardware ? results->hardware : "an unknown machine",
                            .build = results->compiler ? results->compiler : results->tool};
    Reading reading = reading_new(group, benchmark->title, benchmark->failure);
    reading.label = benchmark->title;
    if (benchmark->failure) {
        return reading;
    }
    reading.time = reading.judged = figure_range(&benchmark->wall);
    reading.error = median_error(benchmark->wall.samples);
    reading.timed = true;
    FOR_EACH (counter, benchmark->counters) {
        LIST_PUSH(reading.counters,
                  (Measure){.name = counter->name,
                            .unit = counter->unit,
                            .value = figure_range(counter),
                            .lower_is_better = !counter->rate && counter->unit != UNIT_COUNT});
    }
    return reading;
}

static Record record_of_results(const ForeignResults *results) {
    Record record = {.tool = results->tool,
                     .version = results->version,
                     .date = results->date,
                     .commit = results->commit,
                     .system = results->system,
                     .complete = true};
    FOR_EACH (benchmark, results->benchmarks) {
        if (benchmark->skipped) {
            LIST_PUSH(record.notes, text_format("%s was %s", benchmark->title, benchmark->failure));
        } else {
            LIST_PUSH(record.readings, reading_of(results, benchmark));
        }
    }
    return record;
}

bool record_read(const char *path, Record *record, Error *error) {
    Run *run = NEW(Run, 1);
    if (run_read_summary(path, run, error)) {
        *record = record_of(run);
        return true;
    }
    ForeignResults results;
    if (path_is_run(path) || !foreign_read(path, &results, error)) {
        return false;
    }
    *record = record_of_results(&results);
    return true;
}
