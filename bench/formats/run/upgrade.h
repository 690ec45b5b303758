// All that is known of how earlier releases stored a run. It is brought up to date as it is read.
#ifndef FORMATS_RUN_UPGRADE_H
#define FORMATS_RUN_UPGRADE_H

#include "formats/json.h"
#include "model/run.h"

// Makes samples/run.json of format 1 one of today's. `summary` is its summary.json, or null.
void upgrade_samples(json_object *samples, json_object *summary);
// Gives a summary.json the figures from which its advice is decided again.
void upgrade_summary(json_object *summary);
// Fills in what a run that has just been read, from either file, is too old to have.
void upgrade_run(Run *run);

#endif
