// What the readers of each tool share.
#ifndef FORMATS_FOREIGN_READER_H
#define FORMATS_FOREIGN_READER_H

#include "formats/foreign/results.h"

bool google_benchmark_read(json_object *document, ForeignResults *results, Error *error);
bool hyperfine_read(json_object *document, ForeignResults *results, Error *error);
bool benchmark_dotnet_read(json_object *document, ForeignResults *results, Error *error);

// Each of these is null, with an error, at the limit, and valid until the next is added.
ForeignBenchmark *foreign_add_benchmark(ForeignResults *results, const char *name, Error *error);
ForeignFigure *foreign_add_counter(const ForeignResults *results, ForeignBenchmark *benchmark,
                                   const char *name, Unit unit, Error *error);

// Both pass over a value that is not finite, and the second over a statistic that it does not keep.
void figure_add_sample(ForeignFigure *figure, double value);
void figure_set_statistic(ForeignFigure *figure, const char *statistic, double value);

// How many nanoseconds a unit of time is; NaN for another unit.
double nanoseconds_in(const char *unit);

#endif
