// A docs writer's own names for strategies, benchmarks and files.
#ifndef REPORT_PUBLISH_RENAME_H
#define REPORT_PUBLISH_RENAME_H

#include "report/document/document.h"

// Changes this copy of the block only. Colours stay. A name that the block lacks is an error.
bool block_rename(Block *block, Params renames, Error *error);

#endif
