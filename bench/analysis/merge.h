// Joins shards of one selection, or whole runs of different selections, into one run.
#ifndef ANALYSIS_MERGE_H
#define ANALYSIS_MERGE_H

#include "model/run.h"

typedef LIST_OF(Run) Runs;

// Refuses parts that overlap, or differ in commit or MEASURING_METHOD. Each of `gaps` names a
// missing shard or an unfinished part; with any, the merged run is not complete. Cases are shared
// with the parts, not copied, and derived fields are not filled in again.
bool runs_merge(Runs parts, Run *merged, TextList *gaps, Error *error);

#endif
