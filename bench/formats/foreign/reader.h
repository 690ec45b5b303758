// What the readers of each tool share.
#ifndef FORMATS_FOREIGN_READER_H
#define FORMATS_FOREIGN_READER_H

#include "formats/foreign/results.h"
#include "formats/parser.h"

// `rows` is the document's list of benchmarks.
typedef void ToolReader(Parser *parser, json_object *document, JsonList rows,
                        ForeignResults *results);
ToolReader google_benchmark_read, hyperfine_read, benchmark_dotnet_read;

// Each is valid until the next is added. Beyond the limit the file is refused, and the last is
// given.
ForeignBenchmark *foreign_add_benchmark(Parser *parser, ForeignResults *results, const char *name);
ForeignFigure *foreign_add_counter(Parser *parser, ForeignBenchmark *benchmark, const char *name,
                                   Unit unit);

// `statistic` is "median", "mean", "min", "max" or RAW_SAMPLE. Any other is passed over, and so is
// a value that is not finite, or a negative time.
void figure_add(ForeignFigure *figure, const char *statistic, double value);
#define RAW_SAMPLE NULL

// Marks a count of bytes or allocations for each call as one to compare.
void figure_track(ForeignFigure *figure);

// How many nanoseconds a unit of time is; NaN for another unit.
double nanoseconds_in(const char *unit);

#endif
