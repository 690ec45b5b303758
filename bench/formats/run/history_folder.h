// A folder of runs: each is a run's own folder, its summary saved as NAME.json, or another tool's
// results.
#ifndef FORMATS_RUN_HISTORY_FOLDER_H
#define FORMATS_RUN_HISTORY_FOLDER_H

#include "analysis/history.h"

// Sorted. A run that is damaged, unfinished or in a newer format goes into `skipped`.
History history_read(const char *folder);

#endif
