// What `compare`, `history` and `export` read.
#ifndef FORMATS_RUN_RECORD_FILE_H
#define FORMATS_RUN_RECORD_FILE_H

#include "analysis/history.h"
#include "model/readings.h"

// A run's folder or summary, which may be one that is not complete, or another tool's results.
bool record_read(const char *path, Record *record, Error *error);
// A folder of those, sorted. A run that is damaged, unfinished or in a newer format is `skipped`.
History history_read(const char *folder);

#endif
