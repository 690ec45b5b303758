// Another tool's results, in one model for Google Benchmark, hyperfine and BenchmarkDotNet. What a
// file does not say is NaN or null.
#ifndef FORMATS_FOREIGN_RESULTS_H
#define FORMATS_FOREIGN_RESULTS_H

#include "formats/json.h"
#include "model/run.h"

enum { FOREIGN_MAX_BENCHMARKS = 20000, FOREIGN_MAX_COUNTERS = 64, FOREIGN_MAX_PARAMETERS = 16 };

// One figure of one benchmark: its raw samples, or the statistics that the file gives instead.
typedef struct {
    const char *name;
    Unit unit;
    bool rate;         // the unit is per second
    double slack;      // above 0 for a count of bytes or allocations: a smaller difference is noise
    double iterations; // over which such a count may be a total; else 0
    Samples samples;
    double median, mean, least, most;
} ForeignFigure;

typedef struct {
    const char *name;
    const char *title;   // the name, made different from the others in its file
    const char *key;     // what tells it from the others in any file
    const char *runtime; // its own, where that may not be the file's; or null
    const char *family;  // the same for all that differ only in their parameters
    Params parameters;
    const char *label;
    const char *failure; // then its times are not those of the work
    bool skipped;        // the failure is no error
    double threads;
    double iterations;  // behind each sample; or 0
    double divisor;     // the threads among which its wall time was divided; else 1
    bool wants_wall;    // its author asked for wall time to count, and not CPU time
    ForeignFigure wall; // in nanoseconds
    LIST_OF(ForeignFigure) counters;
} ForeignBenchmark;

typedef struct {
    const char *path, *tool;
    const char *version, *machine, *date;
    const char *hardware; // unlike a host's name, the same on every machine of one kind
    const char *system, *compiler, *commit;
    TextList notes; // what a reader of the figures should know
    LIST_OF(ForeignBenchmark) benchmarks;
} ForeignResults;

bool foreign_read(const char *path, ForeignResults *results, Error *error);

// The median; or the mean, where the file has nothing better.
double figure_value(const ForeignFigure *figure);
// That value, from the least sample to the greatest.
Interval figure_range(const ForeignFigure *figure);
// "failed" or "skipped", for one that has a failure.
const char *foreign_failure_word(const ForeignBenchmark *benchmark);
// Null if the benchmark has no such counter.
ForeignFigure *foreign_cpu(const ForeignBenchmark *benchmark);
ForeignFigure *foreign_counter(const ForeignBenchmark *benchmark, const char *name);

#endif
