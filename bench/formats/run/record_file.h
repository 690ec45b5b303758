// What `compare`, `history` and `export` read.
#ifndef FORMATS_RUN_RECORD_FILE_H
#define FORMATS_RUN_RECORD_FILE_H

#include "analysis/history.h"
#include "model/readings.h"

// A run's folder or summary, which may be one that is not complete; a gate's folder or its
// comparison.json; or another tool's results, as a file or a folder of files.
bool record_read(const char *path, Record *record, Error *error);
// A folder of those, sorted. A run that is damaged, unfinished or in a newer format is `skipped`.
History history_read(const char *folder);

#endif
